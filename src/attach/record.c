#include "attach/record.h"

#include "attach/agent.h"
#include "attach/park.h"
#include "attach/pattern_name.h"
#include "attach/running_pass.h"
#include "attach/seed.h"
#include "finding/name.h"
#include "host/pattern_set.h"
#include "host/print.h"
#include "ir/scope.h"
#include "protocol/recording.h"
#include "report/json.h"
#include "support/file.h"
#include "support/hash.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/// For each set. A model repeats itself, so more would only cost time.
enum { MostSeeds = 2000, MostSeedBytes = 2 << 20 };

typedef struct KnownSet {
  char *key;
  _Atomic size_t seedsLeft, seedBytes;
} KnownSet;

/// From a hash to its KnownSet. Under the agent's lock.
static FpMap knownSets;

static char *printPipeline(const FpHost *host) {
  FpText text = {0};
  if (fpRunningPass() && !fpHostPrintPass(host, fpRunningPass(), &text))
    fpTextAddBytes(&text, fpPassName().data, fpPassName().length);
  return text.data;
}

static uint64_t hashFamily(const FpDriverCall *call,
                           const FpDriverSettings *settings,
                           const char *pipeline) {
  // Only the place within a page is the same in every process.
  const uint64_t smallestPage = 4096;
  const uint64_t words[] = {fpHashString(fpBaseName(call->host->path)),
                            fpHashString(pipeline ? pipeline : ""),
                            fpKey(call->caller) % smallestPage,
                            (uint64_t)settings->maxIterations,
                            (uint64_t)settings->maxRewrites};
  return XXH3_64bits(words, sizeof words);
}

/// A sum, since the order of the roots depends on addresses. Among the patterns
/// for one root, the order counts.
static uint64_t hashPatterns(const FpPatterns *patterns) {
  uint64_t sum = 0, position = 0;
  const char *lastRoot = NULL;
  FP_EACH (pattern, *patterns) {
    const char *root = fpPatternRoot(*pattern);
    MlirStringRef name = fpPatternGivenName(*pattern);
    position = root && root == lastRoot ? position + 1 : 0;
    lastRoot = root ? root : lastRoot;
    uint64_t place = fpHashMix(root ? fpHashString(root) : 0, position);
    sum += XXH3_64bits_withSeed(name.data, name.length,
                                place + fpPatternBenefit(*pattern));
  }
  return sum;
}

/// How many patterns the driver tries before this one, as far as roots tell.
static uint64_t countTriedBefore(const FpPatterns *patterns,
                                 const void *const *pattern) {
  uint64_t count = 0;
  FP_EACH (other, *patterns) {
    int lead = fpPatternBenefit(*other) - fpPatternBenefit(*pattern);
    count += fpPatternRoot(*other) == fpPatternRoot(*pattern) &&
             (lead > 0 || (!lead && other < pattern));
  }
  return count;
}

static void listPatterns(const FpPatterns *patterns, FpSetRecord *set) {
  FpMap listed = {0};
  FP_EACH (pattern, *patterns) {
    if ((*fpMapAt(&listed, fpKey(*pattern)))++)
      continue;
    const char *root = fpPatternRoot(*pattern);
    uint64_t index = fpPatternGivenName(*pattern).length
                         ? 0
                         : countTriedBefore(patterns, pattern);
    FP_PUSH(
        set->patterns,
        (FpListedPattern){fpStepName(*pattern, root ? root : "any op", index),
                          fpCopy(root), fpPatternBenefit(*pattern)});
  }
  fpMapRelease(&listed);
}

static void describeProcess(FpSetRecord *set) {
  for (char **variable = environ; variable && *variable; ++variable)
    fpStringsAdd(&set->environment, *variable);

  char *folder = getcwd(NULL, 0);
  set->folder = fpCopy(folder);
  free(folder);

  struct stat input;
  set->readsStdin = fstat(STDIN_FILENO, &input) == 0 && !S_ISCHR(input.st_mode);
}

/// The op whose region the driver gets, or the function around its list.
static MlirOperation findDriverOp(const FpDriverCall *call) {
  if (call->region.ptr)
    return fpScopeFind(&call->host->getters, call->region).owner;
  return fpUnitAround(call->host, fpFirstListedOp(call));
}

