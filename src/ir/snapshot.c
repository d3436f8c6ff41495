#include "ir/snapshot.h"

#include "ir/walk.h"
#include "support/hash.h"

static uint64_t labelOp(FpFreshSymbols *symbols, MlirOperation op) {
  FpAttributeKey attributes = fpAttributeKey(symbols, op);
  uint64_t label = fpHashMix(fpKey(fpOpName(op)), attributes.stored);
  label = fpHashMix(label, attributes.properties);
  for (intptr_t i = 0, n = mlirOperationGetNumResults(op); i < n; ++i)
    label = fpHashMix(
        label, fpKey(mlirValueGetType(mlirOperationGetResult(op, i)).ptr));
  return label;
}

static uint64_t labelBlock(const FpIrGetters *getters, MlirBlock block) {
  uint64_t label = FpWalkBlock;
  for (intptr_t i = 0, n = getters->argumentCount(getters, block); i < n; ++i)
    label = fpHashMix(
        label,
        fpKey(mlirValueGetType(getters->argument(getters, block, i)).ptr));
  return label;
}

static MlirOperation firstBeside(const FpIrGetters *getters,
                                 const FpScope *scope) {
  return scope->table.ptr ? getters->firstOp(getters, scope->table)
                          : (MlirOperation){NULL};
}

FpFingerprint fpScopeFingerprint(FpFreshSymbols *symbols,
                                 const FpScope *scope) {
  const FpIrGetters *getters = symbols->getters;
  fpSymbolsScan(symbols, scope);
  FpFingerprint fingerprint = fpFingerprintRegion(symbols, scope->region);
  for (MlirOperation op = scope->owner; op.ptr;
       op = mlirOperationGetParentOperation(op))
    fingerprint.low = fpHashMix(fingerprint.low, labelOp(symbols, op));
  for (MlirOperation op = firstBeside(getters, scope); op.ptr;
       op = getters->nextOp(getters, op))
    ++fingerprint.high;
  return fingerprint;
}

static uint64_t identityOf(const FpSnapshot *snapshot, const void *object) {
  const uint64_t *births =
      snapshot->births ? fpMapFind(snapshot->births, fpKey(object)) : NULL;
  return births ? fpHashMix(fpKey(object), *births) : fpKey(object);
}

static void add(FpSnapshot *snapshot, const void *object, const char *name,
                uint64_t label) {
  FP_PUSH(snapshot->entries,
          (FpSnapshotEntry){object, name, label,
                            label + identityOf(snapshot, object), 0, 0});
}

static void addValue(FpSnapshot *snapshot, MlirValue value, const void *owner) {
  uint64_t uses = identityOf(snapshot, owner);
  for (MlirOpOperand use = mlirValueGetFirstUse(value); use.ptr;
       use = mlirOpOperandGetNextUse(use))
    uses += fpHashMix(identityOf(snapshot, mlirOpOperandGetOwner(use).ptr),
                      mlirOpOperandGetOperandNumber(use));
  FP_PUSH(snapshot->values, value.ptr);
  *fpMapAt(&snapshot->uses, fpKey(value.ptr)) = uses;
}

static void listRegion(FpSnapshot *snapshot, FpFreshSymbols *symbols,
                       MlirRegion region) {
  const FpIrGetters *getters = symbols->getters;
  FpWalk walk = fpWalkRegion(getters, region);
  for (FpWalkEvent event; (event = fpWalkStep(&walk)) != FpWalkDone;) {
    if (event == FpWalkRegionEnd) {
      add(snapshot, NULL, NULL, event);
      continue;
    }
    void *object = event == FpWalkOp ? walk.op.ptr : walk.block.ptr;
    *fpNumberOf(&snapshot->positions, object) =
        (uint32_t)snapshot->entries.count + 1;
    if (event == FpWalkBlock) {
      add(snapshot, object, NULL, labelBlock(getters, walk.block));
      for (intptr_t i = getters->argumentCount(getters, walk.block); i--;) {
        MlirValue argument = getters->argument(getters, walk.block, i);
        FP_PUSH(snapshot->types, mlirValueGetType(argument));
        addValue(snapshot, argument, object);
      }
      continue;
    }
    intptr_t results = mlirOperationGetNumResults(walk.op);
    for (intptr_t i = 0; i < results; ++i) {
      MlirValue result = mlirOperationGetResult(walk.op, i);
      FP_PUSH(snapshot->types, mlirValueGetType(result));
      if (results > 1)
        addValue(snapshot, result, object);
    }
    add(snapshot, object, fpOpName(walk.op), labelOp(symbols, walk.op));
    ++snapshot->size.ops;
    snapshot->size.functions += mlirOperationGetNumRegions(walk.op) &&
                                fpScopeSymbol(getters, walk.op).ptr;
  }
  fpWalkRelease(&walk);
}

/// A value that flows forward in the list.
typedef struct Edge {
  uint32_t from, to;
} Edge;

typedef struct Wiring {
  FpSnapshot *snapshot;
  uint64_t *ownLabels; ///< The labels before operands were mixed in.
  FP_VECTOR(Edge) edges;
} Wiring;

