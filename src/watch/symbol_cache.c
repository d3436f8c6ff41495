// fpHostSymbolsRead, remembered on disk, since reading a
// million symbols takes far longer than starting the compiler that has them.
//
// Entries live in $XDG_CACHE_HOME/mlir-fixpoint. One that is stale, damaged or
// cannot be written is passed over in silence, and any may be deleted.

#include "support/file.h"
#include "support/hash.h"
#include "watch/host_symbols.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
  LargestSmallFile = 1 << 20,
  LargestEntry = 1 << 20,
  ChecksumLength = 17
};

static char *cacheFolder(void) {
  const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
  if (cache && *cache == '/')
    return fpFormat("%s/mlir-fixpoint", cache);
  return home && *home == '/' ? fpFormat("%s/.cache/mlir-fixpoint", home)
                              : NULL;
}

/// An entry is a checksum, which covers the key too, and then JSON.
static char *seal(uint64_t key, const char *json) {
  return fpFormat("%016" PRIx64 " %s", fpHashMix(key, fpHashString(json)),
                  json);
}

static json_t *load(const char *path, uint64_t key) {
  FpText text = {0}, error = {0};
  json_t *object = NULL;
  if (fpFileRead(path, LargestEntry, &text, &error) &&
      text.length > ChecksumLength) {
    char *sealed = seal(key, text.data + ChecksumLength);
    if (fpEqual(sealed, text.data))
      object = json_loads(text.data + ChecksumLength, JSON_DECODE_ANY, NULL);
    fpFree(sealed);
  }
  fpTextRelease(&text);
  fpTextRelease(&error);
  return object;
}

static void store(const char *folder, const char *path, uint64_t key,
                  const json_t *object) {
  char *json = json_dumps(object, JSON_COMPACT | JSON_ENCODE_ANY);
  FpText error = {0};
  if (json && fpFolderCreate(folder, &error)) {
    char *sealed = seal(key, json);
    fpFileWrite(path, sealed, strlen(sealed), &error);
    fpFree(sealed);
  }
  free(json);
  fpTextRelease(&error);
}

/// Most small libraries can be ruled out by a search of their bytes. That
/// spares the search for their debug files.
static bool isSmallAndPlain(const char *path, const struct stat *status) {
  size_t size = (size_t)status->st_size;
  int file = size <= LargestSmallFile ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0)
    return false;
  void *bytes =
      mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
  close(file);
  if (bytes == MAP_FAILED)
    return false;
  bool plain = !fpMayHoldHostSymbols(bytes, size);
  munmap(bytes, size);
  return plain;
}

static json_t *inspect(const char *path, const struct stat *status) {
  return isSmallAndPlain(path, status) ? json_null() : fpHostSymbolsRead(path);
}

/// A build or a test suite makes many small programs that run only once.
static bool isWorthKeeping(const struct stat *status) {
  const time_t day = 86400;
  return status->st_size > LargestSmallFile ||
         time(NULL) - status->st_mtime > day;
}

json_t *fpHostSymbolsCached(const char *path, const struct stat *status) {
  char *folder = isWorthKeeping(status) ? cacheFolder() : NULL;
  if (!folder)
    return inspect(path, status);
  // A rebuilt compiler replaces its old entry. Two versions of us have one
  // each.
  uint64_t version = fpHostSymbolsVersion();
  char *entry = fpFormat("%s/%016" PRIx64, folder,
                         fpHashMix(fpHashString(path), version));
  uint64_t key = fpHashMix(fpFileIdentity(status), version);
  json_t *object = load(entry, key);
  if (!object) {
    object = inspect(path, status);
    // A stripped file may have gained a debug file by next time.
    if (!json_is_false(object) && !json_object_get(object, "cause"))
      store(folder, entry, key, object);
  }
  fpFree(entry);
  fpFree(folder);
  return object;
}
