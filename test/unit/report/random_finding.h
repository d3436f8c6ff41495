// Findings with every field filled at random, for property tests.
#ifndef FP_TEST_REPORT_RANDOM_FINDING_H
#define FP_TEST_REPORT_RANDOM_FINDING_H

#include "finding/finding.h"

/// The same for the same `seed`. No list has more than `longest` items, and the
/// strings mix markup, control characters and bytes that are not UTF-8.
FpFinding *randomFinding(uint64_t seed, size_t longest);

#endif
