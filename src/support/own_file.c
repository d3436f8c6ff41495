#include "support/own_file.h"

#include "support/file.h"
#include "support/hash.h"

#include <inttypes.h>
#include <sys/stat.h>

#define SEAL "Saved by mlir-fixpoint, which replaces only unchanged files: "

/// Adds the comment that seals the first `length` bytes of `text`.
static void addSeal(const char *path, const char *text, size_t length,
                    FpText *out) {
  bool isMarkdown = fpEndsWith(path, ".md");
  bool takesHash = fpEndsWith(path, ".py") || fpEndsWith(path, ".guards");
  const char *open = "//";
  if (isMarkdown || takesHash)
    open = isMarkdown ? "<!--" : "#";
  uint64_t hash = XXH3_64bits(text, length);
  fpTextFormat(out, "%s " SEAL "%016" PRIx64 "%s\n", open, hash,
               isMarkdown ? " -->" : "");
}

static bool isSealed(const char *path, const FpText *text) {
  size_t lastLine = text->length ? text->length - 1 : 0;
  while (lastLine && text->data[lastLine - 1] != '\n')
    --lastLine;

  FpText seal = {0};
  addSeal(path, fpTextGet(text), lastLine, &seal);
  bool sealed = fpEqual(fpTextGet(text) + lastLine, seal.data);
  fpTextRelease(&seal);
  return sealed;
}

bool fpOwnFileMayWrite(const char *path) {
  struct stat status;
  if (lstat(path, &status) != 0)
    return true;

  FpText text = {0}, error = {0};
  bool ours = S_ISREG(status.st_mode) &&
              fpFileRead(path, SIZE_MAX, &text, &error) &&
              isSealed(path, &text);
  fpTextRelease(&text);
  fpTextRelease(&error);
  return ours;
}

bool fpOwnFileCheck(const char *path, FpText *error) {
  if (fpOwnFileMayWrite(path))
    return fpFileCheckWritable(path, error);
  fpTextFormat(
      error,
      "will not overwrite '%s', which mlir-fixpoint did not save as it "
      "is; move it, or name another folder",
      path);
  return false;
}

bool fpOwnFileWrite(const char *path, const char *text, FpText *error) {
  // The text may come from a file of ours, whose seal no longer holds.
  FpText file = {0};
  while (*text) {
    size_t length = strcspn(text, "\n");
    if (!memmem(text, length, SEAL, strlen(SEAL))) {
      fpTextAddBytes(&file, text, length);
      fpTextAdd(&file, "\n");
    }
    text += length + (text[length] != '\0');
  }
  addSeal(path, fpTextGet(&file), file.length, &file);

  bool written = fpOwnFileCheck(path, error) &&
                 fpFileWrite(path, file.data, file.length, error);
  fpTextRelease(&file);
  return written;
}

char *fpFirstFreePath(const char *stem, const char *extension,
                      bool (*isFree)(const char *path)) {
  char *path = fpFormat("%s%s", stem, extension);
  for (unsigned number = 2; !isFree(path); ++number) {
    fpFree(path);
    path = fpFormat("%s-%u%s", stem, number, extension);
  }
  return path;
}
