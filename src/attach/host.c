#include "attach/host.h"

#include "attach/agent.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const FpHost *hostOf(const FpDoors *doors) {
  return (const FpHost *)doors;
}

/// The node after `node` in the list whose sentinel is `list`, or null.
static char *nextNode(const void *node, const void *list) {
  char *next = fpLinkAt(node, FpNextLink);
  return next == list ? NULL : next;
}

/// A region has grown since LLVM 22. Its size shows in where the op's second
/// one points back at the op.
static MlirRegion regionAt(const FpDoors *doors, MlirOperation op,
                           intptr_t index) {
  (void)doors;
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

static MlirBlock firstBlock(const FpDoors *doors, MlirRegion region) {
  (void)doors;
  return blockAfter(region.ptr, region);
}

static MlirBlock nextBlock(const FpDoors *doors, MlirBlock block) {
  (void)doors;
  return blockAfter((char *)block.ptr + FpNodeInBlock,
                    mlirBlockGetParentRegion(block));
}

static const char *opList(const FpDoors *doors, MlirBlock block) {
  return (char *)block.ptr + hostOf(doors)->opListOffset;
}

static MlirOperation firstOp(const FpDoors *doors, MlirBlock block) {
  return (MlirOperation){nextNode(opList(doors, block), opList(doors, block))};
}

static MlirOperation nextOp(const FpDoors *doors, MlirOperation op) {
  return (MlirOperation){
      nextNode(op.ptr, opList(doors, mlirOperationGetBlock(op)))};
}

/// The arguments follow the op list, so the C API reads them rightly from a
/// handle that is moved as far as the list is.
static MlirBlock shifted(const FpDoors *doors, MlirBlock block) {
  const size_t opListOffsetIn22 = 32;
  return (MlirBlock){(void *)(opList(doors, block) - opListOffsetIn22)};
}

static intptr_t argumentCount(const FpDoors *doors, MlirBlock block) {
  return mlirBlockGetNumArguments(shifted(doors, block));
}

static MlirValue argument(const FpDoors *doors, MlirBlock block,
                          intptr_t index) {
  return mlirBlockGetArgument(shifted(doors, block), index);
}

static MlirAttribute storedAttributes(const FpDoors *doors, MlirOperation op) {
  (void)doors;
  return (MlirAttribute){fpWordAt(op.ptr, FpAttributesInOp)};
}

static void *callGetter(const FpDoors *doors, FpSymbol symbol,
                        MlirOperation op) {
  return ((void *(*)(void *))hostOf(doors)->code[symbol])(op.ptr);
}

static uint64_t hashProperties(const FpDoors *doors, MlirOperation op) {
  return fpKey(callGetter(doors, FpSymbolHashProperties, op));
}

static MlirAttribute allAttributes(const FpDoors *doors, MlirOperation op) {
  return (MlirAttribute){callGetter(doors, FpSymbolAllAttributes, op)};
}

static MlirAttribute properties(const FpDoors *doors, MlirOperation op) {
  return (MlirAttribute){callGetter(doors, FpSymbolProperties, op)};
}

/// TypeIDs differ from copy to copy of MLIR, but each kind of attribute also
/// has a name, such as "builtin.string".
static bool isBuiltin(const FpDoors *doors, MlirAttribute attribute,
                      const char *kind) {
  const char *prefix = "builtin.";
  const void *abstract = fpWordAt(attribute.ptr, 0);
  ptrdiff_t offset = (ptrdiff_t)hostOf(doors)->attributeNameOffset;
  const char *name = fpWordAt(abstract, offset);
  return (size_t)fpWordAt(abstract, offset + 8) ==
             strlen(prefix) + strlen(kind) &&
         !memcmp(name, prefix, strlen(prefix)) &&
         !memcmp(name + strlen(prefix), kind, strlen(kind));
}

static FpAttributeKind attributeKind(const FpDoors *doors,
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
    if (isBuiltin(doors, attribute, kinds[i].name))
      return kinds[i].kind;
  return FpAttributeOther;
}

/// An attribute's parameters follow its AbstractAttribute pointer, in order.
static void *parameterWord(MlirAttribute attribute, intptr_t index) {
  return fpWordAt(attribute.ptr, 8 * (index + 1));
}

static MlirAttribute symbolRoot(const FpDoors *doors, MlirAttribute reference) {
  (void)doors;
  return (MlirAttribute){parameterWord(reference, 0)};
}

static MlirAttribute innerLocation(const FpDoors *doors, MlirAttribute location,
                                   intptr_t index) {
  void *inner = NULL;
  if (isBuiltin(doors, location, "fused_loc") &&
      index < (intptr_t)parameterWord(location, 1))
    inner = fpWordAt(parameterWord(location, 0), 8 * index);
  else if (isBuiltin(doors, location, "call_site_loc") && index < 2)
    inner = parameterWord(location, index);
  else if (isBuiltin(doors, location, "name_loc") && !index)
    inner = parameterWord(location, 1);
  else if (isBuiltin(doors, location, "opaque_loc") && !index)
    inner = parameterWord(location, 2);
  return (MlirAttribute){inner};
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

static void printType(const FpDoors *doors, MlirType type, FpText *out) {
  fpHostPrint(hostOf(doors), writeType, &type, out);
}

static void printAttribute(const FpDoors *doors, MlirAttribute attribute,
                           FpText *out) {
  fpHostPrint(hostOf(doors), writeAttribute, &attribute, out);
}

void fpHostRefuse(FpHost *host, const char *cause) {
  if (atomic_exchange(&host->state, FpHostRefused) != FpHostRefused)
    fpAgentRefuse(host->path, cause);
}

void fpHostOpenDoors(FpHost *host) {
  host->doors = (FpDoors){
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
      .printType = printType,
      .printAttribute = printAttribute,
  };
}
