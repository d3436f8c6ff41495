// The fields of findings and reports, by their names in JSON. One that is not
// listed is neither saved nor freed.
#include "finding/schema.h"

_Static_assert(sizeof(FpKind) == sizeof(unsigned), "enums are read as such");

static const char *kindName(unsigned value) {
  return value < FpKindCount ? fpKindName((FpKind)value) : NULL;
}

static const char *outcomeName(unsigned value) {
  static const char *const names[] = {"rewrote", "failed-dirty", "no-change"};
  return value < FP_LENGTH(names) ? names[value] : NULL;
}

static const char *directionName(unsigned value) {
  static const char *const names[] = {"unknown", "forward", "round"};
  return value < FP_LENGTH(names) ? names[value] : NULL;
}

static const char *onBaseName(unsigned value) {
  static const char *const names[] = {"unknown", "ends",       "rejects",
                                      "crashes", "lacks-pass", "same"};
  return value < FP_LENGTH(names) ? names[value] : NULL;
}

static const char *callerName(unsigned value) {
  static const char *const names[] = {"shell", "python", "pytest"};
  return value < FP_LENGTH(names) ? names[value] : NULL;
}

static const FpSchema caller = FP_WORD(callerName);
const FpSchema fpOnBaseSchema = FP_WORD(onBaseName);
static const FpSchema kind = FP_WORD(kindName), outcome = FP_WORD(outcomeName),
                      direction = FP_WORD(directionName),
                      endedBy = FP_WORD(fpEndedByName);

static const FpField placeFields[] = {
    FP_FIELD(FpPlace, file, fpStringSchema),
    FP_FIELD(FpPlace, line, fpUint32Schema),
    FP_FIELD(FpPlace, column, fpUint32Schema),
    {0},
};
static const FpSchema place = FP_RECORD(FpPlace, placeFields);
const FpSchema fpPlacesSchema = FP_LIST(place);

static const FpField sourceFields[] = {
    FP_ALWAYS(FpPatternSource, pattern, fpStringSchema),
    FP_ALWAYS(FpPatternSource, place, place),
    FP_FIELD(FpPatternSource, address, fpUint64Schema),
    {0},
};
static const FpSchema source = FP_RECORD(FpPatternSource, sourceFields);
const FpSchema fpPatternSourcesSchema = FP_LIST(source);

static const FpField stepFields[] = {
    FP_FIELD(FpLapStep, pattern, fpStringSchema),
    FP_FIELD(FpLapStep, root, fpStringSchema),
    FP_ALWAYS(FpLapStep, outcome, outcome),
    FP_FIELD(FpLapStep, before, fpStringSchema),
    FP_FIELD(FpLapStep, after, fpStringSchema),
    FP_FIELD(FpLapStep, diff, fpStringSchema),
    FP_FIELD(FpLapStep, usesItself, fpFlagSchema),
    {0},
};
const FpSchema fpLapStepSchema = FP_RECORD(FpLapStep, stepFields);
static const FpSchema steps = FP_LIST(fpLapStepSchema);

static const FpField cutFields[] = {
    FP_FIELD(FpCutPoint, pattern, fpStringSchema),
    FP_FIELD(FpCutPoint, root, fpStringSchema),
    FP_FIELD(FpCutPoint, builtin, fpStringSchema),
    FP_FIELD(FpCutPoint, guards, fpStringsSchema),
    {0},
};
static const FpSchema cut = FP_RECORD(FpCutPoint, cutFields);
const FpSchema fpCutPointsSchema = FP_LIST(cut);

static const FpField sampleFields[] = {
    FP_ALWAYS(FpIrSize, step, fpUint64Schema),
    FP_ALWAYS(FpIrSize, ops, fpUint64Schema),
    FP_ALWAYS(FpIrSize, functions, fpUint64Schema),
    {0},
};
static const FpSchema sample = FP_RECORD(FpIrSize, sampleFields),
                      samples = FP_LIST(sample);

static const FpField appliedCutFields[] = {
    FP_FIELD(FpAppliedCut, pattern, fpStringSchema),
    FP_FIELD(FpAppliedCut, root, fpStringSchema),
    FP_FIELD(FpAppliedCut, builtin, fpStringSchema),
    FP_FIELD(FpAppliedCut, guard, fpStringSchema),
    FP_FIELD(FpAppliedCut, declined, fpUint64Schema),
    FP_FIELD(FpAppliedCut, leftBehind, fpCountsSchema),
    FP_FIELD(FpAppliedCut, seconds, fpRealSchema),
    FP_FIELD(FpAppliedCut, functions, fpStringsSchema),
    FP_FIELD(FpAppliedCut, failedPass, fpStringSchema),
    FP_FIELD(FpAppliedCut, rejected, place),
    {0},
};
const FpSchema fpAppliedCutSchema = FP_RECORD(FpAppliedCut, appliedCutFields);

