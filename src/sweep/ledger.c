#include "sweep/ledger.h"

#include "support/hash.h"

#include <stdlib.h>

enum {
  /// Examples to fall back on, if the best does not happen alone.
  MostExamples = 3,
  /// A rank is a stage, an input and a sequence, in 52 bits, so that
  /// JSON holds it. Inputs are numbered smallest first.
  RankFieldBits = 25,
};

static uint64_t rankOf(FpStage stage, uint64_t input, uint64_t sequence) {
  uint64_t most = ((uint64_t)1 << RankFieldBits) - 1;
  return ((uint64_t)stage << RankFieldBits | FP_MIN(input, most))
             << RankFieldBits |
         FP_MIN(sequence, most);
}

static void releaseExample(FpExample *example) {
  fpFindingDestroy(example->finding);
  fpSubsetRelease(&example->choice);
}

static void addExample(FpLedgerEntry *entry, FpExample example) {
  FP_PUSH(entry->examples, example);
  FpExample *all = entry->examples.items;
  for (size_t i = entry->examples.count - 1; i && all[i - 1].rank > all[i].rank;
       --i) {
    all[i] = all[i - 1];
    all[i - 1] = example;
  }
  size_t kept = 0;
  for (size_t i = 0; i < entry->examples.count; ++i) {
    bool spare = kept == MostExamples;
    for (size_t j = 0; j < kept; ++j)
      spare |= all[j].input == all[i].input;
    if (spare)
      releaseExample(&all[i]);
    else
      all[kept++] = all[i];
  }
  entry->examples.count = kept;
}

void fpLedgerAdd(FpLedger *ledger, FpSweepHost *host, const json_t *observation,
                 FpStage stage, uint64_t sequence, bool ours) {
  ledger->runs += ours ? fpMemberIndex(observation, "runs") : 0;
  FP_EACH_ITEM (hit, json_object_get(observation, "hits")) {
    FpFinding *finding = fpObservedFinding(host, hit);
    if (!finding)
      return;
    size_t input = fpMemberIndex(hit, "input");
    uint64_t id = strtoull(fpFindingId(finding).text, NULL, 16);
    uint64_t *number = fpMapAt(&ledger->byId, id);
    if (!*number) {
      FP_PUSH(ledger->entries, (FpLedgerEntry){0});
      *number = ledger->entries.count;
    }
    FpLedgerEntry *entry = &ledger->entries.items[*number - 1];
    entry->hits += ours;
    if (ours && !(*fpMapAt(&ledger->met, fpHashMix(id, input)))++)
      fpStringsAdd(&entry->inputs, host->inputs.items[input].label);
    addExample(entry, (FpExample){finding, fpObservedSubset(observation), input,
                                  stage, rankOf(stage, input, sequence)});
  }
}

void fpLedgerRelease(FpLedger *ledger) {
  FP_EACH (entry, ledger->entries) {
    FP_EACH (example, entry->examples)
      releaseExample(example);
    FP_RELEASE(entry->examples);
    fpStringsRelease(&entry->inputs);
  }
  FP_RELEASE(ledger->entries);
  fpMapRelease(&ledger->byId);
  fpMapRelease(&ledger->met);
}
