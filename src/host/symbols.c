#include "host/symbols.h"

#include "support/text.h"

#include <string.h>

#define REGION_DRIVER                                                          \
  "ERNS_6RegionERKNS_23FrozenRewritePatternSetENS_19GreedyRewriteConfigEPb"
#define LIST_DRIVER                                                            \
  "EN4llvm8ArrayRefIPNS_9OperationEEERKNS_23FrozenRewritePatternSetENS_"       \
  "19GreedyRewriteConfigEPbS9_"
#define MATCH                                                                  \
  "_ZN4mlir17PatternApplicator15matchAndRewriteEPNS_9OperationERNS_"           \
  "15PatternRewriterEN4llvm12function_refIFbRKNS_7PatternEEEENS6_IFvS9_"       \
  "EEENS6_"
#define TRY_FOLD                                                               \
  "_ZN4mlir9OpBuilder7tryFoldEPNS_9OperationERN4llvm15SmallVectorImplINS_"     \
  "5ValueEEE"

#define NAME(symbol, name) {FpSymbol##symbol, name, 0}

// Of two spellings, the later version's may take more arguments. We always pass
// those.
const FpSpelling fpSpellings[] = {
    NAME(RegionDriver, "_ZN4mlir21applyPatternsGreedily" REGION_DRIVER),
    {FpSymbolRegionDriver,
     "_ZN4mlir28applyPatternsAndFoldGreedily" REGION_DRIVER, .until = 19},
    NAME(ListDriver, "_ZN4mlir23applyOpPatternsGreedily" LIST_DRIVER),
    {FpSymbolListDriver, "_ZN4mlir22applyOpPatternsAndFold" LIST_DRIVER,
     .until = 19},
    NAME(Match, MATCH "IFNS5_13LogicalResultES9_EEE"),
    NAME(Fold, "_ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_"
               "12OpFoldResultEEE"),
    NAME(FoldToResults, "_ZN4mlir9Operation4foldEv"),
    NAME(HasActionHandler, "_ZN4mlir11MLIRContext16hasActionHandlerEv"),
    NAME(HasActionHandler, "_ZNK4mlir11MLIRContext16hasActionHandlerEv"),
    NAME(TryFold, TRY_FOLD "PNS4_IS2_EE"),
    {FpSymbolTryFold, TRY_FOLD, .until = 20},
    NAME(TryFoldWithMode, TRY_FOLD "PNS4_IS2_EENS_13FoldApplyModeEPb"),
    NAME(TryFoldWithMode, TRY_FOLD "PNS4_IS2_EENS0_13FoldApplyModeEPb"),
    NAME(TryFoldToResults, "_ZN4mlir9OpBuilder7tryFoldEPNS_9OperationE"),
    NAME(RunPass, "_ZN4mlir6detail17OpToOpPassAdaptor3runEPNS_4PassEPNS_"
                  "9OperationENS_15AnalysisManagerEbj"),
    NAME(CreatePdlPattern,
         "_ZN4mlir6detail18PDLByteCodePattern6createENS_10pdl_"
         "interp13RecordMatchOpEPNS_19PDLPatternConfigSetEj"),
    NAME(InherentAttribute,
         "_ZN4mlir9Operation15getInherentAttrEN4llvm9StringRefE"),
    NAME(HashProperties, "_ZN4mlir9Operation14hashPropertiesEv"),
    NAME(Properties, "_ZN4mlir9Operation24getPropertiesAsAttributeEv"),
    NAME(PrintType, "_ZNK4mlir4Type5printERN4llvm11raw_ostreamE"),
    NAME(PrintAttribute, "_ZNK4mlir9Attribute5printERN4llvm11raw_ostreamEb"),
    NAME(StreamOpen,
         "_ZN4llvm14raw_fd_ostreamC1EibbNS_11raw_ostream11OStreamKindE"),
    NAME(StreamOpen,
         "_ZN4llvm14raw_fd_ostreamC2EibbNS_11raw_ostream11OStreamKindE"),
    NAME(StreamClose, "_ZN4llvm14raw_fd_ostreamD1Ev"),
    NAME(StreamClose, "_ZN4llvm14raw_fd_ostreamD2Ev"),
    NAME(PrintOp, "_ZN4mlir9Operation5printERN4llvm11raw_ostreamERKNS_"
                  "15OpPrintingFlagsE"),
    NAME(FlagsCreate, "_ZN4mlir15OpPrintingFlagsC1Ev"),
    NAME(FlagsCreate, "_ZN4mlir15OpPrintingFlagsC2Ev"),
    NAME(FlagsGeneric, "_ZN4mlir15OpPrintingFlags18printGenericOpFormEb"),
    NAME(FlagsLocations, "_ZN4mlir15OpPrintingFlags15enableDebugInfoEbb"),
    NAME(PrintPass,
         "_ZN4mlir4Pass22printAsTextualPipelineERN4llvm11raw_ostreamE"),
    NAME(PrintPass,
         "_ZN4mlir4Pass22printAsTextualPipelineERN4llvm11raw_ostreamEb"),
    NAME(TypeParts,
         "_ZNK4mlir12AbstractType24walkImmediateSubElementsENS_"
         "4TypeEN4llvm12function_refIFvNS_9AttributeEEEENS3_IFvS1_EEE"),
    NAME(AttributeParts,
         "_ZNK4mlir17AbstractAttribute24walkImmediateSubElementsENS_"
         "9AttributeEN4llvm12function_refIFvS1_EEENS3_IFvNS_4TypeEEEE"),
    NAME(UsesThreads, "_ZN4mlir11MLIRContext23isMultithreadingEnabledEv"),
    NAME(UsesThreads, "_ZNK4mlir11MLIRContext23isMultithreadingEnabledEv"),
    NAME(ReportDiagnostic, "_ZN4mlir18InFlightDiagnostic6reportEv"),
    NAME(EmitDiagnostic, "_ZN4mlir16DiagnosticEngine4emitEONS_10DiagnosticE"),
    NAME(FlagsLocalScope, "_ZN4mlir15OpPrintingFlags13useLocalScopeEb"),
    NAME(FlagsLocalScope, "_ZN4mlir15OpPrintingFlags13useLocalScopeEv"),
    NAME(FlagsSkipRegions, "_ZN4mlir15OpPrintingFlags11skipRegionsEb"),
    NAME(FlagsElide, "_ZN4mlir15OpPrintingFlags23elideLargeElementsAttrsEl"),
    NAME(WalkPatterns, "_ZN4mlir17PatternApplicator15walkAllPatternsEN4llvm12fu"
                       "nction_refIFvRKNS_7PatternEEEE"),
    NAME(Parse, "_ZN4mlir17parseSourceStringEN4llvm9StringRefEPNS_5BlockERKNS_"
                "12ParserConfigES1_PNS_12LocationAttrE"),
    NAME(Erase, "_ZN4mlir9Operation5eraseEv"),
    NAME(RunPassManager, "_ZN4mlir11PassManager3runEPNS_9OperationE"),
    NAME(Clone, "_ZN4mlir9Operation5cloneENS0_12CloneOptionsE"),
    NAME(CloneWithOptionsInMemory,
         "_ZN4mlir9Operation5cloneERKNS0_12CloneOptionsE"),
    NAME(CloneAll, "_ZN4mlir9Operation12CloneOptions3allEv"),
    NAME(Verify, "_ZN4mlir6verifyEPNS_9OperationEb"),
    NAME(EnterThreads, "_ZN4mlir11MLIRContext27enterMultiThreadedExecutionEv"),
    NAME(PrintOpOnDiagnostic, "_ZN4mlir11MLIRContext19printOpOnDiagnosticEb"),
    {0},
};

