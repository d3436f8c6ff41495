// The search under both kinds of shrinking.
#ifndef FP_REDUCE_THIN_H
#define FP_REDUCE_THIN_H

#include "reduce/reduce.h"

/// Judges what is left without the items that are marked in `dropped`.
typedef FpTrial (*FpThinTest)(const bool *dropped, void *user);

/// Goes once through `count` items, dropping all that it can. The stride
/// doubles while drops succeed, and a failure is bisected. So a needed item
/// costs one try, and a run of n others about 2 log n. Returns false if it was
/// stopped.
bool fpThin(size_t count, FpThinTest test, void *user);

#endif
