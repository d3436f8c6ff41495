// Seeded properties: a clone hashes the same, and any single edit differently.
#include "ir/fingerprint.h"
#include "ir/reader.h"
#include "ir/scope.h"

#include "unit.h"

#include <mlir-c/Dialect/LLVM.h>

enum { Programs = 60, Blocks = 3, OpsPerBlock = 4, MaxDepth = 2 };

static MlirContext context;

/// Writes random IR. Every choice is numbered, and the one numbered `edit` is
/// made differently, which leaves all the others as they were.
typedef struct Writer {
  uint64_t seed;
  int choices, edit;
  int values, locationShift;
  FpText text;
} Writer;

static uint32_t choose(Writer *writer, uint32_t options) {
  uint32_t choice = randomBelow(&writer->seed, options);
  return writer->choices++ == writer->edit ? (choice + 1) % options : choice;
}

static void writeRegion(Writer *writer, int depth);

static void writeOp(Writer *writer, int depth, int first) {
  FpText *out = &writer->text;
  int self = writer->values++;
  fpTextFormat(out, "%%v%d:3 = \"t.op%u\"(", self, choose(writer, 3));
  // One of the block's arguments, or a result of an earlier op.
  uint32_t source = choose(writer, 2 * (uint32_t)(self - first + 1));
  if (source < 2)
    fpTextFormat(out, "%%a%d_%u)", first, source);
  else
    fpTextFormat(out, "%%v%u#%u)", first + source / 2 - 1, source % 2);
  fpTextFormat(out, " <{p = %u}>", choose(writer, 3));
  if (depth < MaxDepth && self == first + OpsPerBlock - 1 &&
      !randomBelow(&writer->seed, 3)) {
    // The same region in first or in second place.
    bool second = choose(writer, 2);
    fpTextAdd(out, second ? " ({}, " : " (");
    writeRegion(writer, depth + 1);
    fpTextAdd(out, second ? ")" : ", {})");
  }
  fpTextFormat(out, " {a%u = ", choose(writer, 2));
  fpTextFormat(out, "[@s%u]}", choose(writer, 3));
  fpTextFormat(out, " : (i32) -> (i32, i32, i%u) loc(\"f\":%d:1)\n",
               1 + choose(writer, 3), self + writer->locationShift);
}

static void writeRegion(Writer *writer, int depth) {
  FpText *out = &writer->text;
  fpTextAdd(out, "{");
  for (int block = 0; block < Blocks; ++block) {
    int first = writer->values;
    fpTextFormat(out, "^b%d(%%a%d_0: i32, %%a%d_1: i32, %%a%d_2: i%u):\n",
                 block, first, first, first, 1 + choose(writer, 3));
    for (int i = 0; i < OpsPerBlock; ++i)
      writeOp(writer, depth, first);
    fpTextFormat(out, "\"t.br\"()[^b%u] : () -> ()\n",
                 1 + choose(writer, Blocks - 1));
  }
  fpTextAdd(out, "}");
}

static MlirOperation parse(const char *text) {
  MlirOperation op =
      mlirOperationCreateParse(context, mlirStringRefCreateFromCString(text),
                               mlirStringRefCreateFromCString("test"));
  assert_non_null(op.ptr);
  return op;
}

static FpFingerprint fingerprintOf(const char *text) {
  MlirOperation op = parse(text);
  FpFingerprint fingerprint = fpFingerprintOp(fpLinkedGetters(), op);
  MlirOperation clone = mlirOperationClone(op);
  assert_true(fpFingerprintEqual(fingerprint,
                                 fpFingerprintOp(fpLinkedGetters(), clone)));
  mlirOperationDestroy(clone);
  mlirOperationDestroy(op);
  return fingerprint;
}

static FpFingerprint generate(Writer *writer) {
  fpTextAdd(&writer->text, "\"t.top\"() (");
  writeRegion(writer, 0);
  fpTextAdd(&writer->text, ") : () -> ()");
  FpFingerprint fingerprint = fingerprintOf(writer->text.data);
  fpTextRelease(&writer->text);
  return fingerprint;
}

