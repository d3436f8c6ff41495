// Runs the user's command on one text after another, and says which of them
// have the loop that the first one had.
#ifndef FP_REDUCE_JUDGE_H
#define FP_REDUCE_JUDGE_H

#include "reduce/reduce.h"
#include "watch/watch.h"

#include <signal.h>

typedef struct FpJudge {
  // Set before fpJudgeStart.
  FpWatchOptions watch; ///< Its limits and guards. A timeout of 0 is derived.
  const char *wantedId; ///< Which finding to follow; null for the first.
  bool anyLoop;         ///< Any confirmed loop will do for the first one.
  /// The signal that asked us to stop. The caller's handler may set it too.
  volatile sig_atomic_t interrupt;

  FpText error; ///< A failure of our own, which stops all later tries.
  char *folder;
  char *path, *logPath; ///< The text being tried, and the command's stderr.
  char **command;

  FpWatchResult first;     ///< From fpJudgeMeet.
  const FpFinding *target; ///< In `first`.
  bool locations;          ///< From fpJudgeFindGeneric: the text has them.
  FpWatchResult last;      ///< From the latest try.
  FpFinding *found;        ///< In `last`, if that try was kept.
  uint64_t runs;
  uint64_t otherLoops; ///< Tries that were lost, but had some other loop.
} FpJudge;

/// `command` has `{}` for a file, which is given the extension of `input`.
/// Returns false on a failure. Release the judge either way.
bool fpJudgeStart(FpJudge *judge, char *const *command, const char *input);
void fpJudgeRelease(FpJudge *judge);

bool fpJudgeIsStopped(const FpJudge *judge);

/// Adds to a message what the command complained of in the latest run, if it
/// did, with `name` for the text that it was given.
void fpJudgeAddLog(const FpJudge *judge, const char *name, FpText *out);

/// Runs the command on the user's input, which may be in any form. Returns
/// whether that gave a `target`.
bool fpJudgeMeet(FpJudge *judge, const FpText *input);

/// Finds the input in generic form, as a new string that has the target. It has
/// no locations unless it needs them. Null, with the cause in `cause`, if there
/// is none.
char *fpJudgeFindGeneric(FpJudge *judge, const FpText *input, FpText *cause);

/// Tries one text. To save time it is quick to call a pattern stuck.
FpTrial fpJudgeTry(FpJudge *judge, const char *text);
/// The same under the user's own limits.
FpTrial fpJudgeConfirm(FpJudge *judge, const char *text);

typedef struct FpPatternSet {
  FpStrings names;
  bool shorterLap; ///< Alone they make a lap of only some of the target's.
  bool complete;   ///< None can be left out: the search was not stopped.
} FpPatternSet;

/// Finds the fewest patterns and folds with which `text` still loops, when all
/// others are declined. `onTry` is called before each try. Returns false if it
/// cannot tell, as for a target whose driver run never returns.
bool fpJudgeFindPatterns(FpJudge *judge, const char *text,
                         void (*onTry)(const FpStrings *subset),
                         FpPatternSet *set);

#endif
