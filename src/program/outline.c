#include "program/outline.h"

#include "program/lexer.h"
#include "support/hash.h"

#include <mlir-c/BuiltinAttributes.h>

static uint64_t hashPlace(const char *file, uint64_t line, uint64_t column) {
  return fpHashMix(fpHashString(file), line << 32 | column);
}

void fpPlacesIndex(const FpPlaces *places, const char *name, FpMap *set) {
  FP_EACH (place, *places) {
    if (!place->file)
      continue;
    fpMapAt(set, hashPlace(place->file, place->line, place->column));
    if (fpEqual(place->file, name))
      fpMapAt(set, hashPlace("-", place->line, place->column));
  }
}

static bool isAt(MlirLocation location, const FpMap *places) {
  if (mlirLocationIsAFileLineColRange(location)) {
    MlirIdentifier file = mlirLocationFileLineColRangeGetFilename(location);
    return fpMapFind(
        places,
        hashPlace(mlirIdentifierStr(file).data,
                  mlirLocationFileLineColRangeGetStartLine(location),
                  mlirLocationFileLineColRangeGetStartColumn(location)));
  }
  if (mlirLocationIsAName(location))
    return isAt(mlirLocationNameGetChildLoc(location), places);
  if (mlirLocationIsACallSite(location))
    return isAt(mlirLocationCallSiteGetCallee(location), places);
  if (!mlirLocationIsAFused(location))
    return false;
  size_t count = mlirLocationFusedGetNumLocations(location);
  MlirLocation *parts = fpAllocate(count, sizeof *parts);
  mlirLocationFusedGetLocations(location, parts);
  bool found = false;
  for (size_t i = 0; i < count && !found; ++i)
    found = isAt(parts[i], places);
  fpFree(parts);
  return found;
}

size_t fpOutlineFind(const FpOutline *outline, MlirOperation op) {
  return *fpMapFind(&outline->indices, fpKey(op.ptr));
}

static void listNodes(FpOutline *outline, const FpDocument *document,
                      const FpMap *places) {
  *outline = (FpOutline){0};
  FpOps ops = {0};
  fpOpsCollect(document->root, &ops);
  FP_EACH (op, ops) {
    size_t index = outline->nodes.count;
    FpNode node = {.op = *op, .end = index + 1};
    if (index) {
      node.parent =
          fpOutlineFind(outline, mlirOperationGetParentOperation(*op));
      const FpNode *parent = &outline->nodes.items[node.parent];
      node.depth = parent->depth + 1;
      node.rule = parent->rule || fpOpIsPdl(parent->op);
      node.script = parent->script || fpOpIsScript(*op);
      node.holdsScript = node.script;
      node.touched = isAt(mlirOperationGetLocation(*op), places);
      node.symbol = fpOpSymbol(*op).data;
    }
    *fpMapAt(&outline->indices, fpKey(op->ptr)) = index;
    FP_PUSH(outline->nodes, node);
  }
  FP_RELEASE(ops);
  for (size_t i = outline->nodes.count; i-- > 1;) {
    const FpNode *node = &outline->nodes.items[i];
    FpNode *parent = &outline->nodes.items[node->parent];
    parent->end = FP_MAX(parent->end, node->end);
    parent->holdsScript |= node->holdsScript;
  }
}

static void findTerminators(FpOutline *outline) {
  static const char *const customs[] = {"return", "yield", "terminator",
                                        ".output", ".condition"};
  FpMap inner = {0};
  FP_EACH (node, outline->nodes)
    if (node->depth && mlirOperationGetNextInBlock(node->op).ptr)
      fpMapAt(&inner, fpKey(fpOpName(node->op)));
  FP_EACH (node, outline->nodes) {
    const char *name = fpOpName(node->op);
    if (!node->depth || fpMapFind(&inner, fpKey(name)) ||
        fpEqual(fpOpName(outline->nodes.items[node->parent].op),
                "builtin.module"))
      continue;
    if (mlirOperationGetNumSuccessors(node->op))
      node->terminator = FpTerminatorYes;
    else if (!mlirOperationGetNumResults(node->op))
      node->terminator = FpTerminatorPerhaps;
    for (size_t i = 0; node->terminator && i < FP_LENGTH(customs); ++i)
      if (strstr(name, customs[i]))
        node->terminator = FpTerminatorYes;
  }
  fpMapRelease(&inner);
}

