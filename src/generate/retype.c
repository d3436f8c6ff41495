#include "generate/retype.h"

#include "generate/attributes.h"
#include "program/function.h"
#include "support/hash.h"

#include <inttypes.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <stdlib.h>

typedef struct Retyping {
  FpPool *pool;
  const FpTypeChange *change;
  FpGuesses *guesses;
  FpMap changed; ///< From a type to what it becomes.
} Retyping;

static const FpValueType *changed(Retyping *retyping, const FpValueType *type) {
  uint64_t *known = fpMapAt(&retyping->changed, fpKey(type));
  if (!*known)
    *known = fpKey(fpTypeChanged(retyping->pool, retyping->change, type));
  return (const FpValueType *)(uintptr_t)*known;
}

static MlirType changedHandle(Retyping *retyping, MlirType handle) {
  const FpValueType *old = fpTypeOf(retyping->pool, handle),
                    *fresh = changed(retyping, old);
  return fresh == old ? handle : fresh->handle;
}

typedef enum ListsOutcome {
  NoLists,
  ListsWithoutSizes,
  SizesLeft,
  SizesReplaced
} ListsOutcome;

static ListsOutcome resizeList(Retyping *retyping, MlirOperation op,
                               FpNamedText attribute) {
  FpLiterals literals = {0};
  fpLiteralsFind(attribute, false, &literals);
  ListsOutcome outcome = NoLists;
  FpText text = {0};
  const char *copied = attribute.text;
  FP_EACH (literal, literals) {
    if (!literal->listed || !fpLiteralIsInteger(literal))
      continue;
    int64_t old = strtoll(literal->token.text, NULL, 10),
            size = fpSizeChanged(retyping->change, old);
    outcome = FP_MAX(outcome, ListsWithoutSizes);
    if (size == old || old < 0 || size < 0)
      continue;
    outcome = retyping->change->inAttributes ? SizesReplaced : SizesLeft;
    fpTextFormat(&text, "%.*s%" PRId64, (int)(literal->token.text - copied),
                 copied, size);
    copied = literal->token.text + literal->token.length;
  }

  fpTextAdd(&text, copied);
  if (outcome == SizesReplaced)
    fpSetAttribute(retyping->pool, op, attribute.name, text.data);
  fpTextRelease(&text);
  FP_RELEASE(literals);
  return outcome;
}

static ListsOutcome resizeLists(Retyping *retyping, MlirOperation op) {
  ListsOutcome all = NoLists;
  FpNamedTexts attributes = fpListAttributes(retyping->pool, op);
  FP_EACH (attribute, attributes) {
    ListsOutcome outcome = resizeList(retyping, op, *attribute);
    all = FP_MAX(all, outcome);
  }
  FP_RELEASE(attributes);
  return all;
}

/// Adjusts the attributes of an op whose types are about to change.
static bool prepare(Retyping *retyping, MlirOperation op) {
  FpPorts before = fpPortsOf(retyping->pool, op), after = before;
  bool elements = false, shapes = false;
  for (size_t port = 0; port < before.count; ++port) {
    after.types[port] = changed(retyping, before.types[port]);
    elements |= before.types[port]->element != after.types[port]->element;
    shapes |= before.types[port]->shape != after.types[port]->shape;
  }
  if (elements)
    FP_PUSH(*retyping->guesses, fpGuessElements(op, &after));
  if (shapes)
    FP_PUSH(*retyping->guesses,
            fpGuessShapes(op, &before, &after, resizeLists(retyping, op)));

  FpConstant constant;
  if ((!elements && !shapes) || !fpConstantRead(retyping->pool, op, &constant))
    return true;
  // Most kinds of constant are for scalars or for tensors, but not for both.
  return !*before.types[0]->family == !*after.types[0]->family &&
         fpConstantWrite(retyping->pool, op, &constant, after.types[0]);
}

static void retypeValues(Retyping *retyping, MlirOperation op) {
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i) {
    MlirValue result = mlirOperationGetResult(op, i);
    mlirValueSetType(result, changedHandle(retyping, mlirValueGetType(result)));
  }
  FpBlocks blocks = {0};
  fpBlocksCollect(op, &blocks);
  FP_EACH (block, blocks)
    for (intptr_t i = 0; i < mlirBlockGetNumArguments(*block); ++i) {
      MlirValue argument = mlirBlockGetArgument(*block, i);
      mlirValueSetType(argument,
                       changedHandle(retyping, mlirValueGetType(argument)));
    }
  FP_RELEASE(blocks);
}

