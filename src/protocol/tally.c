#include "protocol/tally.h"

static const FpField patternFields[] = {
    FP_FIELD(FpPatternTally, name, fpStringSchema),
    FP_FIELD(FpPatternTally, fired, fpUint64Schema),
    FP_FIELD(FpPatternTally, declined, fpUint64Schema),
    FP_FIELD(FpPatternTally, feeds, fpStringsSchema),
    {0},
};
static const FpSchema pattern = FP_RECORD(FpPatternTally, patternFields);
static const FpSchema patterns = FP_LIST(pattern);

static const FpField leadFields[] = {
    FP_FIELD(FpLead, pattern, fpStringSchema),
    FP_FIELD(FpLead, op, fpStringSchema),
    FP_FIELD(FpLead, reason, fpUint64Schema),
    {0},
};
static const FpSchema lead = FP_RECORD(FpLead, leadFields),
                      leads = FP_LIST(lead);

static const FpField tallyFields[] = {
    FP_FIELD(FpTally, pass, fpStringSchema),
    FP_FIELD(FpTally, function, fpStringSchema),
    FP_FIELD(FpTally, opsLeft, fpUint64Schema),
    FP_FIELD(FpTally, stopped, fpFlagSchema),
    FP_FIELD(FpTally, patterns, patterns),
    FP_FIELD(FpTally, leads, leads),
    FP_FIELD(FpTally, set, fpStringSchema),
    FP_FIELD(FpTally, declinedAt, fpPlacesSchema),
    {0},
};
const FpSchema fpTallySchema = FP_RECORD(FpTally, tallyFields);

void fpTallyAddToRun(FpTally *tally, FpCutRun *run) {
  FpCutDeclines declines = {0};
  FP_EACH (pattern, tally->patterns) {
    if (pattern->fired)
      fpCountsAdd(&run->fired, pattern->name, (int64_t)pattern->fired);
    if (pattern->declined)
      fpStringsAdd(&declines.patterns, pattern->name);
  }
  if (!declines.patterns.count)
    return;
  declines.function = fpCopy(tally->function);
  declines.places = tally->declinedAt;
  tally->declinedAt = (FpPlaces){0};
  FP_PUSH(run->declines, declines);
}
