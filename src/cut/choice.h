// The best guards for one cut point of one loop.
#ifndef FP_CUT_CHOICE_H
#define FP_CUT_CHOICE_H

#include "cut/effect.h"
#include "guard/ladder.h"

typedef struct FpChoice {
  const FpCutPoint *point;
  /// Mostly one. There are more if the loop is met in unlike shapes.
  FpGuards *guards;
  FpCutEffect effect;
} FpChoice;

/// What stays the same for all cut points of a loop.
typedef struct FpChoiceOptions {
  FpCutRuns *runs;
  const FpFinding *loop;
  /// The lines of the guards for other loops, which go around this one's.
  char *before, *after;
  size_t countBefore;
  bool builtins, patient;
  bool fullLimits; ///< Stop no run early.
} FpChoiceOptions;

/// Finds guards that work at `point`, or else tells of the best try. With
/// `refine`, it goes on to look for cheaper ones.
///
/// It makes no run itself. If a result is missing, it queues that run and
/// returns a choice that is FpCutNotRun. Make the queued runs, then call it
/// again.
FpChoice fpChoose(const FpChoiceOptions *options, const FpCutPoint *point,
                  bool refine);

/// Sets the choice's effect, or asks for the run that will tell it.
void fpChoiceMeasure(const FpChoiceOptions *options, FpChoice *choice);

/// Whether its last run was stopped before the user's limits, with the pattern
/// still at work.
bool fpChoiceWasStoppedEarly(const FpChoice *choice);

void fpChoiceRelease(FpChoice *choice);

static inline bool fpChoiceIsBuiltin(const FpChoice *choice) {
  return choice->guards->list.count && choice->guards->list.items->builtin;
}

#endif
