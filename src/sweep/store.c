#include "sweep/store.h"

#include "finding/exit_status.h"
#include "report/json.h"
#include "support/hash.h"

enum {
  MostExamplesThatRan = 64,
  MostChecks = 3,
  /// A rank must fit the 53 bits that JSON holds.
  HashBits = 24,
  SizeBits = 24,
  UnconfirmedBit = 52,
};

static const FpField exampleFields[] = {
    FP_FIELD(FpExample, finding, fpFindingPointerSchema),
    FP_FIELD(FpExample, stage, fpUint32Schema),
    FP_FIELD(FpExample, wasRun, fpFlagSchema),
    FP_FIELD(FpExample, input, fpUint64Schema),
    FP_FIELD(FpExample, arguments, fpStringsSchema),
    FP_FIELD(FpExample, onBase, fpOnBaseSchema),
    FP_FIELD(FpExample, set, fpStringSchema),
    FP_FIELD(FpExample, text, fpStringSchema),
    FP_FIELD(FpExample, placement, fpPlacementSchema),
    FP_FIELD(FpExample, isGenerated, fpFlagSchema),
    FP_FIELD(FpExample, isInGraph, fpFlagSchema),
    FP_FIELD(FpExample, leftOut, fpStringsSchema),
    {0},
};
const FpSchema fpExampleSchema = FP_RECORD(FpExample, exampleFields);
static const FpSchema examplesType = FP_LIST(fpExampleSchema);

static const FpField entryFields[] = {
    FP_FIELD(FpEntry, examples, examplesType),
    FP_FIELD(FpEntry, hits, fpUint64Schema),
    FP_FIELD(FpEntry, inputs, fpStringsSchema),
    FP_FIELD(FpEntry, confirmed, fpFindingPointerSchema),
    {0},
};
static const FpSchema entryType = FP_RECORD(FpEntry, entryFields),
                      entriesType = FP_LIST(entryType);

static const FpField storeFields[] = {
    FP_FIELD(FpStore, entries, entriesType),
    {0},
};
const FpSchema fpStoreSchema = FP_RECORD(FpStore, storeFields);

bool fpIsSlow(const FpFinding *finding) {
  return fpKindIsLimit(finding->kind) || finding->kind == FpKindTimeout;
}

/// The stages in their order, with what the base has too between those that
/// fail a gate and those that only warn.
static unsigned standingOf(const FpExample *example) {
  const unsigned stages = FpStageSubset + 1;
  if (example->onBase == FpOnBaseSame)
    return FpStageSelfUse + example->stage;
  return example->stage < FpStageSelfUse ? example->stage
                                         : stages + example->stage;
}

uint64_t fpExampleRank(const FpExample *example) {
  const char *text = example->text ? example->text : "";
  uint64_t hash = fpHashMix(fpHashString(text),
                            fpHashString(example->set ? example->set : ""));
  FP_EACH (name, example->leftOut)
    hash += fpHashString(*name);
  FP_EACH (word, example->arguments)
    hash += example->text ? 0 : fpHashString(*word);

  // The user's inputs are numbered smallest first.
  uint64_t size = example->input ? example->input : strlen(text);
  uint64_t rank =
      (uint64_t)standingOf(example) << 1 |
      (example->stage == FpStageOwn ? !example->wasRun : example->isGenerated);
  rank = rank << SizeBits | FP_MIN(size, (UINT64_C(1) << SizeBits) - 1);
  return rank << HashBits | hash >> (64 - HashBits);
}

FpEntry *fpStoreFind(const FpStore *store, const FpFinding *finding) {
  uint64_t key = fpFindingKey(finding);
  FP_EACH (entry, store->entries)
    if (entry->key == key)
      return entry;
  return NULL;
}

static FpEntry *entryFor(FpStore *store, const FpFinding *finding) {
  FpEntry *entry = fpStoreFind(store, finding);
  if (entry)
    return entry;
  FP_PUSH(store->entries, (FpEntry){.key = fpFindingKey(finding)});
  return &store->entries.items[store->entries.count - 1];
}

/// Takes `example`.
static void addExample(FpEntry *entry, FpExample example) {
  uint64_t rank = fpExampleRank(&example);
  FP_EACH (other, entry->examples)
    if (fpExampleRank(other) == rank) {
      fpRecordRelease(&fpExampleSchema, &example);
      return;
    }

  FP_PUSH(entry->examples, example);
  FpExample *all = entry->examples.items;
  for (size_t i = entry->examples.count - 1;
       i && fpExampleRank(&all[i - 1]) > rank; --i) {
    all[i] = all[i - 1];
    all[i - 1] = example;
  }
  // Those that were run stay, since a base may have all but one of them.
  size_t last = entry->examples.count - 1;
  if (last >= (all[last].wasRun ? MostExamplesThatRan : FpMostExamples))
    fpRecordRelease(&fpExampleSchema, &all[--entry->examples.count]);
}

