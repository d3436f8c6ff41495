// One try at a job that can be done again: a run of a pass manager, or a driver
// call outside any. go_back.h says what the tries are for.
#ifndef FP_ATTACH_ATTEMPT_H
#define FP_ATTACH_ATTEMPT_H

#include "guard/filter.h"
#include "host/host.h"

#include <pthread.h>

typedef enum FpAttemptKind {
  FpAttemptFirst, ///< Without cuts. Its first loop spoils it.
  FpAttemptTrial, ///< In a copy of the process. Nothing of it is reported.
  FpAttemptLast,  ///< With the cuts that were chosen.
} FpAttemptKind;

/// One guard of an attempt, and what it has declined.
typedef struct FpCutUse {
  struct FpAttempt *attempt;
  bool isEverywhere; ///< Not only in the functions that have looped.
  FpStrings functions;
  FpMap listed;     ///< Hashes of those functions, and locations of ops.
  FpPlace rejected; ///< As in FpAppliedCut.
} FpCutUse;

/// Set the first two fields, and zero the rest. Other threads change it under
/// the agent's lock.
typedef struct FpAttempt {
  FpHost *host;
  MlirOperation root;

  FpAttemptKind kind;
  pthread_t thread; ///< That which opened it.
  /// Its result will be thrown away. Every pass fails, and nobody is told.
  _Atomic bool isSpoilt;
  FpFinding *loop;    ///< That which spoilt the first attempt.
  uint64_t loopOrder; ///< Where its pass ran, among the ops of the root.
  char *failedPass;   ///< The first to fail.
  _Atomic uint64_t passes, driverRuns;

  FpMap looping;   ///< Hashes of the functions in which a loop was met.
  FpStrings added; ///< Those that a trial has added.
  bool isHasty;    ///< A trial waits for no loop in those functions.
  FpMap told;      ///< How often the user has had each diagnostic and warning.

  FpRules rules; ///< The user's guards, and then the cuts. Empty without cuts.
  FpRuleCounts *counts;
  FP_VECTOR(FpCutUse) uses; ///< For each of the cuts.
} FpAttempt;

/// That which this thread works for, or null.
extern _Thread_local FpAttempt *fpCurrentAttempt;

/// While it is open, other threads can find it.
void fpAttemptOpen(FpAttempt *attempt);
void fpAttemptClose(FpAttempt *attempt);
void fpAttemptRelease(FpAttempt *attempt);

/// This thread's, or else the open one whose root holds `op`, or null.
FpAttempt *fpAttemptFind(MlirOperation op);

/// Starts the next try. `cuts` is borrowed, and may be null.
void fpAttemptRestart(FpAttempt *attempt, FpAttemptKind kind,
                      const FpGuards *cuts);

/// From now on cuts hold in that function, which may be null for all. Returns
/// whether that is news.
bool fpAttemptAddFunction(FpAttempt *attempt, const char *function);

bool fpAttemptHasFunction(const FpAttempt *attempt, const char *function);

/// Spoils the first attempt, and takes `loop`. `op` is what its pass ran on, or
/// null. Of several threads' loops, the one that comes first in the IR stays.
void fpAttemptSpoil(FpAttempt *attempt, FpFinding *loop, MlirOperation op);

/// Whether the user is to have the message with that hash. One that the first
/// attempt gave is not given again.
bool fpAttemptMayTell(FpAttempt *attempt, uint64_t message);

/// Whether the user is to have a diagnostic that is new. With `mayBeCut`, an
/// error is the effect of a loop, and spoils a first attempt.
bool fpAttemptLetsThrough(const void *diagnostic, bool mayBeCut);
/// The same for one that may have been let through once, and kept a while.
bool fpAttemptLetsEmit(const void *diagnostic, bool mayBeCut);

#endif
