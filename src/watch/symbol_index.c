// The symbol at an address in a host's file.

#include "protocol/messages.h"
#include "support/map.h"
#include "watch/elf.h"

typedef struct Index {
  uint64_t identity;
  FpElf file;
  FpMap symbols; ///< From an address to the first symbol that starts there.
} Index;

static FP_VECTOR(Index) indexes;

static const char *nameOf(const FpElf *file, int index, GElf_Sym *symbol,
                          GElf_Addr *address) {
  return dwfl_module_getsym_info(file->module, index, symbol, address, NULL,
                                 NULL, NULL);
}

static const Index *findIndex(const char *path, uint64_t identity) {
  FP_EACH (index, indexes)
    if (index->identity == identity)
      return index;
  Index index = {.identity = identity};
  int count = fpElfOpen(&index.file, path)
                  ? dwfl_module_getsymtab(index.file.module)
                  : 0;
  while (--count > 0) {
    GElf_Sym symbol;
    GElf_Addr address;
    if (nameOf(&index.file, count, &symbol, &address) && symbol.st_size &&
        address)
      *fpMapAt(&index.symbols, address) = (uint64_t)count;
  }
  FP_PUSH(indexes, index);
  return &indexes.items[indexes.count - 1];
}

char *fpSymbolAt(const char *path, uint64_t address) {
  struct stat status;
  if (!path || stat(path, &status) != 0)
    return NULL;
  const Index *index = findIndex(path, fpFileIdentity(&status));
  const uint64_t *found = fpMapFind(&index->symbols, address);
  GElf_Sym symbol;
  return found
             ? fpDemangle(nameOf(&index->file, (int)*found, &symbol, &address))
             : NULL;
}
