// Reads a host's IR where the C API of our own MLIR would misread it.
#include "host/print.h"

static FpHost *hostOf(const FpIrGetters *getters) { return (FpHost *)getters; }

/// The node after `node` in the list whose sentinel is `list`, or null.
static char *nextNode(const void *node, const void *list) {
  char *next = fpLinkAt(node, FpNextLink);
  return next == list ? NULL : next;
}

/// A region's size shows only in an op that has several: by where the second
/// points back at the op.
static MlirRegion regionAt(const FpIrGetters *getters, MlirOperation op,
                           intptr_t index) {
  char *first = mlirOperationGetRegion(op, 0).ptr;
  if (!index)
    return (MlirRegion){first};
  for (const size_t *size = fpRegionSizes; *size; ++size)
    if (fpWordAt(first + *size, FpOwnerInRegion) == op.ptr)
      return (MlirRegion){first + (size_t)index * *size};

  // The walk that has asked must be able to end.
  static void *empty[] = {(void *)empty, (void *)empty, NULL};
  fpHostRefuseLayout(hostOf(getters), "the size of a region");
  return (MlirRegion){(void *)empty};
}

static MlirBlock blockAfter(const void *node, MlirRegion region) {
  char *next = nextNode(node, region.ptr);
  return (MlirBlock){next ? next - FpNodeInBlock : NULL};
}

static MlirBlock firstBlock(const FpIrGetters *getters, MlirRegion region) {
  (void)getters;
  return blockAfter(region.ptr, region);
}

static MlirBlock nextBlock(const FpIrGetters *getters, MlirBlock block) {
  (void)getters;
  return blockAfter((char *)block.ptr + FpNodeInBlock,
                    mlirBlockGetParentRegion(block));
}

static const char *opList(const FpIrGetters *getters, MlirBlock block) {
  return (char *)block.ptr + hostOf(getters)->opListOffset;
}

static MlirOperation firstOp(const FpIrGetters *getters, MlirBlock block) {
  return (MlirOperation){
      nextNode(opList(getters, block), opList(getters, block))};
}

static MlirOperation nextOp(const FpIrGetters *getters, MlirOperation op) {
  return (MlirOperation){
      nextNode(op.ptr, opList(getters, mlirOperationGetBlock(op)))};
}

/// The arguments follow the op list, so the C API reads them rightly from a
/// handle that is moved as far as the list is.
static MlirBlock shifted(const FpIrGetters *getters, MlirBlock block) {
  return (MlirBlock){(void *)(opList(getters, block) - FpOwnOpListInBlock)};
}

static intptr_t argumentCount(const FpIrGetters *getters, MlirBlock block) {
  return mlirBlockGetNumArguments(shifted(getters, block));
}

static MlirValue argument(const FpIrGetters *getters, MlirBlock block,
                          intptr_t index) {
  return mlirBlockGetArgument(shifted(getters, block), index);
}

static MlirAttribute storedAttributes(const FpIrGetters *getters,
                                      MlirOperation op) {
  (void)getters;
  return (MlirAttribute){fpWordAt(op.ptr, FpAttributesInOp)};
}

static void *callGetter(const FpIrGetters *getters, FpSymbol symbol,
                        MlirOperation op) {
  return ((void *(*)(void *))hostOf(getters)->code[symbol])(op.ptr);
}

static uint64_t hashProperties(const FpIrGetters *getters, MlirOperation op) {
  return fpKey(callGetter(getters, FpSymbolHashProperties, op));
}

/// In a host that lacks the function, every property is.
static bool isInherent(const FpIrGetters *getters, MlirOperation op,
                       MlirStringRef name) {
  typedef struct Optional {
    const void *attribute;
    bool isThere;
  } Optional;
  typedef Optional Find(MlirOperation, MlirStringRef);
  Find *find = (Find *)hostOf(getters)->code[FpSymbolInherentAttribute];
  return !find || find(op, name).isThere;
}

static MlirAttribute properties(const FpIrGetters *getters, MlirOperation op) {
  return (MlirAttribute){callGetter(getters, FpSymbolProperties, op)};
}

/// TypeIDs differ from copy to copy of MLIR, but each kind of attribute also
/// has a name, such as "builtin.string".
static bool isBuiltin(const FpIrGetters *getters, MlirAttribute attribute,
                      const char *kind) {
  const char *prefix = "builtin.";
  const void *abstract = fpWordAt(attribute.ptr, 0);
  ptrdiff_t offset = (ptrdiff_t)hostOf(getters)->attributeNameOffset;
  const char *name = fpWordAt(abstract, offset);
  return (size_t)fpWordAt(abstract, offset + FpLengthInString) ==
             strlen(prefix) + strlen(kind) &&
         !memcmp(name, prefix, strlen(prefix)) &&
         !memcmp(name + strlen(prefix), kind, strlen(kind));
}

