// One driver run in a host: it turns the hooks' calls into the detector's
// events, applies guards, and shows its progress on the board.
#ifndef FP_ATTACH_RUN_H
#define FP_ATTACH_RUN_H

#include "attach/call.h"
#include "attach/listener.h"

typedef struct FpRun {
  /// Inside a pattern or fold. Calls that come now are not the driver's.
  bool busy;
  bool stopped, iterated;
  bool delegated; ///< libfixpoint started it, and judges it itself.
  /// The op's fold gave a result, but the driver may yet fail to use it.
  bool foldPending;
  MlirOperation op;
  FpDetector *detector;
  FpRoster *roster;
  uint32_t request;
  FpListener listener;
  FpMap indexes; ///< Of unnamed patterns that made a step.

  FpHost *host;
  MlirRegion region;
  char *function;
  struct FpRun *outer;
  FpClaim claim;
} FpRun;

/// The innermost run of this thread, or null.
extern _Thread_local FpRun *fpCurrentRun;

/// `region` is null for the driver that takes a list; `op` is then its first.
/// `run` must stay where it is until released.
void fpRunBegin(FpRun *run, FpHost *host, MlirRegion region, MlirOperation op,
                int64_t maxIterations, int64_t maxRewrites);

/// Takes what the driver returned, and gives what its caller should get.
bool fpRunEnd(FpRun *run, bool converged);

/// Also for a run that an exception left.
void fpRunRelease(FpRun *run);

void fpRunIteration(FpRun *run);
bool fpRunFold(FpRun *run, FpFold *fold, MlirOperation op, void *results);
bool fpRunMatch(FpRun *run, const FpMatchCall *call);

#endif
