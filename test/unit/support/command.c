// What the words of a command are taken for.
#include "support/command.h"

#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORDS(...) ((char *const[]){__VA_ARGS__, NULL})

static void findsProgramAndInput(void **state) {
  (void)state;
  FpCommandParts parts = fpCommandParse(
      WORDS("/bin/env", "A=x.mlir", "opt", "-o", "out.mlir", "in.mlir"), NULL);
  assert_int_equal(parts.program, 2);
  assert_int_equal(parts.input, 5);
  assert_string_equal(parts.output, "out.mlir");
  assert_false(parts.namesOtherIr);

  assert_int_equal(fpCommandParse(WORDS("env"), NULL).program, 0);
  assert_int_equal(fpCommandParse(WORDS("sh", "-c", "opt in.mlir"), NULL).input,
                   0);
}

static void prefersTheKnownInput(void **state) {
  (void)state;
  FpCommandParts parts =
      fpCommandParse(WORDS("opt", "script.mlir", "in.ir"), "in.ir");
  assert_int_equal(parts.input, 2);
  assert_true(parts.namesOtherIr);
  assert_true(fpCommandParse(WORDS("opt", "--dump=d.mlir", "in.mlir"), NULL)
                  .namesOtherIr);
}

static void prefersAnInputThatExists(void **state) {
  (void)state;
  char path[] = "/tmp/command-XXXXXX.mlir";
  int file = mkstemps(path, (int)strlen(".mlir"));
  assert_true(file >= 0);
  size_t input =
      fpCommandParse(WORDS("opt", "--dump", "absent.mlir", path), NULL).input;
  close(file);
  unlink(path);
  assert_int_equal(input, 3);
}

static void leavesOptionsThatAreNoOutput(void **state) {
  (void)state;
  assert_null(
      fpCommandParse(WORDS("bash", "-e", "-o", "pipefail", "-c", "opt"), NULL)
          .output);
  assert_null(fpCommandParse(WORDS("stdbuf", "-o", "L", "opt"), NULL).output);
  assert_null(
      fpCommandParse(WORDS("pytest", "-o", "a=b", "--output=json"), NULL)
          .output);
  assert_null(fpCommandParse(WORDS("opt", "-o", "-"), NULL).output);
  assert_string_equal(
      fpCommandParse(WORDS("sh", "run", "-o", "out"), NULL).output, "out");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(findsProgramAndInput),
      cmocka_unit_test(prefersTheKnownInput),
      cmocka_unit_test(prefersAnInputThatExists),
      cmocka_unit_test(leavesOptionsThatAreNoOutput)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
