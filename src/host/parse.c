#include "host/parse.h"

#include "host/layout.h"
#include "host/safe_read.h"

#include <string.h>

/// A build with assertions counts the pass managers that are running, and loads
/// no dialect unless there is none. The count is the word that the call
/// changes.
static void forgetPassManagers(const FpHost *host, void *context) {
  int32_t before[64], *words = fpWordAt(context, 0);
  if (!host->code[FpSymbolEnterThreads] ||
      !fpPeek(before, words, sizeof before))
    return;

  ((void (*)(void *))host->code[FpSymbolEnterThreads])(context);
  for (size_t i = 0; i < FP_LENGTH(before); ++i)
    if (words[i] != before[i])
      words[i] = 0;
}

void *fpHostTakeContext(const FpHost *host, MlirOperation op) {
  void *context = fpContextOf(fpLocationOfOp(op));
  forgetPassManagers(host, context);
  // Printing the op would take longer than finding its error.
  if (host->code[FpSymbolPrintOpOnDiagnostic])
    ((void (*)(void *, bool))host->code[FpSymbolPrintOpOnDiagnostic])(context,
                                                                      false);
  return context;
}

static bool parseInto(const FpHost *host, void *context, const char *text,
                      const char *name, void *block) {
  typedef bool Parse(MlirStringRef text, void *block, const void *config,
                     MlirStringRef name, void *location);
  max_align_t config[32] = {0}; // All its containers are empty as zeros.
  fpSetWord(config, 0, context);
  ((char *)config)[FpVerifyInParserConfig] = true;
  return ((Parse *)host->code[FpSymbolParse])(
      (MlirStringRef){text, strlen(text)}, block, config,
      (MlirStringRef){name, strlen(name)}, NULL);
}

/// Empties a block that holds one op, and returns that op.
static MlirOperation takeOnlyOp(const FpHost *host, void *block) {
  char *list = (char *)block + host->opListOffset;
  void *op = fpLinkAt(list, FpNextLink);
  uint64_t tag = fpKey(fpWordAt(list, FpPreviousLink)) - fpKey(op);

  fpSetWord(list, FpPreviousLink, list + tag);
  fpSetWord(list, FpNextLink, list);
  fpSetWord(op, FpPreviousLink, NULL);
  fpSetWord(op, FpNextLink, NULL);
  fpSetWord(op, FpBlockInOp, NULL);
  return (MlirOperation){op};
}

static MlirOperation makeModule(const FpHost *host, void *context,
                                const char *name) {
  max_align_t block[16] = {0}; // It belongs to no region.
  char *list = (char *)block + host->opListOffset;
  fpSetWord(list, FpPreviousLink, list);
  fpSetWord(list, FpNextLink, list);
  if (!parseInto(host, context, "module {}", name, block))
    return (MlirOperation){NULL};
  return takeOnlyOp(host, block);
}

MlirOperation fpHostParse(const FpHost *host, void *context, const char *text,
                          const char *name) {
  const FpIrGetters *getters = &host->getters;
  MlirOperation module = makeModule(host, context, name);
  if (!module.ptr)
    return module;

  MlirBlock body =
      getters->firstBlock(getters, getters->region(getters, module, 0));
  MlirOperation root = {NULL};
  if (parseInto(host, context, text, name, body.ptr)) {
    MlirOperation first = getters->firstOp(getters, body);
    if (!first.ptr || getters->nextOp(getters, first).ptr ||
        !fpEqual(fpOpName(first), "builtin.module"))
      return module;
    root = takeOnlyOp(host, body.ptr);
  }
  fpHostErase(host, module);
  return root;
}

void fpHostErase(const FpHost *host, MlirOperation op) {
  ((void (*)(void *))host->code[FpSymbolErase])(op.ptr);
}
