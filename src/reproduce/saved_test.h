// An input that has a finding, and a lit test that fails for as long as it
// does.
#ifndef FP_REPRODUCE_SAVED_TEST_H
#define FP_REPRODUCE_SAVED_TEST_H

#include "protocol/options.h"

#define FP_SAVED_INPUT "input.mlir"

/// All is borrowed.
typedef struct FpSavedTest {
  const FpFinding *finding;
  const FpWatchOptions *watch; ///< The limits and guards that it was met under.
  char *const *command;        ///< With FP_INPUT_MARKER.
  const char *input;
  /// If set, the test needs no mlir-fixpoint, and FileCheck looks for the ops
  /// of this IR in what the command prints. It may be empty.
  const char *expected;
  const char *guards; ///< A guard file that it needs besides, or null.
  const char *script; ///< Where `command` finds fpReplayScript, or null.
  const char *folder, *testName, *guardsName;
} FpSavedTest;

/// Writes the files, and adds the path of each to `paths`. The input is first.
bool fpSaveTest(const FpSavedTest *test, FpStrings *paths, FpText *error);

/// Adds the options with which `run` meets `finding` again, and fails on it.
void fpAddRunOptions(const FpWatchOptions *watch, const FpFinding *finding,
                     FpStrings *words);

#endif
