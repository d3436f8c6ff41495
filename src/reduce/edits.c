// Edits of ops and regions. Those of control flow are in branches.c.
#include "reduce/edits.h"

#include <stdlib.h>
#include <string.h>

static bool isRemovable(const FpNode *node) {
  // A script is not mended: it only loses whole steps that nothing depends on.
  return node->depth && !node->rule &&
         (!node->script || fpOpIsUnused(node->op));
}

/// Outer ops go before inner ones, and users before what they use. The lap's
/// own ops come last, which leaves long runs of the others.
static int compareRemovals(const void *left, const void *right, void *outline) {
  const FpNode *nodes = ((const FpOutline *)outline)->nodes.items;
  const FpNode *a = &nodes[((const FpEdit *)left)->index];
  const FpNode *b = &nodes[((const FpEdit *)right)->index];
  if (a->touched != b->touched)
    return a->touched ? 1 : -1;
  if (a->depth != b->depth)
    return a->depth < b->depth ? -1 : 1;
  return a > b ? -1 : 1;
}

static void listRemovable(const FpOutline *outline, FpTerminator terminator,
                          FpEdits *edits) {
  for (size_t i = 0; i < outline->nodes.count; ++i)
    if (isRemovable(&outline->nodes.items[i]) &&
        outline->nodes.items[i].terminator == terminator)
      FP_PUSH(*edits, (FpEdit){i, 0});
  if (edits->count)
    qsort_r(edits->items, edits->count, sizeof(FpEdit), compareRemovals,
            (void *)outline);
}

static void listOps(const FpOutline *outline, FpEdits *edits) {
  listRemovable(outline, FpTerminatorNo, edits);
}

static void listLastOps(const FpOutline *outline, FpEdits *edits) {
  listRemovable(outline, FpTerminatorPerhaps, edits);
}

static void removeOps(FpEditor *editor, const FpEdits *edits) {
  FP_EACH (edit, *edits)
    fpEditorStrike(editor, editor->ops.items[edit->index].ptr);
}

const FpEditKind fpRemoveOps = {listOps, removeOps};
const FpEditKind fpRemoveLastOps = {listLastOps, removeOps};

static void listResults(const FpOutline *outline, FpEdits *edits) {
  for (size_t i = 0; i < outline->nodes.count; ++i) {
    FpSignatureEdit *function = fpFunctionCreate(outline->nodes.items[i].op);
    if (function && function->returns.count)
      for (size_t k = mlirOperationGetNumOperands(function->returns.items[0]);
           k--;)
        FP_PUSH(*edits, (FpEdit){i, k});
    fpFunctionDestroy(function);
  }
}

static void removeResults(FpEditor *editor, const FpEdits *edits) {
  FP_EACH (edit, *edits)
    FP_PUSH(editor->droppedResults,
            (FpDroppedResult){edit->index, edit->choice});
}

const FpEditKind fpRemoveResults = {listResults, removeResults};

static MlirStringRef attributeName(MlirOperation op, size_t position) {
  return mlirIdentifierStr(
      mlirOperationGetDiscardableAttribute(op, (intptr_t)position).name);
}

/// An op's own attributes may be listed here too, but have no dialect's prefix.
static void listAttributes(const FpOutline *outline, FpEdits *edits) {
  FpMap seen = {0};
  for (size_t i = 0; i < outline->nodes.count; ++i) {
    const FpNode *node = &outline->nodes.items[i];
    size_t count = mlirOperationGetNumDiscardableAttributes(node->op);
    for (size_t k = 0; k < count && !node->script; ++k) {
      const char *name = attributeName(node->op, k).data;
      if (strchr(name, '.') && !(*fpMapAt(&seen, fpKey(name)))++)
        FP_PUSH(*edits, (FpEdit){i, k});
    }
  }
  fpMapRelease(&seen);
}

static void removeAttributes(FpEditor *editor, const FpEdits *edits) {
  const FpNode *nodes = editor->outline->nodes.items;
  FP_EACH (edit, *edits) {
    MlirStringRef name = attributeName(nodes[edit->index].op, edit->choice);
    for (size_t i = 0; i < editor->ops.count; ++i)
      if (!nodes[i].script)
        mlirOperationRemoveDiscardableAttributeByName(editor->ops.items[i],
                                                      name);
  }
}

const FpEditKind fpRemoveAttributes = {listAttributes, removeAttributes};

/// An operand of `op` with the type of `result`, or else such an argument of
/// its block, or null. A constant is the last choice, as it would be folded.
static MlirValue findBypass(MlirOperation op, MlirValue result) {
  MlirValue found = {0};
  for (intptr_t i = mlirOperationGetNumOperands(op); i--;) {
    MlirValue value = mlirOperationGetOperand(op, i);
    MlirOperation definer = fpDefiningOp(value);
    if (fpValuesShareType(value, result) && definer.ptr != op.ptr &&
        !(found.ptr && definer.ptr && fpOpIsSource(definer)))
      found = value;
  }
  MlirBlock block = mlirOperationGetBlock(op);
  for (intptr_t i = 0; !found.ptr && i < mlirBlockGetNumArguments(block); ++i)
    if (fpValuesShareType(mlirBlockGetArgument(block, i), result))
      found = mlirBlockGetArgument(block, i);
  return found;
}

static void listBypasses(const FpOutline *outline, FpEdits *edits) {
  for (size_t i = 1; i < outline->nodes.count; ++i) {
    const FpNode *node = &outline->nodes.items[i];
    if (!node->script && !node->terminator && !fpOpIsUnused(node->op) &&
        findBypass(node->op, mlirOperationGetResult(node->op, 0)).ptr)
      FP_PUSH(*edits, (FpEdit){i, 0});
  }
}

