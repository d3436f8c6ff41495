// Each condition becomes one term of a conjunction, over small lambdas that
// accept null. Only the lambdas that are used are declared.
#include "fix/snippet.h"

#include "finding/name.h"

#include <inttypes.h>
#include <string.h>

typedef struct Helper {
  const char *name, *lambda;
} Helper;

/// Each uses only those before it.
static const Helper helpers[] = {
    {"is", "[](Operation *o, StringRef name) { return o && "
           "o->getName().getStringRef() == name; }"},
    {"in", "[](Operation *o, unsigned i) { return o && i < o->getNumOperands() "
           "? o->getOperand(i) : Value(); }"},
    {"out", "[](Operation *o) { return o && o->getNumResults() ? "
            "Value(o->getResult(0)) : Value(); }"},
    {"def", "[](Value v) { return v ? v.getDefiningOp() : nullptr; }"},
    {"parent", "[](Operation *o) { return o ? o->getParentOp() : nullptr; }"},
    {"target", "[](Operation *o, unsigned i) {\n      return o && i < "
               "o->getNumSuccessors() && !o->getSuccessor(i)->empty() ? "
               "&o->getSuccessor(i)->front() : nullptr;\n    }"},
    {"attr", "[](Operation *o, StringRef name) { return o ? o->getAttr(name) : "
             "Attribute(); }"},
    {"text", "[](auto x) { std::string s; llvm::raw_string_ostream(s) << x; "
             "return s; }"},
    {"ranked", "[](Value v) {\n      auto t = v ? dyn_cast<ShapedType>("
               "v.getType()) : ShapedType();\n      return t && t.hasRank() ? "
               "t : ShapedType();\n    }"},
    {"rise", "[&](Value from, Value to) {\n      return ranked(from) && "
             "ranked(to) ? ranked(to).getRank() - ranked(from).getRank() : 0;\n"
             "    }"},
    {"unit", "[&](Value v, Attribute dim) {\n      auto d = "
             "dyn_cast_or_null<IntegerAttr>(dim);\n      return d && ranked(v) "
             "&& d.getValue().ult(ranked(v).getRank()) &&\n             "
             "ranked(v).getDimSize(d.getValue().getZExtValue()) == 1;\n    }"},
};

