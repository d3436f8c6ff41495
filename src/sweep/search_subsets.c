// The search for latent loops.
//
// Such a loop needs its own patterns in, and those that would get there first
// out. So a subset keeps a chain of patterns that have fed one another, and
// each other name by chance, and goes to seeds on which those have fired.
#include "sweep/search.h"

#include "sweep/choose_seeds.h"
#include "sweep/names.h"

#include <math.h>
#include <stdlib.h>

/// The chances of a name, in turn. A low one removes many rivals at once, and a
/// high one keeps the long chains that lead a seed up to a loop.
static const double densities[] = {0.6, 0.15, 0.8, 0.3, 0.5, 0.9, 0.05, 0.7};

enum {
  LongestChain = 4,
  SubsetsForOneWithoutChain = 3,
  /// How much likelier a seed is for each pattern of the chain that it fires.
  Preference = 4,
  BytesForSubset = 160 << 10,
  /// A finding stops its driver run, and so may hide another.
  MostRunsPastFindings = 3,
  /// Subsets in a row that change nothing, after which the search is exhausted.
  MostIdleSubsets = 64,
};

/// It starts from the focus, or else from any pattern that has fired, however
/// rare.
static FpStrings pickChain(FpSearch *search) {
  FpStrings chain = {0};
  const FpStrings *starts =
      search->focus.count ? &search->focus : &search->set->fired;
  const char *next =
      starts->count ? FP_RANDOM_ITEM(&search->random, *starts) : NULL;
  while (next && chain.count < LongestChain) {
    const char *last = next;
    fpStringsAdd(&chain, last);
    next = NULL;
    double total = 0;
    FP_EACH (feed, search->set->feeds)
      if (fpEqual(feed->from, last) && !fpStringsContain(&chain, feed->to) &&
          fpRandomPrefers(&search->random, 1, &total))
        next = feed->to;
  }
  return chain;
}

/// Leaves out all that bring one of `patterns`. Returns false if none can go.
static bool leaveOutOneOf(FpSearch *search, const FpStrings *patterns,
                          FpStrings *leftOut) {
  size_t first = fpRandomBelow(&search->random, patterns->count);
  for (size_t i = 0; i < patterns->count; ++i) {
    FpStrings one = {&patterns->items[(first + i) % patterns->count], 1, 1};
    FpStrings names = fpNamesThatBring(search->sweep, search->set, &one);
    bool canGo = names.count && !fpStringsContain(&search->focus, *one.items);
    FP_EACH (name, names)
      if (canGo)
        fpStringsAddOnce(leftOut, *name);
    fpStringsRelease(&names);
    if (canGo)
      return true;
  }
  return false;
}

static void keepIn(FpSearch *search, const FpStrings *patterns,
                   FpStrings *leftOut) {
  FpStrings names = fpNamesThatBring(search->sweep, search->set, patterns);
  FpStrings fewer = fpNamesWithout(leftOut, &names);
  fpStringsRelease(leftOut);
  *leftOut = fewer;
  fpStringsRelease(&names);
}

static FpStrings pickLeftOut(FpSearch *search, const FpStrings *names,
                             const FpStrings *chain, double density) {
  FpStrings leftOut = {0};
  FP_EACH (name, *names)
    if (!fpRandomChance(&search->random, density))
      fpStringsAdd(&leftOut, *name);

  // Even a dense subset should leave the beaten path.
  const FpSeed *rival = NULL;
  double total = 0;
  FP_EACH (seed, search->set->seeds)
    if (fpRandomPrefers(
            &search->random,
            fpSeedFiresAny(seed, chain) ? (double)search->set->seeds.count : 1,
            &total))
      rival = seed;
  if (rival)
    leaveOutOneOf(search, &rival->fired, &leftOut);

  keepIn(search, chain, &leftOut);
  keepIn(search, &search->focus, &leftOut);
  return leftOut;
}

typedef struct Ticket {
  double key;
  size_t seed;
} Ticket;
typedef FP_VECTOR(Ticket) Tickets;

static int compareTickets(const void *left, const void *right) {
  const Ticket *a = left, *b = right;
  if (a->key != b->key)
    return a->key < b->key ? -1 : 1;
  return a->seed < b->seed ? -1 : 1;
}

