// A latent loop needs its own patterns in and those that would get there first
// out. So a trial keeps a chain of patterns that have fed one another, and each
// other set by chance, and goes to inputs on which those have fired.
#include "sweep/plan.h"

#include "support/hash.h"

#include <math.h>
#include <stdlib.h>

/// The chances of a set, in turn. A low one removes many rivals at once, and a
/// high one keeps the long chains that lead an input up to a loop.
static const double densities[] = {0.6, 0.15, 0.8, 0.3, 0.5, 0.9, 0.05, 0.7};

enum {
  LongestChain = 4,
  TrialsPerUnchained = 3,
  /// How much likelier a link that closes a ring is, or an input that it suits.
  Preference = 4,
  /// Bytes of input in one trial: enough that starting the host is the lesser
  /// part.
  TrialBytes = 320 << 10,
  /// What an input counts beside its bytes, in a shared file and in its own.
  SharedCost = 300,
  AloneCost = TrialBytes / 8,
  MostExhaustiveSets = 16,
};

/// At least 0 and less than 1.
static double chance(FpPlan *plan) {
  plan->random = fpHashMix(plan->random, 0);
  return ldexp((double)(plan->random >> 11), -53);
}

static size_t pick(FpPlan *plan, const FpIndices *list) {
  return list->items[(size_t)(chance(plan) * (double)list->count)];
}

/// A pattern of no known set is taken to be there.
static bool isPresent(const FpKnownPattern *pattern, const FpSubset *choice) {
  FP_EACH (set, pattern->owners)
    if (fpSubsetHas(choice, *set))
      return true;
  return !pattern->owners.count;
}

/// Each pattern that has fired is as likely to start it, however rare.
static FpIndices pickChain(const FpAtlas *atlas, FpPlan *plan) {
  const FpKnownPattern *patterns = atlas->patterns.items;
  FpIndices chain = {0}, options = {0};
  for (size_t i = 0; i < atlas->patterns.count; ++i)
    if (patterns[i].fired && !patterns[i].ambient)
      FP_PUSH(options, i);
  while (options.count && chain.count < LongestChain) {
    size_t last = pick(plan, &options);
    FP_PUSH(chain, last);
    options.count = 0;
    FP_EACH (next, patterns[last].feeds) {
      size_t weight = 1;
      FP_EACH (member, chain)
        if (fpIndicesContain(&patterns[*next].feeds, *member))
          weight = Preference;
      while (weight-- && !fpIndicesContain(&chain, *next))
        FP_PUSH(options, *next);
    }
  }
  FP_RELEASE(options);
  return chain;
}

/// Takes one of the loop's patterns out, unless one is out already. Returns
/// false if none can be.
static bool breakLoop(const FpAtlas *atlas, const FpIndices *loop,
                      FpPlan *plan) {
  FpIndices options = {0};
  bool broken = false;
  FP_EACH (member, *loop) {
    const FpKnownPattern *pattern = &atlas->patterns.items[*member];
    broken |= !isPresent(pattern, &plan->choice);
    if (pattern->owners.count)
      FP_PUSH(options, *member);
  }
  if (!broken && options.count) {
    const FpKnownPattern *victim = &atlas->patterns.items[pick(plan, &options)];
    FP_EACH (set, victim->owners)
      fpSubsetSet(&plan->choice, *set, false);
    broken = true;
  }
  FP_RELEASE(options);
  return broken;
}

/// Takes out a pattern that the whole set fires on some input, so that even a
/// dense trial leaves the beaten path.
static void dropRival(const FpAtlas *atlas, FpPlan *plan) {
  FpIndices busy = {0};
  for (size_t i = 0; i < atlas->inputCount; ++i)
    if (atlas->inputs[i].whole.count)
      FP_PUSH(busy, i);
  if (busy.count) {
    size_t rival = pick(plan, &atlas->inputs[pick(plan, &busy)].whole);
    FP_EACH (set, atlas->patterns.items[rival].owners)
      fpSubsetSet(&plan->choice, *set, false);
  }
  FP_RELEASE(busy);
}

/// Whether the input may show something that the whole set did not. If all that
/// fired there is present, the driver takes the very same steps.
static bool mayDiffer(const FpAtlas *atlas, const FpKnownInput *input,
                      const FpSubset *choice) {
  if (!input->usable || input->hangs)
    return false;
  // A dead host is dear, and would tell nothing new.
  FP_EACH (index, input->fatal)
    if (isPresent(&atlas->patterns.items[*index], choice))
      return false;
  if (input->cutShort)
    return true;
  FP_EACH (index, input->whole) {
    const FpKnownPattern *pattern = &atlas->patterns.items[*index];
    if (!pattern->ambient && !pattern->owners.count)
      return true;
    // Sets may hold one class with different arguments.
    FP_EACH (set, pattern->owners)
      if (!fpSubsetHas(choice, *set))
        return true;
  }
  return false;
}

