#include "attach/roster.h"

#include "attach/agent.h"
#include "attach/pattern.h"
#include "finding/name.h"

/// Ops whose makers count as feeding a step: the root and its first operands.
enum { FeedingOps = 4, MaxPlaces = 1024 };

typedef struct Member {
  char *name;
  bool banned;
  FP_VECTOR(size_t) guards;
  uint64_t fired, declined;
  FpStrings feeds;
} Member;

struct FpRoster {
  FpReader reader;
  FpMap index; ///< From a pattern, or a folded op's name, to a member, plus 1.
  FP_VECTOR(Member) members;

  // Only for tallies.
  size_t current;
  uint64_t feeders[FeedingOps];
  FpMap makers; ///< From an op to the member that made it, plus 1.
  FpMap declinedLocations;
  FpPlaces declinedAt;
};

FpRoster *fpRosterCreate(const FpHost *host) {
  FpRoster *roster = FP_NEW(FpRoster);
  roster->reader.doors = &host->doors;
  return roster;
}

void fpRosterDestroy(FpRoster *roster) {
  if (!roster)
    return;
  FP_EACH (member, roster->members) {
    fpFree(member->name);
    FP_RELEASE(member->guards);
    fpStringsRelease(&member->feeds);
  }
  FP_RELEASE(roster->members);
  FP_EACH (place, roster->declinedAt)
    fpFree(place->file);
  FP_RELEASE(roster->declinedAt);
  fpMapRelease(&roster->index);
  fpMapRelease(&roster->makers);
  fpMapRelease(&roster->declinedLocations);
  fpReaderRelease(&roster->reader);
  fpFree(roster);
}

static Member enrol(const void *pattern, uint32_t index, const char *root) {
  const FpSettings *settings = &fpAgent.settings;
  Member member = {.name = pattern ? fpPatternName(pattern, root, index)
                                   : fpFormat(FP_FOLD_PREFIX "%s", root)};
  member.banned = fpStringsContain(&settings->declined, member.name) ||
                  fpStringsContain(&settings->declined, "*");
  for (size_t i = 0; settings->guards && i < fpGuardsCount(settings->guards);
       ++i)
    if (fpNameMatches(fpGuardPattern(settings->guards, i), member.name)) {
      FP_PUSH(member.guards, i);
      fpAgent.board->guards[i].seen = 1;
    }
  return member;
}

static void findFeeders(FpRoster *roster, MlirOperation op) {
  for (intptr_t i = 0; i < FeedingOps; ++i) {
    MlirOperation source = {NULL};
    if (i <= mlirOperationGetNumOperands(op))
      source = i ? fpDefiningOp(mlirOperationGetOperand(op, i - 1)) : op;
    const uint64_t *maker =
        source.ptr ? fpMapFind(&roster->makers, fpKey(source.ptr)) : NULL;
    roster->feeders[i] = maker ? *maker : 0;
  }
}

static bool isGuarded(FpRoster *roster, const Member *member,
                      MlirOperation op) {
  FP_EACH (guard, member->guards) {
    if (!fpGuardDeclines(fpAgent.settings.guards, *guard, &roster->reader, op))
      continue;
    ++fpAgent.board->guards[*guard].declined;
    MlirLocation location = mlirOperationGetLocation(op);
    if (fpAgent.settings.tally && roster->declinedAt.count < MaxPlaces &&
        !(*fpMapAt(&roster->declinedLocations, fpKey(location.ptr)))++)
      fpReadPlaces(roster->reader.doors, location, 1, &roster->declinedAt);
    return true;
  }
  return false;
}

bool fpRosterDeclines(FpRoster *roster, const void *pattern, uint32_t index,
                      MlirOperation op) {
  const char *root = fpOpName(op);
  uint64_t *number = fpMapAt(&roster->index, fpKey(pattern ? pattern : root));
  if (!*number) {
    FP_PUSH(roster->members, enrol(pattern, index, root));
    *number = roster->members.count;
  }
  roster->current = *number;
  if (fpAgent.settings.tally)
    findFeeders(roster, op);
  Member *member = &roster->members.items[*number - 1];
  bool declined = member->banned || isGuarded(roster, member, op);
  member->declined += declined;
  return declined;
}

void fpRosterInserted(FpRoster *roster, MlirOperation op) {
  if (fpAgent.settings.tally)
    *fpMapAt(&roster->makers, fpKey(op.ptr)) = roster->current;
}

void fpRosterFired(FpRoster *roster) {
  if (!fpAgent.settings.tally || !roster->current)
    return;
  Member *member = &roster->members.items[roster->current - 1];
  ++member->fired;
  for (size_t i = 0; i < FeedingOps; ++i)
    if (roster->feeders[i])
      fpStringsAddOnce(&roster->members.items[roster->feeders[i] - 1].feeds,
                       member->name);
}

void fpRosterTally(const FpRoster *roster, json_t *tally) {
  json_t *patterns = json_array(), *places = json_array();
  FP_EACH (member, roster->members) {
    json_t *feeds = json_array();
    FP_EACH (name, member->feeds)
      json_array_append_new(feeds, fpBytesToJson(*name));
    json_array_append_new(patterns,
                          json_pack("[o I I o]", fpBytesToJson(member->name),
                                    (json_int_t)member->fired,
                                    (json_int_t)member->declined, feeds));
  }
  FP_EACH (place, roster->declinedAt)
    json_array_append_new(
        places, json_pack("[o I I]", fpBytesToJson(place->file),
                          (json_int_t)place->line, (json_int_t)place->column));
  json_object_set_new(tally, "patterns", patterns);
  json_object_set_new(tally, "declinedAt", places);
}
