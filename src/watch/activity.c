#include "watch/activity.h"

#include "finding/name.h"
#include "report/printable.h"
#include "watch/symbols.h"

#include <inttypes.h>
#include <string.h>

enum { MaxBusiest = 5 };

/// Null if it is empty. The owner may be writing, so it may lack its end.
#define COPY_FIELD(field)                                                      \
  ((field)[0] ? fpCopyBytes(field, strnlen(field, sizeof(field))) : NULL)

static char *lookUp(void *host, uint64_t address) {
  return fpSymbolAt(host, address);
}

static char *patternName(char *host, const FpPatternCard *card,
                         const char *root) {
  return card->name[0]
             ? fpNameClean(card->name, strnlen(card->name, sizeof card->name))
             : fpNameUnnamed(&card->words, root ? root : "an op", lookUp, host);
}

static char *foldName(const FpOpCard *card) {
  return fpFormat(FP_FOLD_PREFIX "%.*s", (int)sizeof card->name, card->name);
}

static void addBusy(FpFinding *finding, char *name, uint64_t steps) {
  fpCountsAdd(&finding->busiest, name, (int64_t)steps);
  fpFree(name);
}

FpFinding *fpActivityRead(FpSession *session, const FpSlot *slot, FpKind kind) {
  const FpStrings *hosts = &session->result->report.hosts;
  char *host = slot->host < hosts->count ? hosts->items[slot->host] : NULL;
  FpFinding *finding = fpFindingCreate(kind);
  int32_t doing = slot->doing;
  const FpOpCard *op = &slot->ops[(uint32_t)slot->op % FpCardCount];
  finding->pass =
      slot->pass[0]
          ? fpNameClean(slot->pass, strnlen(slot->pass, sizeof slot->pass))
          : NULL;
  finding->function = COPY_FIELD(slot->function);
  finding->root = doing == FpDoingNothing ? NULL : COPY_FIELD(op->name);
  finding->host = fpCopy(host);
  finding->steps = slot->steps;
  if (doing == FpDoingFold)
    FP_PUSH(finding->patterns, foldName(op));
  else if (doing >= 0 && doing < FpCardCount)
    FP_PUSH(finding->patterns,
            patternName(host, &slot->patterns[doing], finding->root));
  for (int card = 0; card < FpCardCount; ++card) {
    if (slot->patternCards >> card & 1 && slot->patterns[card].fired)
      addBusy(finding, patternName(host, &slot->patterns[card], NULL),
              slot->patterns[card].fired);
    if (slot->opCards >> card & 1 && slot->ops[card].folded)
      addBusy(finding, foldName(&slot->ops[card]), slot->ops[card].folded);
  }
  fpCountsSort(&finding->busiest);
  while (finding->busiest.count > MaxBusiest)
    fpFree(finding->busiest.items[--finding->busiest.count].name);
  return finding;
}

static void addName(const char *name, FpText *out) {
  char *brief = fpNameShort(name);
  fpAddPrintable(out, brief, FP_WHOLE);
  fpFree(brief);
}

void fpActivityDescribe(const FpFinding *activity, pid_t process,
                        double seconds, FpText *out) {
  fpTextFormat(out,
               "mlir-fixpoint: note: process %d had been rewriting for %.1f s, "
               "with %" PRIu64 " steps",
               process, seconds, activity->steps);
  if (activity->pass) {
    fpTextAdd(out, ", in pass ");
    addName(activity->pass, out);
  }
  if (activity->function) {
    fpTextAdd(out, ", in @");
    fpAddPrintable(out, activity->function, FP_WHOLE);
  }
  if (activity->root) {
    fpTextAdd(out, "\n  now: ");
    addName(activity->patterns.count ? activity->patterns.items[0] : "matching",
            out);
    fpTextAdd(out, " on ");
    fpAddPrintable(out, activity->root, FP_WHOLE);
  }
  FP_EACH (entry, activity->busiest) {
    fpTextFormat(out, "\n  %" PRId64 " recent steps: ", entry->count);
    addName(entry->name, out);
  }
  fpTextAdd(out, "\n");
}
