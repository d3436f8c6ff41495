#include "protocol/recording.h"

static const FpField patternFields[] = {
    FP_FIELD(FpListedPattern, name, fpStringSchema),
    FP_FIELD(FpListedPattern, root, fpStringSchema),
    FP_FIELD(FpListedPattern, benefit, fpUint32Schema),
    {0},
};
static const FpSchema pattern = FP_RECORD(FpListedPattern, patternFields),
                      patterns = FP_LIST(pattern);

static const FpField setFields[] = {
    FP_FIELD(FpSetRecord, key, fpStringSchema),
    FP_FIELD(FpSetRecord, family, fpStringSchema),
    FP_FIELD(FpSetRecord, pass, fpStringSchema),
    FP_FIELD(FpSetRecord, pipeline, fpStringSchema),
    FP_FIELD(FpSetRecord, host, fpStringSchema),
    FP_FIELD(FpSetRecord, patterns, patterns),
    FP_FIELD(FpSetRecord, scripts, fpStringSchema),
    FP_FIELD(FpSetRecord, obstacle, fpStringSchema),
    FP_FIELD(FpSetRecord, arguments, fpStringsSchema),
    FP_FIELD(FpSetRecord, environment, fpStringsSchema),
    FP_FIELD(FpSetRecord, folder, fpStringSchema),
    FP_FIELD(FpSetRecord, readsStdin, fpFlagSchema),
    {0},
};
const FpSchema fpSetRecordSchema = FP_RECORD(FpSetRecord, setFields);

static const FpField placementFields[] = {
    FP_FIELD(FpPlacement, driverOp, fpStringSchema),
    FP_FIELD(FpPlacement, passOp, fpStringSchema),
    {0},
};
const FpSchema fpPlacementSchema = FP_RECORD(FpPlacement, placementFields);

static const FpField seedFields[] = {
    FP_FIELD(FpSeedRecord, set, fpStringSchema),
    FP_FIELD(FpSeedRecord, text, fpStringSchema),
    FP_FIELD(FpSeedRecord, placement, fpPlacementSchema),
    {0},
};
const FpSchema fpSeedRecordSchema = FP_RECORD(FpSeedRecord, seedFields);
