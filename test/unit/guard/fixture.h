// What the tests of guards share: IR to match on, and seeded random numbers.
#ifndef FP_TEST_GUARD_FIXTURE_H
#define FP_TEST_GUARD_FIXTURE_H

#include "guard/shape.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/// A module of unregistered ops.
typedef struct Ir {
  MlirContext context;
  MlirModule module;
  FpReader reader;
  FP_VECTOR(MlirOperation) ops; ///< In the order of the text.
} Ir;

Ir irParse(const char *text);
/// Ops of a few names, types and attributes, wired at random and in circles.
Ir irRandom(uint64_t seed);
void irRelease(Ir *ir);

/// Whether the op has an attribute of that name.
bool irIsMarked(const Ir *ir, MlirOperation op, const char *mark);

/// Fails the test on an error.
FpGuards *guardsParse(const char *text);
/// The text of a file in Inputs, for the caller to free.
char *readInput(const char *name);

size_t randomBelow(uint64_t *state, size_t bound);
#define RANDOM_OF(state, array) ((array)[randomBelow(state, FP_LENGTH(array))])

#endif
