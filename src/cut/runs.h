// The runs that a search for guards asks for, and what came of them.
//
// A run is asked for first and made later, together with all others that are
// waiting, so the caller can make them in parallel. None is made twice.
#ifndef FP_CUT_RUNS_H
#define FP_CUT_RUNS_H

#include "finding/schema.h"
#include "support/map.h"

typedef struct FpCutRequest {
  const char *guards;  ///< A guard file, on top of the user's guards; or null.
  const char *leftOut; ///< A pattern to decline everywhere, or null.
  uint64_t maxSteps;   ///< It holds if not 0, and lower than the user's own.
  bool patient;        ///< Give a suspected loop time to end by itself.
} FpCutRequest;

/// Where guards declined in one driver run.
typedef struct FpCutDeclines {
  FpStrings patterns;
  char *function;
  FpPlaces places; ///< Empty if the ops have no locations.
} FpCutDeclines;

/// What came of one run. It owns all that it points to.
typedef struct FpCutRun {
  FpReport report;
  /// Functions with a loop whose finding has the places of another function.
  FpStrings alsoLoopsIn;
  uint32_t status; ///< As a shell would give it.
  uint32_t signal; ///< The one that it crashed by, or 0.
  bool timedOut;
  char *error; ///< What it said, if it failed. May be null.

  uint64_t opsLeft;    ///< 0 if that is unknown.
  bool printedIr;      ///< Those ops were counted in the command's output.
  uint64_t outputHash; ///< Only a command has one.
  FpCounts fired;      ///< Successes, by pattern.
  /// How often each of the request's guards declined. Unlike the other counts,
  /// these include what happens outside the greedy driver.
  FP_VECTOR(uint64_t) uses;
  FP_VECTOR(FpCutDeclines) declines;
} FpCutRun;

extern const FpSchema fpCutRunSchema;
void fpCutRunRelease(FpCutRun *run);

/// The run's own finding of `loop`, or null.
FpFinding *fpCutRunFind(const FpCutRun *run, const FpFinding *loop);
/// The finding of a crash or a limit in which the run ended, or null.
const FpFinding *fpCutRunCrashOrLimit(const FpCutRun *run);

/// Fills a zeroed run for each request, in any order or all at once. Returns
/// false to halt the search.
typedef bool FpCutRunner(const FpCutRequest *requests, FpCutRun *results,
                         size_t count, void *user);

/// Set the first fields, and zero the rest.
typedef struct FpCutRuns {
  FpCutRunner *runner;
  void *user;
  bool strict; ///< A run that only the driver's own cap ends is a loop too.

  bool halted;
  /// Those that have a result, and then those that are waiting.
  FP_VECTOR(FpCutRequest) requests;
  FP_VECTOR(FpCutRun *) results;
  /// Where loops were met: places, the functions that hold them, and functions
  /// whose loop has no known place.
  FpMap places, functions, unplaced;
} FpCutRuns;

void fpCutRunsRelease(FpCutRuns *runs);

/// The result, which lives as long as `runs`. If there is none yet, returns
/// null and leaves a copy of the request waiting.
const FpCutRun *fpCutRunsAsk(FpCutRuns *runs, FpCutRequest request);
/// Makes the runs that are waiting. False if none is, or the search is halted.
bool fpCutRunsMake(FpCutRuns *runs);
/// Takes the result of a run that was made elsewhere, while none is waiting.
void fpCutRunsTell(FpCutRuns *runs, FpCutRequest request, FpCutRun result);
/// Asks and makes. Null if the search is halted.
const FpCutRun *fpCutRunsGet(FpCutRuns *runs, FpCutRequest request);

/// Whether `finding` is one to cut.
bool fpCutRunsIsLoop(const FpCutRuns *runs, const FpFinding *finding);

/// A number for one place where a guard declined. `place` may be null.
uint64_t fpCutPlaceKey(const char *function, const FpPlace *place);
/// Whether that place is in a loop that was met so far.
bool fpCutRunsLoopAt(const FpCutRuns *runs, const char *function,
                     const FpPlace *place);

#endif
