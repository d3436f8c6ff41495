// The ids of findings: a hash of a class and a set of names. Baselines store
// them, so a recipe that was released is kept for ever, beside any newer one.
#include "finding/finding.h"

#include "finding/name.h"
#include "support/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/// The same patterns may repeat the IR on one input and grow it on another, so
/// all confirmed loops share one class. Names count in their portable form.
/// `pass` and `signature` count only without a name, and may be null.
static FpId hashNames(FpKind kind, const FpStrings *given, const char *pass,
                      const char *signature) {
  FpStrings names = {0};
  FP_EACH (name, *given)
    FP_PUSH(names, fpNamePortable(*name));
  fpStringsSort(&names);
  FpText recipe = {0};
  fpTextAdd(&recipe, fpKindIsLoop(kind) ? "loop" : fpKindName(kind));
  for (size_t i = 0; i < names.count; ++i)
    if (!i || !fpEqual(names.items[i], names.items[i - 1]))
      fpTextFormat(&recipe, "\n%s", names.items[i]);
  if (!names.count && pass)
    fpTextFormat(&recipe, "\n\n%s", pass);
  if (!names.count && signature)
    fpTextFormat(&recipe, "\n\n\n%s", signature);
  FpId id;
  snprintf(id.text, sizeof id.text, "%016" PRIx64, fpHashString(recipe.data));
  fpTextRelease(&recipe);
  fpStringsRelease(&names);
  return id;
}

FpId fpFindingFirstId(const FpFinding *finding) {
  return hashNames(finding->kind,
                   finding->kind == FpKindPassCycle ? &finding->passes
                                                    : &finding->patterns,
                   finding->pass, NULL);
}

/// Which patterns fire now and then in a long run depends on the input, so only
/// those count that took at least an eighth as many steps as the busiest.
static FpId hashMainPatterns(const FpFinding *finding) {
  const int64_t share = 8;
  int64_t most = 0;
  FP_EACH (entry, finding->busiest)
    if (fpStringsContain(&finding->patterns, entry->name))
      most = FP_MAX(most, entry->count);
  FpStrings names = {0};
  FP_EACH (entry, finding->busiest)
    if (fpStringsContain(&finding->patterns, entry->name) &&
        entry->count >= most / share)
      fpStringsAdd(&names, entry->name);
  FpId id = hashNames(finding->kind, most ? &names : &finding->patterns,
                      finding->pass, NULL);
  fpStringsRelease(&names);
  return id;
}

FpId fpFindingId(const FpFinding *finding) {
  if (finding->keepsFirstId || finding->kind == FpKindPassCycle)
    return fpFindingFirstId(finding);
  if (finding->kind == FpKindOverBudget)
    return hashMainPatterns(finding);
  return hashNames(finding->kind, &finding->patterns, finding->pass,
                   finding->signature);
}

uint64_t fpFindingKey(const FpFinding *finding) {
  return strtoull(fpFindingId(finding).text, NULL, 16);
}

bool fpSameId(const FpFinding *a, const FpFinding *b) {
  return fpEqual(fpFindingId(a).text, fpFindingId(b).text);
}

FpId fpFindingGroupId(const FpFinding *finding) {
  return finding->core.count && fpKindIsLoop(finding->kind)
             ? hashNames(finding->kind, &finding->core, NULL, NULL)
             : fpFindingId(finding);
}

FpId fpFindingProvenGroupId(const FpFinding *finding) {
  return finding->coreGuessed ? fpFindingId(finding)
                              : fpFindingGroupId(finding);
}

bool fpFindingIsListed(const FpFinding *finding, const FpStrings *ids) {
  return ids->count &&
         (fpStringsContain(ids, fpFindingId(finding).text) ||
          fpStringsContain(ids, fpFindingFirstId(finding).text) ||
          fpStringsContain(ids, fpFindingProvenGroupId(finding).text));
}

FpReach fpFindingReach(const FpFinding *finding) {
  if (finding->latent || finding->unconfirmed)
    return FpReachLatent;
  if (finding->selfUse)
    return FpReachSelfUse;
  if (finding->kind == FpKindPassCycle && !finding->stopped)
    return FpReachCapped;
  return finding->generated ? FpReachGenerated : FpReachOwnInput;
}

bool fpFindingIsAccepted(const FpFinding *finding, const FpAcceptedIds *ids) {
  for (FpReach reach = fpFindingReach(finding); reach < FpReachCount; ++reach)
    if (fpFindingIsListed(finding, &ids->upTo[reach]))
      return true;
  return ids->all;
}
