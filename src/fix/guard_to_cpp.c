// Each op on a guard's paths becomes a variable, and each condition a term.
// Nothing is read before a term has shown that it is there.
#include "fix/cpp_advice.h"

#include "finding/name.h"
#include "fix/cpp_block.h"
#include "watch/op_classes.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Writer {
  const FpStrings *classes;
  const char *root, *builder; ///< Expressions.
  FpCppBlock *block;
  FpStrings variables, scratch;
  bool printsText;
  /// The last variable for a dimension, its value, and the block that has it.
  const char *dim, *dimRead;
  const FpCppBlock *dimBlock;
  bool readsAttributes;
} Writer;

/// Expressions for where a path has led. `type` is declared on first use.
typedef struct Spot {
  const char *op, *value, *from, *type;
  bool isOperand;
} Spot;

/// Keeps a new string for as long as the writer lives.
static const char *hold(Writer *writer, char *string) {
  FP_PUSH(writer->scratch, string);
  return string;
}
#define FORMAT(...) hold(writer, fpFormat(__VA_ARGS__))
#define LITERAL(string) hold(writer, fpCppLiteral(string))

/// A new variable, named after the end of `model`: "broadcastInDimOp".
static const char *nameVariable(Writer *writer, const char *model,
                                const char *suffix) {
  const char *dot = strrchr(model, '.');
  FpText name = {0};
  bool upper = false;
  for (const char *at = dot ? dot + 1 : model; *at; ++at) {
    unsigned char byte = (unsigned char)*at;
    bool usable =
        isascii(byte) && (name.length ? isalnum(byte) : isalpha(byte));
    if (usable)
      fpTextFormat(&name, "%c",
                   !name.length ? tolower(byte)
                   : upper      ? toupper(byte)
                                : byte);
    upper = !usable;
  }
  fpTextFormat(&name, "%s%s", name.length ? "" : "other", suffix);
  size_t length = name.length;
  for (int number = 2; fpStringsContain(&writer->variables, name.data);
       ++number) {
    fpTextTruncate(&name, length);
    fpTextFormat(&name, "%d", number);
  }
  FP_PUSH(writer->variables, name.data);
  return name.data;
}

static const char *opName(const FpShape *shape) {
  const FpCondition *name = fpShapeFindTest(shape, FpTestName);
  return name ? name->names.items[0] : NULL;
}

static const char *opClass(const Writer *writer, const FpShape *shape) {
  const char *name =
      opName(shape) ? fpFindOpClass(writer->classes, opName(shape)) : NULL;
  return name && fpStartsWith(name, "mlir::") ? name + strlen("mlir::") : name;
}

static bool readsOp(FpTest test) {
  return test == FpTestOperandCount || test == FpTestUsesItself ||
         test == FpTestRaisesRank || test == FpTestLowersRank ||
         test == FpTestAttribute;
}

static bool readsValue(FpTest test) {
  return test != FpTestName && test != FpTestRoot && test != FpTestUseCount &&
         test != FpTestOperandCount && test != FpTestAttribute &&
         test != FpTestUsesItself;
}

/// Whether more is asked of the op than its name, or whether it is the root.
static bool looksInside(const FpShape *shape) {
  FP_EACH (condition, shape->conditions)
    if (readsOp(condition->test) ||
        (!fpStepIsOperand(shape->step) && condition->test != FpTestName &&
         condition->test != FpTestRoot))
      return true;
  FP_EACH (child, shape->children)
    if (child->step != FpStepEveryUser || !fpStepIsOperand(shape->step))
      return true;
  return false;
}

/// Requires the operands and the result that the shape goes on to read.
static void requireParts(Writer *writer, const FpShape *shape,
                         const Spot *spot) {
  int64_t operand = -1, successor = -1;
  bool result = false;
  FP_EACH (condition, shape->conditions) {
    result |= !spot->isOperand && readsValue(condition->test);
    if (condition->test == FpTestRaisesRank ||
        condition->test == FpTestLowersRank)
      operand = 0;
  }
  FP_EACH (child, shape->children)
    if (fpStepIsOperand(child->step))
      operand = FP_MAX(operand, child->index);
    else if (child->step == FpStepSuccessor)
      successor = FP_MAX(successor, child->index);
  const char *parts[] = {"Operands", "Successors", "Results"};
  const int64_t last[] = {operand, successor, result ? 0 : -1};
  for (size_t i = 0; i < FP_LENGTH(parts); ++i)
    if (last[i] >= 0) {
      fpCppCompare(writer->block, FORMAT("%s->getNum%s()", spot->op, parts[i]),
                   ">", "%" PRId64, last[i]);
      writer->block->checks = true;
    }
}

