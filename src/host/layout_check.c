#include "host/layout_check.h"

#include "host/safe_read.h"

enum { LongestName = 1 << 15, AbstractAttributeWords = 48 };

static bool holdsText(const char *reference, const char *text) {
  MlirStringRef held;
  char bytes[32];
  return fpPeek(&held, reference, sizeof held) && held.length == strlen(text) &&
         fpPeek(bytes, held.data, held.length) &&
         !memcmp(bytes, text, held.length);
}

/// Where the attribute's AbstractAttribute has the name `kind`, or 0.
static size_t findKindName(const void *attribute, const char *kind) {
  if (!fpIsReadable(attribute, 3 * sizeof(void *)))
    return 0;
  const char *abstract = fpWordAt(attribute, 0);
  for (size_t offset = 8; offset / 8 < AbstractAttributeWords; offset += 8)
    if (holdsText(abstract + offset, kind))
      return offset;
  return 0;
}

static bool checkAttributes(FpHost *host, MlirOperation op) {
  const void *nameRecord = fpWordAt(op.ptr, FpNameInOp);
  const void *location = fpWordAt(op.ptr, FpLocationInOp);
  if (!fpIsReadable(nameRecord, 2 * sizeof(void *)) ||
      !fpIsReadable(location, sizeof(void *)))
    return false;
  MlirIdentifier name = mlirOperationGetName(op);
  size_t offset = findKindName(name.ptr, "builtin.string");
  if (!offset)
    return false;
  host->attributeNameOffset = offset;

  MlirStringRef text = mlirIdentifierStr(name);
  return text.length < LongestName &&
         fpIsReadable(text.data, text.length + 1) && !text.data[text.length] &&
         findKindName(fpWordAt(op.ptr, FpAttributesInOp),
                      "builtin.dictionary") == host->attributeNameOffset &&
         fpIsReadable(fpWordAt(location, 0),
                      host->attributeNameOffset + sizeof(MlirStringRef));
}

static char *peekLink(const char *node, ptrdiff_t offset) {
  uint64_t word = fpPeekWord(node + offset);
  return fpLinkAt(&word, 0);
}

/// The last node of the list whose sentinel is `list`, or null if it is none.
static char *lastNode(const char *list, size_t nodeSize) {
  char *first = peekLink(list, FpNextLink);
  char *last = peekLink(list, FpPreviousLink);
  return fpIsReadable(first, nodeSize) && fpIsReadable(last, nodeSize) &&
                 peekLink(first, FpPreviousLink) == list &&
                 peekLink(last, FpNextLink) == list
             ? last
             : NULL;
}

bool fpLooksLikeRegion(const void *address) {
  return fpIsReadable(address, FpSmallestRegion) &&
         lastNode(address, FpListSize);
}

static bool checkArguments(FpHost *host, MlirBlock block) {
  const char *vector =
      (char *)block.ptr + host->opListOffset + FpArgumentsAfterOpList;
  const char *begin = fpWordAt(vector, 0),
             *end = fpWordAt(vector, FpEndInStdVector);
  if (begin == end)
    return true;
  if (begin > end || !fpIsReadable(end - sizeof(void *), sizeof(void *)))
    return false;
  intptr_t last = host->getters.argumentCount(&host->getters, block) - 1;
  MlirValue value = host->getters.argument(&host->getters, block, last);
  return fpIsReadable(value.ptr, FpArgumentSize) &&
         !mlirValueIsAOpResult(value) &&
         mlirBlockArgumentGetOwner(value).ptr == block.ptr &&
         mlirBlockArgumentGetArgNumber(value) == last;
}

/// The last op of a block whose layout is not known yet, or null.
static MlirOperation findLastOp(char *block, size_t *listOffset) {
  for (const size_t *offset = fpOpListOffsets; *offset; ++offset) {
    MlirOperation last = {lastNode(block + *offset, FpOpSize)};
    if (last.ptr && mlirOperationGetBlock(last).ptr == block) {
      *listOffset = *offset;
      return last;
    }
  }
  return (MlirOperation){NULL};
}

static bool checkBlock(FpHost *host, MlirBlock block) {
  return fpIsReadable(block.ptr, FpSmallestBlock) &&
         findLastOp(block.ptr, &host->opListOffset).ptr &&
         checkArguments(host, block);
}

