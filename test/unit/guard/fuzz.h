// The guard parser's fuzz target. scripts/fuzz-guards.sh gives it to libFuzzer.
#ifndef FP_TEST_GUARD_FUZZ_H
#define FP_TEST_GUARD_FUZZ_H

#include "guard/shape.h"

/// Aborts unless the bytes are refused with a position and no guard, or else
/// give guards that read back the same once printed.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/// A whole file, for the caller to free.
char *printGuards(const FpGuards *guards);

#endif
