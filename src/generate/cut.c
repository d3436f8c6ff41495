#include "generate/cut.h"

#include "program/op_storage.h"

#include <mlir-c/BuiltinAttributes.h>

enum {
  /// In ops: a cut, a parent that comes whole, and the symbols of a program.
  LargestCut = 40,
  SmallParent = 12,
  LargestWithSymbols = 150,
  MostBlocks = 12,
};

static const double followChance = 0.95, wholeParentChance = 0.7;

typedef enum Part { PartNone, PartShell, PartWhole } Part;

typedef struct Cutter {
  FpCorpus *corpus;
  FpCut cut;
  MlirOperation unit;
  FpMap parts;
  FpOps taken; ///< The whole ones.
  size_t size;

  FpMap copies;        ///< Of ops, values and blocks.
  FpOps sources, made; ///< Each op and its copy.
} Cutter;

static Part partOf(const Cutter *cutter, MlirOperation op) {
  const uint64_t *part = fpMapFind(&cutter->parts, fpKey(op.ptr));
  return part ? (Part)*part : PartNone;
}

static bool isTaken(const Cutter *cutter, MlirOperation op) {
  while (op.ptr && partOf(cutter, op) != PartWhole)
    op = mlirOperationGetParentOperation(op);
  return op.ptr;
}

static bool hasTable(Cutter *cutter, MlirOperation op) {
  FpNamedTexts attributes = fpListAttributes(&cutter->corpus->pool, op);
  bool has = false;
  FP_EACH (attribute, attributes)
    has |= !*attribute->text;
  FP_RELEASE(attributes);
  return has;
}

static bool take(Cutter *cutter, MlirOperation op, size_t reach);

/// `user` is `op` or inside it.
static void takeProducers(Cutter *cutter, MlirOperation op, MlirOperation user,
                          size_t reach) {
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(user); ++i) {
    MlirOperation producer = fpDefiningOp(mlirOperationGetOperand(user, i));
    if (producer.ptr && producer.ptr != fpDefiningOp(cutter->cut.open).ptr &&
        !fpOpHolds(producer, op) && !mlirOperationGetNumSuccessors(producer) &&
        (fpOpIsSource(producer) ? !hasTable(cutter, producer) : reach > 0) &&
        fpRandomChance(&cutter->corpus->random, followChance))
      take(cutter, producer, reach - (reach > 0));
  }
}

/// Returns false if it is too large.
static bool take(Cutter *cutter, MlirOperation op, size_t reach) {
  if (isTaken(cutter, op))
    return true;
  size_t size = fpOpsCount(op, LargestCut + 1);
  if (cutter->size + size > LargestCut)
    return false;
  cutter->size += size;
  *fpMapAt(&cutter->parts, fpKey(op.ptr)) = PartWhole;

  FpOps users = {0};
  fpOpsCollect(op, &users);
  FP_EACH (user, users)
    takeProducers(cutter, op, *user, reach);
  FP_RELEASE(users);
  FP_PUSH(cutter->taken, op);
  return true;
}

static MlirOperation pickUser(Cutter *cutter, MlirOperation op) {
  MlirOperation chosen = {NULL};
  double total = 0;
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i)
    FP_EACH_USE (use, mlirOperationGetResult(op, i))
      if (!fpIsTerminator(cutter->corpus, mlirOpOperandGetOwner(use)) &&
          fpRandomPrefers(&cutter->corpus->random, 1, &total))
        chosen = mlirOpOperandGetOwner(use);
  return chosen;
}

static void takeUsers(Cutter *cutter, MlirOperation op, size_t steps) {
  while (steps-- && (op = pickUser(cutter, op)).ptr)
    take(cutter, op, 0);
}

/// It comes with its blocks and their terminators, and with the constants that
/// it uses itself.
static void takeShell(Cutter *cutter, MlirOperation op) {
  for (; op.ptr && !partOf(cutter, op);
       op = mlirOperationGetParentOperation(op)) {
    *fpMapAt(&cutter->parts, fpKey(op.ptr)) = PartShell;
    takeProducers(cutter, op, op, 0);
  }
}

static void noteCopy(Cutter *cutter, MlirOperation op, MlirOperation copy) {
  FP_PUSH(cutter->sources, op);
  FP_PUSH(cutter->made, copy);
  *fpMapAt(&cutter->copies, fpKey(op.ptr)) = fpKey(copy.ptr);
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i)
    *fpMapAt(&cutter->copies, fpKey(mlirOperationGetResult(op, i).ptr)) =
        fpKey(mlirOperationGetResult(copy, i).ptr);
}