/// Declares the type of `value`, and requires it to have a rank.
static const char *rankedType(Writer *writer, const char *value,
                              const char *name) {
  const char *type = nameVariable(writer, name, "");
  fpCppDeclare(writer->block, "auto %s = dyn_cast<ShapedType>(%s.getType())",
               type, value);
  fpCppRequire(writer->block, "%s", type);
  fpCppRequire(writer->block, "%s.hasRank()", type);
  return type;
}

/// `name` is a literal.
static const char *readAttribute(Writer *writer, const char *op,
                                 const char *name) {
  writer->readsAttributes = true;
  return FORMAT("attrOf(%s, %s)", op, name);
}

static void writeUnitSize(Writer *writer, const Spot *spot,
                          const char *attribute) {
  const char *read =
      FORMAT("dyn_cast_if_present<IntegerAttr>(%s)",
             readAttribute(writer, spot->from, LITERAL(attribute)));
  if (writer->dimBlock != writer->block || !fpEqual(writer->dimRead, read)) {
    writer->dimBlock = writer->block;
    writer->dimRead = read;
    writer->dim = nameVariable(writer, "dim", "");
    fpCppDeclare(writer->block, "auto %s = %s", writer->dim, read);
    fpCppRequire(writer->block, "%s", writer->dim);
  }
  const char *dim = writer->dim;
  fpCppRequire(writer->block, "%s.getValue().ult(%s.getRank())", dim,
               spot->type);
  fpCppCompare(
      writer->block,
      FORMAT("%s.getDimSize(%s.getValue().getZExtValue())", spot->type, dim),
      "==", "1");
}

static void writeTypeTest(Writer *writer, const FpCondition *condition,
                          Spot *spot) {
  FpCppBlock *block = writer->block;
  if (!spot->type)
    spot->type = rankedType(writer, spot->value, "type");
  const char *type = spot->type, *rank = FORMAT("%s.getRank()", type);
  switch (condition->test) {
  case FpTestRaisesRank:
  case FpTestLowersRank:
    fpCppCompare(
        block, rank, condition->test == FpTestRaisesRank ? ">" : "<",
        "%s.getRank()",
        rankedType(writer, FORMAT("%s->getOperand(0)", spot->op), "inputType"));
    break;
  case FpTestUnitSize:
    writeUnitSize(writer, spot, condition->names.items[0]);
    break;
  case FpTestScalable:
    fpCppRequire(block, "isa<VectorType>(%s)", type);
    fpCppRequire(block, "cast<VectorType>(%s).isScalable()", type);
    break;
  case FpTestRank:
    fpCppCompare(block, rank, "==", "%" PRId64, condition->number);
    break;
  case FpTestUnitSizeAt:
    fpCppCompare(block, rank, ">", "%" PRId64, condition->number);
    fpCppCompare(block,
                 FORMAT("%s.getDimSize(%" PRId64 ")", type, condition->number),
                 "==", "1");
    break;
  case FpTestDynamic:
    fpCppRequire(block, "!%s.hasStaticShape()", type);
    break;
  default:
    abort(); // No derived guard has any other.
  }
}

static void compareText(Writer *writer, const char *expression,
                        const char *text) {
  writer->printsText = true;
  fpCppCompare(writer->block, FORMAT("text(%s)", expression), "==", "%s",
               LITERAL(text));
}

/// The call of a builder that makes the attribute, or null if it is no plain
/// one.
static const char *buildAttribute(Writer *writer, const char *text) {
  if (*text == '"' && strpbrk(text + 1, "\"\\?") == text + strlen(text) - 1)
    return FORMAT("getStringAttr(%s)", text);
  if (fpEqual(text, "true") || fpEqual(text, "false"))
    return FORMAT("getBoolAttr(%s)", text);
  char *type = NULL;
  long long number = strtoll(text, &type, 10);
  const char *kind = number == INT64_MIN         ? NULL
                     : fpEqual(type, " : i64")   ? "I64Integer"
                     : fpEqual(type, " : i32")   ? "I32Integer"
                     : fpEqual(type, " : index") ? "Index"
                                                 : NULL;
  return kind ? FORMAT("get%sAttr(%lld)", kind, number) : NULL;
}

