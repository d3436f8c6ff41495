// A PDL pattern is moved about after it is made, so its address is no key.
// Instead it is marked with our copy of its symbol.
#include "attach/pattern_name.h"

#include "attach/agent.h"
#include "attach/loaded_symbols.h"
#include "finding/name.h"
#include "ir/walk.h"
#include "support/hash.h"

#include <mlir-c/BuiltinAttributes.h>

/// Under the agent's lock.
static struct {
  FpMap byText, byAddress;
  /// From a pdl.pattern's location to its symbol; 0 if two share the location.
  FpMap byLocation;
  FpStrings owned;
} pdlNames;

MlirStringRef fpPatternGivenName(const void *pattern) {
  MlirStringRef name = fpPatternDebugName(pattern);
  if (name.data && !name.length) {
    fpAgentLock();
    if (fpMapFind(&pdlNames.byAddress, fpKey(name.data)))
      name.length = strlen(name.data);
    fpAgentUnlock();
  }
  return name;
}

char *fpStepName(const void *pattern, const char *root, uint64_t index) {
  if (!pattern)
    return fpNameOfFold(root);
  MlirStringRef given = fpPatternGivenName(pattern);
  if (given.length)
    return fpNameClean(given.data, given.length);
  FpPatternWords words = fpPeekPatternWords(pattern, (uint32_t)index);
  return fpNameUnnamed(&words, root, fpLoadedSymbolAt, NULL);
}

static const char *intern(MlirStringRef text) {
  fpAgentLock();
  uint64_t *index =
      fpMapAt(&pdlNames.byText, XXH3_64bits(text.data, text.length));
  if (!*index) {
    char *copy = fpCopyBytes(text.data, text.length);
    FP_PUSH(pdlNames.owned, copy);
    fpMapAt(&pdlNames.byAddress, fpKey(copy));
    *index = pdlNames.owned.count;
  }
  const char *name = pdlNames.owned.items[*index - 1];
  fpAgentUnlock();
  return name;
}

void fpPatternNotePdl(const FpHost *host, MlirOperation module) {
  const FpIrGetters *getters = &host->getters;
  FpMap met = {0};
  FpWalk walk = fpWalkOp(getters, module);
  fpAgentLock();
  for (FpWalkEvent event; (event = fpWalkStep(&walk)) != FpWalkDone;) {
    if (event != FpWalkOp || !fpEqual(fpOpName(walk.op), "pdl.pattern"))
      continue;
    uint64_t location = fpKey(mlirOperationGetLocation(walk.op).ptr);
    MlirAttribute symbol = fpSymbolName(getters, walk.op);
    bool shared = (*fpMapAt(&met, location))++;
    *fpMapAt(&pdlNames.byLocation, location) =
        symbol.ptr && !shared ? fpKey(intern(mlirStringAttrGetValue(symbol)))
                              : 0;
  }
  fpAgentUnlock();
  fpWalkRelease(&walk);
  fpMapRelease(&met);
}

void fpPatternNamePdl(const FpHost *host, void *pattern,
                      MlirOperation recordMatch) {
  const FpIrGetters *getters = &host->getters;
  MlirAttribute rewriter = fpFindAttribute(getters, recordMatch, "rewriter");
  if (!rewriter.ptr ||
      getters->attributeKind(getters, rewriter) != FpAttributeSymbolRef ||
      fpPatternDebugName(pattern).data || fpPatternDebugName(pattern).length)
    return;
  fpAgentLock();
  const uint64_t *noted = fpMapFind(
      &pdlNames.byLocation, fpKey(mlirOperationGetLocation(recordMatch).ptr));
  const char *name = noted && *noted
                         ? (const char *)(uintptr_t)*noted
                         : intern(mlirSymbolRefAttrGetLeafReference(rewriter));
  fpAgentUnlock();
  fpPatternMark(pattern, name);
}
