#include "ir/describe.h"

#include <mlir-c/BuiltinAttributes.h>

#include <inttypes.h>
#include <string.h>

// These keep an expression or a line to about the width of a terminal.
enum { MaxDepth = 4, MaxOps = 9, MaxItems = 6, MaxWord = 60 };

void fpDescriberMade(FpDescriber *describer, MlirOperation op) {
  fpMapAt(&describer->made, fpKey(op.ptr));
  *fpMapAt(&describer->numbers, fpKey(op.ptr)) = 0;
}

void fpDescriberRelease(FpDescriber *describer) {
  fpMapRelease(&describer->made);
  FP_RELEASE(describer->letters);
  fpMapRelease(&describer->numbers);
}

/// Adds what goes before the `index`th item. Returns false to end the list.
static bool separate(FpText *out, intptr_t index) {
  fpTextAdd(out, index == MaxItems ? ", ..." : index ? ", " : "");
  return index < MaxItems;
}

typedef struct Expression {
  FpDescriber *describer;
  FpText text;
  MlirOperation root;
  int ops;
} Expression;

static void addOp(Expression *expression, MlirOperation op, int depth);

static void addWord(const char *word, FpText *out) {
  size_t length = strnlen(word, MaxWord + 1);
  if (length > MaxWord)
    // Do not split a UTF-8 sequence.
    for (length = MaxWord; length && (word[length] & 0xc0) == 0x80;)
      --length;
  fpTextAddBytes(out, word, length);
  fpTextAdd(out, word[length] ? "..." : "");
}

/// Without its dialect, like the ops.
static void addType(Expression *expression, MlirValue value) {
  if (!expression->describer->showsTypes || !value.ptr)
    return;
  const char *type =
      fpReadType(expression->describer->reader, mlirValueGetType(value));
  size_t dialect = *type == '!' ? strcspn(type, ".<") : 0;
  fpTextAdd(&expression->text, ":");
  addWord(type[dialect] == '.' ? type + dialect + 1 : type, &expression->text);
}

/// `user` may be null.
static void addValue(Expression *expression, MlirValue value,
                     MlirOperation user, int depth) {
  FpDescriber *describer = expression->describer;
  MlirOperation op = fpDefiningOp(value);
  if (op.ptr && (op.ptr == expression->root.ptr || op.ptr == user.ptr)) {
    fpTextAdd(&expression->text, "itself");
    describer->metRoot = true;
  } else if (op.ptr && (fpMapFind(&describer->made, fpKey(op.ptr)) ||
                        fpOpUsesItself(op))) {
    addOp(expression, op, depth);
  } else {
    const size_t alphabet = 26;
    size_t index = 0;
    while (index < describer->letters.count &&
           describer->letters.items[index] != value.ptr)
      ++index;
    if (index == describer->letters.count)
      FP_PUSH(describer->letters, value.ptr);
    fpTextFormat(&expression->text, "%c", (char)('a' + index % alphabet));
    if (index >= alphabet)
      fpTextFormat(&expression->text, "%zu", index / alphabet);
    if (user.ptr && mlirOperationGetOperand(user, 0).ptr == value.ptr)
      addType(expression, value);
  }
}

static void addOp(Expression *expression, MlirOperation op, int depth) {
  const char *name = fpOpName(op), *dot = strchr(name, '.');
  FpText *out = &expression->text;
  fpTextAdd(out, dot && dot[1] ? dot + 1 : name);
  if (!depth)
    expression->root = op;
  intptr_t operands = mlirOperationGetNumOperands(op);
  if (!operands)
    return;
  fpTextAdd(out, "(");
  if (depth == MaxDepth || ++expression->ops > MaxOps)
    fpTextAdd(out, "...");
  else
    for (intptr_t i = 0; i < operands && separate(out, i); ++i)
      addValue(expression, mlirOperationGetOperand(op, i), op, depth + 1);
  fpTextAdd(out, ")");
  if (mlirOperationGetNumResults(op))
    addType(expression, mlirOperationGetResult(op, 0));
}

char *fpDescribeOp(FpDescriber *describer, MlirOperation op) {
  Expression expression = {.describer = describer};
  addOp(&expression, op, 0);
  return fpTextTake(&expression.text);
}

