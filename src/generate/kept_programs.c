#include "generate/kept_programs.h"

#include "support/indices.h"

#include <math.h>

enum {
  /// The longest way back that still counts as nearly closing a ring.
  LongestWayBack = 3,
  /// With this many, memory stops growing; later news is not kept.
  MostKept = 20000,
  /// A program with more links than this says little about any of them.
  MostLinks = 48,
  YoungPicks = 1,
};

/// By the length of the way back; the first is for a pattern that feeds itself.
static const double ringWeights[LongestWayBack + 1] = {3, 12, 6, 2};
static const double patternWeight = 3, youngWeight = 15, chainWeight = 10;
static const double openLinkWeight = 0.3, failureWeight = 2,
                    changedIrWeight = 15;
/// For each pattern of the goal that a program fires, up to three.
static const double goalFactor = 12;
/// After so many picks, or so much extra cost of its variants, a program counts
/// for half as much.
static const double patience = 12, wastePatience = 8;
/// A pattern starts as if so many programs had fired it.
static const double firstEffort = 30;
static const double mateChance = 0.4, refreshChance = 0.05;

typedef enum Reason {
  ForPattern,
  ForResult,
  ForLink,
  ForChain,
  ForFailure,
  ForChangedIr
} Reason;

typedef struct Kept {
  Reason reason;
  size_t first, last; ///< The patterns at the ends of the link or chain.
  FpProgram *program;
  const char *focus;
  FpIndices fired;
  double picks, waste;
  size_t youth; ///< Picks for which it still counts as young.
  size_t next;  ///< The pattern after `last` on the way back, or SIZE_MAX.
  double reach; ///< The sum of the weights up to this one.
} Kept;

struct FpKeptPrograms {
  FP_VECTOR(FpIndices) feeds;      ///< For each pattern, by their numbers.
  FP_VECTOR(FpPatternFacts) facts; ///< The same.
  FP_VECTOR(double) efforts;       ///< The same: the cost of what fired it.
  FpFactsGetter *factsOf;
  void *user;
  FpMap numbers, links;
  FpCorpus *corpus;
  FP_VECTOR(Kept) kept;
  size_t weighed; ///< How many of them have a `reach`.
  FpMap byKey;    ///< To a kept program, plus 1.
  FpGroups byOp;  ///< The same for those of patterns, by the ops that they had.
};

typedef struct Link {
  size_t from, to;
} Link;

static uint64_t linkKey(size_t from, size_t to) {
  return fpHashMix(fpHashMix(ForLink, from), to);
}

static size_t numberOf(FpKeptPrograms *keptPrograms, const char *pattern) {
  uint64_t *number = fpMapAt(&keptPrograms->numbers, fpHashString(pattern));
  if (!*number) {
    FP_PUSH(keptPrograms->feeds, (FpIndices){0});
    FP_PUSH(keptPrograms->facts,
            keptPrograms->factsOf(keptPrograms->user, pattern));
    FP_PUSH(keptPrograms->efforts, firstEffort);
    *number = keptPrograms->feeds.count;
  }
  return *number - 1;
}

static Link addLink(FpKeptPrograms *keptPrograms, const char *from,
                    const char *to) {
  Link link = {.from = numberOf(keptPrograms, from)};
  link.to = numberOf(keptPrograms, to);
  if (!(*fpMapAt(&keptPrograms->links, linkKey(link.from, link.to)))++)
    FP_PUSH(keptPrograms->feeds.items[link.from], link.to);
  return link;
}

void fpKeptProgramsAddLink(FpKeptPrograms *keptPrograms, const char *from,
                           const char *to) {
  addLink(keptPrograms, from, to);
}

FpKeptPrograms *fpKeptProgramsCreate(FpCorpus *corpus, FpFactsGetter *factsOf,
                                     void *user) {
  FpKeptPrograms *keptPrograms = FP_NEW(FpKeptPrograms);
  *keptPrograms =
      (FpKeptPrograms){.factsOf = factsOf, .user = user, .corpus = corpus};
  return keptPrograms;
}

void fpKeptProgramsDestroy(FpKeptPrograms *keptPrograms) {
  FP_EACH (kept, keptPrograms->kept) {
    fpProgramRelease(kept->program);
    FP_RELEASE(kept->fired);
  }
  FP_RELEASE(keptPrograms->kept);
  fpMapRelease(&keptPrograms->byKey);
  fpGroupsRelease(&keptPrograms->byOp);
  FP_EACH (fed, keptPrograms->feeds)
    FP_RELEASE(*fed);
  FP_RELEASE(keptPrograms->feeds);
  FP_RELEASE(keptPrograms->facts);
  FP_RELEASE(keptPrograms->efforts);
  fpMapRelease(&keptPrograms->numbers);
  fpMapRelease(&keptPrograms->links);
  fpFree(keptPrograms);
}

