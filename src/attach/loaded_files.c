#include "attach/loaded_files.h"

#include "attach/agent.h"
#include "attach/announce_host.h"
#include "attach/install.h"
#include "attach/loaded_symbols.h"
#include "host/patch.h"
#include "host/safe_read.h"
#include "support/hash.h"

#include <link.h>

typedef struct Object {
  struct dl_phdr_info loaded; ///< Its pointers are valid while it is `present`.
  char *path;
  json_t *facts; ///< See protocol/messages.h.
  FpHost *host;
  bool present, handled;
} Object;

/// All under the agent's lock.
static struct {
  unsigned long long loads, unloads;
  FpMap seen;                ///< Objects of any kind, by name and base.
  FP_VECTOR(Object) objects; ///< Those that define something we need.
} known;

typedef struct Listing {
  FP_VECTOR(struct dl_phdr_info) loaded;
  unsigned long long loads, unloads;
} Listing;

static int list(struct dl_phdr_info *info, size_t size, void *user) {
  (void)size;
  Listing *listing = user;
  listing->loads = info->dlpi_adds;
  listing->unloads = info->dlpi_subs;
  if (listing->loads == known.loads && listing->unloads == known.unloads)
    return 1;
  FP_PUSH(listing->loaded, *info);
  return 0;
}

/// Whether the watcher has said before that the file holds nothing of MLIR.
static bool isPlain(const char *name) {
  struct stat status;
  // Under valgrind, /proc/self/exe is the program only when read as a link.
  char *program = *name ? NULL : fpLoadedPath(name);
  bool found = stat(program ? program : name, &status) == 0;
  fpFree(program);
  if (!found || !fpAgent.shared)
    return false;
  uint64_t identity = fpFileIdentity(&status);
  _Atomic uint64_t *entry = fpPlainFileEntry(fpAgent.shared, identity);
  return entry && *entry == identity;
}

static bool isKnown(uintptr_t base, const char *path) {
  FP_EACH (object, known.objects)
    if (object->present && object->loaded.dlpi_addr == base &&
        fpEqual(object->path, path))
      return true;
  return false;
}

/// After a dlclose, the same file may be back at the same address, unpatched.
static void forgetUnloaded(const Listing *listing) {
  fpMapClear(&known.seen);
  fpLoadedSymbolsForget();
  FP_EACH (object, known.objects) {
    bool listed = false;
    FP_EACH (loaded, listing->loaded)
      if (loaded->dlpi_addr == object->loaded.dlpi_addr) {
        char *path = fpLoadedPath(loaded->dlpi_name);
        listed |= !path || fpEqual(path, object->path) ||
                  fpStartsWith(path, "/proc/");
        fpFree(path);
      }
    const FpHost *host = object->host;
    object->present &= listed && (!host || !host->patchedEntry ||
                                  fpIsPatched(host->patchedEntry));
  }
}

/// What its memory says of an object whose file cannot be read.
static json_t *inspectMemory(const struct dl_phdr_info *loaded) {
  for (const ElfW(Phdr) *segment = loaded->dlpi_phdr;
       segment < loaded->dlpi_phdr + loaded->dlpi_phnum; ++segment)
    if (segment->p_type == PT_LOAD &&
        (segment->p_flags & (PF_R | PF_W)) == PF_R &&
        fpHoldsDriverText((const void *)(loaded->dlpi_addr + segment->p_vaddr),
                          segment->p_filesz))
      return json_pack("{ss}", "cause",
                       "its file is gone or cannot be read; keep it in place "
                       "and readable while it is loaded");
  return NULL;
}

/// Asks about the objects from the index `first` on, and drops the plain ones.
static void inspect(size_t first) {
  json_t *paths = json_array();
  for (size_t i = first; i < known.objects.count; ++i)
    json_array_append_new(paths, fpBytesToJson(known.objects.items[i].path));
  json_t *reply =
      fpAskAboutHosts(json_pack("{ss so}", "ask", "inspect", "paths", paths));
  size_t kept = first;
  for (size_t i = first; i < known.objects.count; ++i) {
    Object object = known.objects.items[i];
    json_t *facts =
        json_array_get(json_object_get(reply, "objects"), i - first);
    object.facts = json_is_object(facts)  ? json_incref(facts)
                   : json_is_false(facts) ? inspectMemory(&object.loaded)
                                          : NULL;
    if (object.facts)
      known.objects.items[kept++] = object;
    else
      fpFree(object.path);
  }
  known.objects.count = kept;
  json_decref(reply);
}

