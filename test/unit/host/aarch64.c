// Patches each kind of prologue, in code that checks its branch targets, with
// the stub near it and beyond the reach of a branch.
#include "host/patch.h"
#include "host/safe_read.h"
#include "unit.h"

#include <sys/auxv.h>
#include <sys/mman.h>

#define FUNCTION(name, body)                                                   \
  extern const uint8_t name[] __attribute__((visibility("hidden"))),           \
      name##End[] __attribute__((visibility("hidden")));                       \
  __asm__(".pushsection .rodata\n.balign 4\n" #name ":\n" body "\n" #name      \
          "End:\n.popsection")

// Each returns 7 for the argument 0, and 9 for 1.
FUNCTION(withPad, "hint 34; lsl x0, x0, 1; add x0, x0, 7; ret");
FUNCTION(withSignature, "hint 25; stp x29, x30, [sp, -16]!; lsl x0, x0, 1;"
                        "add x0, x0, 7; ldp x29, x30, [sp], 16; hint 29; ret");
FUNCTION(withZeroTest,
         "hint 34; cbz x0, 1f; mov x0, 9; ret; 1: mov x0, 7; ret");
FUNCTION(withBitTest,
         "tbz x0, 0, 1f; b 2f; 1: mov x0, 7; ret; 2: mov x0, 9; ret");
FUNCTION(withCondition,
         "cmp x0, 0; b.eq 1f; mov x0, 9; ret; 1: mov x0, 7; ret");
// `adrp x1` of the page before, which holds 7.
FUNCTION(withPage, "hint 34; .inst 0xf0ffffe1; ldr x1, [x1];"
                   "add x0, x1, x0, lsl 1; ret");
// Stores x0 + x1 + x2 in the object that it returns.
FUNCTION(withObject, "add x0, x0, x1; add x0, x0, x2; str x0, [x8]; ret");

FUNCTION(tooShort, "ret");
FUNCTION(withCall, "nop; blr x1; ret");
FUNCTION(withLiteral, "ldr x0, 1f; nop; 1: ret");
FUNCTION(withScratch, "mov x16, x0; nop; mov x0, x16; ret");
FUNCTION(withLoop, "nop; 1: subs x0, x0, 1; b.ne 1b; ret");
FUNCTION(withText, ".inst 0xb0000000; add x0, x0, 0x24; mov x1, 3; ret");

#define CODE(name) name, (size_t)(name##End - (name))

static FpCode *original;
static int context;

/// Patches a copy of the code, with `room` bytes taken on each side of it.
static FpCode *patch(const uint8_t *code, size_t size, size_t room,
                     FpCode *hook, bool returnsObject) {
  const size_t page = fpPageSize(), small = 4096;
  uint8_t *copy = mmap(NULL, 2 * (room + page), PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  copy += room + page;
  assert_int_equal(mprotect(copy - page, 2 * page, PROT_READ | PROT_WRITE), 0);
  memcpy(copy, code, size);
  copy[-(ptrdiff_t)small] = 7;
  __builtin___clear_cache((char *)copy, (char *)copy + size);
  int checked = getauxval(AT_HWCAP2) & HWCAP2_BTI ? PROT_BTI : 0;
  assert_int_equal(mprotect(copy, page, PROT_READ | PROT_EXEC | checked), 0);

  json_t *plan = json_object();
  fpPlanPrologue(code, size, plan);
  assert_false(fpIsPatched(copy));
  assert_null(fpPatchAll(
      &(FpPatch){copy, plan, hook, &context, &original, returnsObject}, 1,
      false));
  assert_true(fpIsPatched(copy));
  json_decref(plan);
  return (FpCode *)(uintptr_t)copy;
}

typedef long Function(long);

static long addHundred(long argument, FpHookContext given) {
  assert_ptr_equal(fpHookContextGet(given), &context);
  return ((Function *)original)(argument) + 100;
}

static void expectHooked(const uint8_t *code, size_t size) {
  const size_t rooms[] = {0, (size_t)256 << 20};
  for (size_t i = 0; i < FP_LENGTH(rooms); ++i) {
    Function *function =
        (Function *)patch(code, size, rooms[i], (FpCode *)addHundred, false);
    assert_int_equal(function(0), 107);
    assert_int_equal(function(1), 109);
  }
}

static void movesPrologues(void **state) {
  (void)state;
  expectHooked(CODE(withPad));
  expectHooked(CODE(withSignature));
  expectHooked(CODE(withZeroTest));
  expectHooked(CODE(withBitTest));
  expectHooked(CODE(withCondition));
  expectHooked(CODE(withPage));
}

typedef struct Object {
  long words[4];
} Object;

static void doubleLast(Object *result, long a, long b, long c) {
  ((void (*)(Object *, long, long, long))original)(result, a, b, 2 * c);
}

static void passesTheResultFirst(void **state) {
  (void)state;
  FpCode *function = patch(CODE(withObject), 0, (FpCode *)doubleLast, true);
  assert_int_equal(
      ((Object (*)(long, long, long))function)(1, 20, 300).words[0], 621);
}

static void expectRefused(const uint8_t *code, size_t size) {
  json_t *plan = json_object();
  fpPlanPrologue(code, size, plan);
  assert_null(json_object_get(plan, "prologue"));
  json_decref(plan);
}

static void refusesWhatCannotMove(void **state) {
  (void)state;
  expectRefused(CODE(tooShort));
  expectRefused(CODE(withCall));
  expectRefused(CODE(withLiteral));
  expectRefused(CODE(withScratch));
  expectRefused(CODE(withLoop));
}

static void findsALoadedAddress(void **state) {
  (void)state;
  FpAddresses addresses = {0};
  fpListLoadedAddresses(CODE(withText), 0x7f0000005678, &addresses);
  assert_int_equal(addresses.count, 1);
  assert_int_equal(addresses.items[0], 0x7f0000006024);
  FP_RELEASE(addresses);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(movesPrologues),
                                     cmocka_unit_test(passesTheResultFirst),
                                     cmocka_unit_test(refusesWhatCannotMove),
                                     cmocka_unit_test(findsALoadedAddress)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
