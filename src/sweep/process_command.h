// The command line of a process in a suite, as it could be typed here and now.
#ifndef FP_SWEEP_PROCESS_COMMAND_H
#define FP_SWEEP_PROCESS_COMMAND_H

#include "protocol/recording.h"

/// With `env` for the variables that it had and we lack, and with paths that do
/// not depend on its folder. Free it with fpCommandDestroy.
char **fpProcessCommand(const FpSetRecord *record);

/// The same with FP_INPUT_MARKER for its input file or its standard input, and
/// with no output file. Null if it had neither.
char **fpProcessCommandOnOtherInput(const FpSetRecord *record);

#endif