static void addTypes(FpReader *reader, MlirOperation op, intptr_t count,
                     MlirValue (*get)(MlirOperation, intptr_t), FpText *out) {
  for (intptr_t i = 0; i < count && separate(out, i); ++i) {
    MlirValue value = get(op, i);
    addWord(value.ptr ? fpReadType(reader, mlirValueGetType(value)) : "?", out);
  }
}

char *fpDescribeSignature(FpReader *reader, MlirOperation op) {
  FpText text = {0};
  intptr_t results = mlirOperationGetNumResults(op);
  fpTextFormat(&text, "%s(", fpOpName(op));
  addTypes(reader, op, mlirOperationGetNumOperands(op), mlirOperationGetOperand,
           &text);
  fpTextAdd(&text, results ? ") -> " : ")");
  addTypes(reader, op, results, mlirOperationGetResult, &text);
  return fpTextTake(&text);
}

char *fpDescribeValue(FpDescriber *describer, MlirValue value) {
  Expression expression = {.describer = describer};
  addValue(&expression, value, (MlirOperation){NULL}, 0);
  return fpTextTake(&expression.text);
}

static void addNumber(FpDescriber *describer, const char *sigil,
                      const void *object, FpText *out) {
  uint64_t *number = fpMapAt(&describer->numbers, fpKey(object));
  if (!*number)
    *number = ++describer->nextNumber;
  fpTextFormat(out, "%s%" PRIu64, sigil, *number - 1);
}

static void addName(FpDescriber *describer, MlirValue value, FpText *out) {
  MlirOperation op = fpDefiningOp(value);
  if (!value.ptr) {
    fpTextAdd(out, "<null>");
  } else if (!op.ptr) {
    fpTextFormat(out, "%%arg%td", mlirBlockArgumentGetArgNumber(value));
  } else {
    addNumber(describer, "%", op.ptr, out);
    if (mlirOperationGetNumResults(op) > 1)
      fpTextFormat(out, "#%td", mlirOpResultGetResultNumber(value));
  }
}

static void addAttributes(FpReader *reader, MlirOperation op, FpText *out) {
  const FpIrGetters *getters = reader->getters;
  FpAttributes all = fpReadAttributes(getters, op);
  intptr_t count = (intptr_t)all.count;
  fpTextAdd(out, count ? " {" : "");
  for (intptr_t i = 0; i < count && separate(out, i); ++i) {
    MlirNamedAttribute entry = all.items[i];
    addWord(mlirIdentifierStr(entry.name).data, out);
    fpTextAdd(out, " = ");
    addWord(getters->attributeKind(getters, entry.attribute) ==
                    FpAttributeElements
                ? "dense<...>"
                : fpReadAttribute(reader, entry.attribute),
            out);
  }
  fpTextAdd(out, count ? "}" : "");
  FP_RELEASE(all);
}

char *fpDescribeLine(FpDescriber *describer, MlirOperation op) {
  FpText out = {0};
  intptr_t results = mlirOperationGetNumResults(op);
  if (results) {
    addNumber(describer, "%", op.ptr, &out);
    fpTextAdd(&out, " = ");
  }
  fpTextFormat(&out, "%s(", fpOpName(op));
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op) && separate(&out, i);
       ++i)
    addName(describer, mlirOperationGetOperand(op, i), &out);
  fpTextAdd(&out, ")");
  for (intptr_t i = 0; i < FP_MIN(mlirOperationGetNumSuccessors(op), MaxItems);
       ++i)
    addNumber(describer, " ^bb", mlirOperationGetSuccessor(op, i).ptr, &out);
  fpTextAdd(&out, mlirOperationGetNumRegions(op) ? " ({...})" : "");
  addAttributes(describer->reader, op, &out);
  fpTextAdd(&out, results ? " : " : "");
  for (intptr_t i = 0; i < results && separate(&out, i); ++i)
    addWord(fpReadType(describer->reader,
                       mlirValueGetType(mlirOperationGetResult(op, i))),
            &out);
  return fpTextTake(&out);
}