/// Records on both sides that `user` refers to `object`. Returns its entry.
static FpSnapshotEntry *join(Wiring *wiring, FpSnapshotEntry *user,
                             const void *object, uint64_t how) {
  FpSnapshot *snapshot = wiring->snapshot;
  uint64_t link = fpHashMix(fpHashMix(identityOf(snapshot, user->object),
                                      identityOf(snapshot, object)),
                            how);
  user->surroundings += link;
  uint32_t position = *fpNumberOf(&snapshot->positions, object);
  if (!position)
    return NULL;
  snapshot->entries.items[position - 1].surroundings += link;
  return &snapshot->entries.items[position - 1];
}

static void wireOperand(Wiring *wiring, FpSnapshotEntry *user, MlirValue value,
                        intptr_t index) {
  if (!value.ptr)
    return;
  FpSnapshotEntry *entries = wiring->snapshot->entries.items;
  const void *owner = mlirValueIsAOpResult(value)
                          ? mlirOpResultGetOwner(value).ptr
                          : mlirBlockArgumentGetOwner(value).ptr;
  FpSnapshotEntry *source =
      join(wiring, user, owner, fpKey(value.ptr) + (uint64_t)index);
  user->label = fpHashMix(user->label, fpKey(mlirValueGetType(value).ptr));
  // A value from outside the scope can only be told by its identity.
  user->label = fpHashMix(
      user->label,
      source ? (source->name ? wiring->ownLabels[source - entries] : 0)
             : fpKey(value.ptr));
  if (source && source->name && source < user) {
    user->depth = FP_MAX(user->depth, source->depth + 1);
    FP_PUSH(wiring->edges,
            (Edge){(uint32_t)(source - entries), (uint32_t)(user - entries)});
  }
}

/// Wires the ops from the entry `first` on.
static void wire(FpSnapshot *snapshot, size_t first) {
  FpSnapshotEntry *entries = snapshot->entries.items;
  size_t count = snapshot->entries.count;
  Wiring wiring = {.snapshot = snapshot,
                   .ownLabels = fpAllocate(count, sizeof(uint64_t))};
  for (size_t i = first; i < count; ++i)
    wiring.ownLabels[i] = entries[i].label;
  for (size_t at = first; at < count; ++at) {
    FpSnapshotEntry *entry = &entries[at];
    if (!entry->name)
      continue;
    MlirOperation op = {(void *)entry->object};
    join(&wiring, entry, mlirOperationGetBlock(op).ptr, 0);
    for (intptr_t i = 0, n = mlirOperationGetNumOperands(op); i < n; ++i)
      wireOperand(&wiring, entry, mlirOperationGetOperand(op, i), i);
    for (intptr_t i = 0, n = mlirOperationGetNumSuccessors(op); i < n; ++i)
      join(&wiring, entry, mlirOperationGetSuccessor(op, i).ptr,
           (uint64_t)i + 1);
  }
  while (wiring.edges.count--) {
    Edge edge = wiring.edges.items[wiring.edges.count];
    entries[edge.from].height =
        FP_MAX(entries[edge.from].height, entries[edge.to].height + 1);
  }
  FP_RELEASE(wiring.edges);
  fpFree(wiring.ownLabels);
}

void fpSnapshotTake(FpSnapshot *snapshot, FpFreshSymbols *symbols,
                    const FpScope *scope) {
  const FpIrGetters *getters = symbols->getters;
  snapshot->fingerprint = fpScopeFingerprint(symbols, scope);
  snapshot->entries.count = 0;
  snapshot->size = (FpIrSize){0};
  fpNumberingClear(&snapshot->positions);
  snapshot->values.count = snapshot->types.count = 0;
  snapshot->getters = getters;
  fpMapClear(&snapshot->uses);
  for (MlirOperation op = scope->owner; op.ptr;
       op = mlirOperationGetParentOperation(op))
    add(snapshot, NULL, fpOpName(op), labelOp(symbols, op));
  size_t first = snapshot->entries.count;
  listRegion(snapshot, symbols, scope->region);
  wire(snapshot, first);
  snapshot->firstBeside = snapshot->entries.count;
  for (MlirOperation op = firstBeside(getters, scope); op.ptr;
       op = getters->nextOp(getters, op)) {
    add(snapshot, op.ptr, fpOpName(op), fpHashMix(fpKey(fpOpName(op)), 0));
    *fpNumberOf(&snapshot->positions, op.ptr) =
        (uint32_t)snapshot->entries.count;
    snapshot->size.functions += mlirOperationGetNumRegions(op) != 0;
  }
}

void fpSnapshotRelease(FpSnapshot *snapshot) {
  FP_RELEASE(snapshot->entries);
  fpNumberingRelease(&snapshot->positions);
  FP_RELEASE(snapshot->values);
  FP_RELEASE(snapshot->types);
  fpMapRelease(&snapshot->uses);
}

const FpSnapshotEntry *fpSnapshotFind(const FpSnapshot *snapshot,
                                      const void *object) {
  uint32_t position = fpNumberingFind(&snapshot->positions, object);
  return position && snapshot->entries.items[position - 1].object == object
             ? &snapshot->entries.items[position - 1]
             : NULL;
}
