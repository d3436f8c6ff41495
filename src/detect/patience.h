// The time that a suspected loop is given to end by itself. No snapshot shows
// every bound that a pattern may have, so only this makes a verdict safe.
//
// A lap that grows the IR may be counting. Where there is a sign of that, the
// wait goes on past the patience, into overtime.
#ifndef FP_DETECT_PATIENCE_H
#define FP_DETECT_PATIENCE_H

#include "detect/lap_traits.h"
#include "support/thread_memory.h"

/// What the thread may gain before overtime ends.
enum { FpMostOvertimeMiB = 512 };

/// What is waited for. All is borrowed.
typedef struct FpSuspect {
  const FpFinding *loop;
  FpLapTraits traits;
} FpSuspect;

typedef enum FpWaitState {
  FpWaitPatient,
  FpWaitForBound, ///< Overtime: the laps have not come to the suspect's bound.
  FpWaitForSteps, ///< Overtime: steps are slow, and there have been few.
  FpWaitOver,
} FpWaitState;

/// One wait, on one thread. All zeros is none.
typedef struct FpPatience {
  bool waiting;
  FpWaitState state;
  double seconds; ///< To wait for; may be infinite.
  uint64_t loop;  ///< A hash of its id.
  uint64_t lap;   ///< The same, with its traits.
  uint64_t bound; ///< Laps that it may need; 0 if there is no sign of any.
  bool mayBeSlow;
  double startedAt, lookedAt, ownTimeAtStart;
  FpMemoryMark memoryAtStart;
  uint64_t interval; ///< Steps from one look at the clock to the next.
} FpPatience;

/// Starts to wait. It is for ever if `knownToEnd`, which may be null, lists the
/// loop. Returns false if there is no need: `seconds` is 0, or a lap with the
/// same patterns and traits has already outlasted as much in this process.
bool fpPatienceStart(FpPatience *patience, const FpSuspect *suspect,
                     double seconds, const FpStrings *knownToEnd);

/// Whether a loop of these patterns has been a verdict in this process, after a
/// wait of at least `seconds`.
bool fpLoopHasOutlasted(const FpFinding *loop, double seconds);

/// What has happened since the wait began.
typedef struct FpWaitProgress {
  uint64_t hookCalls, steps, laps;
} FpWaitProgress;

/// Moves `state` on, and returns it. Call it again after `interval` more steps.
FpWaitState fpPatienceLook(FpPatience *patience, FpWaitProgress progress);

/// How long the wait can take with its overtime.
double fpPatienceLongest(const FpPatience *patience);
bool fpPatienceIsEndless(const FpPatience *patience);

/// Must be called for every wait that started. It keeps the times.
void fpPatienceStop(FpPatience *patience);

/// Brackets costly work of our own, such as the snapshots of a driver inside a
/// pattern, so that it uses up no patience on this thread.
double fpOwnTimeBegin(void);
void fpOwnTimeEnd(double began);

#endif
