// Saves the IR that a pass starts from, for reproducers and reduction.
#include "attach/pass_writer.h"

#include "attach/agent.h"
#include "host/print.h"
#include "support/file.h"

#include <unistd.h>

static void keep(const char *part, FpText *text) {
  char *path = fpCapturePath(fpAgent.folder, getpid(), part);
  FpText error = {0};
  if (!fpFileWrite(path, text->data, text->length, &error))
    unlink(path);
  fpTextRelease(&error);
  fpTextRelease(text);
  fpFree(path);
}

void fpCaptureIr(const FpHost *host, const void *pass, MlirOperation op) {
  static _Atomic pid_t capturedIn;
  bool hasCaptured = atomic_exchange(&capturedIn, getpid()) == getpid();
  if (hasCaptured && fpAgent.options.capture == FpCaptureFirstPass)
    return;

  FpText ir = {0}, pipeline = {0};
  if (!fpHostPrintOp(host, op, FpPrintWhole, &ir))
    return;
  fpTextFormat(&pipeline, "%s(", fpOpName(op));
  if (fpHostPrintPass(host, pass, &pipeline))
    fpTextAdd(&pipeline, ")");
  else
    fpTextRelease(&pipeline);

  keep("ir", &ir);
  keep("pipeline", &pipeline);
}
