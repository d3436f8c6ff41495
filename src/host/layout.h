// Where MLIR keeps things in its objects, in bytes from their start. Nothing
// outside this folder knows an offset.
//
// The constants hold from MLIR 19 to 24. What has changed in that time is in
// the tables of layout.c. layout_check.c tries both on a live op.
#ifndef FP_HOST_LAYOUT_H
#define FP_HOST_LAYOUT_H

#include "ir/reader.h"

/// The containers of LLVM and of C++.
enum {
  FpPreviousLink = 0,
  FpNextLink = 8,
  FpListSize = 16,
  FpLengthInString = 8,
  FpEndInStdVector = 8,
  FpCountInSmallVector = 8,
  FpCapacityInSmallVector = 12,
  FpStorageInSmallVector = 16,
  /// An object points past the first two words of its vtable.
  FpOffsetToTopInVtable = -16,
  FpTypeInfoInVtable = -8,
};

enum {
  FpBlockInOp = 16,
  FpLocationInOp = 24,
  FpOrderInOp = 32,
  /// The number of its regions, a flag for operands, and in the top byte the
  /// words of its properties.
  FpSizesInOp = 44,
  FpHasOperandsInSizes = 1 << 23,
  FpNameInOp = 48,
  FpAttributesInOp = 56,
  /// The counts of its operands follow it, and then its properties.
  FpOpSize = 64,
  FpUsesAfterOp = 8,
  FpOperandStorageSize = 16,
  FpAttributeInName = 8,
  FpTypeIdInName = 16,
  FpValueSize = 16,
  FpUseSize = 32,
};

enum {
  FpNodeInBlock = 8,
  FpRegionInBlock = 24,
  FpArgumentsAfterOpList = 16,
  FpSmallestBlock = 96,
  FpArgumentSize = 40,
  FpOwnerInRegion = 16,
  FpSmallestRegion = 24,
  /// In the MLIR whose getters the agent links.
  FpOwnOpListInBlock = 32,
};

/// An attribute points to its AbstractAttribute. Its parameters follow, in
/// order.
enum { FpParametersInAttribute = 8, FpTextInStringAttribute = 16 };

enum {
  /// RewritePattern puts a vtable in front of its Pattern base.
  FpVtableInPattern = -8,
  FpRootInPattern = 0,
  FpRootKindInPattern = 8,
  FpRootKindOpName = 1,
  FpBenefitInPattern = 12,
  FpRootKindCount = 4,
  FpContextInPattern = 16,
  FpGeneratedOpsInPattern = 24,
  FpInlineGeneratedOps = 2,
  FpNameInPattern = 56,
  /// Where the class behind RewritePatternSet::add(function) keeps it.
  FpAddedFunctionInPattern = 88,
  /// The same for the C API, whose callbacks to construct and destruct precede.
  FpExternalFunctionInPattern = 104,
};

/// OpFoldResults is a SmallVector of replacements, and a flag.
enum { FpInlineFoldResults = 2, FpInPlaceInFoldResults = 32 };

/// A running Pass keeps its op with a flag in the low bits. Its virtual
/// functions are given by their number.
enum { FpOpInPass = 40, FpPassGetName = 2, FpPassGetArgument = 4 };

/// A ParserConfig starts with its context, and an InFlightDiagnostic with the
/// engine that it goes to.
enum {
  FpVerifyInParserConfig = 8,
  FpDiagnosticInFlight = 8,
  FpLocationInDiagnostic = 0,
  FpSeverityInDiagnostic = 8,
  FpSeverityOfError = 2,
  FpPartsInDiagnostic = 16, ///< A SmallVector of DiagnosticArgument.
};

/// A DiagnosticArgument starts with its kind.
enum {
  FpDiagnosticPartSize = 24,
  FpValueInDiagnosticPart = 8,
  FpDiagnosticInteger = 2,
  FpDiagnosticString = 3,
  FpDiagnosticUnsigned = 5,
};

/// A Twine starts with its left child.
enum { FpLeftKindInTwine = 32, FpTwineCString = 3 };

/// An AbstractAttribute starts with its dialect.
enum { FpContextInDialect = 32 };

enum { FpListenerInRewriter = 16, FpKindInListener = 8 };
/// The virtual functions of a listener, by their number.
enum {
  FpOnOpInserted = 2,
  FpOnBlockInserted = 3,
  FpOnBlockErased = 4,
  FpOnOpModified = 5,
  FpOnOpErased = 8,
  FpOnMatchFailure = 11,
};

/// The fields of GreedyRewriteConfig, by the number of their word.
typedef struct FpConfigLayout {
  int since; ///< The version of MLIR.
  size_t flags, maxIterations, maxRewrites, scope, strictness, listener;
  size_t fold; ///< 0 if folding cannot be turned off.
} FpConfigLayout;

/// Each list ends with zeros. Snapshots between two releases mix their rows.
extern const size_t fpOpListOffsets[], fpRegionSizes[];
extern const FpConfigLayout fpConfigLayouts[];

/// The word at `offset` bytes into `object`, which may be of any type.
static inline void *fpWordAt(const void *object, ptrdiff_t offset) {
  typedef void *__attribute__((may_alias)) Word;
  return *(const Word *)((const char *)object + offset);
}

static inline void fpSetWord(void *object, ptrdiff_t offset, const void *word) {
  memcpy((char *)object + offset, (const void *)&word, sizeof word);
}

static inline uint32_t fpHalfWordAt(const void *object, ptrdiff_t offset) {
  uint32_t half;
  memcpy(&half, (const char *)object + offset, sizeof half);
  return half;
}

/// LLVM keeps flags in the low bits of pointers.
static inline uint64_t fpUntagged(uint64_t word) { return word & ~UINT64_C(7); }

/// A link of an llvm::ilist node. Builds with assertions tag it.
static inline char *fpLinkAt(const void *node, ptrdiff_t offset) {
  return (char *)(uintptr_t)fpUntagged(fpKey(fpWordAt(node, offset)));
}

/// What lies before or after `op` in its block: an op, or the end of the list.
static inline void *fpNodeBefore(MlirOperation op) {
  return fpLinkAt(op.ptr, FpPreviousLink);
}
static inline void *fpNodeAfter(MlirOperation op) {
  return fpLinkAt(op.ptr, FpNextLink);
}

/// What mlirOperationGetName and mlirOperationGetLocation read, without a call.
static inline MlirIdentifier fpNameOfOp(MlirOperation op) {
  return (MlirIdentifier){
      fpWordAt(fpWordAt(op.ptr, FpNameInOp), FpAttributeInName)};
}
static inline MlirLocation fpLocationOfOp(MlirOperation op) {
  return (MlirLocation){fpWordAt(op.ptr, FpLocationInOp)};
}

/// Its MLIRContext.
static inline void *fpContextOf(MlirLocation location) {
  return fpWordAt(fpWordAt(fpWordAt(location.ptr, 0), 0), FpContextInDialect);
}

static inline MlirStringRef fpPatternDebugName(const void *pattern) {
  return (MlirStringRef){
      fpWordAt(pattern, FpNameInPattern),
      (size_t)fpWordAt(pattern, FpNameInPattern + FpLengthInString)};
}

#endif