static void findCaptures(FpOutline *outline) {
  FpNode *nodes = outline->nodes.items;
  FP_EACH (node, outline->nodes)
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(node->op); ++i) {
      MlirValue value = mlirOperationGetOperand(node->op, i);
      MlirOperation definer = fpDefiningOp(value);
      MlirOperation home = mlirBlockGetParentOperation(
          definer.ptr ? mlirOperationGetBlock(definer)
                      : mlirBlockArgumentGetOwner(value));
      for (size_t up = node->parent; up && nodes[up].op.ptr != home.ptr;
           up = nodes[up].parent)
        nodes[up].captures = true;
    }
}

static uint64_t hashSymbol(size_t table, const char *name, size_t length) {
  return XXH3_64bits_withSeed(name, length, table);
}

/// Follows each `@a` and `@a::@b` in `text`, which is the op at `user`.
static void addMentions(FpOutline *outline, size_t user, const char *text,
                        const FpMap *symbols) {
  FpNode *nodes = outline->nodes.items;
  size_t table = user;
  for (const char *at = text, *end; *at; at = end) {
    end = fpSkipToken(at);
    if (*at != '@')
      continue;
    size_t quote = at[1] == '"', length = (size_t)(end - at) - 1 - 2 * quote;
    const uint64_t *found;
    while (!(found = fpMapFind(symbols,
                               hashSymbol(table, at + 1 + quote, length))) &&
           table)
      table = nodes[table].parent;
    if (found) {
      FP_PUSH(nodes[user].mentions, *found);
      FP_PUSH(nodes[*found].mentionedBy, user);
    }
    table = found && fpStartsWith(end, "::") ? *found : user;
  }
}

/// The C API cannot list an unknown op's properties, so they are read in print.
static void findSymbols(FpOutline *outline, const FpDocument *document) {
  FpMap symbols = {0};
  for (size_t i = 1; i < outline->nodes.count; ++i) {
    const FpNode *node = &outline->nodes.items[i];
    if (node->symbol) {
      MlirStringRef text =
          mlirStringAttrGetValue(fpOpAttribute(node->op, "sym_name"));
      *fpMapAt(&symbols, hashSymbol(node->parent, text.data, text.length)) = i;
    }
  }
  MlirOpPrintingFlags flags = fpDocumentFlags();
  mlirOpPrintingFlagsSkipRegions(flags);
  MlirAsmState state = mlirAsmStateCreateForOperation(document->root, flags);
  FpText parsable = {0}, text = {0};
  for (size_t i = 0; i < outline->nodes.count; ++i) {
    fpTextTruncate(&parsable, 0);
    fpTextTruncate(&text, 0);
    mlirOperationPrintWithState(outline->nodes.items[i].op, state,
                                fpPrintToText, &parsable);
    fpPlaceholdersExpand(document->placeholders, fpTextGet(&parsable), &text);
    addMentions(outline, i, fpTextGet(&text), &symbols);
  }
  fpTextRelease(&text);
  fpTextRelease(&parsable);
  mlirAsmStateDestroy(state);
  mlirOpPrintingFlagsDestroy(flags);
  fpMapRelease(&symbols);
}

void fpOutlineBuild(FpOutline *outline, const FpDocument *document,
                    const FpMap *places) {
  listNodes(outline, document, places);
  findTerminators(outline);
  findCaptures(outline);
  findSymbols(outline, document);
}

void fpOutlineRelease(FpOutline *outline) {
  FP_EACH (node, outline->nodes) {
    FP_RELEASE(node->mentions);
    FP_RELEASE(node->mentionedBy);
  }
  FP_RELEASE(outline->nodes);
  fpMapRelease(&outline->indices);
}
