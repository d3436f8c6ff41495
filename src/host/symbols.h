// The functions of a host that we hook or call, and the names that they have.
#ifndef FP_HOST_SYMBOLS_H
#define FP_HOST_SYMBOLS_H

#include "host/processor.h"

#include <stdbool.h>
#include <stddef.h>

/// For messages.
#define FP_KNOWN_VERSIONS "19 to 24"

typedef enum FpSymbol {
  FpSymbolRegionDriver,
  FpSymbolListDriver,
  FpSymbolMatch,
  FpSymbolFold,
  FpSymbolFoldToResults, ///< The one that returns OpFoldResults.
  FpSymbolHasActionHandler,
  FpSymbolTryFold,
  FpSymbolTryFoldWithMode,
  FpSymbolTryFoldToResults,
  FpSymbolRunPass,
  FpSymbolCreatePdlPattern,
  FpSymbolRunPassManager,
  FpSymbolUsesThreads,
  FpSymbolReportDiagnostic,
  FpSymbolEmitDiagnostic,
  FpHookCount,

  FpSymbolInherentAttribute = FpHookCount,
  FpSymbolHashProperties,
  FpSymbolProperties,
  FpSymbolPrintType,
  FpSymbolPrintAttribute,
  FpSymbolStreamOpen,
  FpSymbolStreamClose,
  FpSymbolPrintOp,
  FpSymbolFlagsCreate,
  FpSymbolFlagsGeneric,
  FpSymbolFlagsLocations,
  FpSymbolFlagsLocalScope,
  FpSymbolFlagsSkipRegions,
  FpSymbolFlagsElide,
  FpSymbolPrintPass,
  FpSymbolTypeParts,
  FpSymbolAttributeParts,
  FpSymbolWalkPatterns,
  FpSymbolParse,
  FpSymbolErase,
  FpSymbolClone,
  FpSymbolCloneWithOptionsInMemory, ///< In newer versions, in place of that.
  FpSymbolCloneAll,
  FpSymbolVerify,
  FpSymbolEnterThreads,
  FpSymbolPrintOpOnDiagnostic,
  FpSymbolCount
} FpSymbol;

/// A whole mangled name. That fixes the arguments, and rules out gcc's `.cold`
/// and other clones.
typedef struct FpSpelling {
  FpSymbol symbol;
  const char *mangled;
  int until; ///< The last version of MLIR that has it, if that dates a host.
} FpSpelling;

/// It ends with a null name. Where a host has two for one symbol, the earlier
/// is taken.
extern const FpSpelling fpSpellings[];

/// If a host with the symbols that it `has` cannot be watched, the name of a
/// function that it lacks. Otherwise null, and a report may only say less.
const char *fpFindMissingSymbol(const bool has[FpSymbolCount]);

/// Whether a host that has this hook can be watched only if the hook is set.
bool fpIsHookOfDriver(FpSymbol symbol);

/// Whether this hook's function returns a C++ object, as FpPatch means it.
bool fpReturnsObject(FpSymbol symbol);

/// The name of a function that going back needs and `code` lacks, or null.
const char *fpFindMissingForGoingBack(FpCode *const code[FpSymbolCount]);

/// The name of a function that a sweep needs and `code` lacks, or null.
const char *fpFindMissingForSweep(FpCode *const code[FpSymbolCount]);

/// Why a host that defines the function `mangled` is too old, or null.
const char *fpWhyTooOld(const char *mangled);

/// Whether these bytes hold a string of the greedy driver that stripping
/// leaves.
bool fpHoldsDriverText(const void *bytes, size_t size);

/// False if a file with these bytes has none of the symbols, and no driver.
bool fpMayHoldHostSymbols(const void *bytes, size_t size);

/// Functions as a stack shows them.
#define FP_MATCH_FUNCTION "mlir::PatternApplicator::matchAndRewrite"
#define FP_FOLD_FUNCTION "mlir::Operation::fold"
#define FP_SIMPLIFY_FUNCTION "mlir::simplifyRegions"
#define FP_PDL_FUNCTIONS "mlir::detail::PDLByteCode::"
/// The pass that runs a nested pipeline, and does no work of its own.
#define FP_PASS_ADAPTOR "mlir::detail::OpToOpPassAdaptor"
#define FP_PASS_RUNNER FP_PASS_ADAPTOR "::run"

/// Whether a function of this name, which may be null, is a greedy driver.
bool fpIsDriverFunction(const char *name);

#endif
