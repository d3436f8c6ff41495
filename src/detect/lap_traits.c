#include "detect/lap_traits.h"

#include "guard/sizes.h"
#include "support/hash.h"

#include <mlir-c/BuiltinAttributes.h>

#include <ctype.h>
#include <stdlib.h>

enum { MostNeighbours = 8, MostAround = 8 };
/// Nobody builds more than this one op at a time. A larger integer is a mask, a
/// seed, or stands for "no limit".
enum { LargestBound = 1 << 24 };
/// A larger constant holds data, and may take gigabytes to print.
enum { MostPrintedElements = 64 };

FpOpRemains fpOpRemains(const FpIrGetters *getters, MlirOperation op) {
  MlirValue result = fpFirstResult(op);
  FpOpRemains remains = {.name = fpOpName(op),
                         .attributes = fpOpDictionaries(getters, op),
                         .hasOperands = mlirOperationGetNumOperands(op)};
  if (result.ptr)
    remains.type = mlirValueGetType(result);
  return remains;
}

void fpStepOpsRead(FpStepOps *ops, const FpIrGetters *getters,
                   MlirOperation root) {
  ops->count = 0;
  FP_PUSH(*ops, fpOpRemains(getters, root));
  for (int i = 0; i < MostNeighbours; ++i) {
    MlirOperation source = fpDefiningOp(fpOperandAt(root, i));
    if (source.ptr)
      FP_PUSH(*ops, fpOpRemains(getters, source));
  }

  MlirValue result = fpFirstResult(root);
  MlirOpOperand use = {result.ptr ? mlirValueGetFirstUse(result).ptr : NULL};
  for (int i = 0; i < MostNeighbours && use.ptr; ++i) {
    FP_PUSH(*ops, fpOpRemains(getters, mlirOpOperandGetOwner(use)));
    use = mlirOpOperandGetNextUse(use);
  }

  MlirOperation around = mlirOperationGetParentOperation(root);
  for (int i = 0; i < MostAround && around.ptr; ++i) {
    FpOpRemains remains = fpOpRemains(getters, around);
    remains.isAround = true;
    FP_PUSH(*ops, remains);
    if (fpSymbolName(getters, around).ptr)
      break;
    around = mlirOperationGetParentOperation(around);
  }
}

static bool isWordLetter(char letter) {
  return isalnum((unsigned char)letter) || letter == '_' || letter == '.';
}

/// Digits that are part of a word, as in `i32`, `4x8xf32` or `1.5`, are none.
static uint64_t largestBoundIn(const char *text) {
  uint64_t largest = 0;
  while (*text) {
    size_t length = 0;
    while (isWordLetter(text[length]))
      ++length;
    bool isInteger = length && strspn(text, "0123456789") == length;
    uint64_t value = isInteger ? strtoull(text, NULL, 10) : 0;
    if (value <= LargestBound)
      largest = FP_MAX(largest, value);
    text += FP_MAX(length, 1);
  }
  return largest;
}

/// Elements have the type of their op's result, if the op is a constant.
static bool mayBeLarge(FpReader *reader, const FpOpRemains *op,
                       MlirAttribute attribute) {
  if (reader->getters->attributeKind(reader->getters, attribute) !=
      FpAttributeElements)
    return false;
  FpSizes sizes = fpParseSizes(fpReadType(reader, op->type));
  int64_t elements = fpSizesProduct(&sizes);
  return op->hasOperands || elements < 0 || elements > MostPrintedElements;
}

/// Returns a hash of the op.
static uint64_t studyOp(FpLapTraits *traits, FpReader *reader,
                        const FpOpRemains *op) {
  uint64_t hash = fpHashMix(fpHashString(op->name),
                            fpHashString(fpReadType(reader, op->type)));
  FpAttributes all = fpListEntries(op->attributes);
  for (size_t i = 0; i < all.count; ++i) {
    MlirNamedAttribute entry = all.items[i];
    hash = fpHashMix(hash, fpHashString(mlirIdentifierStr(entry.name).data));
    if (mayBeLarge(reader, op, entry.attribute)) {
      hash = fpHashMix(hash, fpKey(entry.attribute.ptr));
      continue;
    }

    const char *text = fpReadAttribute(reader, entry.attribute);
    uint64_t bound = largestBoundIn(text);
    hash = fpHashMix(hash, fpHashString(text));
    traits->bound = FP_MAX(traits->bound, bound);
    if (!strchr(text, ','))
      traits->plainBound = FP_MAX(traits->plainBound, bound);
  }
  FP_RELEASE(all);
  return hash;
}

void fpLapTraitsAdd(FpLapTraits *traits, FpReader *reader,
                    const FpStepOps *ops) {
  // A sum, since uses are in no order. Each function has a name of its own, so
  // the ops around count only by their bounds.
  FP_EACH (op, *ops) {
    uint64_t hash = studyOp(traits, reader, op);
    traits->hash += op->isAround ? 0 : hash;
  }
}
