// ELF files and their symbols, through elfutils.
#ifndef FP_WATCH_ELF_H
#define FP_WATCH_ELF_H

#include "support/text.h"
#include <stdint.h>

#include <elfutils/libdwfl.h>

/// A file at address 0, so that addresses are those in the file. Its symbols
/// come from a separate debug file if it is stripped and has one.
typedef struct FpElf {
  Dwfl *session;
  Dwfl_Module *module;
  Elf *elf;
} FpElf;

/// False if it is not ELF or cannot be read. Close it either way.
bool fpElfOpen(FpElf *file, const char *path);
void fpElfClose(FpElf *file);

/// The `size` bytes that are loaded at `address`, or null.
const uint8_t *fpElfBytes(const FpElf *file, uint64_t address, size_t size);

/// Returns true to stop.
typedef bool FpSymbolVisitor(const FpElf *file, const char *symbol,
                             GElf_Addr address, void *user);
/// Visits the symbols that the ELF `files` define.
void fpVisitSymbols(const FpStrings *files, FpSymbolVisitor *visit, void *user);

/// A new string: `symbol` as C++ spells it, without parameters.
char *fpDemangle(const char *symbol);

/// Like dwfl_standard_find_debuginfo, but it never asks a debuginfod server.
int fpFindLocalDebugFile(Dwfl_Module *module, void **user, const char *name,
                         Dwarf_Addr base, const char *path, const char *link,
                         GElf_Word checksum, char **found);

/// A new string: the demangled symbol that starts there, or null. The file's
/// symbols are indexed once for the life of this process, since `fix`, `reduce`
/// and `sweep` ask about the same file in hundreds of runs.
char *fpSymbolAt(const char *path, uint64_t address);

#endif
