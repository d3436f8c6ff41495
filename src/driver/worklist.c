#include "driver/worklist.h"

#include "detect/detector.h"
#include "ir/reader.h"
#include "ir/walk.h"
#include "support/map.h"

struct FpWorklist {
  FpMlirDriver *driver;
  FpMlirDriverSettings settings;
  MlirRegion region;
  /// The last is visited next. An op that was erased leaves a null.
  FP_VECTOR(MlirOperation) stack;
  FpMap heights; ///< From an op to its place on the stack, from 1. Or to 0.
  FpMap allowed; ///< Under a strict config, from the ops it allows to 1.
};

FpWorklist *fpWorklistCreateIfNeeded(FpMlirDriver *driver, MlirRegion region) {
  FpMlirDriverSettings settings = fpMlirDriverSettings(driver);
  if (settings.maxRewrites == FP_NO_CAP && settings.anyOp &&
      settings.foldingCanBeOff)
    return NULL;
  fpMlirDriverAnnounce(driver, region);
  if (!settings.scope.ptr)
    settings.scope = region;
  FpWorklist *worklist = FP_NEW(FpWorklist);
  *worklist =
      (FpWorklist){.driver = driver, .settings = settings, .region = region};
  if (!settings.anyOp) {
    FpWalk walk = fpWalkRegion(fpLinkedGetters(), region);
    for (FpWalkEvent event; (event = fpWalkStep(&walk)) != FpWalkDone;)
      if (event == FpWalkOp)
        *fpMapAt(&worklist->allowed, fpKey(walk.op.ptr)) = 1;
    fpWalkRelease(&walk);
  }
  return worklist;
}

void fpWorklistDestroy(FpWorklist *worklist) {
  if (!worklist)
    return;
  FP_RELEASE(worklist->stack);
  fpMapRelease(&worklist->heights);
  fpMapRelease(&worklist->allowed);
  fpFree(worklist);
}

static uint64_t *heightOf(FpWorklist *worklist, MlirOperation op) {
  return fpMapAt(&worklist->heights, fpKey(op.ptr));
}

static void push(FpWorklist *worklist, MlirOperation op) {
  if (!worklist->settings.anyOp && !*fpMapAt(&worklist->allowed, fpKey(op.ptr)))
    return;
  uint64_t *height = heightOf(worklist, op);
  if (*height)
    return;
  FP_PUSH(worklist->stack, op);
  *height = worklist->stack.count;
}

/// Returns null once the stack is empty.
static MlirOperation pop(FpWorklist *worklist) {
  MlirOperation op = {NULL};
  while (!op.ptr && worklist->stack.count)
    op = worklist->stack.items[--worklist->stack.count];
  if (op.ptr)
    *heightOf(worklist, op) = 0;
  return op;
}

static void reverse(FpWorklist *worklist) {
  MlirOperation *ops = worklist->stack.items;
  size_t count = worklist->stack.count;
  for (size_t i = 0; i < count / 2; ++i) {
    MlirOperation low = ops[i];
    ops[i] = ops[count - 1 - i];
    ops[count - 1 - i] = low;
  }
  for (size_t i = 0; i < count; ++i)
    if (ops[i].ptr)
      *heightOf(worklist, ops[i]) = i + 1;
}

/// `op` or the op around it that lies directly in `scope`. Null if neither
/// does.
static MlirOperation outermostIn(MlirRegion scope, MlirOperation op) {
  while (op.ptr) {
    MlirBlock block = mlirOperationGetBlock(op);
    if (block.ptr && mlirBlockGetParentRegion(block).ptr == scope.ptr)
      break;
    op = mlirOperationGetParentOperation(op);
  }
  return op;
}

/// Adds `op`, then the ops around it, if it is in the config's scope.
static void add(void *user, MlirOperation op) {
  FpWorklist *worklist = user;
  MlirOperation outermost = outermostIn(worklist->settings.scope, op);
  if (!outermost.ptr)
    return;
  for (; op.ptr != outermost.ptr; op = mlirOperationGetParentOperation(op))
    push(worklist, op);
  push(worklist, outermost);
}

bool fpWorklistIterate(FpWorklist *worklist,
                       FpVisitResult (*visit)(void *user, MlirOperation op),
                       void *user) {
  FpMlirDriver *driver = worklist->driver;
  worklist->stack.count = 0;
  fpMapClear(&worklist->heights);
  fpMlirDriverScan(driver, worklist->region, add, worklist);
  if (worklist->settings.topDown)
    reverse(worklist);

  bool changed = fpMlirDriverPrepare(driver, worklist->region);
  const int64_t cap = worklist->settings.maxRewrites;
  for (int64_t rewrites = 0; cap == FP_NO_CAP || rewrites < cap;) {
    MlirOperation op = pop(worklist);
    if (!op.ptr)
      break;
    if (fpMlirDriverEraseIfDead(driver, op)) {
      changed = true;
      continue;
    }
    FpVisitResult result = visit(user, op);
    changed |= result != FpVisitNothing;
    rewrites += result == FpVisitRewrote;
  }
  changed |= fpMlirDriverSimplify(driver, worklist->region);
  return changed;
}

void fpWorklistInserted(FpWorklist *worklist, MlirOperation op) {
  if (!worklist->settings.anyOp && !worklist->settings.existingOpsOnly)
    *fpMapAt(&worklist->allowed, fpKey(op.ptr)) = 1;
  add(worklist, op);
}

void fpWorklistModified(FpWorklist *worklist, MlirOperation op) {
  add(worklist, op);
}

/// Whether at most one op will use `value` once `leaving` is gone.
static bool willHaveFewUsers(MlirValue value, MlirOperation leaving) {
  MlirOperation staying = {NULL};
  for (MlirOpOperand use = mlirValueGetFirstUse(value); use.ptr;
       use = mlirOpOperandGetNextUse(use)) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    if (user.ptr == leaving.ptr)
      continue;
    if (staying.ptr && staying.ptr != user.ptr)
      return false;
    staying = user;
  }
  return true;
}

void fpWorklistErased(FpWorklist *worklist, MlirOperation op) {
  for (intptr_t i = 0, n = mlirOperationGetNumOperands(op); i < n; ++i) {
    MlirValue operand = mlirOperationGetOperand(op, i);
    if (fpDefiningOp(operand).ptr && willHaveFewUsers(operand, op))
      add(worklist, fpDefiningOp(operand));
  }
  uint64_t *height = heightOf(worklist, op);
  if (*height)
    worklist->stack.items[*height - 1].ptr = NULL;
  *height = 0;
  if (!worklist->settings.anyOp)
    *fpMapAt(&worklist->allowed, fpKey(op.ptr)) = 0;
}
