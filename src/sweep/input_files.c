#include "sweep/input_files.h"

#include "finding/finding.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/map.h"

#include <ctype.h>
#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct Loader {
  bool keepScripts;
  FpInputs *inputs;
  FpUnreadPaths *unread;
  FpText *error;
  FpMap met;       ///< Files and folders, by identityOf.
  uint64_t output; ///< Likewise.
  size_t found;    ///< Files under the current path.
} Loader;

static uint64_t identityOf(const struct stat *status) {
  return fpHashMix(status->st_dev, status->st_ino);
}

static bool isNew(Loader *loader, const FTSENT *entry) {
  return !(*fpMapAt(&loader->met, identityOf(entry->fts_statp)))++;
}

static void addUnread(Loader *loader, const char *path, const char *cause) {
  FP_PUSH(*loader->unread, (FpUnreadPath){fpCopy(path), cause});
}

static void loadFile(Loader *loader, const char *path) {
  FpText text = {0};
  if (!fpFileRead(path, FP_LARGEST_FILE, &text, loader->error)) {
    fpTextRelease(&text);
    return;
  }
  if (fpStartsWith(fpTextGet(&text), "ML\xefR")) {
    FP_PUSH(*loader->inputs, (FpInput){.path = fpCopy(path),
                                       .label = fpCopy(path),
                                       .text = text,
                                       .isBytecode = true});
    return;
  }

  if (strlen(fpTextGet(&text)) != text.length)
    addUnread(loader, path, "it is neither text nor bytecode");
  else
    fpInputsSplit(path, fpTextGet(&text), loader->keepScripts, loader->inputs);
  fpTextRelease(&text);
}

static bool startsWithId(const char *name) {
  return strspn(name, "0123456789abcdef") == sizeof(FpId) - 1;
}

/// Whether it is a finding's folder, in an output folder that was not named.
static bool isSavedFinding(const Loader *loader, const FTSENT *folder) {
  return folder->fts_level > FTS_ROOTLEVEL + 1 &&
         startsWithId(folder->fts_name) &&
         identityOf(folder->fts_parent->fts_statp) == loader->output;
}

/// Whether it is ID/test-ID.mlir, which repeats the input.mlir beside it.
static bool isSavedTest(const FTSENT *file) {
  char *name = fpFormat("test-%s.mlir", file->fts_parent->fts_name);
  bool saved =
      startsWithId(file->fts_parent->fts_name) && fpEqual(name, file->fts_name);
  fpFree(name);
  return saved;
}

static void visit(Loader *loader, FTS *walk, FTSENT *entry) {
  bool named = entry->fts_level == FTS_ROOTLEVEL;
  int kind = entry->fts_info;
  if (kind == FTS_DNR || kind == FTS_ERR || (named && kind == FTS_NS)) {
    fpTextFormat(loader->error, "%s: %s", entry->fts_path,
                 strerror(entry->fts_errno));
  } else if (kind == FTS_D) {
    if (!named && (isSavedFinding(loader, entry) || !isNew(loader, entry))) {
      ++loader->found;
      fts_set(walk, entry, FTS_SKIP);
    }
  } else if (kind != FTS_DP && kind != FTS_DC &&
             (named || fpEndsWith(entry->fts_name, ".mlir") ||
              fpEndsWith(entry->fts_name, ".mlirbc"))) {
    ++loader->found;
    if (!named && kind != FTS_F)
      addUnread(loader, entry->fts_path, "it is a broken link, or no file");
    else if ((named || !isSavedTest(entry)) && isNew(loader, entry))
      loadFile(loader, entry->fts_path);
  }
}

static int compareEntries(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void loadPath(Loader *loader, char *path) {
  FTS *walk = fts_open((char *[]){path, NULL}, FTS_LOGICAL | FTS_NOCHDIR,
                       compareEntries);
  if (!walk) {
    fpTextFormat(loader->error, "'%s': %s", path, strerror(errno));
    return;
  }
  loader->found = 0;
  for (FTSENT *entry; !loader->error->length && (entry = fts_read(walk));)
    visit(loader, walk, entry);
  fts_close(walk);
  if (!loader->found)
    addUnread(loader, path, "it holds no .mlir file");
}

static int compareInputs(const void *left, const void *right) {
  const FpInput *a = left, *b = right;
  if (a->text.length != b->text.length)
    return a->text.length < b->text.length ? -1 : 1;
  return strcmp(a->label, b->label);
}

bool fpInputsLoad(const FpStrings *paths, const char *output, bool keepScripts,
                  FpInputs *inputs, FpUnreadPaths *unread, FpText *error) {
  Loader loader = {.keepScripts = keepScripts,
                   .inputs = inputs,
                   .unread = unread,
                   .error = error};
  struct stat status;
  if (stat(output, &status) == 0)
    loader.output = identityOf(&status);
  for (size_t i = 0; !error->length && i < paths->count; ++i)
    loadPath(&loader, paths->items[i]);
  fpMapRelease(&loader.met);
  if (inputs->count)
    qsort(inputs->items, inputs->count, sizeof(FpInput), compareInputs);
  return !error->length;
}

/// A comment may follow a name, after a space.
static void dropComment(char *line) {
  char *end = line;
  while (*end &&
         !(isblank((unsigned char)*end) && end[strspn(end, " \t")] == '#'))
    ++end;
  *end = '\0';
}

bool fpSetNamesLoad(const char *path, FpStrings *sets, FpText *error) {
  FpText text = {0};
  FpStrings lines = {0};
  if (fpFileRead(path, FP_LARGEST_FILE, &text, error)) {
    fpSplitList(fpTextGet(&text), &lines);
    if (strlen(fpTextGet(&text)) != text.length)
      fpTextFormat(error, "%s: it is not UTF-8 text", path);
    else if (!lines.count)
      fpTextFormat(error, "%s: it names no pattern set", path);
  }
  FP_EACH (line, lines) {
    dropComment(*line);
    fpStringsAddOnce(sets, *line);
  }
  fpStringsRelease(&lines);
  fpTextRelease(&text);
  return !error->length;
}
