#include "attach/layout.h"

#include "attach/agent.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
  LocationInOp = 24,
  NameInOp = 48,
  OpSize = 64,
  BlockSize = 96,
  RootKindInPattern = 8,
  LongestName = 1 << 15,
  AbstractAttributeWords = 48,
};

/// Lets the kernel try the read, so that a wrong pointer is no crash. It is a
/// raw system call because a sanitizer would take that for the host's bug.
bool fpIsReadable(const void *address, size_t size) {
  int saved = errno, ends[2];
  bool result = false;
  if (address && pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0) {
    result = syscall(SYS_write, ends[1], address, size) == (long)size;
    close(ends[0]);
    close(ends[1]);
  }
  errno = saved;
  return result;
}

static bool refuse(FpHost *host, const char *what) {
  char *cause = fpFormat("it failed the layout check on %s, so its MLIR is not "
                         "one of 19 to 24; use the library instead",
                         what);
  fpHostRefuse(host, cause);
  fpFree(cause);
  return false;
}

static bool holdsText(const void *object, ptrdiff_t offset, const char *text) {
  const char *data = fpWordAt(object, offset);
  return (size_t)fpWordAt(object, offset + 8) == strlen(text) &&
         fpIsReadable(data, strlen(text)) && !memcmp(data, text, strlen(text));
}

/// Where the attribute's AbstractAttribute has the name `kind`, or 0.
static size_t findKindName(const void *attribute, const char *kind) {
  if (!fpIsReadable(attribute, 3 * sizeof(void *)))
    return 0;
  const char *abstract = fpWordAt(attribute, 0);
  for (size_t offset = 8; offset / 8 < AbstractAttributeWords; offset += 8) {
    // Asking is slow, and the answer can change only on a new page.
    bool newPage =
        offset == 8 || fpKey(abstract + offset + 8) % FpPageSize == 0;
    if (newPage && !fpIsReadable(abstract + offset, 2 * sizeof(void *)))
      break;
    if (holdsText(abstract, (ptrdiff_t)offset, kind))
      return offset;
  }
  return 0;
}

static bool checkAttributes(FpHost *host, MlirOperation op) {
  const void *nameRecord = fpWordAt(op.ptr, NameInOp);
  const void *location = fpWordAt(op.ptr, LocationInOp);
  if (!fpIsReadable(nameRecord, 2 * sizeof(void *)) ||
      !fpIsReadable(location, sizeof(void *)))
    return false;
  MlirIdentifier name = mlirOperationGetName(op);
  host->attributeNameOffset = findKindName(name.ptr, "builtin.string");
  if (!host->attributeNameOffset)
    return false;
  MlirStringRef text = mlirIdentifierStr(name);
  return text.length < LongestName &&
         fpIsReadable(text.data, text.length + 1) && !text.data[text.length] &&
         findKindName(fpWordAt(op.ptr, FpAttributesInOp),
                      "builtin.dictionary") == host->attributeNameOffset &&
         fpIsReadable(fpWordAt(location, 0), host->attributeNameOffset + 16);
}

/// Whether `list` is the sentinel of a list of objects with a node at their
/// start, and returns its last node.
static char *lastNode(const char *list, size_t nodeSize) {
  char *first = fpLinkAt(list, FpNextLink);
  char *last = fpLinkAt(list, FpPreviousLink);
  return fpIsReadable(first, nodeSize) && fpIsReadable(last, nodeSize) &&
                 fpLinkAt(first, FpPreviousLink) == list &&
                 fpLinkAt(last, FpNextLink) == list
             ? last
             : NULL;
}

static bool checkArguments(FpHost *host, MlirBlock block) {
  const size_t argumentSize = 40;
  const char *vector =
      (char *)block.ptr + host->opListOffset + FpArgumentsAfterOpList;
  const char *begin = fpWordAt(vector, 0), *end = fpWordAt(vector, 8);
  if (begin == end)
    return true;
  if (begin > end || !fpIsReadable(end - sizeof(void *), sizeof(void *)))
    return false;
  intptr_t last = host->doors.argumentCount(&host->doors, block) - 1;
  MlirValue value = host->doors.argument(&host->doors, block, last);
  return fpIsReadable(value.ptr, argumentSize) &&
         !mlirValueIsAOpResult(value) &&
         mlirBlockArgumentGetOwner(value).ptr == block.ptr &&
         mlirBlockArgumentGetArgNumber(value) == last;
}

static bool checkBlock(FpHost *host, MlirBlock block) {
  static const size_t knownOffsets[] = {32, 40};
  if (!fpIsReadable(block.ptr, BlockSize))
    return false;
  for (size_t i = 0; i < FP_LENGTH(knownOffsets); ++i) {
    MlirOperation last = {
        lastNode((char *)block.ptr + knownOffsets[i], OpSize)};
    if (last.ptr && mlirOperationGetBlock(last).ptr == block.ptr) {
      host->opListOffset = knownOffsets[i];
      return checkArguments(host, block);
    }
  }
  return false;
}

