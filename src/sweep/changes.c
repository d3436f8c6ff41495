#include "sweep/changes.h"

/// If the builds print every program differently, no pattern is to blame. A job
/// then stops looking for one.
enum { MostUnexplained = 50 };

bool fpSetHasChanged(const FpSweptSet *set) {
  return set->added.count || set->changed.count || set->removed.count;
}

void fpListChanges(const FpSweep *sweep, const FpSweptSet *set,
                   FpStrings *patterns) {
  FP_EACH (name, set->added)
    fpStringsAddOnce(patterns, *name);
  FP_EACH (name, set->changed)
    fpStringsAddOnce(patterns, *name);
  if (!set->removed.count)
    return;

  FP_EACH (old, fpBaseSetOf(sweep, set)->record.patterns) {
    if (!old->root || !fpStringsContain(&set->removed, old->name))
      continue;
    FP_EACH (pattern, set->record.patterns)
      if (fpEqual(pattern->root, old->root))
        fpStringsAddOnce(patterns, pattern->name);
  }
}

/// What both builds did with one program.
typedef struct Pair {
  FpServeReply now, before;
} Pair;

static void releasePair(Pair *pair) {
  fpRecordRelease(&fpServeReplySchema, &pair->now);
  fpRecordRelease(&fpServeReplySchema, &pair->before);
}

/// Returns whether both builds got to a result. Release `pair` either way.
static bool runBoth(FpSearch *search, const FpExample *example, Pair *pair) {
  *pair = (Pair){0};
  if (!fpBaseServerRun(&search->base, example, &search->server.declined,
                       FpEchoRewritten, &pair->before) ||
      !pair->before.echo)
    return false;
  pair->now = fpServerRun(&search->server, example->text, &example->placement,
                          FpEchoRewritten);
  return pair->now.echo;
}

static uint64_t countSteps(const FpServeReply *reply, const char *name) {
  uint64_t steps = 0;
  FP_EACH (tally, reply->tallies)
    FP_EACH (pattern, tally->patterns)
      steps += fpEqual(pattern->name, name) ? pattern->fired : 0;
  return steps;
}

/// A new list of what fired in either build, or an empty one if a change that
/// is known already did.
static FpStrings listSuspects(const FpSweptSet *set, const Pair *pair) {
  FpStrings fired = {0};
  fpListFired(&pair->now, &fired);
  fpListFired(&pair->before, &fired);

  bool isExplained = false;
  FP_EACH (name, fired)
    isExplained |= fpStringsContain(&set->added, *name) ||
                   fpStringsContain(&set->changed, *name) ||
                   fpStringsContain(&set->removed, *name);
  if (isExplained)
    fpStringsRelease(&fired);
  return fired;
}

static bool agreeWithout(FpSearch *search, const FpExample *example,
                         const char *name) {
  FpStrings usual = {0}, declined = {0};
  fpStringsAddAll(&usual, &search->server.declined);
  fpStringsAddAll(&declined, &usual);
  fpStringsAdd(&declined, name);
  fpServerDecline(&search->server, declined);

  Pair pair;
  bool agree = runBoth(search, example, &pair) &&
               fpEqual(pair.now.echo, pair.before.echo);
  releasePair(&pair);
  fpServerDecline(&search->server, usual);
  return agree;
}

/// The builds agree without the pattern that changed, but also without those
/// that only lead up to it. Those fire as often in both.
static void blame(FpSearch *search, const FpExample *example, const Pair *pair,
                  const FpStrings *suspects) {
  FpStrings needed = {0}, uneven = {0};
  FP_EACH (name, *suspects) {
    if (!fpSearchGoesOn(search) || !agreeWithout(search, example, *name))
      continue;
    fpStringsAdd(&needed, *name);
    if (countSteps(&pair->now, *name) != countSteps(&pair->before, *name))
      fpStringsAdd(&uneven, *name);
  }

  // A smaller program will tell which of several it is.
  const FpStrings *blamed =
      uneven.count || needed.count > 1 ? &uneven : &needed;
  FP_EACH (name, *blamed) {
    fpStringsAddOnce(&search->set->changed, *name);
    fpStringsAddOnce(&search->setNews->changed, *name);
  }
  search->unexplained += !blamed->count;
  fpStringsRelease(&needed);
  fpStringsRelease(&uneven);
}

static bool compareResults(FpSearch *search, const FpExample *example) {
  Pair pair;
  bool hasResults = runBoth(search, example, &pair);
  if (hasResults && !fpEqual(pair.now.echo, pair.before.echo) &&
      search->unexplained < MostUnexplained) {
    FpStrings suspects = listSuspects(search->set, &pair);
    if (suspects.count)
      blame(search, example, &pair, &suspects);
    fpStringsRelease(&suspects);
  }
  releasePair(&pair);
  return hasResults;
}

void fpCompareResults(FpSearch *search, const FpExample *example) {
  search->news->compared += compareResults(search, example);
}

void fpCompareSteps(FpSearch *search, const FpExample *example,
                    const FpServeReply *reply) {
  Pair pair = {.now = *reply};
  if (!reply->tallies.count || reply->findings.count ||
      !fpBaseServerRun(&search->base, example, &search->server.declined,
                       FpEchoNone, &pair.before))
    return;
  search->news->compared += pair.before.isValid;

  FpStrings suspects = listSuspects(search->set, &pair);
  bool differ = false;
  FP_EACH (name, suspects)
    differ |= countSteps(reply, *name) != countSteps(&pair.before, *name);
  if (differ && pair.before.isValid)
    compareResults(search, example);
  fpStringsRelease(&suspects);
  fpRecordRelease(&fpServeReplySchema, &pair.before);
}
