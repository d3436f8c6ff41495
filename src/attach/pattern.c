// A PDL pattern is moved about after it is made, so its address is no key.
// Instead its empty debug name is made to point at our copy of the symbol, and
// stays empty: the host sees no difference.
#include "attach/pattern.h"

#include "attach/agent.h"
#include "attach/layout.h"
#include "attach/objects.h"
#include "finding/name.h"
#include "ir/walk.h"
#include "support/hash.h"

#include <mlir-c/BuiltinAttributes.h>

enum {
  PatternSize = 88,
  /// MlirRewritePatternCallbacks has `construct` and `destruct` first.
  ExternalFunctionOffset = PatternSize + 16,
};

/// Under the agent's lock.
static struct {
  FpMap byText, byAddress;
  /// From a pdl.pattern's location to its symbol; 0 if two share the location.
  FpMap byLocation;
  FpStrings owned;
} pdlNames;

MlirStringRef fpPatternGivenName(const void *pattern) {
  MlirStringRef name = {fpWordAt(pattern, FpNameInPattern),
                        (size_t)fpWordAt(pattern, FpNameInPattern + 8)};
  if (name.data && !name.length) {
    fpAgentLock();
    if (fpMapFind(&pdlNames.byAddress, fpKey(name.data)))
      name.length = strlen(name.data);
    fpAgentUnlock();
  }
  return name;
}

/// The pattern may end before that word, and so may its mapping.
static uint64_t wordPastEnd(const void *pattern, ptrdiff_t offset) {
  uintptr_t start = (uintptr_t)pattern;
  bool samePage = (start + PatternSize - 1) / FpPageSize ==
                  (start + (uintptr_t)offset) / FpPageSize;
  return samePage || fpIsReadable((const char *)pattern + offset, 8)
             ? fpKey(fpWordAt(pattern, offset))
             : 0;
}

FpPatternWords fpPatternWords(const void *pattern, uint32_t index) {
  // RewritePattern adds a vtable in front of its Pattern base.
  return (FpPatternWords){.vtable = fpKey(fpWordAt(pattern, -8)),
                          .addedFunction = wordPastEnd(pattern, PatternSize),
                          .externalFunction =
                              wordPastEnd(pattern, ExternalFunctionOffset),
                          .index = index};
}

char *fpPatternName(const void *pattern, const char *root, uint32_t index) {
  MlirStringRef given = fpPatternGivenName(pattern);
  if (given.length)
    return fpNameClean(given.data, given.length);
  FpPatternWords words = fpPatternWords(pattern, index);
  return fpNameUnnamed(&words, root, fpObjectsSymbol, NULL);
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
  const FpDoors *doors = &host->doors;
  FpMap met = {0};
  FpWalk walk = fpWalkOp(doors, module);
  fpAgentLock();
  for (FpWalkEvent event; (event = fpWalkStep(&walk)) != FpWalkDone;) {
    if (event != FpWalkOp || !fpEqual(fpOpName(walk.op), "pdl.pattern"))
      continue;
    uint64_t location = fpKey(mlirOperationGetLocation(walk.op).ptr);
    MlirAttribute symbol = fpSymbolName(doors, walk.op);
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
  const FpDoors *doors = &host->doors;
  MlirAttribute rewriter = fpFindAttribute(doors, recordMatch, "rewriter");
  if (!rewriter.ptr ||
      doors->attributeKind(doors, rewriter) != FpAttributeSymbolRef ||
      fpWordAt(pattern, FpNameInPattern) ||
      fpWordAt(pattern, FpNameInPattern + 8))
    return;
  fpAgentLock();
  const uint64_t *noted = fpMapFind(
      &pdlNames.byLocation, fpKey(mlirOperationGetLocation(recordMatch).ptr));
  const char *name = noted && *noted
                         ? (const char *)(uintptr_t)*noted
                         : intern(mlirSymbolRefAttrGetLeafReference(rewriter));
  fpAgentUnlock();
  memcpy((char *)pattern + FpNameInPattern, &name, sizeof name);
}