/// Regions come last in an op, so finding one there checks all before it.
static bool checkRegion(MlirRegion region) {
  if (!region.ptr)
    return true;
  char *last = fpIsReadable(region.ptr, FpSmallestRegion)
                   ? lastNode(region.ptr, 24)
                   : NULL;
  if (!last ||
      mlirBlockGetParentRegion((MlirBlock){last - FpNodeInBlock}).ptr !=
          region.ptr)
    return false;
  MlirOperation owner = {fpWordAt(region.ptr, FpOwnerInRegion)};
  if (!fpIsReadable(owner.ptr, OpSize))
    return !owner.ptr;
  const char *first = mlirOperationGetRegion(owner, 0).ptr;
  return mlirOperationGetNumRegions(owner) && first <= (char *)region.ptr &&
         fpIsReadable(first, FpSmallestRegion) &&
         fpWordAt(first, FpOwnerInRegion) == owner.ptr;
}

static bool checkValues(MlirOperation op) {
  const size_t valueSize = 16, useSize = 32;
  // OperandStorage follows the op: two counts, then a pointer to the uses.
  if (!fpIsReadable(op.ptr, OpSize + 16))
    return false;
  if (mlirOperationGetNumResults(op)) {
    MlirValue result = mlirOperationGetResult(op, 0);
    if (!fpIsReadable(result.ptr, valueSize) || !mlirValueIsAOpResult(result) ||
        mlirOpResultGetOwner(result).ptr != op.ptr)
      return false;
  }
  if (!mlirOperationGetNumOperands(op))
    return true;
  MlirOpOperand use = {fpWordAt(op.ptr, OpSize + 8)};
  return fpIsReadable(use.ptr, useSize) &&
         mlirOpOperandGetOwner(use).ptr == op.ptr;
}

static bool checkAll(FpHost *host, MlirOperation op) {
  if (!fpIsReadable(op.ptr, OpSize) || !checkAttributes(host, op))
    return refuse(host, "an op's name and attributes");
  MlirBlock block = mlirOperationGetBlock(op);
  if (!block.ptr)
    return false;
  if (!checkBlock(host, block))
    return refuse(host, "a block");
  if (!checkRegion(mlirBlockGetParentRegion(block)))
    return refuse(host, "a region");
  // The last op is mostly a terminator, which has operands if any op does.
  MlirOperation last = {
      fpLinkAt((char *)block.ptr + host->opListOffset, FpPreviousLink)};
  if (!checkValues(op) || !checkValues(last))
    return refuse(host, "operands and results");
  host->state = FpHostSound;
  return true;
}

bool fpLayoutCheckOp(FpHost *host, MlirOperation op) {
  if (host->state != FpHostUnchecked)
    return host->state == FpHostSound;
  fpAgentLock();
  bool sound = host->state == FpHostUnchecked ? checkAll(host, op)
                                              : host->state == FpHostSound;
  fpAgentUnlock();
  return sound;
}

bool fpLayoutCheckRegion(FpHost *host, MlirRegion region) {
  if (host->state != FpHostUnchecked)
    return host->state == FpHostSound;
  if (!fpIsReadable(region.ptr, FpSmallestRegion) || !lastNode(region.ptr, 16))
    return refuse(host, "a region");
  // The op list's offset is not known yet. At the later of the two there is
  // the first op if the list starts before it, and else the last; either does.
  const ptrdiff_t anOpInBlock = 40;
  for (char *node = fpLinkAt(region.ptr, FpNextLink); node != region.ptr;
       node = fpLinkAt(node, FpNextLink)) {
    char *block = node - FpNodeInBlock;
    if (!fpIsReadable(block, BlockSize))
      return refuse(host, "a block");
    char *op = fpLinkAt(block, anOpInBlock);
    if (op < block || op > block + anOpInBlock)
      return (fpIsReadable(op, OpSize) &&
              mlirOperationGetBlock((MlirOperation){op}).ptr == block)
                 ? fpLayoutCheckOp(host, (MlirOperation){op})
                 : refuse(host, "a block");
  }
  return false;
}

bool fpLayoutCheckInside(FpHost *host, MlirOperation op) {
  return mlirOperationGetNumRegions(op) &&
         fpLayoutCheckRegion(host, mlirOperationGetRegion(op, 0));
}

bool fpLayoutCheckPattern(FpHost *host, const void *pattern) {
  const uint32_t rootKinds = 4;
  const char *name = fpWordAt(pattern, FpNameInPattern);
  size_t length = (size_t)fpWordAt(pattern, FpNameInPattern + 8);
  if ((uint32_t)fpKey(fpWordAt(pattern, RootKindInPattern)) >= rootKinds ||
      (length && !fpIsReadable(name, FP_MIN(length, LongestName))) ||
      length > UINT32_MAX)
    return refuse(host, "a pattern");
  if (length)
    host->namesChecked = true;
  return true;
}

// Up to LLVM 20 the words are: flags, maxIterations, maxNumRewrites, scope.
// Since then: scope, flags, maxIterations, maxNumRewrites. The last of the four
// tells them apart, since a cap is -1 or positive, and a scope is a pointer.
bool fpLayoutReadCaps(FpHost *host, const FpDriverConfig *config,
                      int64_t *maxIterations, int64_t *maxRewrites) {
  const int64_t *words = config->words, simplificationLevels = 3;
  bool old = host->oldDriverNames || !words[3] ||
             (words[3] > UINT32_MAX &&
              fpIsReadable((void *)(uintptr_t)words[3], FpSmallestRegion));
  int64_t simplification = words[old ? 0 : 1] >> 32;
  *maxIterations = words[old ? 1 : 2];
  *maxRewrites = words[old ? 2 : 3];
  return (simplification >= 0 && simplification < simplificationLevels &&
          *maxIterations >= -1 && *maxRewrites >= -1) ||
         refuse(host, "the driver's configuration");
}