static void *copyOf(const Cutter *cutter, const void *handle) {
  return (void *)fpFindPointer(&cutter->copies, fpKey(handle));
}

static MlirOperation copyWhole(Cutter *cutter, MlirOperation op) {
  FpOps ops = {0}, copies = {0};
  MlirOperation copy = mlirOperationClone(op);
  fpOpsCollect(op, &ops);
  fpOpsCollect(copy, &copies);
  for (size_t i = 0; i < ops.count; ++i)
    noteCopy(cutter, ops.items[i], copies.items[i]);
  FP_RELEASE(ops);
  FP_RELEASE(copies);
  return copy;
}

static MlirBlock copyArguments(Cutter *cutter, MlirBlock block,
                               MlirRegion into) {
  MlirBlock copy = mlirBlockCreate(0, NULL, NULL);
  mlirRegionAppendOwnedBlock(into, copy);
  *fpMapAt(&cutter->copies, fpKey(block.ptr)) = fpKey(copy.ptr);
  for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); ++i) {
    MlirValue argument = mlirBlockGetArgument(block, i);
    MlirValue own = mlirBlockAddArgument(copy, mlirValueGetType(argument),
                                         mlirValueGetLocation(argument));
    *fpMapAt(&cutter->copies, fpKey(argument.ptr)) = fpKey(own.ptr);
  }
  return copy;
}

/// Those that feed it go first, but for a ring. `met` holds the ops so far.
static void copyInOrder(Cutter *cutter, MlirOperation op, MlirBlock into,
                        FpMap *met) {
  if (!op.ptr || partOf(cutter, op) != PartWhole ||
      isTaken(cutter, mlirOperationGetParentOperation(op)) ||
      (*fpMapAt(met, fpKey(op.ptr)))++)
    return;
  FpOps users = {0};
  fpOpsCollect(op, &users);
  FP_EACH (user, users)
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(*user); ++i)
      copyInOrder(cutter, fpDefiningOp(mlirOperationGetOperand(*user, i)), into,
                  met);
  FP_RELEASE(users);
  mlirBlockAppendOwnedOperation(into, copyWhole(cutter, op));
}

static void copyTaken(Cutter *cutter, MlirBlock into) {
  FpMap met = {0};
  FP_EACH (op, cutter->taken)
    copyInOrder(cutter, *op, into, &met);
  fpMapRelease(&met);
}

static void copyFlat(Cutter *cutter, MlirOperation copy) {
  MlirBlock entry = copyArguments(cutter, fpOpEntry(cutter->unit),
                                  mlirOperationGetRegion(copy, 0));
  copyTaken(cutter, entry);
  FP_EACH_BLOCK (block, mlirOperationGetRegion(cutter->unit, 0)) {
    MlirOperation last = fpBlockLast(block);
    if (last.ptr && !mlirOperationGetNumSuccessors(last) &&
        fpIsTerminator(cutter->corpus, last)) {
      mlirBlockAppendOwnedOperation(entry, copyWhole(cutter, last));
      return;
    }
  }
}

static MlirOperation copyPart(Cutter *cutter, MlirOperation op) {
  if (partOf(cutter, op) != PartShell)
    return copyWhole(cutter, op);
  MlirOperation copy = fpOpCloneBare(op);
  noteCopy(cutter, op, copy);
  if (op.ptr == cutter->unit.ptr && cutter->cut.isFlat) {
    copyFlat(cutter, copy);
    return copy;
  }

  for (intptr_t i = 0; i < mlirOperationGetNumRegions(op); ++i)
    FP_EACH_BLOCK (block, mlirOperationGetRegion(op, i)) {
      MlirBlock own =
          copyArguments(cutter, block, mlirOperationGetRegion(copy, i));
      FP_EACH_OP (child, block)
        if (partOf(cutter, child) || fpIsTerminator(cutter->corpus, child))
          mlirBlockAppendOwnedOperation(own, copyPart(cutter, child));
    }
  return copy;
}

/// Gives `user` a value in place of one that was not copied.
typedef MlirValue Supply(void *to, MlirOperation user, MlirValue missing);

