#include "attach/objects.h"

#include "attach/agent.h"
#include "attach/hooks.h"
#include "support/hash.h"

#include <link.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

typedef struct Object {
  char *path;
  uintptr_t base;
  json_t *facts; ///< See FpSymbol.
  FpHost *host;
  bool present;
} Object;

/// All under the agent's lock.
static struct {
  unsigned long long loads, unloads;
  FpMap seen;                ///< Objects of any kind, by name and base.
  FP_VECTOR(Object) objects; ///< Those that define something we need.
  FpMap symbols;             ///< From an address to its index in `names`.
  FpStrings names;
} known;

typedef struct Loaded {
  const char *name;
  uintptr_t base;
} Loaded;

typedef struct Listing {
  FP_VECTOR(Loaded) loaded;
  unsigned long long loads, unloads;
} Listing;

static int list(struct dl_phdr_info *info, size_t size, void *user) {
  (void)size;
  Listing *listing = user;
  listing->loads = info->dlpi_adds;
  listing->unloads = info->dlpi_subs;
  if (listing->loads == known.loads)
    return 1;
  FP_PUSH(listing->loaded, (Loaded){info->dlpi_name, info->dlpi_addr});
  return 0;
}

/// The loader gives the program itself no name. If the loader was run as the
/// program, it has no base of its own, and /proc names the wrong file.
static const char *fileOf(const char *name) {
  return *name                ? name
         : getauxval(AT_BASE) ? "/proc/self/exe"
                              : (const char *)getauxval(AT_EXECFN);
}

/// A path by which `run` can open it, even if it is deleted or in memory.
static char *pathOf(const char *name) {
  const char *file = fileOf(name), *self = "/proc/self/";
  char *real = realpath(file, NULL), *path = fpCopy(real);
  free(real);
  return path || !fpStartsWith(file, self)
             ? path
             : fpFormat("/proc/%d/%s", getpid(), file + strlen(self));
}

static bool isPlain(const char *name) {
  struct stat status;
  if (stat(fileOf(name), &status) != 0)
    return true;
  uint64_t identity = fpFileIdentity(&status);
  _Atomic uint64_t *entry = fpBoardPlainFile(fpAgent.board, identity);
  return entry && *entry == identity;
}

static Object *findObject(uintptr_t base, const char *path) {
  FP_EACH (object, known.objects)
    if (object->present && object->base == base && fpEqual(object->path, path))
      return object;
  return NULL;
}

/// After a dlclose, the same file may be back at the same address, unpatched.
static void forgetUnloaded(const Listing *listing) {
  fpMapClear(&known.seen);
  fpMapClear(&known.symbols);
  FP_EACH (object, known.objects) {
    bool listed = false;
    FP_EACH (loaded, listing->loaded)
      if (loaded->base == object->base) {
        char *path = pathOf(loaded->name);
        listed |= !path || fpEqual(path, object->path) ||
                  fpStartsWith(path, "/proc/");
        fpFree(path);
      }
    object->present &= listed && (!object->host || fpHooksHold(object->host));
  }
}

/// Asks about the objects from the index `first` on.
static void inspect(size_t first) {
  json_t *paths = json_array();
  for (size_t i = first; i < known.objects.count; ++i)
    json_array_append_new(paths, fpBytesToJson(known.objects.items[i].path));
  json_t *reply = fpAsk(json_pack("{ss so}", "ask", "inspect", "paths", paths));
  if (!reply)
    fpAgent.board->lostHost = true;
  fpAgentConfigure(json_object_get(reply, "settings"));
  size_t kept = first;
  for (size_t i = first; i < known.objects.count; ++i) {
    Object object = known.objects.items[i];
    object.facts = json_array_get(json_object_get(reply, "objects"), i - first);
    if (json_is_object(object.facts)) {
      json_incref(object.facts);
      known.objects.items[kept++] = object;
    } else {
      fpFree(object.path);
    }
  }
  known.objects.count = kept;
  json_decref(reply);
}

static const json_t *symbolIn(const Object *object, FpSymbol symbol) {
  const json_t *found =
      json_array_get(json_object_get(object->facts, "symbols"), symbol);
  return object->present && json_is_object(found) ? found : NULL;
}

static bool needs(const Object *object, const Object *other) {
  const json_t *needed = json_object_get(object->facts, "needed");
  for (size_t i = 0; i < json_array_size(needed); ++i)
    if (json_equal(json_array_get(needed, i),
                   json_object_get(other->facts, "soname")))
      return true;
  return false;
}

/// The driver's own object, or else one that it links, or else any exporter.
static const Object *findProvider(const Object *driver, FpSymbol symbol) {
  if (symbolIn(driver, symbol))
    return driver;
  const Object *any = NULL;
  FP_EACH (other, known.objects) {
    if (!json_is_true(json_object_get(symbolIn(other, symbol), "exported")))
      continue;
    if (needs(driver, other))
      return other;
    // Another copy of the driver comes with its own MLIR.
    if (!any && !symbolIn(other, FpSymbolMatch))
      any = other;
  }
  return any;
}

static void handle(Object *object, bool attach) {
  const char *cause =
      json_string_value(json_object_get(object->facts, "cause"));
  bool isHost = symbolIn(object, FpSymbolRegionDriver) ||
                symbolIn(object, FpSymbolListDriver);
  if (isHost && !attach)
    cause = "it was loaded without notice, as happens in a program built for "
            "gprof; name it in LD_PRELOAD, or build without -pg";
  if (cause) {
    fpAgentRefuse(object->path, cause);
  } else if (isHost) {
    FpDefinition definitions[FpSymbolCount] = {0};
    for (FpSymbol symbol = 0; symbol < FpSymbolCount; ++symbol) {
      const Object *provider =
          symbol <= FpSymbolListDriver ? object : findProvider(object, symbol);
      if (provider)
        definitions[symbol] =
            (FpDefinition){provider->base, symbolIn(provider, symbol)};
    }
    object->host = fpHooksAttach(object->path, object->base, definitions);
  }
}

static void addNew(const Listing *listing, bool attach) {
  size_t first = known.objects.count;
  FP_EACH (loaded, listing->loaded) {
    uint64_t key = fpHashMix(fpHashString(loaded->name), loaded->base);
    if ((*fpMapAt(&known.seen, key))++ || isPlain(loaded->name))
      continue;
    char *path = pathOf(loaded->name);
    if (path && !findObject(loaded->base, path))
      FP_PUSH(known.objects,
              (Object){.path = path, .base = loaded->base, .present = true});
    else
      fpFree(path);
  }
  if (known.objects.count > first)
    inspect(first);
  for (size_t i = first; i < known.objects.count; ++i)
    handle(&known.objects.items[i], attach);
}

void fpObjectsScan(bool attach) {
  fpAgentLock();
  Listing listing = {0};
  dl_iterate_phdr(list, &listing);
  if (listing.loads != known.loads) {
    known.loads = listing.loads;
    if (listing.unloads != known.unloads)
      forgetUnloaded(&listing);
    known.unloads = listing.unloads;
    addNew(&listing, attach);
  }
  FP_RELEASE(listing.loaded);
  fpAgentUnlock();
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
      *holder = (Holder){address, pathOf(info->dlpi_name)};
      return 1;
    }
  return 0;
}

char *fpObjectsSymbol(void *unused, uint64_t address) {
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
