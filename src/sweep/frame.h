// The ops around a seed's function, into which new programs are put.
//
// It reads generic form as MLIR prints it, with a line for each op.
#ifndef FP_SWEEP_FRAME_H
#define FP_SWEEP_FRAME_H

#include "support/text.h"

#include <stdint.h>

typedef struct FpFrame {
  FpText before, after;
  uint32_t linesBefore;
} FpFrame;

/// The parents of the first function in `seed`, with their attributes and
/// terminators. With a null `seed`, a bare module.
FpFrame fpFrameOf(const char *seed);
void fpFrameRelease(FpFrame *frame);

/// A new string: a pipeline that runs `pass` on the first op in `text` that is
/// called `passOp`, or on the top-level module if that is null.
char *fpNestPass(const char *text, const char *passOp, const char *pass);

/// A new string: `text`, with `ops` at the end of its top-level module.
char *fpAppendToModule(const char *text, const char *ops);

#endif
