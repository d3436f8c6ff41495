#include "attach/capture.h"

#include "attach/agent.h"
#include "attach/copy.h"
#include "host/print.h"
#include "support/clock.h"
#include "support/file.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

static void keep(pid_t process, const char *part, FpText *text) {
  char *path = fpCapturePath(fpAgent.folder, process, part);
  FpText error = {0};
  if (!fpFileWrite(path, text->data, text->length, &error))
    unlink(path);
  fpTextRelease(&error);
  fpTextRelease(text);
  fpFree(path);
}

static void capture(pid_t process, const FpHost *host, const void *pass,
                    MlirOperation op) {
  FpText ir = {0}, pipeline = {0};
  if (!fpHostPrintOp(host, op, FpPrintWhole, &ir))
    return;
  fpTextFormat(&pipeline, "%s(", fpOpName(op));
  if (fpHostPrintPass(host, pass, &pipeline))
    fpTextAdd(&pipeline, ")");
  else
    fpTextRelease(&pipeline);

  keep(process, "ir", &ir);
  keep(process, "pipeline", &pipeline);
}

void fpCaptureIr(const FpHost *host, const void *pass, MlirOperation op) {
  static _Atomic pid_t capturedIn;
  bool hasCaptured = atomic_exchange(&capturedIn, getpid()) == getpid();
  if (!hasCaptured || fpAgent.options.capture != FpCaptureFirstPass)
    capture(getpid(), host, pass, op);
}

_Thread_local const FpKeptInput *fpKeptInput;
const void *fpPassToCapture;
static pid_t copiedProcess;

void fpCaptureAndExit(const FpHost *host, MlirOperation op) {
  capture(copiedProcess, host, fpPassToCapture, op);
  _exit(0);
}

void fpCaptureAgain(const FpKeptInput *input, const void *pass) {
  // Another thread may have held a lock that the fork needs.
  const double leastSeconds = 20, slowdown = 4;
  pid_t process = getpid(), copy = fork();
  if (copy > 0)
    TEMP_FAILURE_RETRY(waitpid(copy, NULL, 0));
  if (copy)
    return;

  fpCopyBegin(-1);
  alarm((unsigned)(leastSeconds + slowdown * (fpNow() - input->beganAt)));
  fpAgent.shared->closed = true;
  input->leaveRuns();
  copiedProcess = process;
  fpPassToCapture = pass;
  ((bool (*)(void *, MlirOperation))input->host->code[FpSymbolRunPassManager])(
      input->manager, input->clone);
  _exit(1);
}
