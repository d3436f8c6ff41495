#include "host/pattern_set.h"

#include "host/layout.h"

const char *fpPatternRoot(const void *pattern) {
  if (fpHalfWordAt(pattern, FpRootKindInPattern) != FpRootKindOpName)
    return NULL;
  const void *name = fpWordAt(pattern, FpRootInPattern);
  return mlirIdentifierStr((MlirIdentifier){fpWordAt(name, FpAttributeInName)})
      .data;
}

uint16_t fpPatternBenefit(const void *pattern) {
  return (uint16_t)fpHalfWordAt(pattern, FpBenefitInPattern);
}

static void addPattern(void *list, const void *pattern) {
  FpPatterns *patterns = list;
  FP_PUSH(*patterns, pattern);
}

FpPatterns fpListPatterns(const FpHost *host, const void *frozen) {
  typedef void Walk(const void *applicator, void (*visit)(void *, const void *),
                    void *user);
  FpPatterns patterns = {0};
  // The walk reads only the applicator's first field, which is the set.
  if (host->code[FpSymbolWalkPatterns])
    ((Walk *)host->code[FpSymbolWalkPatterns])((const void *)&frozen,
                                               addPattern, &patterns);
  return patterns;
}
