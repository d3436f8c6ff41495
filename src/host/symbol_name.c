// MLIR gives out an op's properties only as a new dictionary, which takes
// longer than a short pass. But they lie between the op and its regions, and
// each kind of op keeps its name in the same word of them. So the slow way is
// taken once for each kind, to find that word.
#include "host/host.h"

#include "support/map.h"

#include <mlir-c/BuiltinAttributes.h>

enum { OffsetBits = 12 };

/// Each is a TypeID, followed by the offset of the name in such ops.
static _Atomic uint64_t knownKinds[31];

/// The offset of the only word that holds `name`, or 0.
static uint64_t findWord(MlirOperation op, ptrdiff_t end, MlirAttribute name) {
  uint64_t found = 0;
  for (ptrdiff_t at = FpOpSize; at < end; at += sizeof(void *))
    if (fpWordAt(op.ptr, at) == name.ptr) {
      if (found)
        return 0;
      found = (uint64_t)at;
    }
  return found >> OffsetBits ? 0 : found;
}

/// True of most modules.
static bool isPlainlyUnnamed(const FpHost *host, MlirOperation op,
                             ptrdiff_t end) {
  for (ptrdiff_t at = FpOpSize; at < end; at += sizeof(void *))
    if (fpWordAt(op.ptr, at))
      return false;
  MlirAttribute stored = host->getters.storedAttributes(&host->getters, op);
  for (intptr_t i = mlirDictionaryAttrGetNumElements(stored); i--;)
    if (fpRefEquals(
            mlirIdentifierStr(mlirDictionaryAttrGetElement(stored, i).name),
            "sym_name"))
      return false;
  return true;
}

static MlirAttribute findName(const FpHost *host, MlirOperation op) {
  if (!mlirOperationGetNumRegions(op))
    return fpSymbolName(&host->getters, op);
  ptrdiff_t end = (char *)mlirOperationGetRegion(op, 0).ptr - (char *)op.ptr;
  uint64_t kind = fpKey(fpWordAt(fpWordAt(op.ptr, FpNameInOp), FpTypeIdInName));
  _Atomic uint64_t *entry = &knownKinds[kind % FP_LENGTH(knownKinds)];
  uint64_t known = *entry;
  ptrdiff_t offset = (ptrdiff_t)(known % (1 << OffsetBits));
  if (offset && known >> OffsetBits == kind && offset < end)
    return (MlirAttribute){fpWordAt(op.ptr, offset)};
  if (isPlainlyUnnamed(host, op, end))
    return (MlirAttribute){NULL};
  MlirAttribute name = fpSymbolName(&host->getters, op);
  uint64_t found = name.ptr ? findWord(op, end, name) : 0;
  if (found)
    *entry = kind << OffsetBits | found;
  return name;
}

MlirStringRef fpQuickSymbolName(const FpHost *host, MlirOperation op) {
  MlirAttribute name = findName(host, op);
  return name.ptr ? mlirStringAttrGetValue(name) : (MlirStringRef){NULL, 0};
}
