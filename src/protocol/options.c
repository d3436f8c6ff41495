#include "protocol/options.h"

static const FpField limitFields[] = {
    FP_FIELD(FpLimits, maxSteps, fpUint64Schema),
    FP_FIELD(FpLimits, maxSeconds, fpRealSchema),
    FP_FIELD(FpLimits, patience, fpRealSchema),
    FP_FIELD(FpLimits, maxMemoryMiB, fpUint64Schema),
    FP_FIELD(FpLimits, maxProcessorSeconds, fpRealSchema),
    {0},
};
static const FpSchema limitsType = FP_RECORD(FpLimits, limitFields);

static const FpField sourceFields[] = {
    FP_FIELD(FpGuardSource, name, fpStringSchema),
    FP_FIELD(FpGuardSource, text, fpStringSchema),
    {0},
};
static const FpSchema sourceType = FP_RECORD(FpGuardSource, sourceFields);
static const FpSchema sourcesType = FP_LIST(sourceType);

_Static_assert(FpReachCount == 5, "each reach needs its field below");
static const FpField acceptedFields[] = {
    FP_FIELD(FpAcceptedIds, upTo[FpReachLatent], fpStringsSchema),
    FP_FIELD(FpAcceptedIds, upTo[FpReachSelfUse], fpStringsSchema),
    FP_FIELD(FpAcceptedIds, upTo[FpReachCapped], fpStringsSchema),
    FP_FIELD(FpAcceptedIds, upTo[FpReachGenerated], fpStringsSchema),
    FP_FIELD(FpAcceptedIds, upTo[FpReachOwnInput], fpStringsSchema),
    FP_FIELD(FpAcceptedIds, all, fpFlagSchema),
    {0},
};
static const FpSchema acceptedType = FP_RECORD(FpAcceptedIds, acceptedFields);

static const FpField optionFields[] = {
    FP_FIELD(FpWatchOptions, limits, limitsType),
    FP_FIELD(FpWatchOptions, keepGoing, fpFlagSchema),
    FP_FIELD(FpWatchOptions, everyStep, fpFlagSchema),
    FP_FIELD(FpWatchOptions, diffs, fpFlagSchema),
    FP_FIELD(FpWatchOptions, trial, fpFlagSchema),
    FP_FIELD(FpWatchOptions, guards, sourcesType),
    FP_FIELD(FpWatchOptions, declined, fpStringsSchema),
    FP_FIELD(FpWatchOptions, accepted, acceptedType),
    FP_FIELD(FpWatchOptions, knownToEnd, fpStringsSchema),
    FP_FIELD(FpWatchOptions, fix, fpFlagSchema),
    FP_FIELD(FpWatchOptions, profile, fpFlagSchema),
    FP_FIELD(FpWatchOptions, tally, fpFlagSchema),
    FP_FIELD(FpWatchOptions, records, fpFlagSchema),
    FP_FIELD(FpWatchOptions, capture, fpUint32Schema),
    {0},
};
const FpSchema fpWatchOptionsSchema = FP_RECORD(FpWatchOptions, optionFields);

FpGuards *fpGuardsFromSources(const FpGuardSources *sources) {
  FpGuards *guards = fpGuardsCreate();
  FpText error = {0};
  FP_EACH (source, *sources) {
    if (source->text)
      fpGuardsParse(guards, source->name, source->text, strlen(source->text),
                    &error);
    else
      fpGuardsAddBuiltin(guards, source->name);
  }
  fpTextRelease(&error);
  return guards;
}

void fpGuardSourcesRelease(FpGuardSources *sources) {
  fpRecordRelease(&sourcesType, sources);
}

FpLimit fpLimitOfRequest(const FpLimits *limits, FpRequest cause) {
  if (cause & FpRequestShortage)
    return (FpLimit){FpEndedByShortage, 0};
  if (cause & FpRequestMemory)
    return (FpLimit){FpEndedByMemory, (double)limits->maxMemoryMiB};
  if (cause & FpRequestProcessorTime)
    return (FpLimit){FpEndedByProcessorTime, limits->maxProcessorSeconds};
  return (FpLimit){FpEndedBySeconds, limits->maxSeconds};
}

void fpFindingSetCommand(FpFinding *finding, const FpWatchOptions *options,
                         char *const *command, const char *input) {
  if (finding->command.count || !command)
    return;
  for (; *command; ++command)
    FP_PUSH(finding->command,
            input ? fpReplaceAll(*command, "{}", input) : fpCopy(*command));
  if (options->given)
    fpStringsAddAll(&finding->options, options->given);
}
