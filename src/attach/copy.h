// A fork of the compiler, in which IR is rewritten that the user never sees.
#ifndef FP_ATTACH_COPY_H
#define FP_ATTACH_COPY_H

#include <stdbool.h>

/// Call it in the child. It then shares no descriptor but `spared`, no signal
/// handler and no memory with the compiler, and the watcher does not see it.
void fpCopyBegin(int spared);

/// A copy has only the thread that forked.
bool fpIsCopy(void);

/// Lets it gain no more than FpServerMiB.
void fpCopyLimitMemory(void);

#endif
