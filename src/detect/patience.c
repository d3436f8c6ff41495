#include "detect/patience.h"

#include "support/clock.h"
#include "support/hash.h"

#include <math.h>
#include <stdatomic.h>

/// Reading the clock is a system call, so it is done about this often.
static const double lookSeconds = 1e-3;

/// While a loop is waited for, the detector takes no snapshots. What remains of
/// its time is too finely spread to measure, and is allowed for instead: this
/// much for each call of a hook, up to a share that only the most trivial laps
/// reach.
static const double secondsPerHookCall = 20e-9, largestHookShare = 0.25;

/// Overtime ends at this multiple of the patience, or at this time if sooner.
static const double overtimeFactor = 60, longestOvertime = 30;
/// An optimized build does 10,000 steps or more within the usual patience, even
/// with heavy patterns. One that does under a tenth of that gets to do as many.
enum { SlowStepsPerSecond = 2000, EnoughSteps = 10000 };

/// Laps that have outlasted a wait in this process, and the longest such wait.
/// One that finds no room is waited for each time.
static struct {
  _Atomic uint64_t lap, loop;
  _Atomic double seconds;
} outlasted[1024];

static _Thread_local unsigned waitsOnThread;
static _Thread_local double ownTime;

static bool hasOutlasted(const FpPatience *patience) {
  for (size_t i = 0; i < FP_LENGTH(outlasted) && outlasted[i].lap; ++i)
    if (outlasted[i].lap == patience->lap &&
        outlasted[i].seconds >= patience->seconds)
      return true;
  return false;
}

static void noteOutlasted(const FpPatience *patience) {
  for (size_t i = 0; i < FP_LENGTH(outlasted); ++i) {
    uint64_t known = 0;
    if (atomic_compare_exchange_strong(&outlasted[i].lap, &known,
                                       patience->lap) ||
        known == patience->lap) {
      outlasted[i].seconds = FP_MAX(outlasted[i].seconds, patience->seconds);
      outlasted[i].loop = patience->loop;
      return;
    }
  }
}

static uint64_t keyOf(const FpFinding *loop) { return fpFindingKey(loop) | 1; }

bool fpLoopHasOutlasted(const FpFinding *loop, double seconds) {
  uint64_t key = keyOf(loop);
  for (size_t i = 0; i < FP_LENGTH(outlasted) && outlasted[i].lap; ++i)
    if (outlasted[i].loop == key && outlasted[i].seconds >= seconds)
      return true;
  return false;
}

/// The lists that describe a deepening type grow with it, so they are no bound.
static uint64_t boundOf(const FpSuspect *suspect) {
  if (fpFindingRepeatsExactly(suspect->loop))
    return 0;
  return suspect->loop->typesDeepen ? suspect->traits.plainBound
                                    : suspect->traits.bound;
}

bool fpPatienceStart(FpPatience *patience, const FpSuspect *suspect,
                     double seconds, const FpStrings *knownToEnd) {
  const FpFinding *loop = suspect->loop;
  bool ends = knownToEnd && fpFindingIsListed(loop, knownToEnd);
  uint64_t traits = fpHashMix(suspect->traits.hash, boundOf(suspect));
  *patience = (FpPatience){.seconds = ends ? (double)INFINITY : seconds,
                           .loop = keyOf(loop),
                           .lap = fpHashMix(keyOf(loop), traits) | 1,
                           .bound = boundOf(suspect),
                           // Deepening types make any build slow.
                           .mayBeSlow = !fpFindingRepeatsExactly(loop) &&
                                        !loop->typesDeepen,
                           .ownTimeAtStart = ownTime,
                           .interval = 1};

  patience->waiting = patience->seconds > 0 && !hasOutlasted(patience);
  if (patience->waiting) {
    ++waitsOnThread;
    patience->memoryAtStart = fpMemoryMarkNow();
    patience->startedAt = patience->lookedAt = fpThreadTime();
  } else {
    noteOutlasted(patience);
  }
  return patience->waiting;
}

/// Reads the clock. Returns the time that was the host's own.
static double readHostSeconds(FpPatience *patience, uint64_t hookCalls) {
  double now = fpThreadTime();
  patience->interval = now - patience->lookedAt < lookSeconds
                           ? 2 * patience->interval
                           : (patience->interval + 1) / 2;
  patience->lookedAt = now;

  double spent =
      now - patience->startedAt - (ownTime - patience->ownTimeAtStart);
  return spent - FP_MIN((double)hookCalls * secondsPerHookCall,
                        spent * largestHookShare);
}

static bool hasGained(const FpPatience *patience, uint64_t mebibytes) {
  return fpThreadGainSince(patience->memoryAtStart) >> 20 > mebibytes;
}

double fpPatienceLongest(const FpPatience *patience) {
  return FP_MAX(patience->seconds,
                FP_MIN(overtimeFactor * patience->seconds, longestOvertime));
}

static FpWaitState judgeOvertime(FpPatience *patience, FpWaitProgress progress,
                                 double spent) {
  if (patience->state == FpWaitPatient)
    patience->mayBeSlow &= (double)progress.steps < SlowStepsPerSecond * spent;
  if (spent >= fpPatienceLongest(patience) ||
      hasGained(patience, FpMostOvertimeMiB))
    return FpWaitOver;
  if (progress.laps < patience->bound)
    return FpWaitForBound;
  return patience->mayBeSlow && progress.steps < EnoughSteps ? FpWaitForSteps
                                                             : FpWaitOver;
}

FpWaitState fpPatienceLook(FpPatience *patience, FpWaitProgress progress) {
  double spent = readHostSeconds(patience, progress.hookCalls);
  if (hasOutlasted(patience))
    patience->state = FpWaitOver;
  else if (spent >= patience->seconds)
    patience->state = judgeOvertime(patience, progress, spent);

  if (patience->state == FpWaitOver)
    noteOutlasted(patience);
  return patience->state;
}

bool fpPatienceIsEndless(const FpPatience *patience) {
  return patience->waiting && isinf(patience->seconds);
}

void fpPatienceStop(FpPatience *patience) {
  waitsOnThread -= patience->waiting;
  patience->waiting = false;
}

double fpOwnTimeBegin(void) { return waitsOnThread ? fpThreadTime() : 0; }

void fpOwnTimeEnd(double began) {
  if (began > 0)
    ownTime += fpThreadTime() - began;
}
