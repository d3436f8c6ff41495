#include "sweep/input_errors.h"

#include "trial/trial.h"

#include <stdio.h>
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

/// The message that follows "error: ", without a place before it.
static char *copyMessage(const char *error) {
  const char *message = error + strlen(errorWord);
  int place = 0;
  sscanf(message, "\"%*[^\"\n]\":%*[0-9]:%*[0-9]: %n", &place);
  return copyLine(message + place);
}

static const char *lineStart(const char *text, const char *position) {
  while (position > text && position[-1] != '\n')
    --position;
  return position;
}

/// The line number in `FILE:1:2: `, `"FILE":1:2: ` or `loc("FILE":1:2): `, or
/// 0.
static uint32_t lineNumber(const char *line, const char *path) {
  line += fpStartsWith(line, "loc(") ? strlen("loc(") : 0;
  line += *line == '"';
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

void fpErrorsByInput(const char *log, const char *path,
                     const FpCombinedFile *file, FpInputError *errors) {
  for (const char *error = log; (error = strstr(error, errorWord));
       error += strcspn(error, "\n")) {
    uint32_t line = lineNumber(lineStart(log, error), path);
    // MLIR's Python bindings put the place after the word.
    line = line ? line : lineNumber(error + strlen(errorWord), path);
    size_t input = fpInputAtLine(file, line);
    if (input == FP_NO_INPUT || errors[input].message)
      continue;
    uint32_t body = file->spans.items[input].body;
    errors[input] =
        (FpInputError){copyMessage(error), line < body ? 0 : line - body + 1};
  }
}

char *fpFirstError(const char *log) {
  char *excerpt = fpExcerpt(log);
  const char *error = strstr(excerpt, errorWord);
  char *line = error ? copyMessage(error) : copyLine(excerpt);
  fpFree(excerpt);
  return line;
}
