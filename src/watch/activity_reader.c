#include "watch/activity_reader.h"

#include "finding/name.h"
#include "host/symbols.h"
#include "report/printable.h"
#include "watch/elf.h"

#include <inttypes.h>
#include <string.h>

enum { MaxBusiest = 5 };

/// Null if it is empty. The owner may be writing, so it may lack its end.
#define COPY_FIELD(field)                                                      \
  ((field)[0] ? fpCopyBytes(field, strnlen(field, sizeof(field))) : NULL)

static char *copyName(const char *field, size_t size) {
  return field[0] ? fpNameClean(field, strnlen(field, size)) : NULL;
}

static char *lookUp(void *host, uint64_t address) {
  return fpSymbolAt(host, address);
}

static char *patternName(const char *host, const FpPatternEntry *entry,
                         const char *root) {
  return entry->name[0] ? fpNameClean(entry->name,
                                      strnlen(entry->name, sizeof entry->name))
                        : fpNameUnnamed(&entry->words, root ? root : "an op",
                                        lookUp, (void *)host);
}

/// It is truncated to the length of an entry's, so that both give one id.
static void addNameInFile(const FpSession *session, uint32_t host,
                          int64_t place, FpStrings *names) {
  FpPatternEntry entry = {0};
  size_t length = (size_t)(place % (1 << FpNameLengthBits));
  length = FP_MIN(length, sizeof entry.name - 1);
  if (fpHostFilesRead(&session->hostFiles, host, place >> FpNameLengthBits,
                      entry.name, length))
    FP_PUSH(*names, fpNameClean(entry.name, length));
}

static char *foldName(const FpOpEntry *entry) {
  return fpFormat(FP_FOLD_PREFIX "%.*s", (int)sizeof entry->name, entry->name);
}

static void addBusy(FpFinding *finding, char *name, uint64_t steps) {
  fpCountsAdd(&finding->busiest, name, (int64_t)steps);
  fpFree(name);
}

FpFinding *fpActivityRead(FpSession *session, const FpActivity *activity,
                          FpKind kind) {
  const char *host = fpSessionHostPath(session, activity->host);
  FpFinding *finding = fpFindingCreate(kind);
  int64_t doing = activity->doing;
  const FpOpEntry *op = &activity->ops[(uint32_t)activity->op % FpEntryCount];
  finding->pass = copyName(activity->pass, sizeof activity->pass);
  finding->function = COPY_FIELD(activity->function);
  finding->root = doing == FpDoingNothing ? NULL : COPY_FIELD(op->name);
  finding->host = fpCopy(host);
  finding->steps = activity->steps;
  if (doing == FpDoingFold)
    FP_PUSH(finding->patterns, foldName(op));
  else if (doing >= FpEntryCount)
    addNameInFile(session, activity->host, doing, &finding->patterns);
  else if (doing >= 0)
    FP_PUSH(finding->patterns,
            patternName(host, &activity->patterns[doing], finding->root));
  for (int entry = 0; entry < FpEntryCount; ++entry) {
    if (activity->patternsUsed >> entry & 1 && activity->patterns[entry].fired)
      addBusy(finding, patternName(host, &activity->patterns[entry], NULL),
              activity->patterns[entry].fired);
    if (activity->opsUsed >> entry & 1 && activity->ops[entry].folded)
      addBusy(finding, foldName(&activity->ops[entry]),
              activity->ops[entry].folded);
  }
  fpCountsKeepTop(&finding->busiest, MaxBusiest);
  return finding;
}

FpRunningPass fpPassRecordRead(const FpPassRecord *record) {
  return (FpRunningPass){copyName(record->name, sizeof record->name),
                         COPY_FIELD(record->opName),
                         COPY_FIELD(record->symbol)};
}

void fpActivityDescribe(const FpFinding *found, pid_t process, double seconds,
                        FpText *out) {
  fpTextFormat(out,
               "mlir-fixpoint: note: process %d had been rewriting for %.1f s, "
               "with %" PRIu64 " steps",
               process, seconds, found->steps);
  if (found->pass) {
    fpTextAdd(out, ", in pass ");
    fpAddPatternName(found->pass, out);
  }
  if (found->function) {
    fpTextAdd(out, ", in @");
    fpAddPrintable(out, found->function, FP_WHOLE);
  }
  if (found->root) {
    fpTextAdd(out, "\n  now: ");
    fpAddPatternName(
        found->patterns.count ? found->patterns.items[0] : "matching", out);
    fpTextAdd(out, " on ");
    fpAddPrintable(out, found->root, FP_WHOLE);
  }
  FP_EACH (entry, found->busiest) {
    fpTextFormat(out, "\n  %" PRId64 " recent steps: ", entry->count);
    fpAddPatternName(entry->name, out);
  }
  fpTextAdd(out, "\n");
}
