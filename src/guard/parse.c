// Reads guard files. docs/reference.md has the grammar.
#include "guard/lexer.h"
#include "guard/shape.h"

#include <inttypes.h>
#include <string.h>

typedef struct Parser {
  FpScanner scan;
  FpGuards *guards;
  FpGuard *open;     ///< The guard that `decline` and `when` lines add to.
  FpScanner opening; ///< Where it began.
  size_t conditions; ///< How many it has.
} Parser;

static bool parseVersion(FpScanner *scan) {
  FpScanner start = *scan;
  int64_t version = 0;
  if (!fpScanNumber(scan, &version))
    return false;
  if (version > FpGuardVersion)
    return fpScanFail(&start,
                      "this file has version %" PRId64 ", and only version %d "
                      "can be read; use a newer mlir-fixpoint",
                      version, FpGuardVersion);
  return version || fpScanFail(&start, "there is no version 0");
}

/// Takes the word of a step, which unlike others may end at a dot.
static bool scanStep(FpScanner *scan, FpPathStep step) {
  FpScanner word = *scan;
  size_t length = strlen(fpStepWords[step]);
  if ((size_t)(scan->lineEnd - scan->at) > length && scan->at[length] == '.')
    word.lineEnd = scan->at + length;
  if (!fpScanWords(&word, fpStepWords[step]))
    return false;
  scan->at = word.at;
  return true;
}

static bool parseIndex(FpScanner *scan, int64_t *index) {
  if (!fpScanMark(scan, '('))
    return fpScanExpected(scan, "an index, as in '(0)'");
  return fpScanNumber(scan, index) &&
         (fpScanMark(scan, ')') || fpScanExpected(scan, "')'"));
}

/// Returns the node of `shape` that the path names, made if need be, or null.
static FpShape *parsePath(FpScanner *scan, FpShape *shape) {
  if (!scanStep(scan, FpStepRoot)) {
    fpScanExpected(scan, "a path that starts with 'root'");
    return NULL;
  }
  for (int steps = 0; fpScanMark(scan, '.'); ++steps) {
    if (steps == FpGuardPathLimit) {
      fpScanFail(scan, "a path may have at most %d steps", FpGuardPathLimit);
      return NULL;
    }
    FpShape next = {.step = FpStepOperand};
    while (next.step < FpStepCount && !scanStep(scan, next.step))
      ++next.step;
    if (next.step == FpStepCount) {
      fpScanExpected(scan, "operand(N), every-operand, some-operand, "
                           "every-user, some-user, successor(N) or parent");
      return NULL;
    }
    if (fpStepHasIndex(next.step) && !parseIndex(scan, &next.index))
      return NULL;
    if (!fpShapeFindChild(shape, next.step, next.index))
      FP_PUSH(shape->children, next);
    shape = fpShapeFindChild(shape, next.step, next.index);
  }
  return shape;
}

/// Takes the longest words that name a test: "is not" rather than "is".
static bool parseTest(FpScanner *scan, FpCondition *condition) {
  FpScanner best = *scan;
  for (FpTest test = 0; test < FpTestCount; ++test)
    for (int negated = 0; negated < 2; ++negated) {
      const FpTestSyntax *syntax = &fpTestSyntax[test];
      FpScanner ahead = *scan;
      if (fpScanWords(&ahead, negated ? syntax->negated : syntax->words) &&
          ahead.at > best.at) {
        best = ahead;
        *condition = (FpCondition){.test = test, .negated = negated};
      }
    }
  if (best.at == scan->at)
    return fpScanExpected(scan, "a condition, such as 'is OP', 'has type "
                                "TYPE' or 'has attribute NAME = VALUE'");
  *scan = best;
  return true;
}

static bool parseName(FpScanner *scan, FpCondition *condition) {
  FpScanner start = *scan;
  bool isOp = condition->test == FpTestName;
  char *name = fpScanName(scan, isOp ? "an op's name" : "an attribute's name");
  if (!name)
    return false;
  FP_PUSH(condition->names, name);
  return !isOp || strchr(name, '.') || *start.at == '"' ||
         fpScanExpected(&start, "an op's name with its dialect, 'an argument' "
                                "or 'the root'");
}

