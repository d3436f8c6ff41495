#include "watch/cache.h"

#include "support/file.h"
#include "support/hash.h"
#include "watch/inspect.h"

#include <inttypes.h>
#include <stdlib.h>

/// A smaller file is inspected about as fast as an entry is read.
enum { SmallestFile = 1 << 20, LargestEntry = 1 << 20, ChecksumLength = 17 };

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

json_t *fpInspectCached(const char *path, const struct stat *status) {
  char *folder = status->st_size >= SmallestFile ? cacheFolder() : NULL;
  if (!folder)
    return fpInspect(path);
  // Named by path, so that a rebuilt compiler replaces its old entry.
  char *entry = fpFormat("%s/%016" PRIx64, folder, fpHashString(path));
  uint64_t key = fpHashMix(fpFileIdentity(status), fpInspectionVersion());
  json_t *object = load(entry, key);
  if (!object) {
    object = fpInspect(path);
    // A stripped file may have gained a debug file by next time.
    if (!json_object_get(object, "cause"))
      store(folder, entry, key, object);
  }
  fpFree(entry);
  fpFree(folder);
  return object;
}