/// The seeds that lose a pattern, in a weighted random order. On any other, the
/// driver would take the very same steps as before.
static Tickets drawSeeds(FpSearch *search, const FpStrings *lost,
                         const FpStrings *chain) {
  FpMap isLost = {0};
  FP_EACH (pattern, *lost)
    fpMapAt(&isLost, fpHashString(*pattern));

  Tickets tickets = {0};
  for (size_t i = 0; i < search->set->seeds.count; ++i) {
    const FpSeed *seed = &search->set->seeds.items[i];
    double present = 1, suits = 1;
    bool differs = false;
    FP_EACH (pattern, seed->fired) {
      bool isGone = fpMapFind(&isLost, fpHashString(*pattern));
      differs |= isGone;
      present += !isGone;
      suits *= fpStringsContain(chain, *pattern) ? Preference : 1;
    }
    double weight = suits * sqrt(present / (double)strlen(seed->text));
    if (differs)
      FP_PUSH(tickets,
              (Ticket){-log1p(-fpRandomFraction(&search->random)) / weight, i});
  }

  if (tickets.count)
    qsort(tickets.items, tickets.count, sizeof(Ticket), compareTickets);
  fpMapRelease(&isLost);
  return tickets;
}

static void decline(FpSearch *search, const FpStrings *leftOut) {
  fpServerDecline(&search->server,
                  fpPatternsLostWithout(search->sweep, search->set, leftOut));
}

static void runSeed(FpSearch *search, const FpSeed *seed,
                    const FpStrings *leftOut) {
  FpExample example = {.stage = FpStageSubset,
                       .input = seed->input,
                       .text = seed->text,
                       .placement = seed->placement,
                       .isGenerated = seed->isGenerated};
  fpStringsAddAll(&example.leftOut, leftOut);
  for (int run = 0; run <= MostRunsPastFindings; ++run) {
    FpServeReply reply = fpSearchTry(search, &example, FpEchoNone);
    bool goesOn = run < MostRunsPastFindings && reply.findings.count &&
                  reply.findings.items[0]->kind != FpKindStuck &&
                  leaveOutOneOf(search, &reply.findings.items[0]->patterns,
                                &example.leftOut);
    fpRecordRelease(&fpServeReplySchema, &reply);
    if (!goesOn)
      break;
    decline(search, &example.leftOut);
  }

  if (example.leftOut.count != leftOut->count)
    decline(search, leftOut);
  fpStringsRelease(&example.leftOut);
}

/// Returns whether any seed lost a pattern.
static bool runSubset(FpSearch *search, const FpStrings *names,
                      uint64_t number) {
  // While few patterns are known, a chain is apt to hold the very rival.
  FpStrings chain =
      number % SubsetsForOneWithoutChain ? pickChain(search) : (FpStrings){0};
  FpStrings leftOut = pickLeftOut(search, names, &chain,
                                  densities[number % FP_LENGTH(densities)]);
  decline(search, &leftOut);

  Tickets tickets = drawSeeds(search, &search->server.declined, &chain);
  size_t bytes = 0;
  for (size_t i = 0;
       i < tickets.count && bytes < BytesForSubset && fpSearchGoesOn(search);
       ++i) {
    const FpSeed *seed = &search->set->seeds.items[tickets.items[i].seed];
    runSeed(search, seed, &leftOut);
    bytes += strlen(seed->text);
  }

  FP_RELEASE(tickets);
  fpStringsRelease(&leftOut);
  fpStringsRelease(&chain);
  return bytes;
}

void fpSearchSubsets(FpSearch *search) {
  const FpJob *job = search->job;
  FpStrings names = fpNamesOfSet(search->sweep, search->set);
  size_t idle = 0;
  for (uint64_t i = 0; i < job->amount && fpSearchGoesOn(search); ++i) {
    idle = runSubset(search, &names, job->first + i) ? 0 : idle + 1;
    ++search->news->subsets;
    if (job->amount == FP_ENDLESS && idle == MostIdleSubsets) {
      search->news->supply = FpSupplyUsedUp;
      break;
    }
  }
  fpStringsRelease(&names);
}
