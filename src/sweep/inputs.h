// The inputs of a sweep: files and folders, split as -split-input-file would.
#ifndef FP_SWEEP_INPUTS_H
#define FP_SWEEP_INPUTS_H

#include "support/text.h"
#include "sweep/token.h"

#include <stdint.h>

typedef FP_VECTOR(size_t) FpIndices;

static inline bool fpIndicesContain(const FpIndices *list, size_t wanted) {
  FP_EACH (item, *list)
    if (*item == wanted)
      return true;
  return false;
}

typedef struct FpInput {
  char *path;
  char *label;   ///< The path, and the line too if the file has several inputs.
  uint32_t line; ///< Where it starts in the file.
  char *text;    ///< Without comments, on the same lines and columns.
  size_t size;
  bool nests;      ///< It means the same inside a module, beside other inputs.
  bool flattens;   ///< Also without a module around it.
  bool byFunction; ///< It has functions, and all are func.func.
} FpInput;
typedef FP_VECTOR(FpInput) FpInputs;

/// Takes `text`, which has no comments. The input gets no path or label.
FpInput fpInputFromText(char *text);
void fpInputRelease(FpInput *input);

/// Adds the inputs in the text of one file. Unless `keepScripts`, the entry
/// point of an input's own transform script is renamed, so that it never runs.
void fpInputsSplit(const char *path, const char *text, bool keepScripts,
                   FpInputs *inputs);

/// Reads files, and the .mlir files in folders other than `skipped`. Leaves the
/// inputs smallest first, and a line in `rejected` for each file that is not
/// text. Returns false, with the cause in `error`, if a path cannot be read.
bool fpInputsLoad(const FpStrings *paths, const char *skipped, bool keepScripts,
                  FpInputs *inputs, FpStrings *rejected, FpText *error);
void fpInputsRelease(FpInputs *inputs);

/// The brace that opens a module with no attributes around all of `text`'s ops,
/// or null. Only alias definitions may come before that module.
const char *fpModuleBrace(FpToken firstOp);

/// If an alias definition starts at `token`, the token that follows it.
/// Otherwise `token` itself. Ask only outside brackets.
FpToken fpSkipAliasDefinition(FpToken token);

#endif