static void seesEveryEditButNoLocation(void **state) {
  (void)state;
  for (uint64_t seed = 1; seed <= Programs; ++seed) {
    Writer plain = {.seed = seed, .edit = -1};
    FpFingerprint original = generate(&plain);
    assert_true(fpFingerprintEqual(
        original,
        generate(&(Writer){.seed = seed, .edit = -1, .locationShift = 7})));
    // A stride that differs by seed covers each kind of choice many times.
    for (int edit = (int)seed % 11; edit < plain.choices; edit += 11)
      assert_false(fpFingerprintEqual(
          original, generate(&(Writer){.seed = seed, .edit = edit})));
  }
}

static void countsOpsUpToLimit(void **state) {
  (void)state;
  for (uint64_t seed = 1; seed <= Programs; ++seed) {
    Writer writer = {.seed = seed, .edit = -1};
    fpTextAdd(&writer.text, "\"t.top\"() (");
    writeRegion(&writer, 0);
    fpTextAdd(&writer.text, ") : () -> ()");
    uint64_t written = 0;
    for (const char *at = strchr(writer.text.data, '(');
         (at = strstr(at + 1, "\"t."));)
      ++written;

    MlirOperation op = parse(writer.text.data);
    uint64_t less = randomBelow(&writer.seed, (uint32_t)written);
    assert_int_equal(fpCountOpsIn(fpLinkedGetters(), op, written), written);
    assert_int_equal(fpCountOpsIn(fpLinkedGetters(), op, less), less + 1);
    mlirOperationDestroy(op);
    fpTextRelease(&writer.text);
  }
}

static void seesNativeProperties(void **state) {
  (void)state;
#define ADD(flags)                                                             \
  "llvm.func @f(%x: i32) { %y = llvm.add %x, %x " flags " : i32\n "            \
  "llvm.return }"
  assert_false(fpFingerprintEqual(fingerprintOf(ADD("")),
                                  fingerprintOf(ADD("overflow<nsw>"))));
}

/// The fingerprint of `after`, in a run that began with `before`.
static FpFingerprint later(const char *before, const char *after) {
  FpFreshSymbols symbols = {.getters = fpLinkedGetters()};
  FpFingerprint fingerprint = {0};
  for (int i = 0; i < 2; ++i) {
    MlirOperation op = parse(i ? after : before);
    FpScope scope = {.region = mlirOperationGetRegion(op, 0)};
    fpSymbolsScan(&symbols, &scope);
    fingerprint = fpFingerprintRegion(&symbols, scope.region);
    mlirOperationDestroy(op);
  }
  fpFreshSymbolsRelease(&symbols);
  return fingerprint;
}

static void isBlindOnlyToFreshNames(void **state) {
  (void)state;
#define CALLS(name, body)                                                      \
  "module { llvm.func @" name "() { " body                                     \
  "\n llvm.return }\n llvm.func @main() { llvm.call @" name                    \
  "() : () -> ()\n llvm.return } }"
  const char *start = CALLS("old", "");
  assert_true(fpFingerprintEqual(later(start, CALLS("a", "")),
                                 later(start, CALLS("b", ""))));
  assert_false(
      fpFingerprintEqual(later(start, CALLS("a", "")), later(start, start)));
  assert_false(fpFingerprintEqual(
      later(start, CALLS("a", "")),
      later(start, CALLS("b", "%0 = llvm.mlir.undef : i1"))));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(seesEveryEditButNoLocation),
      cmocka_unit_test(countsOpsUpToLimit),
      cmocka_unit_test(seesNativeProperties),
      cmocka_unit_test(isBlindOnlyToFreshNames)};
  context = mlirContextCreateWithThreading(false);
  mlirContextSetAllowUnregisteredDialects(context, true);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__llvm__(), context);
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  mlirContextDestroy(context);
  return failures;
}