/// In these, $o is the op, $v the value, $f the op one step back, $u the one
/// of $o and $v that has the uses, $n the number, $s a name and $t the text.
// NOLINTBEGIN(bugprone-suspicious-missing-comma): each has a designator.
static const char *const tests[FpTestCount] = {
    [FpTestArgument] = "isa_and_nonnull<BlockArgument>($v)",
    [FpTestRoot] = "$o == root",
    [FpTestName] = "is($o, $s)",
    [FpTestSameAsOperand] = "$v && $v == in($f, $n)",
    [FpTestOperandCount] = "$o && $o->getNumOperands() == $n",
    [FpTestUseCount] = "llvm::hasNItems($ugetUses(), $n)",
    [FpTestRaisesRank] = "rise(in($o, 0), $v) > 0",
    [FpTestLowersRank] = "rise(in($o, 0), $v) < 0",
    [FpTestUnitSize] = "unit($v, attr($f, $s))",
    [FpTestScalable] = "isa_and_nonnull<VectorType>(ranked($v)) && "
                       "cast<VectorType>(ranked($v)).isScalable()",
    [FpTestRank] = "ranked($v) && ranked($v).getRank() == $n",
    [FpTestUnitSizeAt] = "ranked($v) && ranked($v).getRank() > $n && "
                         "ranked($v).getDimSize($n) == 1",
    [FpTestDynamic] = "ranked($v) && !ranked($v).hasStaticShape()",
    [FpTestElementType] =
        "$v && text(isa<ShapedType>($v.getType()) ? cast<ShapedType>("
        "$v.getType()).getElementType() : $v.getType()) == $t",
    [FpTestType] = "$v && text($v.getType()) == $t",
    [FpTestAttribute] = "text(attr($o, $s)) == $t",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

/// Expressions for where a path has led.
typedef struct Spot {
  const char *op, *value, *from;
  bool isOperand;
} Spot;

typedef struct Writer {
  FpText text;
  FpText code; ///< The same without the host's strings, to find helpers in.
  int depth;
  bool started; ///< The conjunction has a term.
} Writer;

static void addCode(Writer *writer, const char *code) {
  fpTextAdd(&writer->text, code);
  fpTextAdd(&writer->code, code);
}

static void addLiteral(const char *string, FpText *out) {
  fpTextAdd(out, "\"");
  for (const char *at = string; *at; ++at) {
    unsigned char byte = (unsigned char)*at;
    bool trigraph = byte == '?' && at != string && at[-1] == '?';
    if (byte < ' ' || byte > '~')
      fpTextFormat(out, "\\%03o", byte);
    else
      fpTextFormat(out, "%s%c",
                   byte == '"' || byte == '\\' || trigraph ? "\\" : "", byte);
  }
  fpTextAdd(out, "\"");
}

static void expand(Writer *writer, const char *form, const Spot *spot,
                   const FpCondition *condition, const char *name) {
  for (const char *at = form; *at; ++at) {
    if (*at != '$') {
      addCode(writer, (char[]){*at, '\0'});
      continue;
    }
    char key = *++at;
    if (key == 'n')
      fpTextFormat(&writer->text, "%" PRId64, condition->number);
    else if (key == 's' || key == 't')
      addLiteral(key == 's' ? name : condition->text, &writer->text);
    else if (key == 'f')
      addCode(writer, spot->from);
    else if (key == 'v' || (key == 'u' && spot->isOperand))
      addCode(writer, spot->value);
    else
      addCode(writer, spot->op);
    if (key == 'u')
      addCode(writer, spot->isOperand ? "." : "->");
  }
}

static void startTerm(Writer *writer) {
  if (writer->started)
    fpTextFormat(&writer->text, " &&\n%*s", 8 + 9 * writer->depth, "");
  fpTextAdd(&writer->code, " ");
  writer->started = true;
}

static void writeCondition(Writer *writer, const FpCondition *condition,
                           const Spot *spot) {
  const char *form = condition->test == FpTestAttribute && !condition->text
                         ? "attr($o, $s)"
                         : tests[condition->test];
  bool grouped = condition->negated || condition->names.count > 1;
  startTerm(writer);
  addCode(writer, condition->negated ? "!(" : grouped ? "(" : "");
  for (size_t i = 0; i < FP_MAX(condition->names.count, 1); ++i) {
    addCode(writer, i ? " || " : "");
    expand(writer, form, spot, condition,
           condition->names.count ? condition->names.items[i] : "");
  }
  addCode(writer, grouped ? ")" : "");
}

static void writeStep(Writer *writer, const FpShape *shape, const Spot *start,
                      bool opExists);

/// Whether the condition cannot hold, or be tested, where a path leads nowhere.
static bool provesExistence(const FpCondition *condition) {
  return !condition->negated && condition->test != FpTestUseCount;
}

/// `here` is the value that the step led to, or else the op.
static void writeShape(Writer *writer, const FpShape *shape, const char *here,
                       const char *from, bool exists) {
  bool isOperand = fpStepIsOperand(shape->step);
  char *other = fpFormat(isOperand ? "def(%s)" : "out(%s)", here);
  const Spot spot = {isOperand ? other : here, isOperand ? here : other, from,
                     isOperand};
  if (!exists &&
      !(shape->conditions.count && provesExistence(shape->conditions.items))) {
    startTerm(writer);
    addCode(writer, here);
  }
  bool opExists = !isOperand;
  FP_EACH (condition, shape->conditions) {
    writeCondition(writer, condition, &spot);
    opExists |= condition->test == FpTestName && !condition->negated;
  }
  FP_EACH (child, shape->children)
    writeStep(writer, child, &spot, opExists);
  fpFree(other);
}

static void writeQuantified(Writer *writer, const FpShape *shape,
                            const Spot *start, bool opExists) {
  bool operands = fpStepIsOperand(shape->step);
  bool every =
      shape->step == FpStepEveryOperand || shape->step == FpStepEveryUser;
  char *variable = fpFormat("%s%d", operands ? "v" : "user", writer->depth + 1);
  char *form = fpFormat("%s%sllvm::%s_of(%s, [&](%s%s) {",
                        operands && !opExists && !every ? "$o && " : "",
                        !every     ? ""
                        : operands ? "in($o, 0) && "
                                   : "!$uuse_empty() && ",
                        every ? "all" : "any",
                        operands ? "$o->getOperands()" : "$ugetUsers()",
                        operands ? "Value " : "Operation *", variable);
  startTerm(writer);
  expand(writer, form, start, &(FpCondition){.text = ""}, "");
  int indent = 8 + 9 * writer->depth++;
  fpTextFormat(&writer->text, "\n%*s  return ", indent, "");
  writer->started = false;
  writeShape(writer, shape, variable, start->op, true);
  fpTextFormat(&writer->text, "%s;\n%*s})", writer->started ? "" : "true",
               indent, "");
  writer->started = true;
  --writer->depth;
  fpFree(form);
  fpFree(variable);
}

static void writeStep(Writer *writer, const FpShape *shape, const Spot *start,
                      bool opExists) {
  char *here = NULL;
  if (shape->step == FpStepParent)
    here = fpFormat("parent(%s)", start->op);
  else if (fpStepHasIndex(shape->step))
    here = fpFormat("%s(%s, %" PRId64 ")",
                    shape->step == FpStepOperand ? "in" : "target", start->op,
                    shape->index);
  if (here)
    writeShape(writer, shape, here, start->op, false);
  else
    writeQuantified(writer, shape, start, opExists);
  fpFree(here);
}

static bool calls(const char *code, const char *name) {
  for (const char *at = code; (at = strstr(at, name)); ++at)
    if (at[strlen(name)] == '(' && (at == code || strchr(" (!", at[-1])))
      return true;
  return false;
}

static void writeHelpers(FpText *code, FpText *out) {
  bool used[FP_LENGTH(helpers)] = {0};
  for (size_t i = FP_LENGTH(helpers); i--;) {
    used[i] = calls(fpTextGet(code), helpers[i].name);
    if (used[i])
      fpTextAdd(code, helpers[i].lambda);
  }
  for (size_t i = 0; i < FP_LENGTH(helpers); ++i)
    if (used[i])
      fpTextFormat(out, "    auto %s = %s;\n", helpers[i].name,
                   helpers[i].lambda);
}

void fpRenderSnippet(const FpGuard *guard, FpText *out) {
  bool fold = fpStartsWith(guard->pattern, FP_FOLD_PREFIX);
  fpTextAdd(out, "  { // Guard ");
  addLiteral(guard->name, out);
  fpTextFormat(out,
               ": the rewrite would loop on this shape.\n"
               "    using namespace mlir;\n"
               "    Operation *root = %s;\n",
               fold ? "getOperation()" : "op");
  if (guard->builtin) {
    fpTextAdd(out, guard->builtin->source);
  } else {
    Writer writer = {0};
    writeShape(&writer, &guard->shape, "root", "root", true);
    writeHelpers(&writer.code, out);
    fpTextFormat(out, "    if (%s)\n", fpTextGet(&writer.text));
    fpTextRelease(&writer.text);
    fpTextRelease(&writer.code);
  }
  fpTextAdd(out, fold ? "      return {}; // failure(), if the op has not "
                        "exactly one result\n  }\n"
                      : "      return failure();\n  }\n");
}
