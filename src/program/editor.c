#include "program/editor.h"

#include <mlir-c/BuiltinAttributes.h>

typedef struct Mender {
  FpEditor *editor;
  FpOps all;     ///< The ops in their present order, without our own casts.
  FpMap gone;    ///< Ops that are struck, or inside something that is.
  FpMap indices; ///< The node of each op that has one.
  FpSignatureEdit **functions; ///< By node: those whose signature may change.
  FpOps sources;               ///< Those that lose a use.
} Mender;

void fpEditorStart(FpEditor *editor, const FpOutline *outline) {
  *editor = (FpEditor){.outline = outline};
  fpOpsCollect(mlirOperationClone(outline->nodes.items[0].op), &editor->ops);
}

void fpEditorStrike(FpEditor *editor, const void *handle) {
  *fpMapAt(&editor->struck, fpKey(handle)) = true;
}

bool fpEditorIsStruck(const FpEditor *editor, const void *handle) {
  const uint64_t *struck = fpMapFind(&editor->struck, fpKey(handle));
  return struck && *struck;
}

static bool isGone(const Mender *mender, MlirOperation op) {
  return op.ptr && fpMapFind(&mender->gone, fpKey(op.ptr));
}

static bool isMentioned(const Mender *mender, size_t index) {
  const FpEditor *editor = mender->editor;
  const FpNode *node = &editor->outline->nodes.items[index];
  FP_EACH (user, node->mentionedBy)
    if (!isGone(mender, editor->ops.items[*user]))
      return true;
  return false;
}

static void findGone(Mender *mender) {
  FpEditor *editor = mender->editor;
  for (bool spared = true; spared;) {
    fpMapClear(&mender->gone);
    FP_EACH (op, mender->all)
      if (op != mender->all.items &&
          (fpEditorIsStruck(editor, op->ptr) ||
           fpEditorIsStruck(editor, mlirOperationGetBlock(*op).ptr) ||
           isGone(mender, mlirOperationGetParentOperation(*op))))
        fpMapAt(&mender->gone, fpKey(op->ptr));
    spared = false;
    for (size_t i = 0; i < editor->ops.count; ++i)
      if (isMentioned(mender, i) &&
          fpEditorIsStruck(editor, editor->ops.items[i].ptr)) {
        *fpMapAt(&editor->struck, fpKey(editor->ops.items[i].ptr)) = false;
        spared = true;
      }
  }
}

/// A private function that lost its last caller would be erased as dead.
static void makePublic(MlirOperation op) {
  if (fpOpAttribute(op, "sym_visibility").ptr)
    mlirOperationSetAttributeByName(
        op, mlirStringRefCreateFromCString("sym_visibility"),
        mlirStringAttrGet(mlirOperationGetContext(op),
                          mlirStringRefCreateFromCString("public")));
}

static void findFunctions(Mender *mender, bool reshape) {
  const FpEditor *editor = mender->editor;
  for (size_t i = 0; i < editor->ops.count; ++i) {
    const FpNode *node = &editor->outline->nodes.items[i];
    MlirOperation op = editor->ops.items[i];
    if (!node->symbol || node->script || isGone(mender, op) ||
        isMentioned(mender, i))
      continue;
    if (node->mentionedBy.count && node->end > i + 1)
      makePublic(op);
    FpSignatureEdit *function = reshape ? fpFunctionCreate(op) : NULL;
    if (!function)
      continue;
    size_t count = 0;
    FP_EACH (last, function->returns)
      if (!isGone(mender, *last))
        function->returns.items[count++] = *last;
    function->returns.count = count;
    mender->functions[i] = function;
  }
  FP_EACH (result, editor->droppedResults)
    if (mender->functions[result->index])
      fpMapAt(&mender->functions[result->index]->dropped, result->position + 1);
}

/// The function, if any, whose arguments can be seen from `*block`. Sets
/// `*block` to the one around it in that function's own region.
static FpSignatureEdit *findFunctionAround(const Mender *mender,
                                           MlirBlock *block) {
  for (;;) {
    MlirOperation op = mlirBlockGetParentOperation(*block);
    size_t index = *fpMapFind(&mender->indices, fpKey(op.ptr));
    if (mender->functions[index] ||
        !mender->editor->outline->nodes.items[index].captures)
      return mender->functions[index];
    *block = mlirOperationGetBlock(op);
  }
}

static bool hasLiveUse(const Mender *mender, MlirValue value) {
  FP_EACH_USE (use, value)
    if (!isGone(mender, mlirOpOperandGetOwner(use)))
      return true;
  return false;
}

