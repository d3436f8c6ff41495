#include "attach/capture.h"

#include "attach/agent.h"
#include "attach/copy.h"
#include "attach/discard_writes.h"
#include "host/print.h"
#include "support/clock.h"
#include "support/file.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void keep(const char *part, const char *bytes, size_t length) {
  char *path = fpCapturePath(fpAgent.folder, getpid(), part);
  FpText error = {0};
  if (!fpFileWrite(path, bytes, length, &error))
    unlink(path);
  fpTextRelease(&error);
  fpFree(path);
}

/// The pipeline, a zero byte and the IR. Empty if the host cannot print.
static FpText print(const FpHost *host, const void *pass, MlirOperation op) {
  FpText text = {0};
  fpTextFormat(&text, "%s(", fpOpName(op));
  if (fpHostPrintPass(host, pass, &text))
    fpTextAdd(&text, ")");
  else
    fpTextTruncate(&text, 0);

  fpTextAddBytes(&text, "", 1);
  if (!fpHostPrintOp(host, op, FpPrintWhole, &text))
    fpTextRelease(&text);
  return text;
}

/// Releases `text`, which is from print.
static void keepBoth(FpText *text) {
  size_t split = strlen(fpTextGet(text));
  if (split < text->length) {
    keep("ir", text->data + split + 1, text->length - split - 1);
    keep("pipeline", text->data, split);
  }
  fpTextRelease(text);
}

void fpCaptureIr(const FpHost *host, const void *pass, MlirOperation op) {
  static _Atomic pid_t capturedIn;
  bool hasCaptured = atomic_exchange(&capturedIn, getpid()) == getpid();
  if (hasCaptured && fpAgent.options.capture == FpCaptureFirstPass)
    return;
  FpText text = print(host, pass, op);
  keepBoth(&text);
}

_Thread_local const FpKeptInput *fpKeptInput;
const void *fpPassToCapture;
static int result;

void fpCaptureAndExit(const FpHost *host, MlirOperation op) {
  FpText text = print(host, fpPassToCapture, op);
  _exit(!fpWriteAll(result, text.data, text.length));
}

static _Noreturn void runInCopy(const FpKeptInput *input, const void *pass,
                                int file) {
  // Another thread may have held a lock that the fork needs.
  const double leastSeconds = 20, slowdown = 4;
  fpCopyBegin(file);
  fpDiscardWrites();
  alarm((unsigned)(leastSeconds + slowdown * (fpNow() - input->beganAt)));
  fpAgent.shared->closed = true;
  input->leaveRuns();
  result = file;
  fpPassToCapture = pass;
  ((bool (*)(void *, MlirOperation))input->host->code[FpSymbolRunPassManager])(
      input->manager, input->clone);
  _exit(1);
}

void fpCaptureAgain(const FpKeptInput *input, const void *pass) {
  int file = memfd_create("mlir-fixpoint", MFD_CLOEXEC);
  if (file < 0)
    return;
  pid_t copy = fork();
  if (copy == 0)
    runInCopy(input, pass, file);
  if (copy > 0)
    TEMP_FAILURE_RETRY(waitpid(copy, NULL, 0));

  FpText text = {0}, error = {0};
  char *path = fpFormat("/proc/self/fd/%d", file);
  fpFileRead(path, SIZE_MAX, &text, &error);
  keepBoth(&text);
  fpFree(path);
  fpTextRelease(&error);
  close(file);
}