/// Takes `pipeline`.
static void announceSet(const FpDriverCall *call, KnownSet *entry,
                        uint64_t family, char *pipeline,
                        const FpPatterns *patterns) {
  const FpHost *host = call->host;
  MlirStringRef pass = fpPassName();
  FpSetRecord set = {.key = fpCopy(entry->key),
                     .family = fpFormat("%016" PRIx64, family),
                     .pass = pass.length ? fpNameClean(pass.data, pass.length)
                                         : NULL,
                     .pipeline = pipeline,
                     .host = fpCopy(host->path)};
  listPatterns(patterns, &set);
  describeProcess(&set);

  MlirOperation op = findDriverOp(call);
  const char *missing = fpFindMissingForSweep(host->code);
  if (missing)
    set.obstacle = fpFormat("its compiler has no symbol for %s", missing);
  else if (!op.ptr)
    set.obstacle = fpCopy("its region belongs to no op");
  else if (fpRunningPass())
    set.scripts = fpPrintScripts(host, op);

  json_t *reply = fpAsk(json_pack("{ss so}", "ask", "set", "set",
                                  fpRecordToJson(&fpSetRecordSchema, &set)));
  char *socket = fpBytesFromJson(json_object_get(reply, "socket"));
  if (socket && !set.obstacle)
    fpPark(call, op, socket);
  if (!set.obstacle && json_is_true(json_object_get(reply, "wantsSeeds")))
    entry->seedsLeft = MostSeeds;

  fpFree(socket);
  json_decref(reply);
  fpRecordRelease(&fpSetRecordSchema, &set);
}

static KnownSet *findSet(const FpDriverCall *call,
                         const FpDriverSettings *settings) {
  char *pipeline = printPipeline(call->host);
  FpPatterns patterns = fpListPatterns(call->host, call->patterns);
  uint64_t family = hashFamily(call, settings, pipeline);
  uint64_t hash = fpHashMix(family, hashPatterns(&patterns));

  fpAgentLock();
  KnownSet *entry = (KnownSet *)(uintptr_t)*fpMapAt(&knownSets, hash);
  if (entry) {
    fpFree(pipeline);
  } else {
    entry = FP_NEW(KnownSet);
    entry->key = fpFormat("%016" PRIx64, hash);
    *fpMapAt(&knownSets, hash) = fpKey(entry);
    announceSet(call, entry, family, pipeline, &patterns);
  }
  fpAgentUnlock();
  FP_RELEASE(patterns);
  return entry;
}

static char *nameUnlessTopLevel(MlirOperation op) {
  bool isTopLevel = !op.ptr || (!mlirOperationGetParentOperation(op).ptr &&
                                fpEqual(fpOpName(op), "builtin.module"));
  return isTopLevel ? NULL : fpCopy(fpOpName(op));
}

static void sendSeed(const FpDriverCall *call, KnownSet *set) {
  MlirOperation op = findDriverOp(call);
  // Outside a pass, the caller's own threads may be in the other functions.
  char *text = op.ptr ? fpPrintSeed(call->host, fpUnitAround(call->host, op),
                                    fpRunningPass())
                      : NULL;
  if (!text)
    return;
  set->seedBytes += strlen(text);

  FpSeedRecord seed = {
      fpCopy(set->key),
      text,
      {nameUnlessTopLevel(op), nameUnlessTopLevel(fpPassOp())}};
  json_decref(fpAsk(json_pack("{ss so}", "ask", "seed", "seed",
                              fpRecordToJson(&fpSeedRecordSchema, &seed))));
  fpRecordRelease(&fpSeedRecordSchema, &seed);
}

const char *fpRecordCall(const FpDriverCall *call,
                         const FpDriverSettings *settings) {
  int saved = errno;
  KnownSet *set = findSet(call, settings);
  if (set->seedsLeft && set->seedBytes < MostSeedBytes) {
    --set->seedsLeft;
    sendSeed(call, set);
  }
  errno = saved;
  return set->key;
}