/// Until this, the copies use the values and blocks of the example.
static void connect(Cutter *cutter, Supply *supply, void *to) {
  for (size_t i = 0; i < cutter->made.count; ++i) {
    MlirOperation source = cutter->sources.items[i], op = cutter->made.items[i];
    for (intptr_t j = 0; j < mlirOperationGetNumOperands(op); ++j) {
      MlirValue value = mlirOperationGetOperand(op, j),
                copy = {copyOf(cutter, value.ptr)};
      if (value.ptr != mlirOperationGetOperand(source, j).ptr)
        continue;
      if (!copy.ptr)
        copy = supply(to, op, value);
      // Only a value that all ops can see may stand in for the other uses too.
      if (mlirValueIsABlockArgument(copy))
        *fpMapAt(&cutter->copies, fpKey(value.ptr)) = fpKey(copy.ptr);
      mlirOperationSetOperand(op, j, copy);
    }
    for (intptr_t j = 0; j < mlirOperationGetNumSuccessors(op); ++j) {
      MlirBlock copy = {copyOf(cutter, mlirOperationGetSuccessor(op, j).ptr)};
      if (copy.ptr)
        mlirOperationSetSuccessor(op, j, copy);
    }
  }
}

static void release(Cutter *cutter) {
  fpMapRelease(&cutter->parts);
  fpMapRelease(&cutter->copies);
  FP_RELEASE(cutter->taken);
  FP_RELEASE(cutter->sources);
  FP_RELEASE(cutter->made);
}

static MlirValue addArgument(void *fragment, MlirOperation user,
                             MlirValue missing) {
  return mlirBlockAddArgument(((FpFragment *)fragment)->block,
                              mlirValueGetType(missing),
                              mlirOperationGetLocation(user));
}

FpFragment fpCutLoose(FpCorpus *corpus, MlirOperation op, FpCut cut) {
  Cutter cutter = {corpus, cut, .size = 0};
  FpFragment fragment = {0};
  if (take(&cutter, op, cut.reach)) {
    takeUsers(&cutter, op, cut.users);
    MlirModule module = mlirModuleCreateEmpty(mlirOperationGetLocation(op));
    fragment = (FpFragment){mlirModuleGetOperation(module),
                            .block = mlirModuleGetBody(module)};
    copyTaken(&cutter, fragment.block);
    connect(&cutter, addArgument, &fragment);
    fragment.op.ptr = copyOf(&cutter, op.ptr);
  }
  release(&cutter);
  return fragment;
}

/// A terminator takes a result that has lost its user, which keeps that alive.
static MlirValue supplyInPlace(void *user, MlirOperation op,
                               MlirValue missing) {
  FpDraft *draft = user;
  MlirBlock block = mlirOperationGetBlock(op);
  if (fpIsTerminator(draft->corpus, op) && !fpIsReturn(draft, op))
    FP_EACH_OP (other, block)
      if (other.ptr != op.ptr && mlirOperationGetNumResults(other) &&
          fpOpIsUnused(other) &&
          fpValuesShareType(mlirOperationGetResult(other, 0), missing))
        return mlirOperationGetResult(other, 0);
  return fpOpaqueValue(draft, block, mlirValueGetType(missing));
}

static size_t countBlocks(MlirOperation op) {
  size_t count = 0;
  FP_EACH_BLOCK (block, mlirOperationGetRegion(op, 0))
    ++count;
  return count;
}

static void choose(Cutter *cutter, MlirOperation op) {
  FpCut *cut = &cutter->cut;
  MlirOperation parent = mlirOperationGetParentOperation(op);
  bool isNested = parent.ptr != cutter->unit.ptr;
  cut->isFlat = (cut->isFlat || countBlocks(cutter->unit) > MostBlocks) &&
                (isNested || countBlocks(cutter->unit) > 1) &&
                fpOpEntry(cutter->unit).ptr &&
                !fpIsTerminator(cutter->corpus, op) &&
                fpOpsCount(op, LargestCut + 1) <= LargestCut;
  if (cut->isWhole && !cut->isFlat && take(cutter, cutter->unit, 0))
    return;

  if (isNested && !cut->isFlat &&
      fpOpsCount(parent, SmallParent + 1) <= SmallParent &&
      fpRandomChance(&cutter->corpus->random, wholeParentChance))
    take(cutter, parent, cut->reach);
  if (!take(cutter, op, cut->reach))
    takeShell(cutter, op);

  // Where a result cannot be returned, it needs its own users.
  const size_t stepsToSink = 4;
  bool returns = fpFunctionType(cutter->unit).ptr && (cut->isFlat || !isNested);
  takeUsers(cutter, op, returns ? cut->users : stepsToSink);
}

static MlirOperation findSymbol(MlirOperation around, MlirStringRef name) {
  for (; around.ptr; around = mlirOperationGetParentOperation(around)) {
    MlirBlock body = fpOpEntry(around);
    if (!body.ptr)
      continue;
    FP_EACH_OP (op, body)
      if (fpOpSymbol(op).data && mlirStringRefEqual(fpOpSymbol(op), name))
        return op;
  }
  return around;
}

