// A call is shared if every sample has it: the third call of a function,
// counted from the outside, is shared if every sample has at least three.
// Comparing stacks frame by frame would fail on recursion, whose depth varies.
#include "watch/stack_summary.h"

#include "host/symbols.h"
#include "support/map.h"

#include <inttypes.h>
#include <string.h>

enum {
  MostLines = 32,
  MostCallees = 4,
  /// Fewer calls of one function are shown one by one.
  LeastRecursion = 3,
};

typedef FP_VECTOR(const FpStackSample *) Samples;
typedef FP_VECTOR(FpNativeFunction *) Functions;

static FpNativeFunction *outermost(const FpStackSample *sample) {
  return sample->stack.count ? sample->stack.items[sample->stack.count - 1]
                             : NULL;
}

/// Unwinding fails now and then, and such a sample shares nothing. It shows by
/// ending elsewhere than most.
static Samples wholeSamples(const FpStackSamples *samples) {
  FpMap ends = {0};
  uint64_t most = 0;
  const FpNativeFunction *usual = NULL;
  FP_EACH (sample, *samples)
    if (outermost(sample) && !sample->isTruncated &&
        ++*fpMapAt(&ends, fpKey(outermost(sample))) > most) {
      usual = outermost(sample);
      ++most;
    }
  fpMapRelease(&ends);
  Samples whole = {0};
  FP_EACH (sample, *samples)
    if (outermost(sample) &&
        (sample->isTruncated || outermost(sample) == usual))
      FP_PUSH(whole, sample);
  return whole;
}

static FpMap countCalls(FpNativeFunction *const *stack, size_t count) {
  FpMap calls = {0};
  for (size_t i = 0; i < count; ++i)
    ++*fpMapAt(&calls, fpKey(stack[i]));
  return calls;
}

/// For each function of `model`, the fewest calls that any sample has.
static FpMap countSharedCalls(const Samples *samples,
                              const FpStackSample *model) {
  FpMap shared = countCalls(model->stack.items, model->stack.count);
  FP_EACH (sample, *samples) {
    FpMap calls = countCalls((*sample)->stack.items, (*sample)->stack.count);
    for (size_t i = 0; i < shared.capacity; ++i) {
      FpMapEntry *entry = &shared.entries[i];
      const uint64_t *own = entry->key ? fpMapFind(&calls, entry->key) : NULL;
      entry->value = own ? FP_MIN(entry->value, *own) : 0;
    }
    fpMapRelease(&calls);
  }
  return shared;
}

static bool isNamed(FpNativeFunction *function, const char *name) {
  return fpEqual(fpFunctionName(function), name);
}

static bool isDriver(FpNativeFunction *function) {
  const char *name = fpFunctionName(function);
  return fpEqual(name, FP_MATCH_FUNCTION) || fpIsDriverFunction(name);
}

/// Whether its name says what it does, which that of a function_ref's does not.
static bool isTelling(FpNativeFunction *function) {
  const char *name = fpFunctionName(function);
  return name && !strstr(name, "::callback_fn<") &&
         !strstr(name, "_Function_handler<");
}

/// The shared calls of `model`, innermost first, out to the pass or the driver.
/// A recursion has all its calls, though some samples were not so deep.
static Functions listSharedCalls(const FpStackSample *model,
                                 const FpMap *shared, bool toDriver) {
  FpMap calls = countCalls(model->stack.items, model->stack.count);
  Functions list = {0};
  FP_EACH (function, model->stack) {
    uint64_t *left = fpMapAt(&calls, fpKey(*function));
    uint64_t sharedCount = *fpMapFind(shared, fpKey(*function));
    bool isRunner = sharedCount && isNamed(*function, FP_PASS_RUNNER);
    if ((*left)-- > sharedCount && (sharedCount < LeastRecursion || isRunner))
      continue;
    FP_PUSH(list, *function);
    if (isRunner || (toDriver && isDriver(*function)))
      break;
  }
  fpMapRelease(&calls);
  return list;
}

/// Adds the line for the recursion that starts at `first`, and marks its
/// functions as done in `calls`.
static void addRecursion(const Functions *list, size_t first, bool isTruncated,
                         FpMap *calls, FpStrings *lines) {
  const size_t mostOthers = 3;
  FpNativeFunction *leader = list->items[first];
  uint64_t times = *fpMapAt(calls, fpKey(leader));
  FpText line = {0};
  size_t members = 0;
  for (size_t i = first, left = times; left; ++i) {
    FpNativeFunction *function = list->items[i];
    left -= function == leader;
    uint64_t *count = fpMapAt(calls, fpKey(function));
    if (*count < LeastRecursion)
      continue;
    *count = 0;
    char *text =
        members ? fpFunctionTitle(function) : fpFunctionLabel(function);
    if (members <= mostOthers)
      fpTextFormat(&line, "%s%s",
                   !members       ? ""
                   : members == 1 ? " with "
                                  : ", ",
                   text);
    fpFree(text);
    ++members;
  }
  if (members > mostOthers + 1)
    fpTextFormat(&line, " and %zu more", members - mostOthers - 1);
  // The count leads, because a long line is truncated.
  FP_PUSH(*lines, fpFormat("(%s%" PRIu64 " times) %s",
                           isTruncated ? "over " : "", times, line.data));
  fpTextRelease(&line);
}