static const FpField passFields[] = {
    FP_FIELD(FpRunningPass, name, fpStringSchema),
    FP_FIELD(FpRunningPass, op, fpStringSchema),
    FP_FIELD(FpRunningPass, symbol, fpStringSchema),
    {0},
};
static const FpSchema pass = FP_RECORD(FpRunningPass, passFields),
                      passes = FP_LIST(pass);

static const FpField costFields[] = {
    FP_ALWAYS(FpPassCost, pass, fpStringSchema),
    FP_ALWAYS(FpPassCost, runs, fpUint64Schema),
    FP_ALWAYS(FpPassCost, seconds, fpRealSchema),
    FP_FIELD(FpPassCost, ownSeconds, fpRealSchema),
    FP_ALWAYS(FpPassCost, opsBefore, fpUint64Schema),
    FP_ALWAYS(FpPassCost, opsAfter, fpUint64Schema),
    FP_FIELD(FpPassCost, isVague, fpFlagSchema),
    {0},
};
static const FpSchema cost = FP_OPTIONAL_RECORD(FpPassCost, costFields),
                      costs = FP_LIST(cost);

static const FpField accountFields[] = {
    FP_FIELD(FpPassAccount, nesting, passes),
    FP_FIELD(FpPassAccount, seconds, fpRealSchema),
    FP_FIELD(FpPassAccount, grownMiB, fpUint64Schema),
    FP_FIELD(FpPassAccount, driverRuns, fpUint64Schema),
    FP_FIELD(FpPassAccount, ops, fpUint64Schema),
    FP_FIELD(FpPassAccount, passesSince, fpUint64Schema),
    FP_FIELD(FpPassAccount, grownBy, cost),
    FP_FIELD(FpPassAccount, stackSamples, fpUint64Schema),
    FP_FIELD(FpPassAccount, blockedSamples, fpUint64Schema),
    FP_FIELD(FpPassAccount, sharedFrame, fpStringSchema),
    FP_FIELD(FpPassAccount, timeIn, fpCountsSchema),
    FP_FIELD(FpPassAccount, sampledSeconds, fpRealSchema),
    FP_FIELD(FpPassAccount, blockedIn, fpStringSchema),
    FP_FIELD(FpPassAccount, passShares, fpCountsSchema),
    FP_FIELD(FpPassAccount, patternShares, fpCountsSchema),
    {0},
};
static const FpSchema account = FP_RECORD(FpPassAccount, accountFields);

