#include "sweep/blame.h"

#include <stdlib.h>
#include <string.h>

static const char errorWord[] = "error: ";
/// Diagnostics may quote a whole op.
enum { ReasonLimit = 200 };

/// With symbols spelt as the input has them.
static char *copyLine(const char *text) {
  FpText line = {0};
  for (text = fpOwnSymbol(text);
       !strchr("\r\n", *text) && line.length < ReasonLimit;
       text = fpOwnSymbol(text + 1))
    fpTextAddBytes(&line, text, 1);
  while (line.length && line.data[line.length - 1] == ' ')
    fpTextTruncate(&line, line.length - 1);
  return fpTextTake(&line);
}

static const char *lineStart(const char *text, const char *position) {
  while (position > text && position[-1] != '\n')
    --position;
  return position;
}

/// The line number in "FILE:1:2: " or `loc("FILE":1:2): `, or 0.
static uint32_t lineNumber(const char *line, const char *path) {
  if (fpStartsWith(line, "loc(\""))
    line += strlen("loc(\"");
  const char *const names[] = {path, "-", "<stdin>"};
  for (size_t i = 0; i < FP_LENGTH(names); ++i) {
    if (!fpStartsWith(line, names[i]))
      continue;
    const char *rest = line + strlen(names[i]);
    rest += *rest == '"';
    if (*rest == ':')
      return (uint32_t)strtoul(rest + 1, NULL, 10);
  }
  return 0;
}

void fpBlameInputs(const char *log, const char *path, const FpComposition *file,
                   char **reasons) {
  for (const char *error = log; (error = strstr(error, errorWord));
       error += strcspn(error, "\n")) {
    size_t input = fpInputAtLine(file, lineNumber(lineStart(log, error), path));
    if (input != FP_NO_INPUT && !reasons[input])
      reasons[input] = copyLine(error + strlen(errorWord));
  }
}

char *fpFirstError(const char *log) {
  const char *error = strstr(log, errorWord);
  if (error)
    return copyLine(error + strlen(errorWord));
  const char *end = log + strlen(log);
  while (end > log && strchr(" \r\n", end[-1]))
    --end;
  return copyLine(lineStart(log, end));
}
