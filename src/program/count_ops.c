// Counts the ops in what a compiler printed.

#include "program/lexer.h"
#include "support/text.h"

#include <string.h>

typedef enum Line { LineOther, LineOp, LineContainer } Line;

/// Whether "%a, %b:2 =" starts here. A line that goes on with an op's operands
/// or its region's arguments has something else before any "=".
static bool definesValues(const char *at) {
  while (*at == '%') {
    at += strcspn(at, ", \n");
    if (fpStartsWith(at, " = "))
      return at[3] != '%';
    at += fpStartsWith(at, ", ") ? 2 : 0;
  }
  return false;
}

static Line classify(const char *line) {
  line += strspn(line, " ");
  if (*line == '%')
    return definesValues(line) ? LineOp : LineOther;
  FpToken token = fpTokenAt(line);
  bool generic = token.kind == FpTokenString && line[token.length] == '(';
  if (!generic && (token.kind != FpTokenWord || line[token.length] == ':'))
    return LineOther;
  char *name = fpCopyBytes(line + generic, token.length - (generic ? 2 : 0));
  const char *dot = strrchr(name, '.'), *last = dot ? dot + 1 : name;
  // Inside a function, `func.` is not printed.
  Line kind = fpEqual(last, "module") || (dot && fpEqual(last, "func"))
                  ? LineContainer
              : dot || fpEqual(name, "return") || fpStartsWith(name, "call")
                  ? LineOp
                  : LineOther;
  fpFree(name);
  return kind;
}

uint64_t fpCountPrintedOps(const char *text) {
  uint64_t ops = 0;
  bool isMlir = false;
  for (const char *line = text; line; line = strchr(line, '\n')) {
    line += *line == '\n';
    Line kind = classify(line);
    isMlir |= kind == LineContainer;
    ops += isMlir && kind == LineOp;
  }
  return ops;
}