static void writeAttribute(Writer *writer, const FpCondition *condition,
                           const Spot *spot) {
  const char *name = LITERAL(condition->names.items[0]);
  const char *attribute = readAttribute(writer, spot->op, name);
  const char *call =
      condition->text ? buildAttribute(writer, condition->text) : NULL;
  if (call)
    fpCppCompare(writer->block, attribute, "==", "%s.%s", writer->builder,
                 call);
  else if (condition->text)
    compareText(writer, attribute, condition->text);
  else
    fpCppRequire(writer->block, "%s", attribute);
}

static const char *uses(Writer *writer, const Spot *spot, const char *method) {
  return spot->isOperand ? FORMAT("%s.%s()", spot->value, method)
                         : FORMAT("%s->%s()", spot->op, method);
}

static void writeCondition(Writer *writer, const FpCondition *condition,
                           Spot *spot) {
  FpCppBlock *block = writer->block;
  int64_t number = condition->number;
  switch (condition->test) {
  case FpTestName:
    break;
  case FpTestArgument:
    fpCppRequire(block, "isa<BlockArgument>(%s)", spot->value);
    break;
  case FpTestRoot:
    fpCppCompare(block, spot->op, "==", "%s", writer->root);
    break;
  case FpTestUsesItself:
    fpCppRequire(block, "llvm::is_contained(%s->getUsers(), %s)", spot->op,
                 spot->op);
    break;
  case FpTestSameAsOperand:
    fpCppCompare(block, spot->value, "==", "%s->getOperand(%" PRId64 ")",
                 spot->from, number);
    break;
  case FpTestOperandCount:
    fpCppCompare(block, FORMAT("%s->getNumOperands()", spot->op),
                 "==", "%" PRId64, number);
    break;
  case FpTestUseCount:
    fpCppRequire(block, "llvm::hasNItems(%s, %" PRId64 ")",
                 uses(writer, spot, "getUses"), number);
    break;
  case FpTestType:
    compareText(writer, FORMAT("%s.getType()", spot->value), condition->text);
    break;
  case FpTestAttribute:
    writeAttribute(writer, condition, spot);
    break;
  default:
    writeTypeTest(writer, condition, spot);
  }
}

static void requireName(Writer *writer, const FpShape *shape, const char *op) {
  if (opName(shape))
    fpCppCompare(writer->block, FORMAT("%s->getName().getStringRef()", op),
                 "==", "%s", LITERAL(opName(shape)));
}

/// `spot` has an expression for its op, which may be null. Requires its name,
/// and makes it a variable if it is read several times.
static void bindOp(Writer *writer, const FpShape *shape, Spot *spot) {
  FpCppBlock *block = writer->block;
  const char *class = opClass(writer, shape), *name = opName(shape);
  if (!looksInside(shape) && (class || !name)) {
    if (class)
      fpCppRequire(block, "isa_and_nonnull<%s>(%s)", class, spot->op);
    else if (shape->step == FpStepParent)
      fpCppRequire(block, "bool(%s)", spot->op);
    return;
  }
  const char *variable = nameVariable(writer, name ? name : "", "Op");
  if (class && spot->isOperand)
    fpCppDeclare(block, "auto %s = %s.getDefiningOp<%s>()", variable,
                 spot->value, class);
  else if (class)
    fpCppDeclare(block, "auto %s = dyn_cast_or_null<%s>(%s)", variable, class,
                 spot->op);
  else
    fpCppDeclare(block, "Operation *%s = %s", variable, spot->op);
  spot->op = variable;
  fpCppRequire(block, "%s", variable);
  if (!class)
    requireName(writer, shape, variable);
  block->checks |= looksInside(shape);
  requireParts(writer, shape, spot);
}

static void writeStep(Writer *writer, const FpShape *shape, const Spot *start);

static void writeBody(Writer *writer, const FpShape *shape, Spot *spot) {
  if (!spot->isOperand)
    spot->value = FORMAT("%s->getResult(0)", spot->op);
  FP_EACH (condition, shape->conditions)
    writeCondition(writer, condition, spot);
  FP_EACH (child, shape->children)
    writeStep(writer, child, spot);
}

/// `here` is the value that the step led to, or else the op.
static void writeShape(Writer *writer, const FpShape *shape, const char *here,
                       const Spot *start) {
  bool isOperand = fpStepIsOperand(shape->step);
  Spot spot = {.op = isOperand ? FORMAT("%s.getDefiningOp()", here) : here,
               .value = here,
               .from = start->op,
               .isOperand = isOperand};
  bindOp(writer, shape, &spot);
  writeBody(writer, shape, &spot);
}

