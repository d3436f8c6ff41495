#include "report/source_line.h"

#include "report/text.h"
#include "report/wording.h"
#include "support/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/// A constant can make one line a gigabyte long. Only its start is kept.
enum { LongestLine = 1 << 20 };

bool fpWantColour(int descriptor) {
  const char *refused = getenv("NO_COLOR");
  return isatty(descriptor) && !(refused && *refused) &&
         !fpEqual(getenv("TERM"), "dumb");
}

/// Adds line `number`. Returns false on a zero byte, which no text has.
static bool readLine(FILE *file, uint32_t number, FpText *line) {
  uint32_t current = 1;
  for (int got; current <= number && line->length < LongestLine &&
                (got = getc_unlocked(file)) != EOF;) {
    char byte = (char)got;
    if (!byte)
      return false;
    if (byte == '\n')
      ++current;
    else if (current == number)
      fpTextAddBytes(line, &byte, 1);
  }
  return true;
}

/// A new string, or null unless `path` is a regular text file.
static char *lineOfFile(const char *path, uint32_t number) {
  // Even opening a pipe would disturb whoever else has it.
  struct stat status;
  FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode)
                   ? fopen(path, "re")
                   : NULL;
  if (!file)
    return NULL;
  FpText line = {0};
  bool isText = readLine(file, number, &line);
  fclose(file);
  while (line.length && isspace((unsigned char)line.data[line.length - 1]))
    fpTextTruncate(&line, line.length - 1);
  if (isText && line.length)
    return fpTextTake(&line);
  fpTextRelease(&line);
  return NULL;
}

/// Whether `text` starts with the op `name`, in custom or generic form.
static bool startsWithOp(const char *text, const char *name) {
  text += *text == '"';
  return name && fpStartsWith(text, name) &&
         strchr(" \t\"(<", text[strlen(name)]);
}

/// Whether `line` has one of the finding's ops at the finding's column.
static bool hasOpOf(const FpFinding *finding, const char *line) {
  uint32_t column = finding->place.column;
  if (!line || !column || column > strlen(line))
    return false;
  const char *op = line + column - 1;
  bool found = startsWithOp(op, finding->root);
  FP_EACH (step, finding->lap)
    found |= startsWithOp(op, step->root);
  return found;
}

/// Those of IR, and of the languages that compilers on MLIR take.
static bool hasSourceExtension(const char *path) {
  static const char *const extensions[] = {
      "mlir", "ll",  "td",  "pdll",  "py",  "jl",    "mojo", "c",  "cc",  "cpp",
      "cxx",  "h",   "hh",  "hpp",   "cu",  "cuh",   "hip",  "cl", "f",   "for",
      "f90",  "f95", "f03", "f08",   "fir", "scala", "v",    "sv", "svh", "vhd",
      "vhdl", "rs",  "go",  "swift", "zig", "toy",   "qasm"};
  const char *dot = strrchr(fpBaseName(path), '.');
  for (size_t i = 0; dot && i < FP_LENGTH(extensions); ++i)
    if (!strcasecmp(dot + 1, extensions[i]))
      return true;
  return false;
}

// A location may name any file, and reports get published.
char *fpSourceLine(const FpFinding *finding, const char *folder) {
  const FpPlace *place = &finding->place;
  if (!fpPlaceIsFile(place) || !place->line)
    return NULL;
  char *named = folder && *place->file != '/'
                    ? fpFormat("%s/%s", folder, place->file)
                    : fpCopy(place->file);
  char *target = realpath(named, NULL);

  char *line = lineOfFile(named, place->line);
  if (line && !hasSourceExtension(target ? target : named) &&
      !hasOpOf(finding, line)) {
    fpFree(line);
    line = NULL;
  }
  free(target);
  fpFree(named);
  return line;
}

static bool fileHasOpOf(const FpFinding *finding, const char *path) {
  char *line = lineOfFile(path, finding->place.line);
  bool found = hasOpOf(finding, line);
  fpFree(line);
  return found;
}

void fpSourceFindInput(FpFinding *finding) {
  if (!finding->place.file || fpPlaceIsFile(&finding->place))
    return;
  FpText words = {0}, error = {0};
  FpStrings files = {0};
  if (fpFileRead("/proc/self/cmdline", LongestLine, &words, &error))
    for (size_t at = 0; at < words.length; at += strlen(words.data + at) + 1)
      if (fileHasOpOf(finding, words.data + at))
        fpStringsAddOnce(&files, words.data + at);
  if (files.count == 1) {
    fpFree(finding->place.file);
    finding->place.file = fpCopy(files.items[0]);
  }
  fpStringsRelease(&files);
  fpTextRelease(&words);
  fpTextRelease(&error);
}

void fpRenderWithSource(const FpFinding *finding, const char *folder,
                        FpTextStyle style, FpText *out) {
  char *line = fpSourceLine(finding, folder);
  style.sourceLine = line;
  fpRenderText(finding, &style, out);
  fpFree(line);
}