static void retypeFunction(Retyping *retyping, MlirOperation op) {
  MlirType old = fpFunctionType(op);
  intptr_t inputs = mlirFunctionTypeGetNumInputs(old),
           results = mlirFunctionTypeGetNumResults(old);
  MlirType *types = fpAllocate((size_t)(inputs + results) + 1, sizeof *types);
  for (intptr_t i = 0; i < inputs + results; ++i)
    types[i] = changedHandle(
        retyping, i < inputs ? mlirFunctionTypeGetInput(old, i)
                             : mlirFunctionTypeGetResult(old, i - inputs));
  mlirOperationSetAttributeByName(
      op, mlirStringRefCreateFromCString("function_type"),
      mlirTypeAttrGet(mlirFunctionTypeGet(mlirOperationGetContext(op), inputs,
                                          types, results, types + inputs)));
  fpFree(types);
}

/// Changes the types of values where `attribute` names them, but not those of
/// its numbers.
static void retypeText(Retyping *retyping, MlirOperation op,
                       FpNamedText attribute) {
  FpText text = {0};
  bool afterNumber = false;
  for (const char *at = attribute.text, *end; *at; at = end) {
    FpToken token = fpTokenAt(at);
    end = at + token.length;
    const char *wholeEnd = *end == '<' ? fpSkipGroup(end) : end;
    const void *old = fpFindPointer(&retyping->pool->types,
                                    XXH3_64bits(at, (size_t)(wholeEnd - at)));
    const FpValueType *fresh =
        old && !afterNumber ? fpFindPointer(&retyping->changed, fpKey(old))
                            : NULL;
    if (fresh) {
      fpTextAdd(&text, fresh->text);
      end = wholeEnd;
    } else {
      fpTextAddBytes(&text, at, token.length);
    }
    if (token.kind != FpTokenSpace && *at != ':')
      afterNumber = token.kind == FpTokenNumber;
  }
  if (!fpEqual(fpTextGet(&text), attribute.text))
    fpSetAttribute(retyping->pool, op, attribute.name, fpTextGet(&text));
  fpTextRelease(&text);
}

static void retypeSymbol(Retyping *retyping, MlirOperation op) {
  if (fpFunctionType(op).ptr) {
    retypeFunction(retyping, op);
    return;
  }
  FpNamedTexts attributes = fpListAttributes(retyping->pool, op);
  FP_EACH (attribute, attributes)
    retypeText(retyping, op, *attribute);
  FP_RELEASE(attributes);
}

bool fpRetype(FpPool *pool, MlirOperation root, const FpTypeChange *change,
              FpGuesses *guesses) {
  Retyping retyping = {pool, change, guesses, .changed = {0}};
  FpOps ops = {0};
  fpPayloadCollect(root, &ops);
  bool isPossible = true;
  FP_EACH (op, ops)
    isPossible = isPossible && prepare(&retyping, *op);
  FP_EACH (op, ops)
    retypeValues(&retyping, *op);
  FP_EACH (op, ops)
    if (fpOpSymbol(*op).data)
      retypeSymbol(&retyping, *op);

  FP_RELEASE(ops);
  fpMapRelease(&retyping.changed);
  return isPossible;
}

bool fpResizeTypes(FpPool *pool, MlirOperation root, int64_t old, int64_t size,
                   bool inAttributes, FpGuesses *guesses) {
  return old != size && fpRetype(pool, root,
                                 &(FpTypeChange){.sizeCount = 1,
                                                 .oldSizes = {old},
                                                 .newSizes = {size},
                                                 .inAttributes = inAttributes},
                                 guesses);
}

/// The position at which the result's size is the sum of the operands', or
/// SIZE_MAX.
static size_t findSummedSize(const FpPorts *ports) {
  const FpValueType *result = ports->types[ports->operands];
  for (size_t i = 0; i < result->sizeCount; ++i) {
    int64_t left = result->sizes[i];
    for (size_t port = 0; port < ports->operands && left >= 0; ++port) {
      const FpValueType *type = ports->types[port];
      left = type->form == result->form && type->sizes[i] >= 0
                 ? left - type->sizes[i]
                 : -1;
    }
    if (!left)
      return i;
  }
  return SIZE_MAX;
}