const char *fpFindMissingSymbol(const bool has[FpSymbolCount]) {
  static const char *const needed[FpSymbolCount] = {
      [FpSymbolMatch] = "PatternApplicator::matchAndRewrite",
      [FpSymbolHasActionHandler] = "MLIRContext::hasActionHandler",
      [FpSymbolHashProperties] = "Operation::hashProperties",
      [FpSymbolProperties] = "Operation::getPropertiesAsAttribute",
      [FpSymbolPrintType] = "Type::print",
      [FpSymbolPrintAttribute] = "Attribute::print",
      [FpSymbolStreamOpen] = "raw_fd_ostream's constructor",
      [FpSymbolStreamClose] = "raw_fd_ostream's destructor",
  };
  for (FpSymbol symbol = 0; symbol < FpSymbolCount; ++symbol)
    if (needed[symbol] && !has[symbol])
      return needed[symbol];

  bool hasFold = has[FpSymbolFold] || has[FpSymbolFoldToResults];
  return hasFold ? NULL : "Operation::fold";
}

bool fpIsHookOfDriver(FpSymbol symbol) {
  return symbol <= FpSymbolHasActionHandler;
}

bool fpReturnsObject(FpSymbol symbol) {
  return symbol == FpSymbolFoldToResults ||
         symbol == FpSymbolTryFoldToResults ||
         symbol == FpSymbolCreatePdlPattern;
}

