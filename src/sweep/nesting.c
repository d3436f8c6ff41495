#include "sweep/nesting.h"

#include <string.h>

typedef struct Line {
  const char *text; ///< After its indent.
  int length;
} Line;

typedef FP_VECTOR(Line) Lines;

static Line lineAt(const char *at) {
  at += strspn(at, " \n");
  return (Line){at, (int)strcspn(at, "\n")};
}

static Line nextLine(Line line) { return lineAt(line.text + line.length); }

static bool holds(Line line, const char *part) {
  return memmem(line.text, (size_t)line.length, part, strlen(part));
}

static bool opens(Line line) {
  return line.length >= 2 && fpStartsWith(line.text + line.length - 2, "({");
}

static bool closes(Line line) { return fpStartsWith(line.text, "})"); }

/// The lines that open the ops around the first which holds `mark` and has a
/// region, outermost first, and that one last. The top-level op is not
/// searched.
static Lines findPath(const char *text, const char *mark) {
  Lines path = {0};
  for (Line line = lineAt(text); line.length; line = nextLine(line)) {
    if (closes(line) && path.count)
      --path.count;
    if (!opens(line))
      continue;
    FP_PUSH(path, line);
    if (path.count > 1 && holds(line, mark))
      return path;
  }
  path.count = 0;
  return path;
}

char *fpNestPass(const char *text, const char *passOp, const char *pass) {
  if (!passOp)
    return fpFormat("builtin.module(%s)", pass);

  char *mark = fpFormat("\"%s\"(", passOp);
  Lines path = findPath(text, mark);
  FpText pipeline = {0};
  FP_EACH (line, path) {
    const char *name = line->text + strcspn(line->text, "\"") + 1;
    fpTextFormat(&pipeline, "%.*s(", (int)strcspn(name, "\""), name);
  }
  if (path.count)
    fpTextAdd(&pipeline, pass);
  else
    fpTextFormat(&pipeline, "builtin.module(%s(%s))", passOp, pass);
  for (size_t i = 0; i < path.count; ++i)
    fpTextAdd(&pipeline, ")");

  FP_RELEASE(path);
  fpFree(mark);
  return fpTextTake(&pipeline);
}

char *fpAppendToModule(const char *text, const char *ops) {
  const char *end = strchr(text, '\0');
  for (const char *at = text; (at = strstr(at, "\n})"));)
    end = ++at;
  return fpFormat("%.*s%s%s", (int)(end - text), text, ops, end);
}
