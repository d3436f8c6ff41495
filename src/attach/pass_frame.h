// One run of a pass, on the stack of its thread.
#ifndef FP_ATTACH_PASS_FRAME_H
#define FP_ATTACH_PASS_FRAME_H

#include "attach/pass_writer.h"

typedef struct FpPass {
  const void *pass;
  const FpHost *host;
  MlirOperation op;
  bool isReadable; ///< The layout of `op` has been checked.
  bool isCounted, succeeded;
  uint32_t looks; ///< The watcher's, when it began.
  struct FpPass *outer;
  const struct FpKeptInput *input; ///< Of its pass manager, or null.
  MlirStringRef name;
  FpPassWriter writer;
  FpFinding *heldCap; ///< Of its latest driver run that went round to a cap.
} FpPass;

#endif
