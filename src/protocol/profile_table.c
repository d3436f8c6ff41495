#include "protocol/profile_table.h"

#include "support/clock.h"
#include "support/hash.h"

#include <stdio.h>
#include <string.h>

enum { LongestProbe = 128 };

/// For an array of `count` entries of `size` bytes, each with its key first.
static size_t findOrClaim(void *entries, size_t size, size_t count,
                          uint64_t key, bool *isNew) {
  key |= 1;
  *isNew = false;
  for (size_t i = 0; i < LongestProbe; ++i) {
    size_t index = (key / 2 + i) % (count - 1);
    _Atomic uint64_t *own = (void *)((char *)entries + index * size);
    uint64_t known = *own;
    if (!known)
      *isNew = atomic_compare_exchange_strong(own, &known, key);
    if (*isNew || known == key)
      return index;
  }
  return count - 1;
}

#define ENTRY_FOR(array, key, isNew)                                           \
  (&(array)[findOrClaim(array, sizeof *(array), FP_LENGTH(array), key, isNew)])

FpProfileEntry *fpProfileTableAt(FpProfileTable *table, uint64_t key,
                                 bool *isNew) {
  return ENTRY_FOR(table->entries, key, isNew);
}

FpProcessEntry *fpProfileProcess(FpProfileTable *table, pid_t process) {
  return ENTRY_FOR(table->processes, fpHashMix((uint64_t)process, 0),
                   &(bool){0});
}

// The summary of Misra and Gries. Threads that race lose a count at worst.
void fpProfileNoteRequeuer(FpProfileTable *table, FpProfileEntry *entry,
                           const FpProfileEntry *rewriter) {
  uint32_t index = (uint32_t)(rewriter - table->entries);
  for (size_t i = 0; i < FpRequeuerCount; ++i)
    if (entry->requeuers[i].entry == index) {
      ++entry->requeuers[i].count;
      return;
    }
  for (size_t i = 0; i < FpRequeuerCount; ++i)
    if (!entry->requeuers[i].count) {
      entry->requeuers[i].entry = index;
      entry->requeuers[i].count = 1;
      return;
    }
  for (size_t i = 0; i < FpRequeuerCount; ++i) {
    uint32_t count = entry->requeuers[i].count;
    entry->requeuers[i].count = count ? count - 1 : 0;
  }
}

static uint64_t nanosecondsNow(void) { return (uint64_t)(fpNow() * 1e9); }

static FpPassEntry *passAt(FpProfileTable *table, uint32_t number) {
  return number && number <= FP_LENGTH(table->passes)
             ? &table->passes[number - 1]
             : NULL;
}

FpPassTiming fpProfileBeginPass(FpProfileTable *table, pid_t process,
                                const char *name, const FpPassTiming *outer) {
  FpPassTiming timing = {.beganAt = nanosecondsNow()};
  if (outer)
    timing.outerEntry = outer->entry ? outer->entry : outer->outerEntry;
  if (!table->runningPasses++)
    table->nanosecondsInPasses -= timing.beganAt;
  ++fpProfileProcess(table, process)->passesBegun;
  if (!name)
    return timing;

  bool isNew;
  FpPassEntry *entry = ENTRY_FOR(table->passes, fpHashString(name), &isNew);
  if (isNew)
    snprintf(entry->pass, sizeof entry->pass, "%s", name);
  timing.entry = (uint32_t)(entry - table->passes) + 1;
  return timing;
}

void fpProfileEndPass(FpProfileTable *table, pid_t process,
                      FpPassTiming *timing) {
  if (!timing->beganAt)
    return;
  uint64_t now = nanosecondsNow(), took = now - timing->beganAt;
  timing->beganAt = 0;
  if (!--table->runningPasses)
    table->nanosecondsInPasses += now;
  ++fpProfileProcess(table, process)->passesEnded;

  FpPassEntry *entry = passAt(table, timing->entry);
  FpPassEntry *outer = passAt(table, timing->outerEntry);
  if (!entry)
    return;
  ++entry->runs;
  entry->nanoseconds += took;
  if (outer)
    outer->innerNanoseconds += took;
}

void fpProfileAddOps(FpProfileTable *table, const FpPassTiming *timing,
                     uint64_t before, uint64_t after) {
  FpPassEntry *entry = passAt(table, timing->entry);
  if (!entry)
    return;
  entry->opsBefore += before;
  entry->opsAfter += after;
}

/// A process may have died while it wrote the name.
static char *copyName(const char *name, size_t size, const char *otherwise) {
  return name[0] ? fpCopyBytes(name, strnlen(name, size)) : fpCopy(otherwise);
}

static char *copyPattern(const FpProfileEntry *entry) {
  return copyName(entry->pattern, sizeof entry->pattern, "<others>");
}

static FpProfileRow readRow(const FpProfileTable *table,
                            const FpProfileEntry *entry) {
  FpProfileRow row = {.pattern = copyPattern(entry),
                      .pass = copyName(entry->pass, sizeof entry->pass, NULL),
                      .tries = entry->tries,
                      .rewrites = entry->rewrites,
                      .unchanged = entry->unchanged,
                      .seconds = (double)entry->nanoseconds * 1e-9};
  size_t most = 0;
  for (size_t i = 1; i < FpRequeuerCount; ++i)
    if (entry->requeuers[i].count > entry->requeuers[most].count)
      most = i;
  row.requeued = entry->requeuers[most].count;
  if (row.requeued)
    row.requeuedBy = copyPattern(&table->entries[entry->requeuers[most].entry %
                                                 FP_LENGTH(table->entries)]);
  return row;
}

static FpPassCost readPass(const FpPassEntry *entry) {
  uint64_t whole = entry->nanoseconds, inner = entry->innerNanoseconds;
  return (FpPassCost){
      .pass = copyName(entry->pass, sizeof entry->pass, "<others>"),
      .runs = entry->runs,
      .seconds = (double)whole * 1e-9,
      .ownSeconds = (double)(whole - FP_MIN(inner, whole)) * 1e-9,
      .opsBefore = entry->opsBefore,
      .opsAfter = entry->opsAfter};
}

void fpProfileTableRead(const FpProfileTable *table, FpReport *report) {
  for (size_t i = 0; i < FP_LENGTH(table->entries); ++i)
    if (table->entries[i].tries)
      FP_PUSH(report->profile, readRow(table, &table->entries[i]));
  for (size_t i = 0; i < FP_LENGTH(table->passes); ++i)
    if (table->passes[i].runs)
      FP_PUSH(report->passProfile, readPass(&table->passes[i]));
}