/// Gives the result another size at `position`. Other values of
/// that shape follow it.
static bool resizeResult(FpPool *pool, MlirOperation root, const FpPorts *ports,
                         size_t position, int64_t difference,
                         FpGuesses *guesses) {
  const FpValueType *old = ports->types[ports->operands];
  FpValueType model = *old;
  model.sizes[position] += difference;
  FpTypeChange change = {.oldShape = old,
                         .newShape = &model,
                         .sizeCount = 1,
                         .oldSizes = {old->sizes[position]},
                         .newSizes = {model.sizes[position]}};
  // Where the operands have that size too, it cannot be replaced everywhere.
  for (size_t i = 0; i < ports->types[0]->sizeCount; ++i)
    if (ports->types[0]->sizes[i] == old->sizes[position])
      change.sizeCount = 0;
  return fpRetype(pool, root, &change, guesses);
}

/// Its op's own new shape, among the guesses from `first` on, is part of it.
static void addWholeGuess(FpGuesses *guesses, size_t first, FpGuess guess) {
  for (size_t i = first; i < guesses->count; ++i)
    if (guesses->items[i].op == guess.op)
      guesses->items[i] = guess;
  FP_PUSH(*guesses, guess);
}

bool fpChangeOperandCount(FpPool *pool, MlirOperation root, MlirOperation op,
                          bool more, FpGuesses *guesses) {
  FpPorts ports = fpPortsOf(pool, op);
  size_t count = ports.operands;
  if (count < 2 || (size_t)mlirOperationGetNumOperands(op) != count ||
      ports.count != count + 1 || mlirOperationGetNumRegions(op) ||
      fpOpAttribute(op, "operandSegmentSizes").ptr)
    return false;

  size_t summed = findSummedSize(&ports), first = guesses->count;
  if (summed != SIZE_MAX) {
    int64_t size = ports.types[count - 1]->sizes[summed];
    if (!resizeResult(pool, root, &ports, summed, more ? size : -size, guesses))
      return false;
  }

  MlirValue operands[FpMostPorts];
  for (size_t i = 0; i <= count; ++i)
    operands[i] = mlirOperationGetOperand(op, (intptr_t)FP_MIN(i, count - 1));
  count = more ? count + 1 : count - 1;
  mlirOperationSetOperands(op, (intptr_t)count, operands);

  addWholeGuess(guesses, first,
                fpGuessOther(op, "operands",
                             FP_MIN(count, 3) << 1 | (summed != SIZE_MAX)));
  return true;
}

/// Returns false unless the attribute is a list of `length` items.
static bool swapItems(FpPool *pool, MlirOperation op, FpNamedText attribute,
                      size_t length, size_t low, size_t high) {
  FpLiterals literals = {0};
  fpLiteralsFind(attribute, false, &literals);
  bool isList = literals.count == length && literals.items->listed;
  if (isList) {
    FpToken a = literals.items[low].token, b = literals.items[high].token;
    const char *between = a.text + a.length;
    char *text =
        fpFormat("%.*s%.*s%.*s%.*s%s", (int)(a.text - attribute.text),
                 attribute.text, (int)b.length, b.text, (int)(b.text - between),
                 between, (int)a.length, a.text, b.text + b.length);
    fpSetAttribute(pool, op, attribute.name, text);
    fpFree(text);
  }
  FP_RELEASE(literals);
  return isList;
}

bool fpSwapAxes(FpPool *pool, MlirOperation root, MlirValue result, size_t low,
                size_t high, FpGuesses *guesses) {
  MlirOperation op = fpDefiningOp(result);
  const FpValueType *old = fpValueType(pool, result);
  bool hasList = false;
  FpNamedTexts attributes = fpListAttributes(pool, op);
  FP_EACH (attribute, attributes)
    hasList |= swapItems(pool, op, *attribute, old->sizeCount, low, high);
  FP_RELEASE(attributes);

  FpValueType model = *old;
  model.sizes[low] = old->sizes[high];
  model.sizes[high] = old->sizes[low];
  size_t first = guesses->count;
  if (!hasList ||
      !fpRetype(pool, root,
                &(FpTypeChange){.oldShape = old, .newShape = &model}, guesses))
    return false;
  addWholeGuess(guesses, first, fpGuessOther(op, "axes", 0));
  return true;
}
