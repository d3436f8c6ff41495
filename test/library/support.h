// What the library's cmocka tests share: a fixture, and small patterns.
#ifndef TEST_LIBRARY_SUPPORT_H
#define TEST_LIBRARY_SUPPORT_H

#include "library/canonical.h"
#include "patterns.h"

#define STRING(text) mlirStringRefCreateFromCString(text)

typedef struct Buffer {
  char text[1 << 16];
  size_t length;
} Buffer;

/// An MlirStringCallback that adds to a Buffer, as far as there is room.
void append(MlirStringRef text, void *user);

/// The state of a test. tearDown destroys whatever is set.
typedef struct Fixture {
  MlirContext context;
  MlirModule module;
  MlirRewritePatternSet pending; ///< Frozen at the next call of the library.
  MlirFrozenRewritePatternSet patterns;
  MlirGreedyRewriteDriverConfig config;
  FixpointOptions options;
  FixpointResult result;
  Buffer report;
} Fixture;

int setUp(void **state);
int tearDown(void **state);
#define FIXTURE_TEST(test)                                                     \
  cmocka_unit_test_setup_teardown(test, setUp, tearDown)

/// These replace the fixture's module or patterns.
void useModule(Fixture *fixture, const char *text);
void useStack(Fixture *fixture, unsigned patterns);
void usePatterns(Fixture *fixture, MlirFrozenRewritePatternSet patterns);

typedef MlirLogicalResult (*Rewrite)(MlirRewritePattern, MlirOperation,
                                     MlirPatternRewriter, void *);

/// A null `name` leaves the pattern unnamed.
void addPattern(Fixture *fixture, const char *name, const char *root,
                Rewrite rewrite, const void *user);
void addPdl(Fixture *fixture, const char *text);

/// PDL patterns a_to_b, b_to_c and c_to_a, on the unary ops t.a, t.b and t.c.
extern const char pdlRing[];

/// Replaces an op by one with the same operands and results, named `newName`.
MlirLogicalResult renameOp(MlirRewritePattern pattern, MlirOperation op,
                           MlirPatternRewriter rewriter, void *newName);

/// The shape of the library's calls on an op.
typedef MlirLogicalResult (*Call)(MlirOperation, MlirFrozenRewritePatternSet,
                                  MlirGreedyRewriteDriverConfig,
                                  const FixpointOptions *, FixpointResult *);

/// These fill `result` and `report`, and return whether the call succeeded.
bool callOn(Fixture *fixture, Call call, MlirOperation op);
bool apply(Fixture *fixture);
bool check(Fixture *fixture);

MlirOperation rootOf(const Fixture *fixture);
MlirOperation firstOpOf(const Fixture *fixture);
int countOps(const Fixture *fixture, const char *name);
bool hasPattern(FixpointResult result, const char *name);
bool says(const Fixture *fixture, const char *phrase);

#endif