static void addNew(const Listing *listing) {
  size_t first = known.objects.count;
  FP_EACH (loaded, listing->loaded) {
    const char *name = loaded->dlpi_name;
    uint64_t key = fpHashMix(fpHashString(name), loaded->dlpi_addr);
    if ((*fpMapAt(&known.seen, key))++ || fpEqual(name, "linux-vdso.so.1") ||
        fpEndsWith(name, "/" FP_AGENT_LINK) || isPlain(name))
      continue;
    char *path = fpLoadedPath(name);
    path = path ? path : fpCopy(name);
    if (isKnown(loaded->dlpi_addr, path))
      fpFree(path);
    else
      FP_PUSH(known.objects,
              (Object){.loaded = *loaded, .path = path, .present = true});
  }
  if (known.objects.count > first)
    inspect(first);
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
  if (symbolIn(driver, symbol) || symbol <= FpSymbolListDriver)
    return driver;
  const Object *any = NULL;
  FP_EACH (other, known.objects) {
    if (!json_is_true(json_object_get(symbolIn(other, symbol), "exported")))
      continue;
    if (needs(driver, other))
      return other;
    // Another copy of the driver comes with its own MLIR.
    if (!any && !symbolIn(other, FpSymbolRegionDriver))
      any = other;
  }
  return any;
}

static uintptr_t findCode(const struct dl_phdr_info *loaded) {
  for (const ElfW(Phdr) *segment = loaded->dlpi_phdr;
       segment < loaded->dlpi_phdr + loaded->dlpi_phnum; ++segment)
    if (segment->p_type == PT_LOAD && segment->p_flags & PF_X)
      return (loaded->dlpi_addr + segment->p_vaddr) / fpPageSize() *
             fpPageSize();
  return 0;
}

static FpImage findImage(const struct dl_phdr_info *loaded) {
  FpImage image = {0};
  for (const ElfW(Phdr) *segment = loaded->dlpi_phdr;
       segment < loaded->dlpi_phdr + loaded->dlpi_phnum; ++segment) {
    if (segment->p_type != PT_LOAD)
      continue;
    uintptr_t start = loaded->dlpi_addr + segment->p_vaddr - segment->p_offset;
    if (segment->p_flags & PF_W || (image.size && start != image.start))
      break;
    image = (FpImage){start, segment->p_offset + segment->p_filesz};
  }
  return image;
}

static void attach(Object *object, const char *cause, FpFilesAge age) {
  FpDefinition definitions[FpSymbolCount] = {0};
  for (FpSymbol symbol = 0; symbol < FpSymbolCount; ++symbol) {
    const Object *provider = findProvider(object, symbol);
    if (provider)
      definitions[symbol] = (FpDefinition){provider->loaded.dlpi_addr,
                                           symbolIn(provider, symbol)};
  }
  FpHost *host = object->host =
      fpHostCreate(object->path, object->loaded.dlpi_addr,
                   findCode(&object->loaded), findImage(&object->loaded));
  if (!cause && !fpAgent.shared)
    cause = "its process has no room for our shared memory; raise its limit "
            "on virtual memory (ulimit -v)";
  if (!cause && !fpAgentConfigure())
    cause = "its process could not get the options";
  if (cause)
    host->refuse(host, cause);
  else if (fpInstallHooks(host, definitions, age == FpFilesRunning))
    fpHostAnnounce(host);
}

static void handle(Object *object, FpFilesAge age) {
  const char *cause =
      json_string_value(json_object_get(object->facts, "cause"));
  bool isHost = cause || symbolIn(object, FpSymbolRegionDriver) ||
                symbolIn(object, FpSymbolListDriver);
  // A later block can still attach to one that was missed.
  object->handled = !isHost || cause || age != FpFilesMissed;
  if (!object->handled)
    fpAgentAnnounce(object->path, 0, findCode(&object->loaded), FP_UNNOTICED);
  else if (isHost)
    attach(object, cause, age);
}

void fpScanLoadedFiles(FpFilesAge age) {
  fpAgentLock();
  Listing listing = {0};
  dl_iterate_phdr(list, &listing);
  if (listing.unloads != known.unloads)
    forgetUnloaded(&listing);
  known.loads = listing.loads;
  known.unloads = listing.unloads;
  addNew(&listing);
  FP_EACH (object, known.objects)
    if (object->present && !object->handled)
      handle(object, age);
  FP_RELEASE(listing.loaded);
  fpAgentUnlock();
}

int fpAnnounceHosts(void) {
  int refused = 0;
  fpAgentLock();
  FP_EACH (object, known.objects)
    if (object->present && object->host && fpAgentConfigure()) {
      fpHostAnnounce(object->host);
      refused += object->host->refusal != NULL;
    }
  fpAgentUnlock();
  return refused;
}
