// cmocka, the headers that it needs first, and seeded random numbers.
#ifndef FP_TEST_UNIT_H
#define FP_TEST_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/// A number below `bound`, from a linear congruential generator's high bits.
static inline uint32_t randomBelow(uint64_t *seed, uint32_t bound) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)((*seed >> 32) * bound >> 32);
}

#endif
