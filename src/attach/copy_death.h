// Lets a fork of the compiler say what it died of.
#ifndef FP_ATTACH_COPY_DEATH_H
#define FP_ATTACH_COPY_DEATH_H

/// The handler runs on a stack of its own.
void fpCopyOnSignal(int signal, void (*handler)(int));

typedef struct FpDeath {
  int signal; ///< Or FpOutOfMemory. A call of exit counts as SIGABRT.
  /// The pattern or fold that was running, and its op's name. Null if none.
  const char *pattern, *root;
} FpDeath;

/// From now on a crash or a call of exit goes to fpCopyDie.
void fpCopyCatchDeaths(void (*tell)(FpDeath));
/// Calls that function, perhaps in a signal handler, and ends the process.
_Noreturn void fpCopyDie(int signal);

#endif
