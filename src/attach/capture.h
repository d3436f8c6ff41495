// Saves the IR that a pass starts from, for reproducers and reduction.
#ifndef FP_ATTACH_CAPTURE_H
#define FP_ATTACH_CAPTURE_H

#include "host/host.h"

/// `op` is a top-level one, on which no other thread is at work before its pass
/// starts.
void fpCaptureIr(const FpHost *host, const void *pass, MlirOperation op);

/// For FpCaptureAtLoop: a clone of what a pass manager was given.
typedef struct FpKeptInput {
  const FpHost *host;
  void *manager;
  MlirOperation clone;
  double beganAt;
  /// Makes this thread forget the driver runs that it is in.
  void (*leaveRuns)(void);
} FpKeptInput;

/// That of the pass manager which this thread has started, or null.
extern _Thread_local const FpKeptInput *fpKeptInput;

/// Has a fork run the pass manager on the clone, up to its top-level `pass`,
/// and save the IR there.
void fpCaptureAgain(const FpKeptInput *input, const void *pass);

/// Is set only in that fork, which must call fpCaptureAndExit before the pass.
extern const void *fpPassToCapture;
_Noreturn void fpCaptureAndExit(const FpHost *host, MlirOperation op);

#endif
