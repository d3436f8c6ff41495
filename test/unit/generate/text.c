// Types and attributes are edited as text, whatever their dialect.
#include "generate/attributes.h"
#include "unit.h"

#include <math.h>
#include <mlir-c/BuiltinAttributes.h>

static FpPool openPool(void) {
  FpPool pool;
  assert_true(fpPoolOpen(&pool, "", &(FpText){0}));
  return pool;
}

static void takesTypesApart(void **state) {
  (void)state;
  static const struct {
    const char *text, *element;
    size_t sizes;
    const char *changed; ///< With i8 for its element type, and 1 for 4.
  } cases[] = {
      {"f32", "f32", 0, "i8"},
      {"index", "index", 0, "i8"},
      {"tensor<4x?x14xbf16>", "bf16", 3, "tensor<1x?x14xi8>"},
      {"tensor<*xf8E4M3FN>", "f8E4M3FN", 0, "tensor<*xi8>"},
      {"tensor<4xcomplex<f64>>", "complex<f64>", 1, "tensor<1xi8>"},
      {"vector<2x[4]xi1>", "i1", 2, "vector<2x[4]xi8>"},
      {"memref<4xui16, 4>", "ui16", 1, "memref<1xi8, 4>"},
      {"!torch.vtensor<[4,3],si64>", "si64", 2, "!torch.vtensor<[1,3],i8>"},
      {"!hw.array<4xi12>", "i12", 1, "!hw.array<1xi8>"},
      {"!firrtl.uint<4>", "", 1, "!firrtl.uint<1>"},
      {"!my.fi32", "", 0, "!my.fi32"},
  };
  FpPool pool = openPool();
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
  fpPoolClose(&pool);
}

static const FpValueType *randomType(FpPool *pool, uint64_t *seed) {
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
  FpPool pool = openPool();
  uint64_t seed = 1;
  for (int i = 0; i < 2000; ++i) {
    const FpValueType *from = randomType(&pool, &seed);
    const FpValueType *to = randomType(&pool, &seed);
    FpTypeChange change;
    assert_true(fpTypeChangeBetween(from, to, &change));
    assert_ptr_equal(fpTypeChanged(&pool, &change, from), to);
  }
  fpPoolClose(&pool);
}

static void dressesOneTypeAsAnother(void **state) {
  (void)state;
  static const char *const cases[][3] = {
      {"vector<2x3xi32>", "vector<8x[8]xf16>", "vector<2x[3]xi32>"},
      {"tensor<2x?xi1>", "tensor<?x5xf32, #e<1>>", "tensor<?x5xi1, #e<1>>"},
      {"!f.uint<3>", "!f.const.uint<8>", "!f.const.uint<3>"},
      {"!t.vtensor<[4],si64>", "!t.tensor<[?],f32>", "!t.tensor<[?],si64>"}};
  FpPool pool = openPool();
  for (size_t i = 0; i < FP_LENGTH(cases); ++i)
    assert_string_equal(fpTypeDressed(&pool, fpPoolType(&pool, cases[i][0]),
                                      fpPoolType(&pool, cases[i][1]))
                            ->text,
                        cases[i][2]);
  fpPoolClose(&pool);
}

