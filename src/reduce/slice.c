#include "reduce/slice.h"

/// A set of nodes, in the order in which they joined.
typedef struct Search {
  const FpOutline *outline;
  FpIndices found;
  bool *has;
} Search;

static Search startSearch(const FpOutline *outline) {
  return (Search){.outline = outline,
                  .has = fpAllocate(outline->nodes.count, sizeof(bool))};
}

static void add(Search *search, size_t index) {
  if (!search->has[index])
    FP_PUSH(search->found, index);
  search->has[index] = true;
}

static void addOp(Search *search, MlirOperation op) {
  add(search, fpOutlineFind(search->outline, op));
}

static void addAll(Search *search, const FpIndices *indices) {
  FP_EACH (index, *indices)
    add(search, *index);
}

/// Adds the terminators of the op's own blocks.
static void addEndings(Search *search, size_t index) {
  const FpNode *nodes = search->outline->nodes.items;
  for (size_t i = index + 1; i < nodes[index].end; i = nodes[i].end)
    if (nodes[i].ending)
      add(search, i);
}

static void addInputs(Search *search, MlirOperation op) {
  const FpOutline *outline = search->outline;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i) {
    MlirValue value = mlirOperationGetOperand(op, i);
    if (mlirValueIsAOpResult(value)) {
      addOp(search, mlirOpResultGetOwner(value));
      continue;
    }
    MlirBlock block = mlirBlockArgumentGetOwner(value);
    size_t owner = fpOutlineFind(outline, mlirBlockGetParentOperation(block));
    add(search, owner);
  }
}

static void addNeighbours(Search *search, size_t index) {
  const FpNode *node = &search->outline->nodes.items[index];
  const FpNode *parent = &search->outline->nodes.items[node->parent];
  // What a function returns has to do only with those that call it.
  if (!node->ending || !parent->symbol || parent->mentionedBy.count)
    addInputs(search, node->op);
  if (!node->symbol)
    addEndings(search, index);
  FP_EACH (callee, node->mentions)
    addEndings(search, *callee);
  addAll(search, &node->mentionedBy);
  if (node->ending)
    add(search, node->parent);
  // The users of one constant have little to do with each other.
  if (!fpOpIsSource(node->op))
    for (intptr_t i = 0; i < mlirOperationGetNumResults(node->op); ++i)
      FP_EACH_USE (use, mlirOperationGetResult(node->op, i))
        addOp(search, mlirOpOperandGetOwner(use));
}

size_t fpSliceRank(const FpOutline *outline, FpIndices *ranking) {
  Search search = startSearch(outline);
  size_t count = outline->nodes.count;
  for (size_t i = 0; i < count; ++i)
    if (outline->nodes.items[i].touched)
      add(&search, i);
  size_t touched = search.found.count;
  for (size_t i = 0; i < search.found.count; ++i)
    addNeighbours(&search, search.found.items[i]);
  // No value leads to the rest, which go by their distance in the text.
  size_t centre = touched ? search.found.items[0] : 0;
  for (size_t distance = 0; distance < count; ++distance) {
    if (distance <= centre)
      add(&search, centre - distance);
    if (centre + distance < count)
      add(&search, centre + distance);
  }
  *ranking = search.found;
  fpFree(search.has);
  return touched;
}

static MlirOperation firstUser(MlirOperation op) {
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i) {
    MlirOpOperand use = mlirValueGetFirstUse(mlirOperationGetResult(op, i));
    if (use.ptr)
      return mlirOpOperandGetOwner(use);
  }
  return (MlirOperation){0};
}

/// Whether the op is in the one block of a function with a builtin type.
static bool canBeReturned(const FpOutline *outline, const FpNode *node) {
  MlirOperation parent = outline->nodes.items[node->parent].op;
  MlirBlock block = mlirOperationGetBlock(node->op);
  return fpFunctionType(parent).ptr && !mlirBlockGetNextInRegion(block).ptr;
}

/// A value that cannot be returned needs what it flows into, such as a store,
/// or it would be erased as dead. The draft bridges the ops between.
static void addSink(Search *search, size_t index, bool *followed) {
  const FpOutline *outline = search->outline;
  while (!followed[index] &&
         !canBeReturned(outline, &outline->nodes.items[index])) {
    followed[index] = true;
    MlirOperation user = firstUser(outline->nodes.items[index].op);
    if (!user.ptr) {
      add(search, index);
      return;
    }
    index = fpOutlineFind(outline, user);
  }
}

static bool holdsAny(const Search *search, size_t index) {
  for (size_t i = index + 1; i < search->outline->nodes.items[index].end; ++i)
    if (search->has[i] && !search->outline->nodes.items[i].ending)
      return true;
  return false;
}

void fpSliceList(const FpOutline *outline, const FpIndices *ranking,
                 size_t count, FpEdits *edits) {
  const FpNode *nodes = outline->nodes.items;
  Search kept = startSearch(outline);
  for (size_t i = 0; i < count; ++i)
    add(&kept, ranking->items[i]);
  // A body that the slice does not reach into is part of what its op means.
  for (size_t i = 0; i < count; ++i) {
    size_t index = ranking->items[i];
    if (index && !nodes[index].symbol && !holdsAny(&kept, index))
      for (size_t inner = index + 1; inner < nodes[index].end; ++inner)
        add(&kept, inner);
  }
  for (size_t i = 0; i < outline->nodes.count; ++i)
    if (nodes[i].script)
      add(&kept, i);

  bool *followed = fpAllocate(outline->nodes.count, sizeof(bool));
  for (size_t i = 0; i < kept.found.count; ++i) {
    size_t index = kept.found.items[i];
    MlirOperation op = nodes[index].op;
    add(&kept, nodes[index].parent);
    addEndings(&kept, index);
    addAll(&kept, &nodes[index].mentions);
    if (index && !fpOpIsSource(op))
      addSink(&kept, index, followed);
    for (intptr_t k = 0; k < mlirOperationGetNumOperands(op); ++k) {
      MlirOperation definer = fpValueDefiner(mlirOperationGetOperand(op, k));
      if (definer.ptr && fpOpIsSource(definer))
        addOp(&kept, definer);
    }
  }
  for (size_t i = 1; i < outline->nodes.count; ++i)
    if (!kept.has[i])
      FP_PUSH(*edits, (FpEdit){i, 0});
  fpFree(followed);
  fpFree(kept.has);
  FP_RELEASE(kept.found);
}