void fpEntrySort(FpEntry *entry) {
  size_t count = entry->examples.count;
  entry->examples.count = 0;
  for (size_t i = 0; i < count; ++i)
    addExample(entry, entry->examples.items[i]);
}

void fpStoreAdd(FpStore *store, FpExample example, const char *label) {
  FpEntry *entry = entryFor(store, example.finding);
  if (label) {
    ++entry->hits;
    fpStringsAddOnce(&entry->inputs, label);
  }
  addExample(entry, example);
}

size_t fpStoreMerge(FpStore *store, FpStore *other) {
  size_t before = store->entries.count;
  FP_EACH (incoming, other->entries) {
    if (!incoming->examples.count)
      continue;
    FpEntry *entry = entryFor(store, incoming->examples.items[0].finding);
    entry->hits += incoming->hits;
    FP_EACH (label, incoming->inputs)
      fpStringsAddOnce(&entry->inputs, *label);
    FP_EACH (example, incoming->examples)
      addExample(entry, *example);
    incoming->examples.count = 0;
  }
  return store->entries.count - before;
}

void fpStoreMoveSet(FpStore *store, const char *from, const char *to) {
  FP_EACH (entry, store->entries)
    FP_EACH (example, entry->examples)
      if (fpEqual(example->set, from)) {
        fpFree(example->set);
        example->set = fpCopy(to);
      }
}

void fpStoreClassify(const FpStore *store, const FpExample *example,
                     FpFinding *finding) {
  finding->latent = example->stage == FpStageSubset;
  finding->generated = example->isGenerated;
  // A program may also have its self-use from a seed. The lap tells.
  finding->selfUse =
      example->isGenerated && !example->isInGraph &&
      fpKindIsLoop(finding->kind) &&
      (example->stage == FpStageSelfUse || fpLapUsesOwnResult(finding));
  finding->focused = store->focus && fpFindingHoldsAny(finding, store->focus);
  finding->rank = fpExampleRank(example);
}

static bool fails(const FpStore *store, const FpFinding *finding) {
  if (store->accepted && fpFindingIsAccepted(finding, store->accepted))
    return false;
  return store->strict || fpFindingFails(finding);
}

bool fpStoreWouldFail(const FpStore *store, const FpExample *example) {
  FpFinding finding = *example->finding;
  fpStoreClassify(store, example, &finding);
  return fails(store, &finding);
}

bool fpStoreHasFailed(const FpStore *store) {
  FP_EACH (entry, store->entries)
    if (entry->confirmed && fpKindIsLoop(entry->confirmed->kind) &&
        fails(store, entry->confirmed))
      return true;
  return false;
}

bool fpEntryIsOld(const FpEntry *entry) {
  const FpExample *best = entry->examples.items;
  if (entry->confirmed || entry->verdict == FpVerdictEnds)
    return false;
  return best->onBase == FpOnBaseSame ||
         (entry->verdict == FpVerdictOld &&
          standingOf(best) >= entry->checkedStanding);
}

/// A server stops at the first suspicion, so the base might yet have ended.
static bool mayProveNew(const FpStore *store, const FpExample *example) {
  return !example->wasRun && fpKindIsLoop(example->finding->kind) &&
         fpStoreWouldFail(store, example);
}

/// Whether it is new, or has come by an example that may do better.
static bool needsCheck(const FpStore *store, const FpEntry *entry) {
  const FpExample *best = entry->examples.items;
  if (entry->isBeingChecked || !best)
    return false;
  if (best->onBase == FpOnBaseSame)
    return !entry->checks && mayProveNew(store, best);
  if (entry->verdict == FpVerdictNone)
    return entry->checks < MostChecks;
  if (standingOf(best) < entry->checkedStanding)
    return true;
  return entry->verdict != FpVerdictConfirmed && entry->checks < MostChecks &&
         fpExampleRank(best) < entry->checkedRank;
}

/// The least core of a confirmed loop that `finding` holds with more, or null.
/// Such a loop is mostly a form of that one.
static const FpStrings *findCoreIn(const FpStore *store,
                                   const FpFinding *finding) {
  const FpStrings *least = NULL;
  FP_EACH (entry, store->entries) {
    const FpFinding *other = entry->confirmed;
    if (!other || !fpKindIsLoop(other->kind) || !fpKindIsLoop(finding->kind) ||
        fpFindingReach(other) < fpFindingReach(finding))
      continue;
    const FpStrings *core = other->core.count ? &other->core : &other->patterns;
    bool holds = core->count &&
                 core->count < (least ? least : &finding->patterns)->count;
    FP_EACH (name, *core)
      holds = holds && fpStringsContain(&finding->patterns, *name);
    least = holds ? core : least;
  }
  return least;
}

