// What the searches of one sweep share, and how they hand in what they saw.
#ifndef FP_SWEEP_SWEEP_STATE_H
#define FP_SWEEP_SWEEP_STATE_H

#include "sweep/coverage.h"
#include "sweep/hit_list.h"
#include "sweep/pattern_facts.h"

typedef struct FpSweep {
  FpCompiler compiler;
  FpPatternFacts facts;
  FpHitList hitList;
  FpCoverage coverage;
  FpReport report;
} FpSweep;

/// Whether this shard counts the `number`th piece of work that all shards
/// repeat.
bool fpSweepOwns(const FpSweep *sweep, uint64_t number);

/// Takes `input`, and returns its number.
size_t fpSweepAddInput(FpSweep *sweep, FpInput input);

/// A new string: the id of this sweep's check of the file that holds an input.
char *fpSweepCheckId(const FpSweep *sweep, size_t input);

/// Takes note of an observation of `inputs`: its driver runs, what fired and
/// fed, and its hits, whose findings it copies, as it does the text of a
/// generated program that has one. It leaves the knowledge alone, so it changes
/// no later search. Not for use inside a job.
///
/// `sequence` breaks ties between occurrences, and must not depend on the
/// shard. What is not `ours` is counted by another shard, and only lends
/// occurrences.
void fpSweepRecord(FpSweep *sweep, const FpInputs *inputs,
                   const FpSubsetResult *outcome, FpStage stage,
                   uint64_t sequence, bool ours);

void fpSweepRelease(FpSweep *sweep);

#endif