static void writeEvery(Writer *writer, const FpShape *shape,
                       const Spot *start) {
  bool operands = shape->step == FpStepEveryOperand;
  if (!operands)
    fpCppRequire(writer->block, "!%s", uses(writer, start, "use_empty"));
  const char *item = nameVariable(writer, operands ? "operand" : "user", "");
  FpCppBlock *outer = writer->block, inner = {0};
  writer->block = &inner;
  writeShape(writer, shape, item, start);
  writer->block = outer;
  writer->dimBlock = NULL;
  if (!inner.terms.count && !inner.lines.length)
    return;
  fpCppWriteTerms(&inner, "return ", ";");
  FpText body = {0};
  fpCppFinish(&inner, &body);
  fpCppRequire(outer, "llvm::all_of(%s, [&](%s%s) {\n%s})",
               operands ? FORMAT("%s->getOperands()", start->op)
                        : uses(writer, start, "getUsers"),
               operands ? "Value " : "Operation *", item, body.data);
  fpTextRelease(&body);
}

static void writeStep(Writer *writer, const FpShape *shape, const Spot *start) {
  const char *op = start->op;
  if (shape->step == FpStepOperand) {
    writeShape(writer, shape,
               FORMAT("%s->getOperand(%" PRId64 ")", op, shape->index), start);
  } else if (shape->step == FpStepParent) {
    writeShape(writer, shape, FORMAT("%s->getParentOp()", op), start);
  } else if (shape->step == FpStepSuccessor) {
    const char *block =
        FORMAT("%s->getSuccessor(%" PRId64 ")", op, shape->index);
    fpCppRequire(writer->block, "!%s->empty()", block);
    writer->block->checks = true;
    writeShape(writer, shape, FORMAT("&%s->front()", block), start);
  } else {
    writeEvery(writer, shape, start);
  }
}

/// Writes the statements after the test of the root, which end in `failure`.
static void finishBody(Writer *writer, FpCppBlock *body, const char *failure,
                       FpText *out) {
  FpCppBlock block = {0};
  if (writer->printsText)
    fpCppDeclare(&block, "auto text = [](auto x) {\n  std::string s;\n"
                         "  llvm::raw_string_ostream(s) << x;\n  return s;\n}");
  // MLIR is giving up the calls that look among both kinds of attribute.
  if (writer->readsAttributes)
    fpCppDeclare(&block,
                 "auto attrOf = [](Operation *of, StringRef name) {\n"
                 "  Attribute other = of->getDiscardableAttr(name);\n"
                 "  return of->getPropertiesStorageSize() ? "
                 "of->getInherentAttr(name).value_or(other) : other;\n}");
  if (body->returnsEarly) {
    fpCppWriteTerms(body, "return ", ";");
    fpTextAdd(&block.lines, "auto wouldLoop = [&] {\n");
    fpCppFinish(body, &block.lines);
    fpTextFormat(&block.lines, "};\nif (wouldLoop())\n  %s\n", failure);
  } else if (body->terms.count) {
    fpCppWriteTerms(body, "if (", FORMAT(")\n  %s", failure));
    fpTextAdd(&block.lines, hold(writer, fpTextTake(&body->lines)));
  } else {
    fpTextFormat(&block.lines, "%s\n", failure);
  }
  fpCppFinish(&block, out);
}

void fpRenderSnippet(const FpGuard *guard, const FpStrings *classes,
                     const char *reason, FpText *out) {
  const FpShape *shape = &guard->shape;
  bool fold = fpStartsWith(guard->pattern, FP_FOLD_PREFIX);
  FpCppBlock top = {0}, body = {0};
  Writer *writer =
      &(Writer){.classes = classes,
                .root = fold ? "getOperation()" : "op",
                .builder = fold ? "Builder(getContext())" : "rewriter",
                .block = &top};
  Spot root = {.op = writer->root, .from = writer->root};
  // A pattern may be tried on several kinds of op. A fold is not.
  if (!fold && opClass(writer, shape))
    fpCppRequire(&top, "isa<%s>(*op)", opClass(writer, shape));
  else if (!fold)
    requireName(writer, shape, root.op);
  requireParts(writer, shape, &root);
  if (top.terms.count)
    fpCppWriteTerms(&top, "if (", ") {");
  else
    fpTextAdd(&top.lines, "{\n");

  writer->block = &body;
  writeBody(writer, shape, &root);
  finishBody(writer, &body,
             fold ? "return {}; // failure(), unless the op has one result"
                  : FORMAT("return rewriter.notifyMatchFailure(op, %s);",
                           LITERAL(reason)),
             &top.lines);
  fpTextAdd(&top.lines, "}\n");
  fpCppFinish(&top, out);
  fpStringsRelease(&writer->variables);
  fpStringsRelease(&writer->scratch);
}
