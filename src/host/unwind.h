// Clean-up that runs when a host's exception or longjmp passes through a hook.
//
// The compiler's own clean-ups call into libgcc_s, which aborts if the host has
// linked another unwinder. So the agent is built without them.
#ifndef FP_HOST_UNWIND_H
#define FP_HOST_UNWIND_H

#include <stdbool.h>

/// Returns what `body` returns. `cleanup` runs once: after it, or as it throws,
/// is left by longjmp, or its thread is cancelled.
bool fpCallWithCleanup(bool (*body)(void *data), void (*cleanup)(void *data),
                       void *data);

/// Whether the clean-up that is running is for a longjmp. That may be a switch
/// of tasks, as in Julia, and the body may go on later. So the clean-up must
/// free nothing that the body uses.
bool fpMayComeBack(void);

/// From now on `tell` is called once for each longjmp that leaves such a body,
/// before any clean-up, and while the stack is whole.
void fpTellOfLongjmp(void (*tell)(void));

#endif