static void rewritesConstants(void **state) {
  (void)state;
  static const struct {
    const char *before, *from, *to, *after;
  } cases[] = {
      {"value = 7 : i12", "i12", "f32", "<{value = 7.000000e+00 : f32}>"},
      {"value = -3 : i64", "i64", "ui8", "<{value = 3 : ui8}>"},
      {"value = 7 : i64", "i64", "i2", "<{value = 1 : i2}>"},
      {"value = true", "i1", "vector<2xi1>",
       "<{value = dense<true> : vector<2xi1>}>"},
      {"a = 1 : i64, v = dense<[[2.0, 3.0]]> : tensor<1x2xf32>",
       "tensor<1x2xf32>", "i1", "<{a = 1 : i64, v = true}>"},
      {"v = dense<[1.0, -2.0e+00]> : tensor<2xf32>", "tensor<2xf32>",
       "tensor<1x3xi8>", "<{v = dense<[[1, -2, 1]]> : tensor<1x3xi8>}>"},
      {"value = 1 : i32", "i32", "tensor<?xi32>", NULL},
      {"value = 1 : i32", "i32", "memref<2xi32>", NULL},
  };
  for (size_t i = 0; i < FP_LENGTH(cases); ++i) {
    char *ir = fpFormat("%%0 = \"t.c\"() <{%s}> : () -> %s", cases[i].before,
                        cases[i].from);
    FpPool pool;
    assert_true(fpPoolOpen(&pool, ir, &(FpText){0}));
    MlirOperation op =
        mlirBlockGetFirstOperation(fpOpEntry(pool.document.root));
    FpConstant constant;
    assert_true(fpConstantRead(&pool, op, &constant));
    assert_int_equal(
        fpConstantWrite(&pool, op, &constant, fpPoolType(&pool, cases[i].to)),
        cases[i].after != NULL);

    char *text = fpDocumentPrint(&pool.document, pool.document.root);
    assert_non_null(
        strstr(text, cases[i].after ? cases[i].after : cases[i].before));
    fpFree(text);
    fpPoolClose(&pool);
    fpFree(ir);
  }
}

static void writesRealsThatMlirReadsBack(void **state) {
  (void)state;
  static const char *const types[] = {"bf16", "f16", "f32", "f64"};
  const double values[] = {NAN, INFINITY, -INFINITY, -0.0, 0.5};
  MlirContext context = mlirContextCreateWithThreading(false);
  for (size_t type = 0; type < FP_LENGTH(types); ++type)
    for (size_t i = 0; i < FP_LENGTH(values); ++i) {
      FpText text = {0};
      fpWriteReal(values[i], types[type], &text);
      fpTextFormat(&text, " : %s", types[type]);
      MlirAttribute attribute = mlirAttributeParseGet(
          context, mlirStringRefCreateFromCString(text.data));
      assert_non_null(attribute.ptr);
      double read = mlirFloatAttrGetValueDouble(attribute);
      assert_true(isnan(values[i]) ? isnan(read) : read == values[i]);
      assert_int_equal(!signbit(read), !signbit(values[i]));
      fpTextRelease(&text);
    }
  mlirContextDestroy(context);
}

static void findsOnlyLiteralsThatStandAlone(void **state) {
  (void)state;
  FpLiterals literals = {0};
  fpLiteralsFind(
      (FpNamedText){
          "all",
          "{dim = -1 : i64, map = affine_map<(d0) -> (d0, 2)>, "
          "operandSegmentSizes = array<i32: 3, 4>, sizes = array<i64: 5, 6>, "
          "t = tensor<7x8xf32>, v = dense<[9]> : tensor<1xi8>, on = true, f = "
          "1.0e-03 : f32, to = @g}"},
      false, &literals);
  FpText found = {0};
  FP_EACH (literal, literals)
    fpTextFormat(&found, "%.*s%c%.*s ", (int)literal->key.length,
                 literal->key.text, literal->listed ? ':' : '=',
                 (int)literal->token.length, literal->token.text);
  assert_string_equal(fpTextGet(&found),
                      "dim=-1 sizes:5 sizes:6 on=true f=1.0e-03 to=@g ");
  fpTextRelease(&found);
  FP_RELEASE(literals);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(takesTypesApart),
      cmocka_unit_test(changesAnyTypeIntoAnother),
      cmocka_unit_test(dressesOneTypeAsAnother),
      cmocka_unit_test(rewritesConstants),
      cmocka_unit_test(writesRealsThatMlirReadsBack),
      cmocka_unit_test(findsOnlyLiteralsThatStandAlone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
