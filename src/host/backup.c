#include "host/backup.h"

#include "support/hash.h"
#include "support/map.h"

MlirOperation fpBackupCreate(const FpHost *host, MlirOperation op) {
  FpCode *const *code = host->code;
  if (code[FpSymbolClone]) {
    uint8_t all = ((uint8_t (*)(void))code[FpSymbolCloneAll])();
    return ((MlirOperation (*)(MlirOperation, uint8_t))code[FpSymbolClone])(
        op, all);
  }

  typedef struct Options {
    max_align_t room[16]; // Several times what CloneOptions takes today.
  } Options;
  Options all = ((Options (*)(void))code[FpSymbolCloneAll])();
  return ((MlirOperation (*)(MlirOperation, const Options *))
              code[FpSymbolCloneWithOptionsInMemory])(op, &all);
}

bool fpHostVerify(const FpHost *host, MlirOperation op) {
  typedef bool Verify(MlirOperation op, bool recursively);
  Verify *verify = (Verify *)host->code[FpSymbolVerify];
  return !verify || verify(op, true);
}

static void swapBytes(char *a, char *b, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    char byte = a[i];
    a[i] = b[i];
    b[i] = byte;
  }
}

/// Keeps the flags in its low bits.
static void setPointer(void *object, ptrdiff_t offset, const void *pointer) {
  uint64_t old = fpKey(fpWordAt(object, offset));
  fpSetWord(object, offset, (const char *)pointer + (old - fpUntagged(old)));
}

/// `node` has just been given the links of `other`.
static void mendLinks(char *node, const char *other) {
  if (fpLinkAt(node, FpNextLink) == other) {
    setPointer(node, FpPreviousLink, node);
    setPointer(node, FpNextLink, node);
    return;
  }
  setPointer(fpLinkAt(node, FpPreviousLink), FpNextLink, node);
  setPointer(fpLinkAt(node, FpNextLink), FpPreviousLink, node);
}

/// Two nodes of different lists change places. They may be the lists' own.
static void swapNodes(char *a, char *b) {
  swapBytes(a, b, FpListSize);
  mendLinks(a, b);
  mendLinks(b, a);
}

static void adoptBlocks(char *region) {
  for (char *node = fpLinkAt(region, FpNextLink); node != region;
       node = fpLinkAt(node, FpNextLink))
    setPointer(node - FpNodeInBlock, FpRegionInBlock, region);
}

static void adoptOps(char *block, char *list) {
  for (char *op = fpLinkAt(list, FpNextLink); op != list;
       op = fpLinkAt(op, FpNextLink))
    setPointer(op, FpBlockInOp, block);
}

/// Gives each region its first block back, with what the other's holds now. A
/// caller may well keep a module's body. Arguments would have to move too.
static void swapEntriesBack(const FpHost *host, char *a, char *b) {
  const FpIrGetters *getters = &host->getters;
  MlirBlock blocks[] = {getters->firstBlock(getters, (MlirRegion){a}),
                        getters->firstBlock(getters, (MlirRegion){b})};
  for (size_t i = 0; i < FP_LENGTH(blocks); ++i)
    if (!blocks[i].ptr || getters->argumentCount(getters, blocks[i]))
      return;

  char *first = blocks[0].ptr, *second = blocks[1].ptr;
  size_t list = host->opListOffset;
  swapNodes(first + FpNodeInBlock, second + FpNodeInBlock);
  swapBytes(first + FpRegionInBlock, second + FpRegionInBlock,
            list - FpRegionInBlock);
  swapNodes(first + list, second + list);
  adoptOps(first, first + list);
  adoptOps(second, second + list);
}

static void swapRegions(const FpHost *host, char *a, char *b) {
  swapNodes(a, b);
  adoptBlocks(a);
  adoptBlocks(b);
  // Where blocks have a number, their region counts them.
  if (host->opListOffset != FpOwnOpListInBlock)
    swapBytes(a + FpSmallestRegion, b + FpSmallestRegion, sizeof(void *));
  swapEntriesBack(host, a, b);
}

/// A small vector points into itself.
static void mendOwnPointers(char *now, const char *before, size_t size) {
  for (size_t at = 0; at < size; at += sizeof(void *)) {
    uint64_t offset = fpKey(fpWordAt(now, (ptrdiff_t)at)) - fpKey(before);
    if (offset < size)
      fpSetWord(now, (ptrdiff_t)at, now + offset);
  }
}

static void swapProperties(char *a, char *b) {
  const unsigned wordsShift = 24;
  uint32_t sizes = fpHalfWordAt(a, FpSizesInOp);
  size_t start =
      FpOpSize + (sizes & FpHasOperandsInSizes ? FpOperandStorageSize : 0);
  size_t size = (sizes >> wordsShift) * sizeof(void *);

  swapBytes(a + start, b + start, size);
  mendOwnPointers(a + start, b + start, size);
  mendOwnPointers(b + start, a + start, size);
}

/// The ops must have the same name and sizes.
static void swapContents(const FpHost *host, MlirOperation a, MlirOperation b) {
  const FpIrGetters *getters = &host->getters;
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(a); ++i)
    swapRegions(host, getters->region(getters, a, i).ptr,
                getters->region(getters, b, i).ptr);

  char *first = a.ptr, *second = b.ptr;
  swapBytes(first + FpLocationInOp, second + FpLocationInOp, sizeof(void *));
  swapBytes(first + FpAttributesInOp, second + FpAttributesInOp,
            sizeof(void *));
  swapProperties(first, second);
}

static void swapPlaces(char *a, char *b) {
  swapNodes(a, b);
  swapBytes(a + FpBlockInOp, b + FpBlockInOp, sizeof(void *));
  swapBytes(a + FpOrderInOp, b + FpOrderInOp, sizeof(uint32_t));
}

/// What two ops share if one can stand for the other; or 0.
static uint64_t keyOfSymbol(const FpHost *host, MlirOperation op) {
  MlirStringRef symbol = fpQuickSymbolName(host, op);
  if (!symbol.length || mlirOperationGetNumOperands(op) ||
      mlirOperationGetNumResults(op) || mlirOperationGetNumSuccessors(op))
    return 0;
  return XXH3_64bits_withSeed(
      symbol.data, symbol.length,
      fpHashMix(fpKey(fpNameOfOp(op).ptr), fpHalfWordAt(op.ptr, FpSizesInOp)));
}

static MlirOperation firstChild(const FpIrGetters *getters, MlirOperation op) {
  MlirBlock body = {NULL};
  if (mlirOperationGetNumRegions(op))
    body = getters->firstBlock(getters, getters->region(getters, op, 0));
  return body.ptr ? getters->firstOp(getters, body) : (MlirOperation){NULL};
}

void fpBackupRestore(const FpHost *host, MlirOperation op,
                     MlirOperation backup) {
  const FpIrGetters *getters = &host->getters;
  FpMap known = {0};
  for (MlirOperation child = firstChild(getters, op); child.ptr;
       child = getters->nextOp(getters, child))
    *fpMapAt(&known, keyOfSymbol(host, child) | 1) = fpKey(child.ptr);
  swapContents(host, op, backup);

  for (MlirOperation child = firstChild(getters, op); child.ptr;
       child = getters->nextOp(getters, child)) {
    uint64_t key = keyOfSymbol(host, child);
    uint64_t *place = key ? fpMapFind(&known, key | 1) : NULL;
    if (!place || !*place)
      continue;

    MlirOperation original = {(void *)(uintptr_t)*place};
    *place = 0;
    swapContents(host, original, child);
    swapPlaces(original.ptr, child.ptr);
    child = original;
  }
  fpMapRelease(&known);
}
