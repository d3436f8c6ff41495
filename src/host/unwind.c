// An unwinder calls the personality routine of each frame that it drops, inner
// frames first, while the stack is still whole. Ours runs the clean-up then and
// there. It never looks at the unwinder's context, so any unwinder will do.
//
// A longjmp, as in MLIR's crash recovery, calls no such routine. But glibc's
// first runs the handlers of _pthread_cleanup_push in the frames that it
// leaves.
#include "host/unwind.h"

#include "host/processor.h"

#include <pthread.h>
#include <unwind.h>

// NOLINTBEGIN(bugprone-reserved-identifier): glibc exports them, undeclared.
void _pthread_cleanup_push(struct _pthread_cleanup_buffer *buffer,
                           void (*routine)(void *), void *data);
void _pthread_cleanup_pop(struct _pthread_cleanup_buffer *buffer, int execute);
// NOLINTEND(bugprone-reserved-identifier)

typedef struct Cleanup {
  void (*run)(void *);
  void *data;
  struct Cleanup *outer;
  bool isDone;
  struct _pthread_cleanup_buffer forLongjmp;
} Cleanup;

/// One for each frame of fpCallInOwnFrame on this thread's stack.
static _Thread_local Cleanup *innermost;

/// Whether this thread has been in no new frame since a longjmp left one.
static _Thread_local bool isJumping;
static _Thread_local bool mayComeBack;
static void (*onLongjmp)(void);

bool fpMayComeBack(void) { return mayComeBack; }

void fpTellOfLongjmp(void (*tell)(void)) { onLongjmp = tell; }

static void finish(void *entry) {
  Cleanup *cleanup = entry;
  if (!cleanup || cleanup->isDone)
    return;
  cleanup->isDone = true;
  _pthread_cleanup_pop(&cleanup->forLongjmp, 0);
  innermost = cleanup->outer;
  cleanup->run(cleanup->data);
}

static void finishForLongjmp(void *entry) {
  if (!isJumping && onLongjmp)
    onLongjmp();
  isJumping = mayComeBack = true;
  finish(entry);
  mayComeBack = false;
}

_Unwind_Reason_Code fpPersonality(int version, _Unwind_Action actions) {
  (void)version;
  if (actions & _UA_CLEANUP_PHASE)
    finish(innermost);
  return _URC_CONTINUE_UNWIND;
}

bool fpCallWithCleanup(bool (*body)(void *), void (*cleanup)(void *),
                       void *data) {
  Cleanup entry;
  entry.run = cleanup;
  entry.data = data;
  entry.outer = innermost;
  entry.isDone = false;
  _pthread_cleanup_push(&entry.forLongjmp, finishForLongjmp, &entry);
  isJumping = false;
  innermost = &entry;
  bool result = fpCallInOwnFrame(data, body);
  finish(&entry);
  return result;
}
