#include "host/calls.h"

/// Set while a fold runs that may yet call the other form.
static _Thread_local struct {
  const void *op;
  FpSymbol entry;
} folding;

/// A return type is not part of a mangled name, so a change would not show
/// there.
static bool looksLikeFoldResults(const char *results) {
  uint32_t capacity = fpHalfWordAt(results, FpCapacityInSmallVector);
  bool isInline = fpWordAt(results, 0) == results + FpStorageInSmallVector;
  // One that was moved from has lost its capacity, and may have grown again.
  return (!isInline || capacity == FpInlineFoldResults || !capacity) &&
         fpHalfWordAt(results, FpCountInSmallVector) <= capacity &&
         (uint8_t)results[FpInPlaceInFoldResults] <= 1;
}

static bool foldToResults(FpFoldCall *call) {
  typedef void *Fold(void *results, MlirOperation op);
  char *results = call->results;
  ((Fold *)call->host->code[FpSymbolFoldToResults])(results, call->op);

  if (call->host->state == FpHostRefused)
    return false;
  if (!looksLikeFoldResults(results))
    return fpHostRefuseLayout(call->host, "the result of a fold");
  return results[FpInPlaceInFoldResults] || !fpFoldedInPlace(call);
}

bool fpFoldMake(FpFoldCall *call) {
  call->wasMade = true;
  folding.op = call->op.ptr;
  folding.entry = call->entry;
  bool folded =
      call->entry == FpSymbolFoldToResults
          ? foldToResults(call)
          : ((FpFold *)call->host->code[FpSymbolFold])(call->op, call->results);
  folding.op = NULL;
  return folded;
}

bool fpFoldIsForwarded(const FpFoldCall *call) {
  return folding.op == call->op.ptr && folding.entry != call->entry;
}

void fpFoldFinish(const FpFoldCall *call) {
  if (call->wasMade || call->entry != FpSymbolFoldToResults)
    return;

  char *results = call->results, *storage = results + FpStorageInSmallVector;
  const uint32_t count = 0, capacity = FpInlineFoldResults;
  memcpy(results, (const void *)&storage, sizeof storage);
  memcpy(results + FpCountInSmallVector, &count, sizeof count);
  memcpy(results + FpCapacityInSmallVector, &capacity, sizeof capacity);
  results[FpInPlaceInFoldResults] = false;
}

MlirStringRef fpHostPassName(const void *pass) {
  typedef MlirStringRef Getter(const void *);
  Getter *const *methods = fpWordAt(pass, 0);
  MlirStringRef argument = methods[FpPassGetArgument](pass);
  return argument.length ? argument : methods[FpPassGetName](pass);
}
