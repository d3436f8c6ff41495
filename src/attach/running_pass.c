#include "attach/running_pass.h"

#include "attach/agent.h"
#include "attach/pass_writer.h"
#include "attach/pattern_name.h"
#include "host/calls.h"
#include "host/layout_check.h"

static _Thread_local FpPass *innermost;

void fpPassEnter(FpPass *frame, FpHost *host, const void *pass,
                 MlirOperation op) {
  frame->pass = pass;
  frame->op = op;
  frame->outer = innermost;
  frame->name = fpHostPassName(pass);
  frame->writer.shared = NULL;
  frame->heldCap = NULL;
  innermost = frame;
  if (host->state == FpHostRefused)
    return;
  bool topLevel = !mlirOperationGetBlock(op).ptr;
  bool sound = host->state == FpHostSound;
  if (!sound)
    sound =
        topLevel ? fpLayoutCheckInside(host, op) : fpLayoutCheckOp(host, op);
  // Freezing a pattern set runs this pass on the set's own module.
  if (sound && topLevel &&
      fpRefEquals(frame->name, "convert-pdl-to-pdl-interp"))
    fpPatternNotePdl(host, op);
  if (sound && topLevel && fpAgent.options.capture && !frame->outer)
    fpCaptureIr(host, pass, op);
  fpPassRecordBegin(&frame->writer, host, frame->name,
                    sound ? op : (MlirOperation){NULL});
}

void fpPassLeave(FpPass *frame) {
  fpPassRecordEnd(&frame->writer);
  innermost = frame->outer;
}

FpFinding **fpHeldCap(void) { return innermost ? &innermost->heldCap : NULL; }

const void *fpRunningPass(void) { return innermost ? innermost->pass : NULL; }

MlirOperation fpPassOp(void) {
  return innermost ? innermost->op : (MlirOperation){NULL};
}

MlirStringRef fpPassName(void) {
  return innermost ? innermost->name : (MlirStringRef){NULL, 0};
}
