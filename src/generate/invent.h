// Finds a valid instance of an op that no example has.
//
// It starts with one operand and one result, and mends what the compiler
// objects to. It understands only the messages that MLIR writes for every
// dialect.
#ifndef FP_GENERATE_INVENT_H
#define FP_GENERATE_INVENT_H

#include "generate/draft.h"

/// Returns null if the compiler takes the program, or else its error, which
/// lives until the next call.
typedef const char *FpJudge(void *user, FpProgram *program);

/// Returns a program with an op called `name`, or null. `fits` remembers from
/// call to call what has met each constraint.
FpProgram *fpInvent(FpCorpus *corpus, const char *name, FpGroups *fits,
                    FpJudge *judge, void *user);

#endif