static void indexOps(FpKeptPrograms *keptPrograms, const Kept *kept) {
  uintptr_t number = (uintptr_t)(kept - keptPrograms->kept.items) + 1;
  FpOps ops = fpListProgram(kept->program);
  FP_EACH (op, ops)
    fpGroupsAddOnce(&keptPrograms->byOp, fpKey(fpOpName(*op)),
                    (const void *)number, number);
  FP_RELEASE(ops);
}

/// A smaller program takes the place of the one that is kept, and now and then
/// one that is no larger by much, so that a search does not stay on one spot.
/// Returns whether the key is new.
static bool keep(FpKeptPrograms *keptPrograms, uint64_t key, Kept fresh,
                 FpProgram *program, const FpIndices *fired) {
  bool isNew = !fpMapFind(&keptPrograms->byKey, key);
  if (isNew && keptPrograms->kept.count == MostKept)
    return false;
  if (isNew) {
    FP_PUSH(keptPrograms->kept, fresh);
    *fpMapAt(&keptPrograms->byKey, key) = keptPrograms->kept.count;
  }
  Kept *kept =
      &keptPrograms->kept.items[*fpMapAt(&keptPrograms->byKey, key) - 1];
  size_t size = program->size, old = isNew ? 0 : kept->program->size;
  if (isNew || size < old ||
      (size <= old + 1 &&
       fpRandomChance(&keptPrograms->corpus->random, refreshChance))) {
    kept->youth = kept->reason == ForPattern || kept->reason == ForResult
                      ? YoungPicks
                      : 0;
    fpProgramShare(program);
    fpProgramRelease(kept->program);
    kept->program = program;
    if (kept->reason == ForPattern)
      indexOps(keptPrograms, kept);
    kept->fired.count = 0;
    FP_EACH (pattern, *fired)
      FP_PUSH(kept->fired, *pattern);
  }
  return isNew;
}

typedef FP_VECTOR(Link) Links;

/// Keeps the program for each two links in a row that a known link closes.
static bool keepChains(FpKeptPrograms *keptPrograms, const Links *links,
                       FpProgram *program, const FpIndices *fired) {
  bool isNews = false;
  FP_EACH (a, *links)
    FP_EACH (b, *links)
      if (a->to == b->from &&
          (b->to == a->from ||
           fpMapFind(&keptPrograms->links, linkKey(b->to, a->from))))
        isNews |=
            keep(keptPrograms, fpHashMix(linkKey(a->from, a->to), b->to),
                 (Kept){.reason = ForChain, .first = a->from, .last = b->to},
                 program, fired);
  return isNews;
}

static FpIndices listFired(FpKeptPrograms *keptPrograms,
                           const FpServeReply *reply) {
  FpIndices fired = {0};
  FP_EACH (tally, reply->tallies)
    FP_EACH (pattern, tally->patterns)
      FP_PUSH(fired, numberOf(keptPrograms, pattern->name));
  return fired;
}

static bool keepForLead(FpKeptPrograms *keptPrograms, const FpLead *lead,
                        FpProgram *program) {
  size_t pattern = numberOf(keptPrograms, lead->pattern);
  Kept fresh = {.reason =
                    lead->reason == FpLeadChangedIr ? ForChangedIr : ForFailure,
                .first = pattern,
                .last = pattern,
                .focus = fpCorpusName(keptPrograms->corpus, lead->op)};
  return keep(keptPrograms,
              fpHashMix(fpHashMix(ForFailure, pattern), lead->reason), fresh,
              program, &(FpIndices){&pattern, 1, 1});
}

FpNovelty fpKeptProgramsLearn(FpKeptPrograms *keptPrograms, FpProgram *program,
                              const FpServeReply *reply, size_t parent) {
  FpIndices fired = listFired(keptPrograms, reply);

  bool firesAnother = false;
  FP_EACH (pattern, fired)
    firesAnother |=
        keep(keptPrograms, fpHashMix(ForPattern, *pattern),
             (Kept){.reason = ForPattern,
                    .first = *pattern,
                    .last = *pattern,
                    .focus = keptPrograms->facts.items[*pattern].root},
             program, &fired);

  bool isLead = false;
  FP_EACH (tally, reply->tallies)
    FP_EACH (lead, tally->leads)
      isLead |= keepForLead(keptPrograms, lead, program);

  bool isNews = firesAnother || isLead;

  Links links = {0};
  FP_EACH (tally, reply->tallies)
    FP_EACH (pattern, tally->patterns)
      FP_EACH (fed, pattern->feeds) {
        Link link = addLink(keptPrograms, pattern->name, *fed);
        isNews |=
            keep(keptPrograms, linkKey(link.from, link.to),
                 (Kept){.reason = ForLink, .first = link.from, .last = link.to},
                 program, &fired);
        if (links.count < MostLinks && link.from != link.to)
          FP_PUSH(links, link);
      }
  isNews |= keepChains(keptPrograms, &links, program, &fired);

  if (isNews && parent != FP_NO_PARENT)
    keptPrograms->kept.items[parent].picks /= 2;
  FP_RELEASE(links);
  FP_RELEASE(fired);
  return firesAnother ? FpNoveltyPattern
         : isLead     ? FpNoveltyLead
         : isNews     ? FpNoveltySome
                      : FpNoveltyNone;
}

