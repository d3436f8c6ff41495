// Reads the stacks of a running process, through ptrace and elfutils.
//
// A thread is stopped only while its stack is read. No signal is involved, so
// its parent sees nothing, and it goes on even if we are killed meanwhile.
#ifndef FP_WATCH_UNWINDER_H
#define FP_WATCH_UNWINDER_H

#include "host/processor.h"
#include "support/text.h"

#include <stdint.h>
#include <sys/types.h>

/// An unwinder has one for each function, so equal functions are one pointer.
typedef struct FpNativeFunction {
  char *path;       ///< Of the file that holds it; null for generated code.
  uint64_t offset;  ///< Of its start, as that file counts.
  uint64_t address; ///< Of its start, in the process.
  bool lookedUp;
  char *name;
} FpNativeFunction;

/// Without parameters, or null if it has no symbol. The first call for a file
/// reads all its symbols.
const char *fpFunctionName(FpNativeFunction *function);
/// A new string: its name, or else "file+0x1a0".
char *fpFunctionTitle(FpNativeFunction *function);
/// A new string: the title, with the file after a name.
char *fpFunctionLabel(FpNativeFunction *function);

typedef struct FpFrame {
  FpNativeFunction *function;
  bool interrupted; ///< By us or by a signal, rather than making a call.
  uint64_t stackPointer;
  /// The registers that calls preserve, or 0 where they are not known.
  uint64_t saved[FpMostSavedRegisters];
} FpFrame;
typedef FP_VECTOR(FpFrame) FpFrames;

typedef struct FpUnwinder FpUnwinder;

FpUnwinder *fpUnwinderCreate(pid_t process);
void fpUnwinderDestroy(FpUnwinder *unwinder);

/// Call it before fpUnwind: the process may load libraries at any time.
void fpUnwinderRefresh(FpUnwinder *unwinder);

/// Called while the thread is still stopped.
typedef void FpWhileStopped(void *user, const FpFrames *frames);

/// Fills `frames`, innermost first and without the agent's, with at most
/// `limit`. Returns 0, or the errno of ptrace. `whileStopped` may be null.
int fpUnwind(FpUnwinder *unwinder, pid_t thread, size_t limit, FpFrames *frames,
             FpWhileStopped *whileStopped, void *user);

/// For a thread that stopped only after fpUnwind had given up on it. `status`
/// is from waitpid.
void fpResumeLateThread(pid_t thread, int status);

#endif
