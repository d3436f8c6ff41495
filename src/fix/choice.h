// The best guards for one cut point of one loop.
#ifndef FP_FIX_CHOICE_H
#define FP_FIX_CHOICE_H

#include "fix/trial.h"
#include "guard/shape.h"

typedef struct FpChoice {
  const FpCut *cut;
  /// Mostly one. There are more if the loop is met in unlike shapes.
  FpGuards *guards;
  FpTrial trial;
  /// Places outside the loops where the guards may have cost a rewrite.
  uint64_t elsewhere;
  FpTrial blunt; ///< With the pattern left out instead, if `trial` ends.
} FpChoice;

/// What stays the same for all cut points of a loop.
typedef struct FpChoiceOptions {
  const FpFinding *loop;
  const char *others; ///< A guard file, with the guards for other loops.
  bool builtins;
} FpChoiceOptions;

/// Borrows `cut`. If nothing works there, the trial tells of the best try.
FpChoice fpChoose(FpRunner *runner, const FpChoiceOptions *options,
                  const FpCut *cut);
void fpChoiceRelease(FpChoice *choice);

/// Whether the loop is gone, though another may have taken its place.
static inline bool fpChoiceCuts(const FpChoice *choice) {
  return choice->trial.verdict <= FpVerdictOtherLoop;
}

#endif
