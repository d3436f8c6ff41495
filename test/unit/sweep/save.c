// Which example's files stay, when several jobs arrive at one id.
#include "sweep/save.h"
#include "support/file.h"

#include <setjmp.h>

#include <cmocka.h>

static FpFinding *save(const FpSweep *sweep, uint64_t rank, const char *text) {
  FpFinding *finding = fpFindingCreate(FpKindCycle);
  fpStringsAdd(&finding->patterns, "P");
  finding->rank = rank;
  FpAttempt attempt = {.command = (char *[]){"opt", "{}", NULL},
                       .input = fpTextView(text)};
  fpSaveFinding(sweep, &attempt, finding);
  return finding;
}

static void theFilesAreThoseOfTheReportedExample(void **state) {
  (void)state;
  FpText error = {0}, input = {0};
  char *folder = fpFolderCreateTemporary(&error);
  FpSweep sweep = {.options = &(FpSweepOptions){.folder = folder},
                   .trials.folder = folder,
                   .replayScript = "replay.py"};

  FpFinding *reported = save(&sweep, 2, "first\n");
  fpFindingAbsorb(reported, save(&sweep, 1, "best\n"));
  fpFindingAbsorb(reported, save(&sweep, 3, "last\n"));
  assert_int_equal(reported->rank, 1);
  assert_true(
      fpFileRead(reported->files.items[0], FP_LARGEST_FILE, &input, &error));
  assert_true(fpStartsWith(input.data, "best\n"));

  fpFindingDestroy(reported);
  fpTextRelease(&input);
  fpFolderRemove(folder);
  fpFree(folder);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(theFilesAreThoseOfTheReportedExample),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