static void addLines(const Functions *list, bool isTruncated,
                     FpStrings *lines) {
  FpMap calls = countCalls(list->items, list->count);
  for (size_t i = 0; i < list->count && lines->count < MostLines; ++i) {
    uint64_t count = *fpMapAt(&calls, fpKey(list->items[i]));
    if (count >= LeastRecursion)
      addRecursion(list, i, isTruncated, &calls, lines);
    else if (count)
      FP_PUSH(*lines, fpFunctionLabel(list->items[i]));
  }
  fpMapRelease(&calls);
}

/// The deepest of `list` with a name of use, unless that is just the runner.
static FpNativeFunction *pickDeepest(const Functions *list) {
  FP_EACH (function, *list)
    if (isTelling(*function) && !isNamed(*function, FP_PASS_RUNNER))
      return *function;
  return list->items[0];
}

/// What the `nth` call of `function` has called, or null if nothing.
static FpNativeFunction *findCallee(const FpStackSample *sample,
                                    const FpNativeFunction *function,
                                    uint64_t nth) {
  size_t at = 0;
  uint64_t calls = 0;
  for (size_t i = sample->stack.count; i--;)
    if (sample->stack.items[i] == function &&
        (++calls == nth || nth >= LeastRecursion))
      at = i;
  for (size_t i = at; i--;)
    if (isTelling(sample->stack.items[i]))
      return sample->stack.items[i];
  return at ? sample->stack.items[0] : NULL;
}

static void addCallees(const Samples *samples, FpNativeFunction *function,
                       uint64_t nth, FpCounts *callees) {
  FP_EACH (sample, *samples) {
    FpNativeFunction *callee = findCallee(*sample, function, nth);
    char *name = callee ? fpFunctionTitle(callee) : fpCopy("its own code");
    fpCountsAdd(callees, name, 1);
    fpFree(name);
  }
  fpCountsKeepTop(callees, MostCallees);
}

static void addStates(const FpStackSamples *samples, FpPassAccount *account) {
  FpCounts calls = {0};
  FP_EACH (sample, *samples) {
    ++account->stackSamples;
    account->blockedSamples += sample->blocked;
    account->sampledSeconds = sample->time - samples->items->time;
    if (sample->call)
      fpCountsAdd(&calls, sample->call, 1);
  }
  fpCountsSort(&calls);
  account->blockedIn = calls.count ? fpCopy(calls.items->name) : NULL;
  fpCountsRelease(&calls);
}

void fpSummarizeStacks(const FpStackSamples *samples, FpFinding *finding) {
  FpPassAccount *account = &finding->account;
  addStates(samples, account);
  Samples whole = wholeSamples(samples);
  if (!whole.count)
    return;
  const FpStackSample *model = whole.items[0];
  FP_EACH (sample, whole)
    if ((*sample)->stack.count > model->stack.count)
      model = *sample;
  FpMap shared = countSharedCalls(&whole, model);
  Functions list = listSharedCalls(model, &shared, finding->patterns.count);
  if (list.count) {
    addLines(&list, model->isTruncated, &finding->stack);
    FpNativeFunction *deepest = pickDeepest(&list);
    account->sharedFrame = fpFunctionTitle(deepest);
    addCallees(&whole, deepest, *fpMapAt(&shared, fpKey(deepest)),
               &account->timeIn);
  }
  FP_RELEASE(list);
  fpMapRelease(&shared);
  FP_RELEASE(whole);
}

void fpFoldStack(const FpStackSample *sample, FpStrings *lines) {
  FpMap calls = countCalls(sample->stack.items, sample->stack.count);
  Functions list = listSharedCalls(sample, &calls, false);
  addLines(&list, sample->isTruncated, lines);
  FP_RELEASE(list);
  fpMapRelease(&calls);
}

static bool simplifiesRegions(const FpStackSample *sample) {
  bool simplifies = false;
  FP_EACH (function, sample->stack) {
    if (isDriver(*function))
      return simplifies && fpIsDriverFunction((*function)->name);
    simplifies |= isNamed(*function, FP_SIMPLIFY_FUNCTION);
  }
  return false;
}

void fpNameRegionSimplification(const FpStackSamples *samples,
                                FpFinding *finding) {
  const double nearlyAll = 0.8;
  size_t count = 0;
  FP_EACH (sample, *samples)
    count += simplifiesRegions(sample);
  if (!count || (double)count < nearlyAll * (double)samples->count)
    return;
  fpStringsRelease(&finding->patterns);
  fpCountsRelease(&finding->busiest);
  fpFree(finding->root);
  finding->root = NULL;
  fpFree(finding->signature);
  finding->signature = fpCopy(FP_REGION_SIMPLIFICATION);
}

bool fpShowsFoldOrMatch(const FpStackSamples *samples) {
  FP_EACH (sample, *samples)
    FP_EACH (function, sample->stack) {
      if (fpIsDriverFunction(fpFunctionName(*function)))
        break;
      if (isNamed(*function, FP_MATCH_FUNCTION) ||
          isNamed(*function, FP_FOLD_FUNCTION))
        return true;
    }
  return false;
}