/// Takes the operands from `op`, which is going from `block`, and from all in
/// it. Those that cannot be returned and have no other use join `orphans`.
static void dropOperands(Mender *mender, MlirOperation op, MlirBlock block,
                         FpValues *orphans) {
  FpSignatureEdit *function = findFunctionAround(mender, &block);
  FpOps inner = {0};
  fpOpsCollect(op, &inner);
  FP_EACH (user, inner) {
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(*user); ++i) {
      MlirValue value = mlirOperationGetOperand(*user, i);
      MlirOperation definer = fpDefiningOp(value);
      if (!definer.ptr || isGone(mender, definer))
        continue;
      if (fpOpIsSource(definer))
        FP_PUSH(mender->sources, definer);
      else if (function &&
               mlirOperationGetParentOperation(definer).ptr ==
                   function->op.ptr &&
               fpFunctionCanExport(function, value, block))
        FP_PUSH(function->exported, value);
      else if (!hasLiveUse(mender, value))
        FP_PUSH(*orphans, value);
    }
    mlirOperationSetOperands(*user, 0, NULL);
  }
  FP_RELEASE(inner);
}

static void dropRepeats(FpValues *values) {
  FpMap seen = {0};
  size_t count = 0;
  FP_EACH (value, *values)
    if (!(*fpMapAt(&seen, fpKey(value->ptr)))++)
      values->items[count++] = *value;
  values->count = count;
  fpMapRelease(&seen);
}

/// A value to use instead of `missing`. It takes up the orphans.
static MlirValue makeStandIn(Mender *mender, MlirValue missing,
                             FpValues *orphans) {
  MlirOperation op = fpDefiningOp(missing);
  MlirBlock block = mlirOperationGetBlock(op);
  FpSignatureEdit *function = findFunctionAround(mender, &block);
  dropRepeats(orphans);
  MlirValue standIn;
  if (orphans->count == 1 && fpValuesShareType(orphans->items[0], missing))
    standIn = orphans->items[0];
  else if (function && !orphans->count)
    standIn = mlirBlockAddArgument(function->entry, mlirValueGetType(missing),
                                   mlirOperationGetLocation(op));
  else
    standIn = fpCastCreate(op, orphans, mlirValueGetType(missing));
  orphans->count = 0;
  return standIn;
}

static void replaceLiveUses(const Mender *mender, MlirValue old,
                            MlirValue standIn) {
  for (MlirOpOperand use = mlirValueGetFirstUse(old), next; use.ptr;
       use = next) {
    next = mlirOpOperandGetNextUse(use);
    if (!isGone(mender, mlirOpOperandGetOwner(use)))
      mlirOperationSetOperand(mlirOpOperandGetOwner(use),
                              mlirOpOperandGetOperandNumber(use), standIn);
  }
}

/// Cuts the ops that go from `block` loose, and adds them to `loose`.
static void mendBlock(Mender *mender, MlirBlock block, FpOps *loose) {
  FpValues orphans = {0};
  FP_EACH_OP (op, block) {
    if (!isGone(mender, op))
      continue;
    dropOperands(mender, op, block, &orphans);
    for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i) {
      MlirValue result = mlirOperationGetResult(op, i);
      if (hasLiveUse(mender, result))
        replaceLiveUses(mender, result, makeStandIn(mender, result, &orphans));
    }
    FP_PUSH(*loose, op);
  }
  FP_RELEASE(orphans);
}

static void removeGone(Mender *mender) {
  FpBlocks blocks = {0};
  FpOps loose = {0};
  FP_EACH (op, mender->all)
    if (!isGone(mender, *op))
      fpBlocksCollect(*op, &blocks);
  FP_EACH (block, blocks)
    mendBlock(mender, *block, &loose);
  FP_EACH (op, loose)
    mlirOperationDestroy(*op);
  FP_EACH (block, blocks)
    if (fpEditorIsStruck(mender->editor, block->ptr)) {
      mlirBlockDetach(*block);
      mlirBlockDestroy(*block);
    }
  FP_RELEASE(loose);
  FP_RELEASE(blocks);
}

static void removeUnusedSources(Mender *mender) {
  FpMap seen = {0};
  FP_EACH (op, mender->sources)
    if (!(*fpMapAt(&seen, fpKey(op->ptr)))++ && fpOpIsUnused(*op))
      mlirOperationDestroy(*op);
  fpMapRelease(&seen);
}

MlirOperation fpEditorFinish(FpEditor *editor, bool *reshape) {
  MlirOperation root = editor->ops.items[0];
  Mender mender = {
      .editor = editor,
      .functions = fpAllocate(editor->ops.count, sizeof(FpSignatureEdit *))};
  fpOpsCollect(root, &mender.all);
  for (size_t i = 0; i < editor->ops.count; ++i)
    *fpMapAt(&mender.indices, fpKey(editor->ops.items[i].ptr)) = i;

  findGone(&mender);
  findFunctions(&mender, *reshape);
  removeGone(&mender);
  removeUnusedSources(&mender);
  *reshape = false;
  for (size_t i = 0; i < editor->ops.count; ++i) {
    *reshape |= mender.functions[i] && fpFunctionCommit(mender.functions[i]);
    fpFunctionDestroy(mender.functions[i]);
  }

  FP_RELEASE(mender.all);
  fpMapRelease(&mender.gone);
  fpMapRelease(&mender.indices);
  fpFree(mender.functions);
  FP_RELEASE(mender.sources);
  FP_RELEASE(editor->ops);
  fpMapRelease(&editor->struck);
  FP_RELEASE(editor->droppedResults);
  return root;
}
