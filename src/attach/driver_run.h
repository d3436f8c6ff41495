// One driver run in a host: its start and end, and what follows a verdict.
#ifndef FP_ATTACH_DRIVER_RUN_H
#define FP_ATTACH_DRIVER_RUN_H

#include "attach/activity_writer.h"
#include "attach/hearing.h"
#include "attach/pattern_table.h"
#include "attach/profile.h"
#include "detect/detector.h"
#include "host/calls.h"
#include "host/listener.h"

/// A call of either driver. `region` is null for the one that takes a list.
typedef struct FpDriverCall {
  FpHost *host;
  MlirRegion region;
  const MlirOperation *ops;
  size_t count;
  void *patterns;
  const FpDriverConfig *config;
  bool *changed, *allErased;
  const void *caller; ///< The address that it returns to.

  // For a sweep. Both may be null.
  const char *set;           ///< As in FpTally.
  FpPatternTable *keptTable; ///< It serves many runs of these patterns.
} FpDriverCall;

static inline MlirOperation fpFirstListedOp(const FpDriverCall *call) {
  return (MlirOperation){call->count ? call->ops[0].ptr : NULL};
}

/// Calls the host's own driver.
static inline bool fpCallDriver(const FpDriverCall *call) {
  FpCode *const *code = call->host->code;
  if (call->region.ptr)
    return ((FpRegionDriver *)code[FpSymbolRegionDriver])(
        call->region, call->patterns, *call->config, call->changed);
  return ((FpListDriver *)code[FpSymbolListDriver])(
      call->ops, call->count, call->patterns, *call->config, call->changed,
      call->allErased);
}

/// How the next call of a hook is to be taken.
typedef enum __attribute__((packed)) FpRunState {
  FpRunGeneral,
  /// Nothing is due, so the call need only be shown and counted.
  FpRunRoutine,
  /// Inside a pattern or fold. Calls that come now are not the driver's.
  FpRunBusy,
} FpRunState;

typedef struct FpDriverRun {
  FpRunState state;
  FpRunState stateAfterCall;
  /// The op's fold gave a result, but the driver may yet fail to use it.
  bool foldPending;
  bool stopped, iterated;
  bool isLeft;      ///< By a longjmp.
  bool delegated;   ///< libfixpoint started it, and judges it itself.
  MlirOperation op; ///< The one visited last.
  /// The same, if the last call was its fold, and that failed after a visit.
  MlirOperation unfolded;

  // Of the call of matchAndRewrite, which tries patterns until one succeeds.
  const void *pattern; ///< The one that is running, or ran last.
  uint32_t tried;
  const void *neighbour; ///< What came before the op when that one started.
  FpCallback canApply;   ///< The driver's own.
  /// The writer's; but empty, so that no try is routine, until one is heard.
  FpImage image;
  void *rewriter;

  FpDetector *detector;
  FpPatternTable *table;
  bool profiled;
  FpProfiledRun profile;
  FpHearing hearing;
  FpListener listener;
  FpPatternSources lambdas; ///< Of the patterns that were named by place.
  FpMap indexes; ///< Of unnamed patterns that made a step, by fpStepKey.

  const FpDriverCall *call;
  FpHost *host;
  MlirRegion region;
  char *function;
  struct FpDriverRun *outer;
  // From here on it is not cleared at the start.
  FpActivityWriter writer;
  FpListenerTable listenerTable;
} FpDriverRun;

/// The innermost run of this thread, or null.
extern _Thread_local FpDriverRun *fpCurrentRun;

/// What the user asked of the detector, with nothing about any one run.
FpDetectorOptions fpDetectorOptionsFor(const FpHost *host);

/// `run` and `call` must stay where they are until the release.
void fpDriverRunBegin(FpDriverRun *run, const FpDriverCall *call,
                      const FpDriverSettings *settings);

/// Takes what the driver returned, and gives what its caller should get.
bool fpDriverRunEnd(FpDriverRun *run, bool converged);

/// Also for a run that an exception or a longjmp left.
void fpDriverRunRelease(FpDriverRun *run);

/// The driver's calls; they are in driver_calls.c.
void fpDriverRunIteration(FpDriverRun *run);
bool fpDriverRunFold(FpDriverRun *run, FpFoldCall *fold);
bool fpDriverRunMatch(FpDriverRun *run, const FpMatchCall *call);

/// The short way through a call, for a run whose state is routine. If a Begin
/// returns true, make the call, and return what End does. A match takes
/// fpRoutineTry for its canApply.
bool fpRoutineFoldBegin(FpDriverRun *run, MlirOperation op);
bool fpRoutineMatchBegin(FpDriverRun *run, MlirOperation op, void *rewriter,
                         FpCallback canApply);
bool fpRoutineTry(void *run, const void *pattern);
bool fpRoutineFoldEnd(FpDriverRun *run, MlirOperation op, bool folded);
bool fpRoutineMatchEnd(FpDriverRun *run, bool applied);

/// `pattern` succeeded on the visited op; null stands for its fold.
void fpDriverRunStep(FpDriverRun *run, const void *pattern);
/// Counts the last fold as a step, if the driver has taken its result.
void fpDriverRunSettleFold(FpDriverRun *run);

/// The watcher has said that a limit was passed, or has asked for an account.
void fpDriverRunHeedRequest(FpDriverRun *run);
/// The detector has said to stop. The run is then stopped, unless a trial
/// of cuts can extend them to the loop's function.
void fpDriverRunHeedVerdict(FpDriverRun *run);

#endif
