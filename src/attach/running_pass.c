#include "attach/running_pass.h"

#include "attach/agent.h"
#include "attach/capture.h"
#include "attach/op_counts.h"
#include "attach/pass_writer.h"
#include "attach/pattern_name.h"
#include "attach/shared_entries.h"
#include "host/calls.h"
#include "host/layout_check.h"

static _Thread_local FpPass *innermost;

void fpPassEnter(FpPass *frame, FpHost *host, const void *pass,
                 MlirOperation op) {
  frame->pass = pass;
  frame->host = host;
  frame->op = op;
  frame->input = fpKeptInput;
  frame->isCounted = frame->succeeded = false;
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
  FpCaptureMode capture = fpAgent.options.capture;
  if (sound && topLevel && capture && capture != FpCaptureAtLoop &&
      !frame->outer)
    fpCaptureIr(host, pass, op);
  fpPassRecordBegin(&frame->writer, host, frame->name,
                    sound ? op : (MlirOperation){NULL});
  frame->isReadable = sound && host->state == FpHostSound;
  if (frame->writer.record) {
    frame->writer.record->frame = frame;
    fpOpCountsBegin(frame);
  }
}

static bool hasRecord(const FpPass *frame) {
  return frame && frame->writer.shared == fpAgent.shared &&
         frame->writer.record && fpClaimIsOurs(&frame->writer.record->claim);
}

void fpCaptureRunningPass(void) {
  if (!hasRecord(innermost))
    return;
  const FpPass *top =
      fpTopLevelPass(fpAgent.shared, innermost->writer.record)->frame;
  if (top->input)
    fpCaptureAgain(top->input, top->pass);
}

void fpPassLeave(FpPass *frame) {
  if (frame->isCounted && hasRecord(frame))
    fpOpCountsEnd(frame, frame->succeeded);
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
