// The inputs of a sweep: files, split as -split-input-file would.
#ifndef FP_SWEEP_INPUTS_H
#define FP_SWEEP_INPUTS_H

#include "support/text.h"

#include <stdint.h>

/// What became of an input, least first.
typedef enum FpInputEnd {
  FpInputNotRun,
  FpInputRejected, ///< No driver ran on it.
  FpInputStraight, ///< It was given to a driver, but not to the command.
  FpInputFailed,   ///< A driver ran, and then the command failed or crashed.
  FpInputThrough,  ///< The command finished it, or a driver run on it looped.
} FpInputEnd;

typedef struct FpInput {
  char *path;
  char *label;   ///< The path, and the line too if the file has several inputs.
  uint32_t line; ///< Where it starts in the file.
  FpText text;   ///< Without comments, on the same lines and columns.
  bool isBytecode;
  /// It is a whole file that was split without asking for it, and counts only
  /// if it gets through where a part did not.
  bool isSpare;

  FpInputEnd end;
  bool hasRunAlone; ///< Through the command.
  char *cause;      ///< Of a rejection or a failure.
} FpInput;

typedef FP_VECTOR(FpInput) FpInputs;

/// Adds the inputs in the text of one file. Unless `keepScripts`, the entry
/// point of an input's own transform script is renamed, so that it never runs,
/// and the script of a saved finding is dropped.
void fpInputsSplit(const char *path, const char *text, bool keepScripts,
                   FpInputs *inputs);
void fpInputsRelease(FpInputs *inputs);

#endif
