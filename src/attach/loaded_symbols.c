#include "attach/loaded_symbols.h"

#include "attach/agent.h"

#include <link.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

/// Under the agent's lock.
static struct {
  FpMap symbols; ///< From an address to its index in `names`.
  FpStrings names;
} known;

// The loader gives the program itself no name. If the loader was run as the
// program, it has no base of its own, and /proc names the wrong file.
static const char *fileOf(const char *name) {
  return *name                ? name
         : getauxval(AT_BASE) ? "/proc/self/exe"
                              : (const char *)getauxval(AT_EXECFN);
}

char *fpLoadedPath(const char *name) {
  const char *file = fileOf(name), *self = "/proc/self/";
  char *real = realpath(file, NULL), *path = fpCopy(real);
  free(real);
  return path || !fpStartsWith(file, self)
             ? path
             : fpFormat("/proc/%d/%s", getpid(), file + strlen(self));
}

typedef struct Holder {
  uint64_t address;
  char *path;
} Holder;

static int findHolder(struct dl_phdr_info *info, size_t size, void *user) {
  (void)size;
  Holder *holder = user;
  uint64_t address = holder->address - info->dlpi_addr;
  for (const ElfW(Phdr) *segment = info->dlpi_phdr;
       segment < info->dlpi_phdr + info->dlpi_phnum; ++segment)
    if (segment->p_type == PT_LOAD &&
        address - segment->p_vaddr < segment->p_memsz) {
      *holder = (Holder){address, fpLoadedPath(info->dlpi_name)};
      return 1;
    }
  return 0;
}

char *fpLoadedFileAt(uint64_t *address) {
  Holder holder = {.address = *address};
  dl_iterate_phdr(findHolder, &holder);
  *address = holder.address;
  return holder.path;
}

char *fpLoadedSymbolAt(void *unused, uint64_t address) {
  (void)unused;
  fpAgentLock();
  const uint64_t *index = fpMapFind(&known.symbols, address);
  char *name = index ? fpCopy(known.names.items[*index]) : NULL;
  Holder holder = {.address = address};
  if (!index && dl_iterate_phdr(findHolder, &holder)) {
    json_t *reply = fpAsk(json_pack("{ss so sI}", "ask", "symbol", "path",
                                    fpBytesToJson(holder.path), "address",
                                    (json_int_t)holder.address));
    name = fpBytesFromJson(json_object_get(reply, "name"));
    *fpMapAt(&known.symbols, address) = known.names.count;
    fpStringsAdd(&known.names, name);
    json_decref(reply);
    fpFree(holder.path);
  }
  fpAgentUnlock();
  return name;
}

void fpLoadedSymbolsForget(void) { fpMapClear(&known.symbols); }
