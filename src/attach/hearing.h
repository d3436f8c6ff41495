// Makes sure that a host's driver calls the functions that we have hooked.
//
// A new MLIR may keep such a function and stop using it. But every driver tries
// to fold an op, and then tries its patterns on it, so either shows that the
// other is missing. The host is then refused, before anybody is blamed.
#ifndef FP_ATTACH_HEARING_H
#define FP_ATTACH_HEARING_H

#include "host/driver_config.h"

/// Of one driver run.
typedef struct FpHearing {
  bool isSettled; ///< Nothing is left to check, so the run may take short ways.
  bool expectsFolds, expectsMatches;
  const void *lastFolded;
  uint32_t failedFolds;
} FpHearing;

/// `region` is null for the driver that takes a list.
FpHearing fpHearingStart(const FpHost *host, MlirRegion region,
                         const FpDriverSettings *settings);

// Call these while it is not settled.

void fpHearingFold(FpHearing *hearing, FpHost *host, MlirOperation op,
                   bool folded);
void fpHearingMatch(FpHearing *hearing, FpHost *host, MlirOperation op);
void fpHearingEnd(const FpHearing *hearing, FpHost *host, MlirRegion region);

#endif
