#include "watch/package.h"

#include "support/file.h"

#include <glob.h>
#include <string.h>

/// A new string: the rest of the line of `text` that starts with `key`, or "".
static char *readField(const char *text, const char *key) {
  const char *line = strstr(text, key);
  line = line ? line + strlen(key) : "";
  return fpCopyBytes(line, strcspn(line, "\r\n"));
}

static bool readBeside(const char *folder, const char *name, FpText *out) {
  char *path = fpFormat("%s/%s", folder, name);
  FpText error = {0};
  bool read = fpFileRead(path, FP_LARGEST_FILE, out, &error);
  fpTextRelease(&error);
  fpFree(path);
  return read;
}

/// "NAME VERSION" of the package whose .dist-info is `folder`, if that lists
/// `file`. Otherwise null.
static char *describePackage(const char *folder, const char *file) {
  FpText record = {0}, metadata = {0};
  char *entry = fpFormat("\n%s,", file), *description = NULL;
  fpTextAdd(&record, "\n");
  if (readBeside(folder, "RECORD", &record) && strstr(record.data, entry) &&
      readBeside(folder, "METADATA", &metadata)) {
    char *name = readField(fpTextGet(&metadata), "\nName: ");
    char *version = readField(fpTextGet(&metadata), "\nVersion: ");
    // As pip spells it.
    for (char *at = name; (at = strchr(at, '_'));)
      *at = '-';
    description = fpFormat("%s %s", name, version);
    fpFree(name);
    fpFree(version);
  }
  fpFree(entry);
  fpTextRelease(&record);
  fpTextRelease(&metadata);
  return description;
}

FpPackage fpFindPackage(const char *file) {
  FpPackage package = {0};
  if (!file || !*file)
    return package;
  for (const char *slash = file;
       !package.name && (slash = strchr(slash + 1, '/'));) {
    char *pattern = fpFormat("%.*s/*.dist-info", (int)(slash - file), file);
    glob_t found = {0};
    glob(pattern, GLOB_NOESCAPE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && !package.name; ++i)
      package.name = describePackage(found.gl_pathv[i], slash + 1);
    if (package.name)
      package.rootLength = (size_t)(slash - file) + 1;
    globfree(&found);
    fpFree(pattern);
  }
  return package;
}
