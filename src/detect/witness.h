// Watches a proved loop go round once more, to tell people what it does.
//
// The first lap or so only shows which ops take part. The lap after it is
// recorded, starting from the move that the run met first.
#ifndef FP_DETECT_WITNESS_H
#define FP_DETECT_WITNESS_H

#include "detect/trace.h"
#include "ir/symbols.h"

typedef struct FpWitness FpWitness;

/// The latest `period` events of `trace` are one lap. The witness fills in the
/// lap, patterns, places, made ops and cuts of `finding`, which it borrows.
FpWitness *fpWitnessCreate(const FpTrace *trace, size_t period,
                           FpSymbols *symbols, const FpScope *scope,
                           FpFinding *finding);
void fpWitnessDestroy(FpWitness *witness);

/// Returns true when the finding is complete.
bool fpWitnessVisit(FpWitness *witness, MlirOperation op);
void fpWitnessInserted(FpWitness *witness, MlirOperation op);
/// The trace has a new event.
void fpWitnessEvent(FpWitness *witness);

/// Adds `move` to the finding's lap and patterns, without any IR.
void fpFindingAddStep(FpFinding *finding, const FpTrace *trace, FpMove *move);

#endif