static const char *findMissing(FpCode *const code[FpSymbolCount],
                               const char *const needed[FpSymbolCount]) {
  for (FpSymbol symbol = 0; symbol < FpSymbolCount; ++symbol)
    if (needed[symbol] && !code[symbol])
      return needed[symbol];
  return NULL;
}

const char *fpFindMissingForGoingBack(FpCode *const code[FpSymbolCount]) {
  static const char *const needed[FpSymbolCount] = {
      [FpSymbolCloneAll] = "Operation::CloneOptions::all",
      [FpSymbolErase] = "Operation::erase",
  };
  if (!code[FpSymbolClone] && !code[FpSymbolCloneWithOptionsInMemory])
    return "Operation::clone";
  return findMissing(code, needed);
}

const char *fpFindMissingForSweep(FpCode *const code[FpSymbolCount]) {
  static const char *const needed[FpSymbolCount] = {
      [FpSymbolUsesThreads] = "MLIRContext::isMultithreadingEnabled",
      [FpSymbolReportDiagnostic] = "InFlightDiagnostic::report",
      [FpSymbolPrintOp] = "Operation::print",
      [FpSymbolFlagsCreate] = "OpPrintingFlags' constructor",
      [FpSymbolFlagsGeneric] = "OpPrintingFlags::printGenericOpForm",
      [FpSymbolFlagsLocalScope] = "OpPrintingFlags::useLocalScope",
      [FpSymbolFlagsSkipRegions] = "OpPrintingFlags::skipRegions",
      [FpSymbolWalkPatterns] = "PatternApplicator::walkAllPatterns",
      [FpSymbolParse] = "parseSourceString",
      [FpSymbolErase] = "Operation::erase",
  };
  return findMissing(code, needed);
}

const char *fpWhyTooOld(const char *mangled) {
  // LogicalResult was in the namespace mlir until then.
  if (!fpStartsWith(mangled, MATCH "IFNS_13LogicalResultES9_EEE"))
    return NULL;
  return "its MLIR is too old: it is from before July 2024, as are the early "
         "snapshots of LLVM 19; the releases " FP_KNOWN_VERSIONS
         " can be watched";
}

bool fpHoldsDriverText(const void *bytes, size_t size) {
  // The name of its Action, joined here so that our own files do not hold it.
  char *text = fpFormat("%s%s(", "GreedyPattern", "RewriteIteration");
  bool found = memmem(bytes, size, text, strlen(text));
  fpFree(text);
  return found;
}

bool fpMayHoldHostSymbols(const void *bytes, size_t size) {
  static const char *const marks[] = {"4mlir", "_ZN4llvm14raw_fd_ostream"};
  for (size_t i = 0; i < FP_LENGTH(marks); ++i)
    if (memmem(bytes, size, marks[i], strlen(marks[i])))
      return true;
  return fpHoldsDriverText(bytes, size);
}

bool fpIsDriverFunction(const char *name) {
  return name && fpStartsWith(name, "mlir::apply") && strstr(name, "Patterns");
}