/// Regions come last in an op, so finding one there checks all before it.
static bool checkRegion(MlirRegion region) {
  if (!region.ptr)
    return true;
  char *last = fpIsReadable(region.ptr, FpSmallestRegion)
                   ? lastNode(region.ptr, FpSmallestRegion)
                   : NULL;
  if (!last ||
      mlirBlockGetParentRegion((MlirBlock){last - FpNodeInBlock}).ptr !=
          region.ptr)
    return false;
  MlirOperation owner = {fpWordAt(region.ptr, FpOwnerInRegion)};
  if (!fpIsReadable(owner.ptr, FpOpSize))
    return !owner.ptr;
  const char *first = mlirOperationGetRegion(owner, 0).ptr;
  return mlirOperationGetNumRegions(owner) && first <= (char *)region.ptr &&
         fpIsReadable(first, FpSmallestRegion) &&
         fpWordAt(first, FpOwnerInRegion) == owner.ptr;
}

static bool checkValues(MlirOperation op) {
  if (!fpIsReadable(op.ptr, FpOpSize + FpUsesAfterOp + sizeof(void *)))
    return false;
  if (mlirOperationGetNumResults(op)) {
    MlirValue result = mlirOperationGetResult(op, 0);
    if (!fpIsReadable(result.ptr, FpValueSize) ||
        !mlirValueIsAOpResult(result) ||
        mlirOpResultGetOwner(result).ptr != op.ptr)
      return false;
  }
  if (!mlirOperationGetNumOperands(op))
    return true;
  MlirOpOperand use = {fpWordAt(op.ptr, FpOpSize + FpUsesAfterOp)};
  return fpIsReadable(use.ptr, FpUseSize) &&
         mlirOpOperandGetOwner(use).ptr == op.ptr;
}

static bool checkAll(FpHost *host, MlirOperation op) {
  if (!fpIsReadable(op.ptr, FpOpSize) || !checkAttributes(host, op))
    return fpHostRefuseLayout(host, "an op's name and attributes");
  MlirBlock block = mlirOperationGetBlock(op);
  if (!block.ptr)
    return false;
  if (!checkBlock(host, block))
    return fpHostRefuseLayout(host, "a block");
  if (!checkRegion(mlirBlockGetParentRegion(block)))
    return fpHostRefuseLayout(host, "a region");
  // The last op is mostly a terminator, which has operands if any op does.
  MlirOperation last = {
      fpLinkAt((char *)block.ptr + host->opListOffset, FpPreviousLink)};
  if (!checkValues(op) || !checkValues(last))
    return fpHostRefuseLayout(host, "operands and results");

  // Another thread may have found the same, or refused it for another cause.
  atomic_compare_exchange_strong(&host->state, &(FpHostState){FpHostUnchecked},
                                 FpHostSound);
  return host->state == FpHostSound;
}

bool fpLayoutCheckOp(FpHost *host, MlirOperation op) {
  if (host->state != FpHostUnchecked)
    return host->state == FpHostSound;
  return checkAll(host, op);
}

static bool isEmptyBlock(char *block) {
  for (const size_t *offset = fpOpListOffsets; *offset; ++offset)
    if (fpLinkAt(block + *offset, FpNextLink) == block + *offset)
      return true;
  return false;
}

bool fpLayoutCheckRegion(FpHost *host, MlirRegion region) {
  if (host->state != FpHostUnchecked)
    return host->state == FpHostSound;
  if (!fpLooksLikeRegion(region.ptr))
    return fpHostRefuseLayout(host, "a region");

  for (char *node = fpLinkAt(region.ptr, FpNextLink); node != region.ptr;
       node = fpLinkAt(node, FpNextLink)) {
    char *block = node - FpNodeInBlock;
    if (!fpIsReadable(block, FpSmallestBlock))
      return fpHostRefuseLayout(host, "a block");
    if (isEmptyBlock(block))
      continue;

    MlirOperation op = findLastOp(block, &(size_t){0});
    return op.ptr ? fpLayoutCheckOp(host, op)
                  : fpHostRefuseLayout(host, "a block");
  }
  return false;
}

bool fpLayoutCheckInside(FpHost *host, MlirOperation op) {
  return mlirOperationGetNumRegions(op) &&
         fpLayoutCheckRegion(host, mlirOperationGetRegion(op, 0));
}

bool fpLayoutCheckPattern(FpHost *host, const void *pattern) {
  MlirStringRef name = fpPatternDebugName(pattern);
  bool isReadable =
      !name.length || fpIsReadable(name.data, FP_MIN(name.length, LongestName));
  if (fpHalfWordAt(pattern, FpRootKindInPattern) >= FpRootKindCount ||
      !isReadable || name.length > UINT32_MAX)
    return fpHostRefuseLayout(host, "a pattern");

  if (name.length)
    host->namesChecked = true;
  return true;
}