// "id", "group" and "lap" follow from these, and are added by hand.
static const FpField findingFields[] = {
    FP_ALWAYS(FpFinding, kind, kind),
    FP_ALWAYS(FpFinding, patterns, fpStringsSchema),
    FP_ALWAYS(FpFinding, growth, fpCountsSchema),
    FP_FIELD(FpFinding, lapsPerRepeat, fpUint64Schema),
    FP_FIELD(FpFinding, typesDeepen, fpFlagSchema),
    FP_FIELD(FpFinding, made, fpCountsSchema),
    FP_FIELD(FpFinding, core, fpStringsSchema),
    FP_FIELD(FpFinding, passes, fpStringsSchema),
    FP_FIELD(FpFinding, rounds, fpUint64Schema),
    FP_FIELD(FpFinding, stopped, fpFlagSchema),
    FP_FIELD(FpFinding, pass, fpStringSchema),
    FP_FIELD(FpFinding, passAtFault, fpFlagSchema),
    FP_FIELD(FpFinding, account, account),
    FP_FIELD(FpFinding, function, fpStringSchema),
    FP_FIELD(FpFinding, root, fpStringSchema),
    FP_FIELD(FpFinding, host, fpStringSchema),
    FP_FIELD(FpFinding, compiler, fpStringSchema),
    FP_FIELD(FpFinding, op, fpStringSchema),
    FP_FIELD(FpFinding, caller, caller),
    FP_FIELD(FpFinding, startedAt, place),
    FP_FIELD(FpFinding, place, place),
    FP_FIELD(FpFinding, steps, fpUint64Schema),
    FP_FIELD(FpFinding, endedBy, endedBy),
    FP_FIELD(FpFinding, limit, fpStringSchema),
    FP_FIELD(FpFinding, direction, direction),
    FP_FIELD(FpFinding, busiest, fpCountsSchema),
    FP_FIELD(FpFinding, stack, fpStringsSchema),
    FP_FIELD(FpFinding, signature, fpStringSchema),
    FP_FIELD(FpFinding, command, fpStringsSchema),
    FP_FIELD(FpFinding, options, fpStringsSchema),
    FP_FIELD(FpFinding, coreGuessed, fpFlagSchema),
    FP_FIELD(FpFinding, cut, fpAppliedCutSchema),
    FP_FIELD(FpFinding, failsPass, fpFlagSchema),
    FP_FIELD(FpFinding, cutsFailed, fpFlagSchema),
    FP_FIELD(FpFinding, endsCompile, fpFlagSchema),
    FP_FIELD(FpFinding, caught, fpFlagSchema),
    FP_ALWAYS(FpFinding, hits, fpUint64Schema),
    FP_FIELD(FpFinding, inputs, fpStringsSchema),
    FP_ALWAYS(FpFinding, accepted, fpFlagSchema),
    FP_FIELD(FpFinding, check, fpStringSchema),
    FP_ALWAYS(FpFinding, latent, fpFlagSchema),
    FP_FIELD(FpFinding, generated, fpFlagSchema),
    FP_FIELD(FpFinding, selfUse, fpFlagSchema),
    FP_FIELD(FpFinding, unconfirmed, fpFlagSchema),
    FP_FIELD(FpFinding, focused, fpFlagSchema),
    FP_FIELD(FpFinding, rank, fpUint64Schema),
    FP_FIELD(FpFinding, base, fpOnBaseSchema),
    FP_FIELD(FpFinding, changed, fpStringsSchema),
    FP_FIELD(FpFinding, program, fpStringSchema),
    FP_FIELD(FpFinding, sources, fpPatternSourcesSchema),
    FP_FIELD(FpFinding, hiddenBy, fpStringsSchema),
    FP_FIELD(FpFinding, smallestSet, fpStringsSchema),
    FP_FIELD(FpFinding, files, fpStringsSchema),
    FP_FIELD(FpFinding, notes, fpStringsSchema),
    {"lapSteps", offsetof(FpFinding, lap), &steps, false},
    {"cuts", offsetof(FpFinding, cutPoints), &fpCutPointsSchema, false},
    FP_FIELD(FpFinding, passDiffs, fpStringsSchema),
    FP_FIELD(FpFinding, touched, fpPlacesSchema),
    FP_FIELD(FpFinding, samples, samples),
    {0},
};
const FpSchema fpFindingSchema = FP_RECORD(FpFinding, findingFields);

static const FpSchema findings = FP_LIST(fpFindingPointerSchema);

static const FpField rowFields[] = {
    FP_ALWAYS(FpProfileRow, pattern, fpStringSchema),
    FP_FIELD(FpProfileRow, pass, fpStringSchema),
    FP_ALWAYS(FpProfileRow, tries, fpUint64Schema),
    FP_ALWAYS(FpProfileRow, rewrites, fpUint64Schema),
    FP_FIELD(FpProfileRow, unchanged, fpUint64Schema),
    FP_ALWAYS(FpProfileRow, seconds, fpRealSchema),
    FP_FIELD(FpProfileRow, requeuedBy, fpStringSchema),
    FP_FIELD(FpProfileRow, requeued, fpUint64Schema),
    {0},
};
static const FpSchema row = FP_RECORD(FpProfileRow, rowFields);
static const FpSchema rows = FP_LIST(row);

static const FpField splitFields[] = {
    FP_ALWAYS(FpTimeSplit, total, fpRealSchema),
    FP_ALWAYS(FpTimeSplit, patterns, fpRealSchema),
    FP_ALWAYS(FpTimeSplit, restOfPasses, fpRealSchema),
    FP_ALWAYS(FpTimeSplit, outsideMlir, fpRealSchema),
    FP_ALWAYS(FpTimeSplit, childProcesses, fpRealSchema),
    FP_FIELD(FpTimeSplit, childMilliseconds, fpCountsSchema),
    {0},
};
static const FpSchema split = FP_OPTIONAL_RECORD(FpTimeSplit, splitFields);