void fpKeptProgramsAddResult(FpKeptPrograms *keptPrograms, FpProgram *result,
                             const FpServeReply *reply) {
  FpIndices fired = listFired(keptPrograms, reply);
  if (fired.count)
    keep(keptPrograms, fpHashMix(ForResult, keptPrograms->kept.count),
         (Kept){.reason = ForResult,
                .first = fired.items[0],
                .last = fired.items[fired.count - 1]},
         result, &fired);
  FP_RELEASE(fired);
}

void fpKeptProgramsCharge(FpKeptPrograms *keptPrograms,
                          const FpServeReply *reply, size_t parent,
                          double cost) {
  FpStrings fired = {0};
  fpListFired(reply, &fired);
  FP_EACH (name, fired) {
    size_t pattern = numberOf(keptPrograms, *name);
    keptPrograms->efforts.items[pattern] += cost;
  }
  fpStringsRelease(&fired);

  if (parent != FP_NO_PARENT)
    keptPrograms->kept.items[parent].waste += cost - 1;
}

/// The length of the shortest way by links from a pattern to another, and its
/// first step. All zeros if there is no short way.
typedef struct Way {
  uint32_t length, first;
} Way;

/// A new array, with a way for each pattern.
static Way *findWays(const FpKeptPrograms *keptPrograms, size_t start) {
  Way *ways = fpAllocate(keptPrograms->feeds.count, sizeof *ways);
  FpIndices queue = {0};
  FP_PUSH(queue, start);
  for (size_t i = 0; i < queue.count; ++i) {
    size_t from = queue.items[i];
    Way way = ways[from];
    FP_EACH (to, keptPrograms->feeds.items[from])
      if (*to != start && !ways[*to].length && way.length < LongestWayBack) {
        ways[*to] = (Way){way.length + 1, i ? way.first : (uint32_t)*to};
        FP_PUSH(queue, *to);
      }
  }
  FP_RELEASE(queue);
  return ways;
}

/// `ways` holds what findWays gave so far, by its start.
static double weigh(FpKeptPrograms *keptPrograms, Kept *kept, Way **ways) {
  kept->next = SIZE_MAX;
  if (kept->reason == ForPattern || kept->reason == ForResult)
    return kept->youth ? youngWeight : patternWeight;
  if (kept->reason == ForFailure || kept->reason == ForChangedIr)
    return kept->reason == ForFailure ? failureWeight : changedIrWeight;
  if (!ways[kept->last])
    ways[kept->last] = findWays(keptPrograms, kept->last);
  Way back = ways[kept->last][kept->first];
  if (back.length)
    kept->next = back.first;
  if (kept->reason == ForChain)
    return chainWeight;
  return back.length || kept->first == kept->last ? ringWeights[back.length]
                                                  : openLinkWeight;
}

/// It falls as programs fire the pattern. Else a few that fit anywhere, as
/// constant folding does, would take all the effort.
static double needOf(const FpKeptPrograms *keptPrograms, size_t pattern) {
  double worth = keptPrograms->facts.items[pattern].worth;
  return worth * worth / keptPrograms->efforts.items[pattern];
}

const char *fpKeptProgramsPickPattern(FpKeptPrograms *keptPrograms,
                                      FpGroup patterns) {
  const int candidates = 16;
  FpRandom *random = &keptPrograms->corpus->random;
  const char *chosen = NULL;
  double total = 0;
  for (int i = 0; i < candidates; ++i) {
    const char *pattern = FP_RANDOM_ITEM(random, patterns);
    size_t number = numberOf(keptPrograms, pattern);
    if (fpRandomPrefers(random, needOf(keptPrograms, number), &total))
      chosen = pattern;
  }
  // The try counts too, since some need more than a small program holds.
  size_t number = numberOf(keptPrograms, chosen);
  ++keptPrograms->efforts.items[number];
  return chosen;
}

