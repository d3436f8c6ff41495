// Says where a thread is, from many samples of its stack.
#ifndef FP_WATCH_STACK_SUMMARY_H
#define FP_WATCH_STACK_SUMMARY_H

#include "finding/finding.h"
#include "watch/sampler.h"

/// Fills in the finding's `stack` and what its `account` says of samples. The
/// stack holds the calls that all samples share, out to the pass, or to the
/// driver if the finding has patterns. A recursion takes one line.
void fpSummarizeStacks(const FpStackSamples *samples, FpFinding *finding);

/// Adds the lines of one sample in the same way.
void fpFoldStack(const FpStackSample *sample, FpStrings *lines);

/// If nearly all samples are in the driver's region simplification, makes the
/// finding say so instead of naming patterns.
void fpNameRegionSimplification(const FpStackSamples *samples,
                                FpFinding *finding);

/// Whether, in any sample, the innermost driver folds or tries patterns.
bool fpShowsFoldOrMatch(const FpStackSamples *samples);

#endif