static FpUrgency urgencyOf(const FpStore *store, const FpEntry *entry,
                           bool hasFailed) {
  FpFinding finding = *entry->examples.items[0].finding;
  fpStoreClassify(store, entry->examples.items, &finding);
  if (!fails(store, &finding) && fpIsSlow(&finding))
    return FpUrgencySlow;
  if (entry->examples.items[0].onBase == FpOnBaseSame)
    return FpUrgencyWarning;
  if (!fails(store, &finding) || (hasFailed && findCoreIn(store, &finding)))
    return FpUrgencyWarning;
  return hasFailed ? FpUrgencyFailure : FpUrgencyVerdict;
}

/// Loops first, and among them the short ones, of which the others may be
/// forms.
static bool isSooner(const FpEntry *entry, const FpEntry *other) {
  const FpExample *a = entry->examples.items, *b = other->examples.items;
  if (fpKindIsLoop(a->finding->kind) != fpKindIsLoop(b->finding->kind))
    return fpKindIsLoop(a->finding->kind);
  if (a->stage != b->stage)
    return a->stage < b->stage;
  if (a->finding->patterns.count != b->finding->patterns.count)
    return a->finding->patterns.count < b->finding->patterns.count;
  return fpExampleRank(a) < fpExampleRank(b);
}

FpUrgency fpStoreNext(const FpStore *store, size_t *number) {
  bool hasFailed = fpStoreHasFailed(store);
  const FpEntry *next = NULL;
  FpUrgency most = FpUrgencyNone;
  FP_EACH (entry, store->entries) {
    if (!needsCheck(store, entry))
      continue;
    FpUrgency urgency = urgencyOf(store, entry, hasFailed);
    if (!next || urgency > most || (urgency == most && isSooner(entry, next))) {
      next = entry;
      most = urgency;
    }
  }
  if (next)
    *number = (size_t)(next - store->entries.items);
  return most;
}

void fpEntryBeginCheck(FpEntry *entry) {
  entry->isBeingChecked = true;
  entry->checkedStanding = standingOf(entry->examples.items);
  entry->checkedRank = fpExampleRank(entry->examples.items);
  ++entry->checks;
}

void fpEntryEndCheck(FpEntry *entry, FpVerdict verdict, FpFinding *confirmed) {
  entry->isBeingChecked = false;
  // That one example is old says nothing of the next.
  entry->verdict = entry->verdict == FpVerdictOld
                       ? verdict
                       : FP_MAX(entry->verdict, verdict);
  if (confirmed && entry->confirmed)
    fpFindingAbsorb(entry->confirmed, confirmed);
  else if (confirmed)
    entry->confirmed = confirmed;
}

static FpFinding *describeUnconfirmed(const FpStore *store,
                                      const FpEntry *entry,
                                      const char *whyUnchecked) {
  const FpExample *best = entry->examples.items;
  FpFinding *finding = fpFindingCopy(best->finding);
  fpStoreClassify(store, best, finding);
  finding->base = best->wasRun ? best->onBase : FpOnBaseUnknown;
  // A limit or a suite's finding needs no second run.
  if (best->wasRun && (!best->input || fpIsSlow(finding)))
    return finding;

  const FpStrings *core = findCoreIn(store, finding);
  finding->coreGuessed = core;
  if (core)
    fpStringsAddAll(&finding->core, core);
  if (entry->verdict == FpVerdictNotReproduced)
    fpStringsAdd(
        &finding->notes,
        "seen, but not reproduced: no command showed it in a fresh process");
  else
    FP_PUSH(finding->notes, fpFormat("not confirmed: %s", whyUnchecked));
  if (finding->latent)
    fpStringsAdd(&finding->notes,
                 "some patterns were left out when it was seen");
  finding->latent = false;
  finding->unconfirmed = true;
  finding->rank |= UINT64_C(1) << UnconfirmedBit;
  return finding;
}

FpFinding *fpStoreConclude(const FpStore *store, const FpEntry *entry,
                           const char *whyUnchecked) {
  if (entry->verdict == FpVerdictEnds)
    return NULL;
  FpFinding *finding = entry->confirmed
                           ? fpFindingCopy(entry->confirmed)
                           : describeUnconfirmed(store, entry, whyUnchecked);
  if (finding->latent && entry->examples.items[0].stage != FpStageSubset)
    fpStringsAdd(
        &finding->notes,
        "it was also seen with the whole set, but that is not confirmed");

  finding->hits = entry->hits;
  fpStringsRelease(&finding->inputs);
  FP_EACH (label, entry->inputs)
    if (**label)
      fpStringsAdd(&finding->inputs, *label);
  return finding;
}

void fpStoreRelease(FpStore *store) { fpRecordRelease(&fpStoreSchema, store); }