static bool parseArguments(FpScanner *scan, FpCondition *condition) {
  FpScanner start = *scan;
  switch (fpTestSyntax[condition->test].takes) {
  case FpTakesNothing:
    return true;
  case FpTakesNumber:
    return fpScanNumber(scan, &condition->number) &&
           (condition->test != FpTestUseCount ||
            condition->number <= FpGuardUseLimit ||
            fpScanFail(&start, "at most %d uses are counted", FpGuardUseLimit));
  case FpTakesName:
    return parseName(scan, condition);
  case FpTakesNames:
    do {
      if (!parseName(scan, condition))
        return false;
    } while (fpScanWords(scan, "or"));
    return true;
  case FpTakesText:
    condition->text = fpScanMlirText(scan, "a type");
    return condition->text;
  case FpTakesNameAndText:
    if (!parseName(scan, condition))
      return false;
    if (!fpScanMark(scan, '='))
      return true;
    condition->text = fpScanMlirText(scan, "the attribute's value");
    return condition->text;
  }
  return false;
}

static bool parseWhen(Parser *parser) {
  FpScanner *scan = &parser->scan;
  if (++parser->conditions > FpGuardConditionLimit)
    return fpScanFail(scan, "a guard may have at most %d conditions",
                      FpGuardConditionLimit);
  FpShape *shape = parsePath(scan, &parser->open->shape);
  FpCondition condition = {0};
  if (!shape || !parseTest(scan, &condition))
    return false;
  bool parsed = parseArguments(scan, &condition);
  FP_PUSH(shape->conditions, condition);
  return parsed;
}

static bool closeGuard(Parser *parser) {
  const FpGuard *guard = parser->open;
  parser->open = NULL;
  if (guard && !guard->pattern)
    return fpScanFail(&parser->opening, "this guard has no 'decline' line");
  // A file that was truncated must not turn a pattern off everywhere.
  if (guard && !parser->conditions)
    return fpScanFail(&parser->opening,
                      "this guard has no 'when' line; to decline the pattern "
                      "everywhere, write 'when root is the root'");
  return true;
}

static bool parseGuard(Parser *parser, const FpScanner *start) {
  char *name = fpScanName(&parser->scan, "a name for the guard");
  if (!name)
    return false;
  FP_PUSH(parser->guards->list, (FpGuard){.name = name});
  parser->open = &parser->guards->list.items[parser->guards->list.count - 1];
  parser->opening = *start;
  parser->conditions = 0;
  return true;
}

static bool parseBuiltin(Parser *parser) {
  FpScanner start = parser->scan;
  FpText wanted = {0};
  fpTextAdd(&wanted, "a built-in guard (");
  fpGuardsListBuiltins(&wanted);
  fpTextAdd(&wanted, ")");
  char *name = fpScanName(&parser->scan, fpTextGet(&wanted));
  bool added = name && (fpGuardsAddBuiltin(parser->guards, name) ||
                        fpScanExpected(&start, fpTextGet(&wanted)));
  fpFree(name);
  fpTextRelease(&wanted);
  return added;
}

static bool parseLine(Parser *parser) {
  FpScanner *scan = &parser->scan, start = *scan;
  // A version may come again, so that files can be joined.
  if (fpScanWords(scan, "version"))
    return closeGuard(parser) && parseVersion(scan);
  if (fpScanWords(scan, "builtin"))
    return closeGuard(parser) && parseBuiltin(parser);
  if (fpScanWords(scan, "guard"))
    return closeGuard(parser) && parseGuard(parser, &start);
  bool when = fpScanWords(scan, "when");
  if (!when && !fpScanWords(scan, "decline"))
    return fpScanExpected(scan, "'guard', 'decline', 'when' or 'builtin'");
  if (!parser->open)
    return fpScanFail(&start, "this line needs a 'guard NAME' line before it");
  if (when)
    return parseWhen(parser);
  if (parser->open->pattern)
    return fpScanFail(&start, "a guard declines only one pattern");
  parser->open->pattern = fpScanPhrase(scan, "the name of a pattern or fold");
  return parser->open->pattern;
}

static bool parseFile(Parser *parser) {
  FpScanner *scan = &parser->scan, beginning = *scan;
  static const char version[] = "'version 1' at the top of a guard file";
  if (!fpScanLine(scan))
    return fpScanExpected(&beginning, version);
  FpScanner first = *scan;
  if (!fpScanWords(&first, "version"))
    return fpScanExpected(scan, version);
  do {
    if (!parseLine(parser))
      return false;
    if (!fpScanAtEnd(scan))
      return fpScanExpected(scan, "the end of the line");
  } while (fpScanLine(scan));
  return closeGuard(parser);
}

bool fpGuardsParse(FpGuards *guards, const char *path, const char *text,
                   size_t length, FpText *error) {
  Parser parser = {.guards = guards};
  size_t before = guards->list.count;
  if (fpScanStart(&parser.scan, path, text, length, error) &&
      parseFile(&parser))
    return true;
  fpGuardsTruncate(guards, before);
  return false;
}
