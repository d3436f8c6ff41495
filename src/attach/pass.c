#include "attach/pass.h"

#include "attach/agent.h"
#include "attach/layout.h"
#include "attach/pattern.h"
#include "support/file.h"

#include <unistd.h>

static _Thread_local FpPass *innermost;

static void writeOp(const FpHost *host, void *stream, const void *op) {
  max_align_t flags[16]; // Five times what OpPrintingFlags takes today.
  FpCode *const *code = host->code;
  ((void (*)(void *))code[FpSymbolFlagsCreate])(flags);
  ((void (*)(void *, bool))code[FpSymbolFlagsGeneric])(flags, true);
  ((void (*)(void *, bool, bool))code[FpSymbolFlagsLocations])(flags, true,
                                                               false);
  ((void (*)(const void *, void *, void *))code[FpSymbolPrintOp])(op, stream,
                                                                  flags);
}

static void writePass(const FpHost *host, void *stream, const void *pass) {
  typedef void Print(const void *, void *, bool pretty);
  ((Print *)host->code[FpSymbolPrintPass])(pass, stream, false);
}

static void keep(const char *part, FpText *text) {
  char *path = fpCapturePath(fpAgent.folder, getpid(), part);
  FpText error = {0};
  if (!fpFileWrite(path, text->data, text->length, &error))
    unlink(path);
  fpTextRelease(&error);
  fpTextRelease(text);
  fpFree(path);
}

/// No other thread is at work on a top-level op before its pass starts.
static void capture(const FpHost *host, const void *pass, MlirOperation op) {
  static _Atomic pid_t capturedIn;
  FpCode *const *code = host->code;
  if ((atomic_exchange(&capturedIn, getpid()) == getpid() &&
       fpAgent.settings.capturesFirstOnly) ||
      !code[FpSymbolPrintOp] || !code[FpSymbolFlagsCreate] ||
      !code[FpSymbolFlagsGeneric] || !code[FpSymbolFlagsLocations])
    return;
  FpText ir = {0}, pipeline = {0};
  fpHostPrint(host, writeOp, op.ptr, &ir);
  if (code[FpSymbolPrintPass]) {
    fpTextFormat(&pipeline, "%s(", fpOpName(op));
    fpHostPrint(host, writePass, pass, &pipeline);
    fpTextAdd(&pipeline, ")");
  }
  keep("ir", &ir);
  keep("pipeline", &pipeline);
}

void fpPassEnter(FpPass *frame, FpHost *host, const void *pass,
                 MlirOperation op) {
  *frame = (FpPass){pass, op, innermost};
  innermost = frame;
  if (host->state == FpHostRefused || mlirOperationGetBlock(op).ptr ||
      !fpLayoutCheckInside(host, op))
    return;
  // Freezing a pattern set runs this pass on the set's own module.
  if (fpRefEquals(fpPassName(), "convert-pdl-to-pdl-interp"))
    fpPatternNotePdl(host, op);
  if (fpAgent.settings.captures && !frame->outer)
    capture(host, pass, op);
}

void fpPassLeave(FpPass *frame) { innermost = frame->outer; }

MlirOperation fpPassOp(void) {
  return innermost ? innermost->op : (MlirOperation){NULL};
}

MlirStringRef fpPassName(void) {
  // Pass's virtual functions: two destructors, getName, getDependentDialects,
  // getArgument. A StringRef is returned as an MlirStringRef is.
  enum { GetName = 2, GetArgument = 4 };
  typedef MlirStringRef Getter(const void *);
  if (!innermost)
    return (MlirStringRef){NULL, 0};
  Getter *const *getters = fpWordAt(innermost->pass, 0);
  MlirStringRef argument = getters[GetArgument](innermost->pass);
  return argument.length ? argument : getters[GetName](innermost->pass);
}