static FpAttributeKind attributeKind(const FpIrGetters *getters,
                                     MlirAttribute attribute) {
  static const struct {
    const char *name;
    FpAttributeKind kind;
  } kinds[] = {
      {"string", FpAttributeString},
      {"dictionary", FpAttributeDictionary},
      {"symbol_ref", FpAttributeSymbolRef},
      {"array", FpAttributeArray},
      {"dense_int_or_fp_elements", FpAttributeElements},
      {"dense_typed_elements", FpAttributeElements},
      {"dense_string_elements", FpAttributeElements},
      {"dense_resource_elements", FpAttributeElements},
      {"sparse_elements", FpAttributeElements},
      {"file_line_range", FpAttributeFileLocation},
      {"file_line_loc", FpAttributeFileLocation},
  };
  for (size_t i = 0; i < FP_LENGTH(kinds); ++i)
    if (isBuiltin(getters, attribute, kinds[i].name))
      return kinds[i].kind;
  return FpAttributeOther;
}

static void *parameterWord(MlirAttribute attribute, intptr_t index) {
  return fpWordAt(attribute.ptr,
                  FpParametersInAttribute + index * (ptrdiff_t)sizeof(void *));
}

static MlirAttribute symbolRoot(const FpIrGetters *getters,
                                MlirAttribute reference) {
  (void)getters;
  return (MlirAttribute){parameterWord(reference, 0)};
}

static MlirAttribute innerLocation(const FpIrGetters *getters,
                                   MlirAttribute location, intptr_t index) {
  void *inner = NULL;
  if (isBuiltin(getters, location, "fused_loc") &&
      index < (intptr_t)parameterWord(location, 1))
    inner = ((void *const *)parameterWord(location, 0))[index];
  else if (isBuiltin(getters, location, "call_site_loc") && index < 2)
    inner = parameterWord(location, index);
  else if (isBuiltin(getters, location, "name_loc") && !index)
    inner = parameterWord(location, 1);
  else if (isBuiltin(getters, location, "opaque_loc") && !index)
    inner = parameterWord(location, 2);
  return (MlirAttribute){inner};
}

typedef struct PartVisit {
  FpPartVisitor *visit;
  void *user;
  bool isType;
} PartVisit;

/// llvm::function_ref<void(Type)>, or the same for an Attribute.
typedef struct PartCallback {
  void (*call)(const PartVisit *, const void *part);
  const PartVisit *visit;
} PartCallback;

static void passPartOn(const PartVisit *visit, const void *part) {
  visit->visit(part, visit->isType, visit->user);
}

/// In a host that lacks the function, nothing has parts.
static void visitParts(const FpIrGetters *getters, FpPart whole,
                       FpPartVisitor *visit, void *user) {
  typedef void Walk(const void *abstract, const void *whole,
                    PartCallback onAttribute, PartCallback onType);
  FpSymbol symbol = whole.isType ? FpSymbolTypeParts : FpSymbolAttributeParts;
  Walk *walk = (Walk *)hostOf(getters)->code[symbol];
  if (walk)
    walk(fpWordAt(whole.ptr, 0), whole.ptr,
         (PartCallback){passPartOn, &(PartVisit){visit, user, false}},
         (PartCallback){passPartOn, &(PartVisit){visit, user, true}});
}

static void printType(const FpIrGetters *getters, MlirType type, FpText *out) {
  fpHostPrintType(hostOf(getters), type, out);
}

static void printAttribute(const FpIrGetters *getters, MlirAttribute attribute,
                           FpText *out) {
  fpHostPrintAttribute(hostOf(getters), attribute, out);
}

const FpIrGetters fpHostGetters = {
    .region = regionAt,
    .firstBlock = firstBlock,
    .nextBlock = nextBlock,
    .firstOp = firstOp,
    .nextOp = nextOp,
    .argumentCount = argumentCount,
    .argument = argument,
    .storedAttributes = storedAttributes,
    .hashProperties = hashProperties,
    .isInherent = isInherent,
    .properties = properties,
    .attributeKind = attributeKind,
    .symbolRoot = symbolRoot,
    .innerLocation = innerLocation,
    .visitParts = visitParts,
    .printType = printType,
    .printAttribute = printAttribute,
};