typedef struct Ticket {
  double key;
  size_t input;
} Ticket;

static int compareTickets(const void *left, const void *right) {
  const Ticket *a = left, *b = right;
  if (a->key != b->key)
    return a->key < b->key ? -1 : 1;
  return a->input < b->input ? -1 : 1;
}

static size_t costOf(const FpSweepHost *host, size_t index) {
  const FpInput *input = &host->inputs.items[index];
  return input->size + (fpHostBatches(host, input) ? SharedCost : AloneCost);
}

/// Draws without replacement, by the smallest exponential key.
static void pickInputs(const FpSweepHost *host, const FpAtlas *atlas,
                       const FpIndices *chain, size_t budget, FpPlan *plan) {
  FP_VECTOR(Ticket) tickets = {0};
  for (size_t i = 0; i < atlas->inputCount; ++i) {
    if (!mayDiffer(atlas, &atlas->inputs[i], &plan->choice))
      continue;
    double present = 1, suits = 1;
    FP_EACH (pattern, atlas->inputs[i].fired) {
      const FpKnownPattern *known = &atlas->patterns.items[*pattern];
      present += !known->ambient && isPresent(known, &plan->choice);
      suits *= fpIndicesContain(chain, *pattern) ? Preference : 1;
    }
    double weight = suits * sqrt(present / (double)costOf(host, i));
    FP_PUSH(tickets, (Ticket){-log1p(-chance(plan)) / weight, i});
  }
  if (tickets.count)
    qsort(tickets.items, tickets.count, sizeof(Ticket), compareTickets);
  size_t spent = 0;
  for (size_t i = 0; i < tickets.count && spent < budget; ++i) {
    FP_PUSH(plan->inputs, tickets.items[i].input);
    spent += costOf(host, tickets.items[i].input);
  }
  FP_RELEASE(tickets);
}

uint64_t fpCountSubsets(const FpSweepHost *host, uint64_t trials) {
  if (host->mode == FpModeDecline || host->sets.count > MostExhaustiveSets)
    return 0;
  uint64_t subsets = ((uint64_t)1 << host->sets.count) - 1;
  return subsets <= trials ? subsets : 0;
}

FpPlan fpPlanTrial(const FpSweepHost *host, const FpAtlas *atlas,
                   uint64_t trial, bool exhaustive) {
  FpPlan plan = {.random = fpHashMix(host->options->seed, trial)};
  double density = densities[trial % FP_LENGTH(densities)];
  for (size_t set = 0; set < host->sets.count; ++set)
    fpSubsetSet(&plan.choice, set,
                exhaustive ? trial >> set & 1 : chance(&plan) < density);
  FpIndices chain = {0};
  if (!exhaustive) {
    // Known loops cost time and hide others. Not always, though: a new loop
    // may need all the sets of a known one.
    FP_EACH (loop, atlas->loops)
      if (chance(&plan) < 0.5)
        breakLoop(atlas, loop, &plan);
    // While few patterns are known, a chain is apt to hold the very rival.
    if (trial % TrialsPerUnchained)
      chain = pickChain(atlas, &plan);
    dropRival(atlas, &plan);
    FP_EACH (member, chain) {
      const FpIndices *owners = &atlas->patterns.items[*member].owners;
      if (owners->count)
        fpSubsetSet(&plan.choice, pick(&plan, owners), true);
    }
  }
  pickInputs(host, atlas, &chain, exhaustive ? SIZE_MAX : TrialBytes, &plan);
  FP_RELEASE(chain);
  return plan;
}

bool fpPlanPast(FpSweepHost *host, FpAtlas *atlas, const json_t *observation,
                FpPlan *plan) {
  plan->inputs.count = 0;
  FP_EACH_ITEM (hit, json_object_get(observation, "hits")) {
    FpFinding *finding = fpObservedFinding(host, hit);
    FpIndices loop = {0};
    if (finding)
      fpAtlasPatternsOf(atlas, host, finding, &loop);
    size_t input = fpMemberIndex(hit, "input");
    if (breakLoop(atlas, &loop, plan) &&
        !fpIndicesContain(&plan->inputs, input))
      FP_PUSH(plan->inputs, input);
    FP_RELEASE(loop);
    fpFindingDestroy(finding);
  }
  return plan->inputs.count;
}

void fpPlanRelease(FpPlan *plan) {
  fpSubsetRelease(&plan->choice);
  FP_RELEASE(plan->inputs);
}
