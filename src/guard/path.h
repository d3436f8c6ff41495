// Where a guard's path has led, and the ways on from there.
#ifndef FP_GUARD_PATH_H
#define FP_GUARD_PATH_H

#include "guard/shape.h"

typedef struct FpSpot {
  MlirOperation op;   ///< Null for a block argument.
  MlirValue value;    ///< The operand, or else the op's first result, if any.
  MlirOperation from; ///< The op one step back. At the root, the root.
  bool isOperand;
} FpSpot;

FpSpot fpSpotOfRoot(MlirOperation root);

/// Goes through the spots that one step leads to.
typedef struct FpSpots {
  const FpIrGetters *getters;
  FpSpot start;
  FpPathStep step;
  int64_t index;
  int64_t taken;    ///< How many spots it has given.
  bool isTruncated; ///< It stopped at FpGuardUseLimit, with more to come.
  intptr_t nextResult;
  MlirOpOperand use;
} FpSpots;

FpSpots fpSpotsFrom(const FpIrGetters *getters, FpSpot start, FpPathStep step,
                    int64_t index);
/// Returns false past the last. A user comes once for each use.
bool fpSpotsNext(FpSpots *walk, FpSpot *spot);

/// The number of uses, or FpGuardUseLimit + 1 if there are more.
int64_t fpSpotUses(FpSpot spot);

#endif
