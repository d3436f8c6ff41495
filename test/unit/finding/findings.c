#include "finding/finding.h"
#include "finding/name.h"

#include "unit.h"

#include <string.h>

static void expectName(char *made, const char *expected) {
  assert_string_equal(made, expected);
  fpFree(made);
}

static void spellsNamesOneWay(void **state) {
  (void)state;
  const char *raw = "a::(anonymous namespace)::B<{anonymous}::C>";
  expectName(fpNameClean(raw, strlen(raw)), "a::B<C>");
  expectName(fpNameShort("B<mlir::arith::AddIOp>"), "B<mlir::arith::AddIOp>");
  expectName(fpNameShort("B<mlir::arith::AddIOp, D<mlir::arith::MulIOp>>"),
             "B<AddIOp, ...>");
  expectName(fpNamePortable("a::B<c::D<int> >"), "B<D<int>>");
  expectName(fpNamePortable("mlir::cf::BranchOp::canonicalize"),
             "BranchOp::canonicalize");
  assert_true(fpNameMatches("B", "a::B<c::D>"));
  assert_true(fpNameMatches("B<D>", "a::B<c::D>"));
  assert_false(fpNameMatches("B<E>", "a::B<c::D>"));
  assert_false(fpNameMatches("Concat", "ConvertConcat"));
  assert_false(fpNameMatches("D", "a::B<c::D>"));
}

static FpFinding *make(FpKind kind, const char *a, const char *b,
                       const char *c) {
  FpFinding *finding = fpFindingCreate(kind);
  fpStringsAdd(&finding->patterns, a);
  fpStringsAdd(&finding->patterns, b);
  fpStringsAdd(&finding->patterns, c);
  return finding;
}

static void mergesByAnIdThatNeverChanges(void **state) {
  (void)state;
  const char *a = "ConvertConcat", *b = "ElementwiseReshapeLike",
             *c = "ConcatInsertDimElementwiseToBatch";
  FpReport report = {0};
  FpFinding *first = fpReportAdd(&report, make(FpKindGrowth, a, b, c));
  // Baselines hold this.
  assert_string_equal(fpFindingId(first).text, "9b80241ce8b4441f");
  assert_ptr_not_equal(fpReportAdd(&report, make(FpKindStuck, a, b, c)), first);
  assert_ptr_not_equal(fpReportAdd(&report, make(FpKindCycle, a, b, "Other")),
                       first);
  fpReportSort(&report);
  assert_ptr_equal(
      fpReportAdd(&report, make(FpKindCycle, b, c, "enzyme::ConvertConcat")),
      first);
  assert_int_equal(first->hits, 2);
  assert_int_equal(report.findings.count, 3);
  fpReportRelease(&report);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(spellsNamesOneWay),
      cmocka_unit_test(mergesByAnIdThatNeverChanges)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
