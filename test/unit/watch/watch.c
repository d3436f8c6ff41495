// The watcher's parts that need no process: stack summaries and cgroup limits.
#include "support/file.h"
#include "unit.h"
#include "watch/memory.h"
#include "watch/stack_summary.h"

#include <string.h>

static FpNativeFunction functions[26];

/// Each letter of `calls` is a function, outermost first.
static void addSample(FpStackSamples *samples, const char *calls) {
  static char names[FP_LENGTH(functions)][2];
  FpStackSample sample = {0};
  for (size_t i = strlen(calls); i--;) {
    int letter = calls[i] - 'a';
    names[letter][0] = calls[i];
    functions[letter] = (FpNativeFunction){
        .path = "/x", .lookedUp = true, .name = names[letter]};
    FP_PUSH(sample.stack, &functions[letter]);
  }
  FP_PUSH(*samples, sample);
}

static FpFinding *summarize(FpStackSamples *samples) {
  FpFinding *finding = fpFindingCreate(FpKindOverBudget);
  fpSummarizeStacks(samples, finding);
  fpStackSamplesRelease(samples);
  return finding;
}

static void expect(const char *const *stacks, const char *lines,
                   const char *shared, const char *callee) {
  FpStackSamples samples = {0};
  for (; *stacks; ++stacks)
    addSample(&samples, *stacks);
  FpFinding *finding = summarize(&samples);
  FpText text = {0};
  fpStringsJoin(&finding->stack, "; ", &text);
  assert_string_equal(fpTextGet(&text), lines);
  assert_string_equal(finding->account.sharedFrame, shared);
  assert_string_equal(finding->account.timeIn.items->name, callee);
  fpTextRelease(&text);
  fpFindingDestroy(finding);
}

#define STACKS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void summarizesStacks(void **state) {
  (void)state;
  expect(STACKS("abc", "abd", "abde"), "b (x); a (x)", "b", "d");
  expect(STACKS("ab", "ab", "abc"), "b (x); a (x)", "b", "its own code");
  // A second call of a shared function is not shared.
  expect(STACKS("abcbd", "abce", "abce"), "c (x); b (x); a (x)", "c", "e");
  // What lies below a recursion is shared, whatever its depth.
  expect(STACKS("abbbcd", "abbbbbcd", "abbbbce"),
         "c (x); (5 times) b (x); a (x)", "c", "d");
  expect(STACKS("abcbcbcd", "abcbcbcbce"), "(4 times) c (x) with b; a (x)", "c",
         "d");
  // A sample that could not be unwound is left out.
  expect(STACKS("abc", "z", "abc"), "c (x); b (x); a (x)", "c", "its own code");
}

/// Whatever the stacks, the function that is named is in each of them.
static void namesOnlyWhatAllShare(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int round = 0; round < 2000; ++round) {
    char stacks[4][16] = {{0}};
    FpStackSamples samples = {0};
    for (size_t i = 0; i < FP_LENGTH(stacks); ++i) {
      stacks[i][0] = 'a';
      for (uint32_t at = randomBelow(&seed, 15); at; --at)
        stacks[i][at] = (char)('a' + randomBelow(&seed, 5));
      addSample(&samples, stacks[i]);
    }
    FpFinding *finding = summarize(&samples);
    assert_in_range(finding->stack.count, 1, 10);
    for (size_t i = 0; i < FP_LENGTH(stacks); ++i)
      assert_non_null(strstr(stacks[i], finding->account.sharedFrame));
    fpFindingDestroy(finding);
  }
}

static void writeLimit(const char *root, const char *folder, const char *file,
                       const char *limit) {
  FpText error = {0};
  char *parent = fpFormat("%s/%s", root, folder);
  char *path = fpFormat("%s/%s", parent, file);
  assert_true(fpFolderCreate(parent, &error));
  assert_true(fpFileWrite(path, limit, strlen(limit), &error));
  fpFree(path);
  fpFree(parent);
}

static void followsNestedGroups(void **state) {
  (void)state;
  FpText error = {0};
  char *root = fpFolderCreateTemporary(&error);
  assert_true(fpReadGroupMemory("0::/a/b\n", root).left == UINT64_MAX);
  writeLimit(root, "a/b/c", "memory.max", "max\n");
  writeLimit(root, "a/b", "memory.max", "5000\n");
  writeLimit(root, "a", "memory.max", "7000\n");
  assert_int_equal(fpReadGroupMemory("0::/a/b/c\n", root).left, 5000);
  assert_int_equal(fpReadGroupMemory("0::/a\n", root).left, 7000);
  writeLimit(root, "memory/job", "memory.limit_in_bytes", "3000\n");
  assert_int_equal(
      fpReadGroupMemory("5:cpu:/a/b\n4:memory:/job/step\n0::/\n", root).left,
      3000);
  // A container has its own group mounted as the top.
  writeLimit(root, ".", "memory.max", "2000\n");
  assert_int_equal(fpReadGroupMemory("0::/docker/1f\n", root).left, 2000);

  // What is in use counts, but not files that are only cached.
  writeLimit(root, "a", "memory.current", "6900\n");
  writeLimit(root, "a", "memory.stat",
             "anon 6000\ninactive_file 600\nactive_file 300\n");
  FpMemory memory = fpReadGroupMemory("0::/a/b\n", root);
  assert_int_equal(memory.total, 7000);
  assert_int_equal(memory.left, 1000);
  writeLimit(root, "memory/job", "memory.usage_in_bytes", "2900\n");
  writeLimit(root, "memory/job", "memory.stat",
             "inactive_file 1\ntotal_inactive_file 400\ntotal_active_file 0\n");
  assert_int_equal(fpReadGroupMemory("4:memory:/job\n", root).left, 500);
  fpFolderRemove(root);
  fpFree(root);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(summarizesStacks),
                                     cmocka_unit_test(namesOnlyWhatAllShare),
                                     cmocka_unit_test(followsNestedGroups)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
