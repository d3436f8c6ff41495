// --save: all that a report to the compiler's maintainers needs, for one loop.
#ifndef FP_REPRODUCE_BUG_REPORT_H
#define FP_REPRODUCE_BUG_REPORT_H

#include "reproduce/loop_input.h"
#include "trial/trial.h"

/// All is borrowed.
typedef struct FpLoopFiles {
  char *const *command; ///< The user's.
  const FpFinding *loop;
  FpLoopInput *loopInput;
  const char *evidence; ///< The ranking, and what the neighbours showed.
  const char *patch;    ///< C++. May be empty.
  const char *guards;   ///< That end all the loops, or null.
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

/// A new string: the name and version of the Python package that holds the
/// hit's driver, or else its program's name and what that says to --version.
char *fpDescribeCompiler(FpTrials *trials, const FpHit *hit);

#endif