static const FpField feedFields[] = {
    FP_FIELD(FpFeed, from, fpStringSchema),
    FP_FIELD(FpFeed, to, fpStringSchema),
    {0},
};
static const FpSchema feed = FP_RECORD(FpFeed, feedFields);
const FpSchema fpFeedsSchema = FP_LIST(feed);

static const FpField searchedFields[] = {
    FP_FIELD(FpSearched, inputs, fpUint64Schema),
    FP_FIELD(FpSearched, onlyStraight, fpUint64Schema),
    FP_FIELD(FpSearched, subsets, fpUint64Schema),
    FP_FIELD(FpSearched, seconds, fpRealSchema),
    {0},
};
static const FpSchema searched = FP_RECORD(FpSearched, searchedFields);

static const FpField generatedFields[] = {
    FP_ALWAYS(FpGenerated, programs, fpUint64Schema),
    FP_ALWAYS(FpGenerated, valid, fpUint64Schema),
    {0},
};
static const FpSchema generated = FP_RECORD(FpGenerated, generatedFields);

static const FpField coverageFields[] = {
    FP_ALWAYS(FpSetCoverage, pass, fpStringSchema),
    FP_ALWAYS(FpSetCoverage, patterns, fpUint64Schema),
    FP_ALWAYS(FpSetCoverage, fired, fpUint64Schema),
    FP_ALWAYS(FpSetCoverage, programs, fpUint64Schema),
    FP_FIELD(FpSetCoverage, cause, fpStringSchema),
    FP_FIELD(FpSetCoverage, key, fpStringSchema),
    FP_FIELD(FpSetCoverage, pipeline, fpStringSchema),
    FP_FIELD(FpSetCoverage, firedNames, fpStringsSchema),
    FP_FIELD(FpSetCoverage, neverFired, fpStringsSchema),
    FP_FIELD(FpSetCoverage, upstream, fpStringsSchema),
    {0},
};
static const FpSchema coverage = FP_RECORD(FpSetCoverage, coverageFields),
                      coverages = FP_LIST(coverage);

static const FpField reportFields[] = {
    FP_ALWAYS(FpReport, runs, fpUint64Schema),
    FP_ALWAYS(FpReport, findings, findings),
    FP_ALWAYS(FpReport, hosts, fpStringsSchema),
    FP_ALWAYS(FpReport, unwatched, fpStringsSchema),
    FP_FIELD(FpReport, rejected, fpStringsSchema),
    FP_FIELD(FpReport, fired, fpStringsSchema),
    FP_FIELD(FpReport, neverFired, fpStringsSchema),
    FP_FIELD(FpReport, incomplete, fpFlagSchema),
    FP_FIELD(FpReport, shards, fpStringsSchema),
    FP_FIELD(FpReport, shardsOf, fpStringsSchema),
    FP_FIELD(FpReport, incompleteBecause, fpStringsSchema),
    FP_FIELD(FpReport, searched, searched),
    FP_FIELD(FpReport, generated, generated),
    FP_FIELD(FpReport, rejectedByCause, fpCountsSchema),
    FP_FIELD(FpReport, failed, fpStringsSchema),
    FP_FIELD(FpReport, failedByCause, fpCountsSchema),
    FP_FIELD(FpReport, refused, fpStringsSchema),
    FP_FIELD(FpReport, notSearched, fpStringsSchema),
    FP_FIELD(FpReport, focus, fpStringsSchema),
    FP_FIELD(FpReport, focusFired, fpStringsSchema),
    FP_FIELD(FpReport, patternSets, coverages),
    FP_FIELD(FpReport, feeds, fpFeedsSchema),
    FP_FIELD(FpReport, hasBase, fpFlagSchema),
    FP_FIELD(FpReport, compared, fpUint64Schema),
    FP_FIELD(FpReport, added, fpStringsSchema),
    FP_FIELD(FpReport, changed, fpStringsSchema),
    FP_FIELD(FpReport, removed, fpStringsSchema),
    FP_FIELD(FpReport, oldLoops, fpStringsSchema),
    FP_FIELD(FpReport, oldOthers, fpStringsSchema),
    FP_FIELD(FpReport, timeSplit, split),
    FP_FIELD(FpReport, passProfile, costs),
    FP_FIELD(FpReport, profile, rows),
    FP_FIELD(FpReport, checked, fpStringsSchema),
    {0},
};
const FpSchema fpReportSchema = FP_RECORD(FpReport, reportFields);
