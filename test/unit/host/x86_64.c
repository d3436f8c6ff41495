#include "host/processor.h"

#include "unit.h"

/// Checks how many bytes are moved, and the one fixup, or -1 for none.
static void expectPlan(const uint8_t *code, size_t size, size_t moved,
                       int fixup) {
  json_t *plan = json_object();
  fpPlanPrologue(code, size, plan);
  const json_t *fixups = json_object_get(plan, "fixups");
  assert_int_equal(json_array_size(json_object_get(plan, "prologue")), moved);
  assert_int_equal(json_array_size(fixups), fixup >= 0);
  if (fixup >= 0)
    assert_int_equal(json_integer_value(json_array_get(fixups, 0)), fixup);
  json_decref(plan);
}

#define EXPECT(moved, fixup, ...)                                              \
  expectPlan((uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}),       \
             moved, fixup)

static void movesWholeInstructions(void **state) {
  (void)state;
  // push rbp; mov rbp, rsp; push r15; ret
  EXPECT(6, -1, 0x55, 0x48, 0x89, 0xe5, 0x41, 0x57, 0xc3);
  // endbr64; push rbp; ret
  EXPECT(5, -1, 0xf3, 0x0f, 0x1e, 0xfa, 0x55, 0xc3);
  // push rbx; mov rax, [rip + 16]; ret
  EXPECT(8, 4, 0x53, 0x48, 0x8b, 0x05, 0x10, 0, 0, 0, 0xc3);
  // jmp far away
  EXPECT(5, 1, 0xe9, 0, 0x10, 0, 0);
}

static void refusesWhatCannotMove(void **state) {
  (void)state;
  // xor eax, eax; ret
  EXPECT(0, -1, 0x31, 0xc0, 0xc3);
  // test rdi, rdi; je +1; ret; ret
  EXPECT(0, -1, 0x48, 0x85, 0xff, 0x74, 0x01, 0xc3, 0xc3);
  // push rax; call
  EXPECT(0, -1, 0x50, 0xe8, 0, 0x10, 0, 0, 0xc3);
  // push rbp; mov rbp, rsp; push r15; jmp to the mov
  EXPECT(0, -1, 0x55, 0x48, 0x89, 0xe5, 0x41, 0x57, 0xeb, 0xf9);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(movesWholeInstructions),
                                     cmocka_unit_test(refusesWhatCannotMove)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
