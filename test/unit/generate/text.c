// Types and attributes are edited as text, whatever their dialect.
#include "generate/attributes.h"
#include "unit.h"

static void takesTypesApart(void **state) {
  (void)state;
  static const struct {
    const char *text, *element;
    size_t sizes;
    const char *changed; ///< With i8 for its element type, and 1 for 4.
  } cases[] = {
      {"f32", "f32", 0, "i8"},
      {"index", "index", 0, "i8"},
      {"tensor<4x?x14xbf16>", "bf16", 2, "tensor<1x?x14xi8>"},
      {"tensor<*xf8E4M3FN>", "f8E4M3FN", 0, "tensor<*xi8>"},
      {"tensor<4xcomplex<f64>>", "complex<f64>", 1, "tensor<1xi8>"},
      {"vector<2x[4]xi1>", "i1", 2, "vector<2x[1]xi8>"},
      {"memref<4xui16, 4>", "ui16", 1, "memref<1xi8, 4>"},
      {"!torch.vtensor<[4,3],si64>", "si64", 2, "!torch.vtensor<[1,3],i8>"},
      {"!hw.array<4xi12>", "i12", 1, "!hw.array<1xi8>"},
      {"!llvm.ptr<4>", "", 0, "!llvm.ptr<4>"},
      {"!my.fi32", "", 0, "!my.fi32"},
  };
  FpStringPool pool = {0};
  for (size_t i = 0; i < FP_LENGTH(cases); ++i) {
    const FpValueType *type = fpPoolType(&pool, cases[i].text);
    assert_string_equal(type->element, cases[i].element);
    assert_int_equal(type->sizeCount, cases[i].sizes);
    assert_ptr_equal(fpTypeChanged(&pool, &(FpTypeChange){0}, type), type);
    FpTypeChange change = {.oldElement = type->element,
                           .newElement = "i8",
                           .sizeCount = 1,
                           .oldSizes = {4},
                           .newSizes = {1}};
    assert_string_equal(fpTypeChanged(&pool, &change, type)->text,
                        cases[i].changed);
  }
  fpPoolRelease(&pool);
}

static const FpValueType *randomType(FpStringPool *pool, uint64_t *seed) {
  static const char *const elements[] = {"f32", "i1", "index", "complex<f32>"};
  FpText text = {0};
  bool shaped = randomBelow(seed, 4);
  fpTextAdd(&text, !shaped ? "" : randomBelow(seed, 2) ? "tensor<" : "memref<");
  for (uint32_t rank = shaped ? randomBelow(seed, 11) : 0; rank; --rank)
    fpTextFormat(&text, "%ux", randomBelow(seed, 4));
  fpTextFormat(&text, "%s%s", elements[randomBelow(seed, 4)],
               shaped ? ">" : "");
  const FpValueType *type = fpPoolType(pool, fpTextGet(&text));
  fpTextRelease(&text);
  return type;
}

static void changesAnyTypeIntoAnother(void **state) {
  (void)state;
  FpStringPool pool = {0};
  uint64_t seed = 1;
  for (int i = 0; i < 2000; ++i) {
    const FpValueType *from = randomType(&pool, &seed);
    const FpValueType *to = randomType(&pool, &seed);
    FpTypeChange change;
    assert_true(fpTypeChangeBetween(from, to, &change));
    assert_ptr_equal(fpTypeChanged(&pool, &change, from), to);
  }
  fpPoolRelease(&pool);
}

static void rewritesConstants(void **state) {
  (void)state;
  static const struct {
    const char *before, *from, *to, *after;
  } cases[] = {
      {"<{value = 7 : i12}>", "i12", "f32", "<{value = 7.000000e+00 : f32}>"},
      {"<{value = -3 : i64}>", "i64", "ui8", "<{value = 3 : ui8}>"},
      {"<{value = 7 : i64}>", "i64", "i2", "<{value = 1 : i2}>"},
      {"<{value = true}>", "i1", "vector<2xi1>",
       "<{value = dense<true> : vector<2xi1>}>"},
      {"<{a = 1 : i64, v = dense<[[2.0, 3.0]]> : tensor<1x2xf32>}>",
       "tensor<1x2xf32>", "i1", "<{a = 1 : i64, v = true}>"},
      {"<{value = 1 : i32}>", "i32", "tensor<?xi32>", NULL},
      {"<{value = 1 : i32}>", "i32", "memref<2xi32>", NULL},
  };
  FpStringPool pool = {0};
  for (size_t i = 0; i < FP_LENGTH(cases); ++i) {
    FpStatement op = {.properties = cases[i].before, .attributes = ""};
    const FpValueType *from = fpPoolType(&pool, cases[i].from);
    double value;
    assert_true(fpConstantRead(&op, from, &value));
    assert_int_equal(fpConstantWrite(&pool, &op, from,
                                     fpPoolType(&pool, cases[i].to), value),
                     cases[i].after != NULL);
    assert_string_equal(op.properties,
                        cases[i].after ? cases[i].after : cases[i].before);
  }
  fpPoolRelease(&pool);
}

static void findsOnlyLiteralsThatStandAlone(void **state) {
  (void)state;
  FpLiterals literals = {0};
  fpLiteralsFind(
      "<{dim = 1 : i64, map = affine_map<(d0) -> (d0, 2)>, "
      "operandSegmentSizes = array<i32: 3, 4>, sizes = array<i64: 5, 6>, "
      "t = tensor<7x8xf32>, v = dense<[9]> : tensor<1xi8>, on = true}>",
      false, &literals);
  FpText found = {0};
  FP_EACH (literal, literals)
    fpTextFormat(&found, "%.*s%c%.*s ", (int)literal->key.length,
                 literal->key.text, literal->listed ? ':' : '=',
                 (int)literal->token.length, literal->token.text);
  assert_string_equal(fpTextGet(&found), "dim=1 sizes:5 sizes:6 on=true ");
  fpTextRelease(&found);
  FP_RELEASE(literals);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(takesTypesApart),
      cmocka_unit_test(changesAnyTypeIntoAnother),
      cmocka_unit_test(rewritesConstants),
      cmocka_unit_test(findsOnlyLiteralsThatStandAlone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
