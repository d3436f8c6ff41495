// --save: all that a report to the compiler's maintainers needs, for one loop.
#ifndef FP_FIX_SAVE_H
#define FP_FIX_SAVE_H

#include "fix/loop_input.h"

/// All is borrowed.
typedef struct FpLoopFiles {
  char *const *command; ///< The user's.
  const FpFinding *loop;
  FpLoopInput *loopInput;
  const char *evidence; ///< The ranking, and what the neighbours showed.
  const char *patch;    ///< C++. May be empty.
} FpLoopFiles;

/// Before long work: says in `error` if the files cannot be written in
/// `folder`, or would replace one that is not ours or that `command` names.
void fpSaveCheckFolder(const char *folder, char *const *command, FpText *error);

/// A new string: the folder for one of several loops, counted from 0.
char *fpLoopFolder(const char *folder, size_t index);

/// Saves IR that exists nowhere else, until a reduced input takes its place.
void fpSaveUnreducedInput(const char *folder, const char *text, FpText *error);

/// Writes the input, the test, the C++ and the report into `folder`, and says
/// so. Returns false, having said why, if any of them is missing.
bool fpSaveLoop(FpTrials *trials, const char *folder, const FpLoopFiles *files);

#endif