/// A pattern with many links has many programs, and each counts for less. Else
/// a few that fit anywhere, as constant folding does, would take all the
/// effort.
static double crowding(const Kept *kept, const size_t *programs) {
  return kept->reason == ForLink || kept->reason == ForChain
             ? sqrt((double)FP_MIN(programs[kept->first],
                                   programs[kept->last])) *
                   pow((double)FP_MAX(programs[kept->first],
                                      programs[kept->last]),
                       0.25) /
                   2
             : 1;
}

/// Small programs are quick, and an edit is likelier to hit what matters.
/// Constants count double, since what they set off ends with them.
static double bulk(const FpProgram *program) {
  double size = (double)(program->size + program->sources);
  return size * size;
}

void fpKeptProgramsAim(FpKeptPrograms *keptPrograms,
                       const FpStrings *goalNames) {
  FpIndices goal = {0};
  FP_EACH (name, *goalNames)
    FP_PUSH(goal, numberOf(keptPrograms, *name));

  size_t patterns = keptPrograms->feeds.count;
  Way **ways = fpAllocate(patterns + 1, sizeof *ways);
  size_t *programs = fpAllocate(patterns + 1, sizeof *programs);
  FP_EACH (kept, keptPrograms->kept)
    if (kept->reason == ForLink || kept->reason == ForChain) {
      ++programs[kept->first];
      ++programs[kept->last];
    }
  double reach = 0;
  FP_EACH (kept, keptPrograms->kept) {
    size_t goals = fpIndicesShared(&goal, &kept->fired);
    const FpPatternFacts *facts = keptPrograms->facts.items;
    reach += weigh(keptPrograms, kept, ways) *
             sqrt(facts[kept->first].worth * facts[kept->last].worth) *
             (goals ? pow(goalFactor, (double)FP_MIN(goals, 3) + 1) : 1) /
             (1 + kept->picks / patience) / (1 + kept->waste / wastePatience) /
             bulk(kept->program) / crowding(kept, programs);
    kept->reach = reach;
  }
  keptPrograms->weighed = reach > 0 ? keptPrograms->kept.count : 0;
  for (size_t i = 0; i < patterns; ++i)
    fpFree(ways[i]);
  fpFree(ways);
  fpFree(programs);
  FP_RELEASE(goal);
}

static Kept *pickKept(FpKeptPrograms *keptPrograms) {
  Kept *all = keptPrograms->kept.items;
  size_t low = 0, high = keptPrograms->weighed - 1;
  double point =
      fpRandomFraction(&keptPrograms->corpus->random) * all[high].reach;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (all[middle].reach > point)
      high = middle;
    else
      low = middle + 1;
  }
  return &all[low];
}

/// The program for the next link of the ring, or one that shares an op.
static const FpProgram *pickMate(FpKeptPrograms *keptPrograms,
                                 const Kept *kept) {
  const uint64_t *next =
      fpMapFind(&keptPrograms->byKey, linkKey(kept->last, kept->next));
  if (next && fpRandomChance(&keptPrograms->corpus->random, 0.5))
    return keptPrograms->kept.items[*next - 1].program;

  FpOps ops = fpListProgram(kept->program);
  const char *name =
      ops.count ? fpOpName(FP_RANDOM_ITEM(&keptPrograms->corpus->random, ops))
                : NULL;
  uintptr_t other = (uintptr_t)fpGroupsPick(
      &keptPrograms->byOp, &keptPrograms->corpus->random, fpKey(name));
  FP_RELEASE(ops);
  return (other ? &keptPrograms->kept.items[other - 1] : pickKept(keptPrograms))
      ->program;
}

FpParents fpKeptProgramsPick(FpKeptPrograms *keptPrograms) {
  if (!keptPrograms->weighed)
    return (FpParents){.number = FP_NO_PARENT};
  Kept *kept = pickKept(keptPrograms);
  ++kept->picks;
  FpParents parents = {(size_t)(kept - keptPrograms->kept.items),
                       kept->program,
                       NULL,
                       kept->focus,
                       kept->reason == ForFailure,
                       kept->youth};
  kept->youth -= parents.young;
  if (fpRandomChance(&keptPrograms->corpus->random, mateChance))
    parents.mate = pickMate(keptPrograms, kept);
  return parents;
}

FpParents fpKeptProgramsFind(const FpKeptPrograms *keptPrograms,
                             const char *pattern) {
  const uint64_t *number =
      fpMapFind(&keptPrograms->numbers, fpHashString(pattern));
  const uint64_t *place = number ? fpMapFind(&keptPrograms->byKey,
                                             fpHashMix(ForPattern, *number - 1))
                                 : NULL;
  if (!place)
    return (FpParents){.number = FP_NO_PARENT};
  const Kept *kept = &keptPrograms->kept.items[*place - 1];
  return (FpParents){*place - 1, kept->program, .focus = kept->focus};
}
