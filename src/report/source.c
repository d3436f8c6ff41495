#include "report/source.h"

#include "report/text.h"
#include "report/wording.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

char *fpSourceLine(const FpPlace *place, const char *folder) {
  if (!fpPlaceIsFile(place) || !place->line)
    return NULL;
  char *path = folder && *place->file != '/'
                   ? fpFormat("%s/%s", folder, place->file)
                   : fpCopy(place->file);
  // Even opening a pipe would disturb whoever else has it.
  struct stat status;
  FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode)
                   ? fopen(path, "re")
                   : NULL;
  fpFree(path);
  if (!file)
    return NULL;
  FpText line = {0};
  bool isText = readLine(file, place->line, &line);
  fclose(file);
  while (line.length && isspace((unsigned char)line.data[line.length - 1]))
    fpTextTruncate(&line, line.length - 1);
  if (isText && line.length)
    return fpTextTake(&line);
  fpTextRelease(&line);
  return NULL;
}

void fpRenderWithSource(const FpFinding *finding, const char *folder,
                        bool colour, bool diffs, FpText *out) {
  char *line = fpSourceLine(&finding->place, folder);
  FpTextStyle style = {.colour = colour, .diffs = diffs, .sourceLine = line};
  fpRenderText(finding, &style, out);
  fpFree(line);
}
