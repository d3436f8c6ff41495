#include "report/fields.h"

#define FIELD(Owner, member, type)                                             \
  {#member, offsetof(Owner, member), &(type), false}
#define ALWAYS(Owner, member, type)                                            \
  {#member, offsetof(Owner, member), &(type), true}
#define RECORD(Type, table)                                                    \
  {.shape = FpShapeRecord, .size = sizeof(Type), .fields = (table)}
#define LIST(type)                                                             \
  {.shape = FpShapeList, .size = sizeof(FpAnyList), .item = &(type)}
#define WORD(name)                                                             \
  {.shape = FpShapeWord, .size = sizeof(unsigned), .word = (name)}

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

static const FpType string = {.shape = FpShapeString, .size = sizeof(char *)};
static const FpType flag = {.shape = FpShapeFlag, .size = sizeof(bool)};
static const FpType small = {.shape = FpShapeUint32, .size = sizeof(uint32_t)};
static const FpType number = {.shape = FpShapeUint64, .size = sizeof(uint64_t)};
static const FpType counts = {.shape = FpShapeCounts, .size = sizeof(FpCounts)};
static const FpType strings = LIST(string);
static const FpType kind = WORD(kindName), outcome = WORD(outcomeName),
                    direction = WORD(directionName);

static const FpField placeFields[] = {
    FIELD(FpPlace, file, string),
    FIELD(FpPlace, line, small),
    FIELD(FpPlace, column, small),
    {0},
};
static const FpType place = RECORD(FpPlace, placeFields), places = LIST(place);

static const FpField stepFields[] = {
    FIELD(FpLapStep, pattern, string),
    FIELD(FpLapStep, root, string),
    ALWAYS(FpLapStep, outcome, outcome),
    FIELD(FpLapStep, before, string),
    FIELD(FpLapStep, after, string),
    FIELD(FpLapStep, diff, string),
    {0},
};
static const FpType step = RECORD(FpLapStep, stepFields), steps = LIST(step);

static const FpField cutFields[] = {
    FIELD(FpCut, pattern, string),
    FIELD(FpCut, root, string),
    FIELD(FpCut, builtin, string),
    FIELD(FpCut, guards, strings),
    {0},
};
static const FpType cut = RECORD(FpCut, cutFields), cuts = LIST(cut);

static const FpField sampleFields[] = {
    ALWAYS(FpSample, step, number),
    ALWAYS(FpSample, ops, number),
    ALWAYS(FpSample, functions, number),
    {0},
};
static const FpType sample = RECORD(FpSample, sampleFields),
                    samples = LIST(sample);

// "id" and "lap" follow from these, and are added by hand.
static const FpField findingFields[] = {
    ALWAYS(FpFinding, kind, kind),
    ALWAYS(FpFinding, patterns, strings),
    ALWAYS(FpFinding, growth, counts),
    FIELD(FpFinding, lapsPerRepeat, number),
    FIELD(FpFinding, made, counts),
    FIELD(FpFinding, pass, string),
    FIELD(FpFinding, function, string),
    FIELD(FpFinding, root, string),
    FIELD(FpFinding, host, string),
    FIELD(FpFinding, place, place),
    FIELD(FpFinding, steps, number),
    FIELD(FpFinding, limit, string),
    FIELD(FpFinding, direction, direction),
    FIELD(FpFinding, busiest, counts),
    FIELD(FpFinding, stack, strings),
    ALWAYS(FpFinding, hits, number),
    FIELD(FpFinding, inputs, strings),
    ALWAYS(FpFinding, accepted, flag),
    ALWAYS(FpFinding, latent, flag),
    FIELD(FpFinding, rank, number),
    FIELD(FpFinding, hiddenBy, strings),
    FIELD(FpFinding, smallestSet, strings),
    FIELD(FpFinding, files, strings),
    FIELD(FpFinding, notes, strings),
    {"lapSteps", offsetof(FpFinding, lap), &steps, false},
    FIELD(FpFinding, cuts, cuts),
    FIELD(FpFinding, touched, places),
    FIELD(FpFinding, samples, samples),
    {0},
};
const FpType fpFindingType = RECORD(FpFinding, findingFields);

static const FpType finding = {.shape = FpShapeFinding,
                               .size = sizeof(FpFinding *)};
static const FpType findings = LIST(finding);

static const FpField reportFields[] = {
    ALWAYS(FpReport, runs, number),       ALWAYS(FpReport, findings, findings),
    ALWAYS(FpReport, hosts, strings),     ALWAYS(FpReport, unwatched, strings),
    FIELD(FpReport, rejected, strings),   FIELD(FpReport, fired, strings),
    FIELD(FpReport, neverFired, strings), FIELD(FpReport, incomplete, flag),
    FIELD(FpReport, shards, strings),     {0},
};
const FpType fpReportType = RECORD(FpReport, reportFields);
