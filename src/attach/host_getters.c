// Reads a host's IR where the C API of our own MLIR would misread it.
#include "attach/host.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const FpHost *hostOf(const FpIrGetters *getters) {
  return (const FpHost *)getters;
}

/// The node after `node` in the list whose sentinel is `list`, or null.
static char *nextNode(const void *node, const void *list) {
  char *next = fpLinkAt(node, FpNextLink);
  return next == list ? NULL : next;
}

/// A region has grown since LLVM 22. Its size shows in where the op's second
/// one points back at the op.
static MlirRegion regionAt(const FpIrGetters *getters, MlirOperation op,
                           intptr_t index) {
  (void)getters;
  char *first = mlirOperationGetRegion(op, 0).ptr;
  ptrdiff_t size = FpSmallestRegion;
  while (index && fpWordAt(first, size + FpOwnerInRegion) != op.ptr)
    size += 8;
  return (MlirRegion){first + index * size};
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
  const size_t opListOffsetIn22 = 32;
  return (MlirBlock){(void *)(opList(getters, block) - opListOffsetIn22)};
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

static MlirAttribute allAttributes(const FpIrGetters *getters,
                                   MlirOperation op) {
  return (MlirAttribute){callGetter(getters, FpSymbolAllAttributes, op)};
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
  return (size_t)fpWordAt(abstract, offset + 8) ==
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

/// An attribute's parameters follow its AbstractAttribute pointer, in order.
static void *parameterWord(MlirAttribute attribute, intptr_t index) {
  return fpWordAt(attribute.ptr, 8 * (index + 1));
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
    inner = fpWordAt(parameterWord(location, 0), 8 * index);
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

// A raw_fd_ostream is the one stream that can be made without knowing its
// layout or the host's std::string.
void fpHostPrint(const FpHost *host, FpPrinter *print, const void *subject,
                 FpText *out) {
  typedef void Open(void *, int file, bool close, bool unbuffered, int kind);
  int saved = errno, file = memfd_create("mlir-fixpoint", MFD_CLOEXEC);
  if (file >= 0) {
    max_align_t stream[32]; // Ten times what it takes today.
    ((Open *)host->code[FpSymbolStreamOpen])(stream, file, false, false, 0);
    print(host, stream, subject);
    ((void (*)(void *))host->code[FpSymbolStreamClose])(stream);
    char chunk[1 << 12];
    ssize_t got;
    for (off_t at = 0; (got = pread(file, chunk, sizeof chunk, at)) > 0;
         at += got)
      fpTextAddBytes(out, chunk, (size_t)got);
    close(file);
  }
  errno = saved;
}

static void writeType(const FpHost *host, void *stream, const void *type) {
  ((void (*)(const void *, void *))host->code[FpSymbolPrintType])(type, stream);
}

static void writeAttribute(const FpHost *host, void *stream,
                           const void *attribute) {
  typedef void Print(const void *, void *, bool elideType);
  ((Print *)host->code[FpSymbolPrintAttribute])(attribute, stream, false);
}

static void printType(const FpIrGetters *getters, MlirType type, FpText *out) {
  fpHostPrint(hostOf(getters), writeType, &type, out);
}

static void printAttribute(const FpIrGetters *getters, MlirAttribute attribute,
                           FpText *out) {
  fpHostPrint(hostOf(getters), writeAttribute, &attribute, out);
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
    .allAttributes = allAttributes,
    .properties = properties,
    .attributeKind = attributeKind,
    .symbolRoot = symbolRoot,
    .innerLocation = innerLocation,
    .visitParts = visitParts,
    .printType = printType,
    .printAttribute = printAttribute,
};
