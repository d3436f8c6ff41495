// The files that this process has loaded, and the symbols at its addresses.
#ifndef FP_ATTACH_LOADED_SYMBOLS_H
#define FP_ATTACH_LOADED_SYMBOLS_H

#include <stdint.h>

/// A new string: a path by which the watcher can open the file that the loader
/// calls `name`, even if it is deleted or in memory. Null if there is none.
char *fpLoadedPath(const char *name);

/// An FpSymbolLookup for addresses in this process. It remembers its answers.
char *fpLoadedSymbolAt(void *unused, uint64_t address);

/// Call it under the agent's lock once a file was unloaded.
void fpLoadedSymbolsForget(void);

/// A new string: the file that is loaded there, or null. `address` becomes the
/// one in that file.
char *fpLoadedFileAt(uint64_t *address);

#endif