/// It goes into the nearest parent like its own.
static void bringSymbol(FpDraft *draft, MlirOperation op, MlirOperation source,
                        MlirStringRef name) {
  MlirOperation symbol = findSymbol(op, name).ptr ? (MlirOperation){NULL}
                                                  : findSymbol(source, name);
  if (!symbol.ptr || mlirOperationGetNumOperands(symbol) ||
      !fpOpIsUnused(symbol) ||
      fpOpsCount(draft->root, LargestWithSymbols) +
              fpOpsCount(symbol, LargestWithSymbols) >=
          LargestWithSymbols)
    return;

  MlirOperation home = draft->unit;
  while (home.ptr != draft->root.ptr &&
         fpOpName(home) != fpOpName(mlirOperationGetParentOperation(symbol)))
    home = mlirOperationGetParentOperation(home);
  Cutter cutter = {.corpus = draft->corpus};
  MlirOperation copy = copyWhole(&cutter, symbol);
  mlirBlockInsertOwnedOperation(fpOpEntry(home), 0, copy);
  connect(&cutter, supplyInPlace, draft);
  release(&cutter);
  fpBringSymbols(draft, copy, symbol);
}

static void bringNamedIn(FpDraft *draft, const char *text, MlirOperation op,
                         MlirOperation source) {
  for (const char *at = text; (at = strchr(at, '@')); ++at) {
    size_t quote = at[1] == '"';
    bool isNested = at - text >= 2 && fpStartsWith(at - 2, "::");
    size_t length = fpTokenAt(at).length;
    if (!isNested && length > 1 + 2 * quote)
      bringSymbol(draft, op, source,
                  (MlirStringRef){at + 1 + quote, length - 1 - 2 * quote});
  }
}

void fpBringSymbols(FpDraft *draft, MlirOperation op, MlirOperation source) {
  FpOps ops = {0};
  fpOpsCollect(op, &ops);
  FP_EACH (inner, ops) {
    FpNamedTexts attributes = fpListAttributes(&draft->corpus->pool, *inner);
    FP_EACH (attribute, attributes)
      bringNamedIn(draft, attribute->text, *inner, source);
    FP_RELEASE(attributes);
  }
  FP_RELEASE(ops);
}

/// A parent may name its main function in a string. That becomes the unit, or
/// comes along if the unit is private.
static void mendMainName(FpDraft *draft, MlirOperation source) {
  MlirOperation parent = mlirOperationGetParentOperation(draft->unit);
  if (!parent.ptr || fpOpIsModule(parent) || !fpOpSymbol(draft->unit).data)
    return;
  FpNamedTexts attributes = fpListAttributes(&draft->corpus->pool, parent);
  FP_EACH (attribute, attributes) {
    MlirAttribute value = fpOpAttribute(parent, attribute->name);
    if (!mlirAttributeIsAString(value) ||
        fpEqual(attribute->name, "sym_name") ||
        !findSymbol(source, mlirStringAttrGetValue(value)).ptr)
      continue;
    if (fpOpAttribute(draft->unit, "sym_visibility").ptr)
      bringSymbol(draft, draft->unit, source, mlirStringAttrGetValue(value));
    else
      mlirOperationSetAttributeByName(
          parent, mlirStringRefCreateFromCString(attribute->name),
          fpOpAttribute(draft->unit, "sym_name"));
  }
  FP_RELEASE(attributes);
}

MlirOperation fpCutInPlace(FpCorpus *corpus, FpPort from, FpCut cut,
                           FpDraft *draft) {
  Cutter cutter = {corpus, cut, .unit = fpOpUnit(from.op)};
  choose(&cutter, from.op);
  // The constants of a shell are taken as this goes.
  for (size_t i = 0; i < cutter.taken.count; ++i)
    takeShell(&cutter, cutter.cut.isFlat ? cutter.unit
                                         : mlirOperationGetParentOperation(
                                               cutter.taken.items[i]));

  MlirOperation root = cutter.unit;
  while (mlirOperationGetParentOperation(root).ptr)
    root = mlirOperationGetParentOperation(root);
  root = copyPart(&cutter, root);
  *draft = fpDraftStart(corpus, root,
                        (MlirOperation){copyOf(&cutter, cutter.unit.ptr)},
                        from.seed);
  connect(&cutter, supplyInPlace, draft);
  fpBringSymbols(draft, root, from.op);
  mendMainName(draft, from.op);

  MlirOperation copy = {copyOf(&cutter, from.op.ptr)};
  if (cutter.cut.isFlat)
    FP_PUSH(draft->guesses, fpGuessPlace(copy));
  release(&cutter);
  return copy;
}
