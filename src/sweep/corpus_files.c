#include "sweep/corpus_files.h"

#include "support/file.h"
#include "support/hash.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define VERSION "1"
#define VERSION_KEY "mlir-fixpoint corpus"

static const FpField programFields[] = {
    FP_FIELD(FpCorpusProgram, text, fpStringSchema),
    FP_FIELD(FpCorpusProgram, pass, fpStringSchema),
    FP_FIELD(FpCorpusProgram, patterns, fpStringSchema),
    FP_FIELD(FpCorpusProgram, placement, fpPlacementSchema),
    FP_FIELD(FpCorpusProgram, isContrived, fpFlagSchema),
    FP_FIELD(FpCorpusProgram, isInGraph, fpFlagSchema),
    FP_FIELD(FpCorpusProgram, features, fpNumbersSchema),
    FP_FIELD(FpCorpusProgram, cost, fpUint64Schema),
    {0},
};
const FpSchema fpCorpusProgramSchema =
    FP_RECORD(FpCorpusProgram, programFields);

static const char *skipSpace(const char *text) {
  while (isspace((unsigned char)*text))
    ++text;
  return text;
}

/// If `*text` starts with a line `// KEY: VALUE`, moves past it and returns a
/// new string with the value. Else returns null.
static char *readLine(const char **text, const char *key) {
  const char *at = skipSpace(*text);
  if (!fpStartsWith(at, "//"))
    return NULL;
  at += 2 + strspn(at + 2, " \t");
  if (!fpStartsWith(at, key) || at[strlen(key)] != ':')
    return NULL;

  at += strlen(key) + 1;
  at += strspn(at, " \t");
  size_t length = strcspn(at, "\n");
  *text = skipSpace(at + length);
  while (length && isspace((unsigned char)at[length - 1]))
    --length;
  return fpCopyBytes(at, length);
}

static void addLine(FpText *text, const char *key, const char *value) {
  if (value)
    fpTextFormat(text, "// %s: %s\n", key, value);
}

static void readProgram(const char *path, const char *text,
                        FpCorpusProgram *program, FpText *error) {
  text = fpSkipByteOrderMark(text);
  char *version = readLine(&text, VERSION_KEY);
  if (version && !fpEqual(version, VERSION))
    fpTextFormat(error,
                 "%s: its corpus version is '%s', and this mlir-fixpoint reads "
                 "only " VERSION,
                 path, version);
  if (version) {
    program->pass = readLine(&text, "pass");
    program->patterns = readLine(&text, "patterns");
    program->placement.passOp = readLine(&text, "pass on");
    program->placement.driverOp = readLine(&text, "driver on");
    char *selfUse = readLine(&text, "self-use");
    program->isContrived = fpEqual(selfUse, "contrived");
    program->isInGraph = fpEqual(selfUse, "graph");
    fpFree(selfUse);
  }
  program->text = fpCopy(text);
  fpFree(version);
}

/// A new string.
static char *pathIn(const char *folder, const char *name) {
  return fpFormat("%s%s%s", folder, fpEndsWith(folder, "/") ? "" : "/", name);
}

/// Takes `path`.
static void loadFile(char *path, FpCorpusFiles *files, FpText *error) {
  FpCorpusFile file = {.path = path};
  FpText text = {0};
  fpFileRead(path, FP_LARGEST_FILE, &text, error);
  readProgram(path, fpTextGet(&text), &file.program, error);
  if (file.program.patterns) {
    char *rest = NULL;
    file.names = strtoull(file.program.patterns, &rest, 16);
    file.patternCount = strtoull(rest, NULL, 10);
  }
  FP_PUSH(*files, file);
  fpTextRelease(&text);
}

static int compareFiles(const void *left, const void *right) {
  const FpCorpusFile *a = left, *b = right;
  size_t sizeOfA = strlen(a->program.text), sizeOfB = strlen(b->program.text);
  if (sizeOfA != sizeOfB)
    return sizeOfA < sizeOfB ? -1 : 1;
  return strcmp(a->path, b->path);
}

bool fpCorpusFilesLoad(const char *folder, FpCorpusFiles *files,
                       FpText *error) {
  if (!fpFolderCreate(folder, error))
    return false;
  char *probe = pathIn(folder, "new.mlir");
  fpFileCheckWritable(probe, error);
  fpFree(probe);

  DIR *listing = opendir(folder);
  if (!listing) {
    fpTextFormat(error, "%s: %s", folder, strerror(errno));
    return false;
  }
  for (struct dirent *entry; !error->length && (entry = readdir(listing));)
    if (fpEndsWith(entry->d_name, ".mlir"))
      loadFile(pathIn(folder, entry->d_name), files, error);
  closedir(listing);

  if (files->count)
    qsort(files->items, files->count, sizeof *files->items, compareFiles);
  return !error->length;
}

void fpCorpusFilesRelease(FpCorpusFiles *files) {
  FP_EACH (file, *files) {
    fpFree(file->path);
    fpRecordRelease(&fpCorpusProgramSchema, &file->program);
  }
  FP_RELEASE(*files);
}

/// Returns a new string with the file's name.
static char *print(const FpCorpusProgram *program, FpText *text) {
  addLine(text, VERSION_KEY, VERSION);
  addLine(text, "pass", program->pass);
  addLine(text, "patterns", program->patterns);
  addLine(text, "pass on", program->placement.passOp);
  addLine(text, "driver on", program->placement.driverOp);
  addLine(text, "self-use",
          program->isContrived ? "contrived"
          : program->isInGraph ? "graph"
                               : NULL);
  fpTextAdd(text, skipSpace(program->text));

  // A checkout may have changed the ends of lines.
  uint64_t hash = 0;
  for (const char *word = text->data; *word;) {
    size_t length = strcspn(word, " \t\n\v\f\r");
    hash = fpHashMix(hash, XXH3_64bits(word, length));
    word = skipSpace(word + length);
  }
  return fpFormat("%016" PRIx64 ".mlir", hash);
}

char *fpCorpusFileWrite(const char *folder, const FpCorpusProgram *program,
                        FpText *error) {
  FpText text = {0};
  char *name = print(program, &text), *path = pathIn(folder, name);
  if (fpIsAbsent(path) && !fpFileWrite(path, text.data, text.length, error)) {
    fpFree(path);
    path = NULL;
  }
  fpFree(name);
  fpTextRelease(&text);
  return path;
}

bool fpCorpusFileIsOurs(const FpCorpusFile *file) {
  FpText text = {0};
  char *name = print(&file->program, &text);
  bool isOurs = fpEqual(name, fpBaseName(file->path));
  fpFree(name);
  fpTextRelease(&text);
  return isOurs;
}