static void bypassOps(FpEditor *editor, const FpEdits *edits) {
  FP_EACH (edit, *edits) {
    MlirOperation op = editor->ops.items[edit->index];
    for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i) {
      MlirValue result = mlirOperationGetResult(op, i);
      MlirValue bypass = findBypass(op, result);
      if (bypass.ptr)
        mlirValueReplaceAllUsesOfWith(result, bypass);
    }
    fpEditorStrike(editor, op.ptr);
  }
}

const FpEditKind fpBypassOps = {listBypasses, bypassOps};

/// The one block of a region, or null.
static MlirBlock onlyBlock(MlirOperation op, size_t region) {
  MlirBlock block =
      mlirRegionGetFirstBlock(mlirOperationGetRegion(op, (intptr_t)region));
  return block.ptr && !mlirBlockGetNextInRegion(block).ptr ? block
                                                           : (MlirBlock){0};
}

static bool hasTerminator(const FpOutline *outline, MlirBlock block) {
  MlirOperation last = fpBlockLast(block);
  return last.ptr &&
         outline->nodes.items[fpOutlineFind(outline, last)].terminator;
}

/// Puts the ops of `body` in the place of `op`. A terminator stays behind, and
/// its operands become the results where they fit.
static void splice(FpEditor *editor, MlirBlock body, bool terminator,
                   MlirOperation op) {
  MlirOperation end = terminator ? fpBlockLast(body) : (MlirOperation){0};
  for (MlirOperation first;
       (first = mlirBlockGetFirstOperation(body)).ptr != end.ptr;)
    mlirOperationMoveBefore(first, op);
  for (intptr_t i = 0; terminator && i < mlirOperationGetNumResults(op) &&
                       i < mlirOperationGetNumOperands(end);
       ++i) {
    MlirValue result = mlirOperationGetResult(op, i);
    if (fpValuesShareType(result, mlirOperationGetOperand(end, i)))
      mlirValueReplaceAllUsesOfWith(result, mlirOperationGetOperand(end, i));
  }
  fpEditorStrike(editor, op.ptr);
}

static void listRegions(const FpOutline *outline, FpEdits *edits) {
  for (size_t i = 1; i < outline->nodes.count; ++i) {
    const FpNode *node = &outline->nodes.items[i];
    if (node->holdsScript || node->terminator || node->mentionedBy.count)
      continue;
    for (size_t k = 0; k < (size_t)mlirOperationGetNumRegions(node->op); ++k) {
      MlirBlock body = onlyBlock(node->op, k);
      // Nested modules are unwrapped, but not functions.
      if (body.ptr && !(node->symbol && hasTerminator(outline, body)))
        FP_PUSH(*edits, (FpEdit){i, k});
    }
  }
}

static void unwrapRegions(FpEditor *editor, const FpEdits *edits) {
  const FpOutline *outline = editor->outline;
  FP_EACH (edit, *edits) {
    MlirOperation op = editor->ops.items[edit->index];
    MlirBlock body = onlyBlock(op, edit->choice);
    for (intptr_t i = 0; i < mlirBlockGetNumArguments(body); ++i) {
      // Struck at once, so that the editor finds the best stand-in for it.
      MlirValue argument = mlirBlockGetArgument(body, i);
      MlirValue cast =
          fpCastCreate(op, &(FpValues){0}, mlirValueGetType(argument));
      mlirValueReplaceAllUsesOfWith(argument, cast);
      fpEditorStrike(editor, fpDefiningOp(cast).ptr);
    }
    MlirOperation original = outline->nodes.items[edit->index].op;
    splice(editor, body,
           hasTerminator(outline, onlyBlock(original, edit->choice)), op);
  }
}

const FpEditKind fpUnwrapRegions = {listRegions, unwrapRegions};

static void listCalls(const FpOutline *outline, FpEdits *edits) {
  for (size_t i = 1; i < outline->nodes.count; ++i) {
    const FpNode *callee = &outline->nodes.items[i];
    if (callee->script || callee->mentionedBy.count != 1 ||
        mlirOperationGetNumRegions(callee->op) != 1)
      continue;
    size_t index = callee->mentionedBy.items[0];
    const FpNode *call = &outline->nodes.items[index];
    MlirBlock body = onlyBlock(callee->op, 0);
    if (body.ptr && hasTerminator(outline, body) && !call->script &&
        !call->terminator && !mlirOperationGetNumRegions(call->op) &&
        fpBlockTakes(body, call->op, 0))
      FP_PUSH(*edits, (FpEdit){index, i});
  }
}

static bool isInside(MlirOperation op, MlirOperation outer) {
  while (op.ptr && op.ptr != outer.ptr)
    op = mlirOperationGetParentOperation(op);
  return op.ptr;
}

static void inlineCalls(FpEditor *editor, const FpEdits *edits) {
  FP_EACH (edit, *edits) {
    MlirOperation call = editor->ops.items[edit->index];
    MlirOperation callee = editor->ops.items[edit->choice];
    if (isInside(call, callee))
      continue;
    MlirBlock body = onlyBlock(callee, 0);
    for (intptr_t i = 0; i < mlirBlockGetNumArguments(body); ++i)
      mlirValueReplaceAllUsesOfWith(mlirBlockGetArgument(body, i),
                                    mlirOperationGetOperand(call, i));
    splice(editor, body, true, call);
    // The values that it returned have moved out of its sight.
    mlirOperationSetOperands(fpBlockLast(body), 0, NULL);
    fpEditorStrike(editor, callee.ptr);
  }
}

const FpEditKind fpInlineCalls = {listCalls, inlineCalls};
