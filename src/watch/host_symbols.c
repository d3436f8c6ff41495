#include "watch/host_symbols.h"

#include "support/hash.h"
#include "support/map.h"
#include "watch/elf.h"
#include "watch/prologue.h"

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

/// Whole mangled names: they fix the signature, and rule out gcc's `.cold` and
/// other clones. A later spelling takes more arguments, which we always pass.
static const struct {
  const char *name;
  FpSymbol symbol;
  bool old;
} wanted[] = {
    {"_ZN4mlir21applyPatternsGreedily" REGION_DRIVER, FpSymbolRegionDriver,
     false},
    {"_ZN4mlir28applyPatternsAndFoldGreedily" REGION_DRIVER,
     FpSymbolRegionDriver, true},
    {"_ZN4mlir23applyOpPatternsGreedily" LIST_DRIVER, FpSymbolListDriver,
     false},
    {"_ZN4mlir22applyOpPatternsAndFold" LIST_DRIVER, FpSymbolListDriver, true},
    {TRY_FOLD, FpSymbolTryFold, true},
#define NAME(symbol, name) {name, FpSymbol##symbol, false}
    NAME(Match, MATCH "IFNS5_13LogicalResultES9_EEE"),
    NAME(Fold, "_ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_"
               "12OpFoldResultEEE"),
    NAME(HasActionHandler, "_ZN4mlir11MLIRContext16hasActionHandlerEv"),
    NAME(HasActionHandler, "_ZNK4mlir11MLIRContext16hasActionHandlerEv"),
    NAME(TryFold, TRY_FOLD "PNS4_IS2_EE"),
    NAME(RunPass, "_ZN4mlir6detail17OpToOpPassAdaptor3runEPNS_4PassEPNS_"
                  "9OperationENS_15AnalysisManagerEbj"),
    NAME(CreatePdlPattern,
         "_ZN4mlir6detail18PDLByteCodePattern6createENS_10pdl_"
         "interp13RecordMatchOpEPNS_19PDLPatternConfigSetEj"),
    NAME(AllAttributes, "_ZN4mlir9Operation17getAttrDictionaryEv"),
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
#undef NAME
};

/// LogicalResult moved to the namespace llvm in LLVM 19.
static const char matchBefore19[] = MATCH "IFNS_13LogicalResultES9_EEE";

uint64_t fpHostSymbolsVersion(void) {
  const uint64_t revision = 2; // Of what is read, apart from the names.
  uint64_t hash = fpHashMix(fpHashString(FP_VERSION), revision);
  for (size_t i = 0; i < FP_LENGTH(wanted); ++i)
    hash = fpHashMix(hash, fpHashString(wanted[i].name) + wanted[i].symbol);
  return hash;
}

bool fpMayHoldHostSymbols(const void *bytes, size_t size) {
  static const char *const marks[] = {"4mlir", "_ZN4llvm14raw_fd_ostream"};
  for (size_t i = 0; i < FP_LENGTH(marks); ++i)
    if (memmem(bytes, size, marks[i], strlen(marks[i])))
      return true;
  return fpHoldsDriverText(bytes, size);
}

static json_t *describe(const FpElf *file, size_t index, const GElf_Sym *symbol,
                        GElf_Addr address) {
  bool exported = GELF_ST_BIND(symbol->st_info) != STB_LOCAL &&
                  GELF_ST_VISIBILITY(symbol->st_other) != STV_HIDDEN;
  json_t *facts = json_pack("{sI sb sb}", "address", (json_int_t)address,
                            "exported", exported, "old", wanted[index].old);
  const uint8_t *code = fpElfBytes(file, address, symbol->st_size);
  if (code && wanted[index].symbol < FpHookCount)
    fpPlanPrologue(code, symbol->st_size, facts);
  return facts;
}

/// Returns how many it found.
static size_t findSymbols(const FpElf *file, json_t *symbols, bool *tooOld) {
  size_t found = 0;
  FpMap byName = {0};
  for (size_t i = 0; i < FP_LENGTH(wanted); ++i)
    *fpMapAt(&byName, fpHashString(wanted[i].name)) = i;
  for (int i = 1, count = dwfl_module_getsymtab(file->module); i < count; ++i) {
    GElf_Sym symbol;
    GElf_Addr address;
    GElf_Word section;
    const char *name = dwfl_module_getsym_info(file->module, i, &symbol,
                                               &address, &section, NULL, NULL);
    if (!name || GELF_ST_TYPE(symbol.st_info) != STT_FUNC ||
        section == SHN_UNDEF || !fpStartsWith(name, "_ZN"))
      continue;
    *tooOld |= fpStartsWith(name, matchBefore19);
    const uint64_t *index =
        fpMapFind(&byName, XXH3_64bits(name, strcspn(name, "@")));
    if (index) {
      json_array_set_new(symbols, wanted[*index].symbol,
                         describe(file, *index, &symbol, address));
      ++found;
    }
  }
  fpMapRelease(&byName);
  return found;
}

static bool rangeHoldsDriverText(const FpElf *file, uint64_t address,
                                 size_t size) {
  const uint8_t *bytes = fpElfBytes(file, address, size);
  return bytes && fpHoldsDriverText(bytes, size);
}

/// Looks in the read-only data. If the sections are stripped too, that may be
/// any segment.
static bool holdsDriverText(const FpElf *file) {
  size_t names = 0;
  elf_getshdrstrndx(file->elf, &names);
  GElf_Shdr header;
  for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section)) &&
                                gelf_getshdr(section, &header);) {
    const char *name = elf_strptr(file->elf, names, header.sh_name);
    if (name && strstr(name, "rodata") &&
        rangeHoldsDriverText(file, header.sh_addr, header.sh_size))
      return true;
  }
  GElf_Phdr segment;
  for (int i = 0; !names && gelf_getphdr(file->elf, i, &segment); ++i)
    if (segment.p_type == PT_LOAD &&
        rangeHoldsDriverText(file, segment.p_vaddr, segment.p_filesz))
      return true;
  return false;
}

static void addRelro(const FpElf *file, json_t *object) {
  GElf_Phdr segment;
  // The middle, since the pages at either end may stay writable.
  for (int i = 0; gelf_getphdr(file->elf, i, &segment); ++i)
    if (segment.p_type == PT_GNU_RELRO)
      json_object_set_new(object, "relro",
                          json_integer((json_int_t)segment.p_offset +
                                       (json_int_t)segment.p_filesz / 2));
}

static void addLinks(const FpElf *file, json_t *object) {
  json_t *needed = json_array();
  GElf_Shdr header;
  for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section)) &&
                                gelf_getshdr(section, &header);) {
    Elf_Data *data =
        header.sh_type == SHT_DYNAMIC ? elf_getdata(section, NULL) : NULL;
    GElf_Dyn entry;
    for (int i = 0; data && gelf_getdyn(data, i, &entry); ++i) {
      if (entry.d_tag != DT_NEEDED && entry.d_tag != DT_SONAME)
        continue;
      json_t *name = fpBytesToJson(
          elf_strptr(file->elf, header.sh_link, entry.d_un.d_val));
      if (entry.d_tag == DT_NEEDED)
        json_array_append_new(needed, name);
      else
        json_object_set_new(object, "soname", name);
    }
  }
  json_object_set_new(object, "needed", needed);
}

/// Why the driver in `file` cannot be watched. Null if it can, or has none.
static const char *findCause(const FpElf *file, const json_t *symbols,
                             bool tooOld) {
  if (tooOld)
    return "its MLIR is too old; versions 19 to 24 can be watched";
  if (json_is_object(json_array_get(symbols, FpSymbolRegionDriver)) ||
      !holdsDriverText(file))
    return NULL;
  return json_is_object(json_array_get(symbols, FpSymbolMatch))
             ? "it has no entry to the greedy driver that is known from MLIR "
               "19 to 24; use the library instead"
             : "it is stripped of symbols; use an unstripped build, put its "
               "debug file beside it, or use the library instead";
}

static json_t *inspectElf(const FpElf *file) {
  json_t *symbols = json_array();
  for (FpSymbol symbol = 0; symbol < FpSymbolCount; ++symbol)
    json_array_append_new(symbols, json_null());
  bool tooOld = false;
  size_t found = findSymbols(file, symbols, &tooOld);
  const char *cause = findCause(file, symbols, tooOld);
  if (!found && !cause) {
    json_decref(symbols);
    return json_null();
  }
  json_t *object = json_pack("{so ss*}", "symbols", symbols, "cause", cause);
  addLinks(file, object);
  addRelro(file, object);
  return object;
}

json_t *fpHostSymbolsRead(const char *path) {
  FpElf file;
  json_t *object = fpElfOpen(&file, path) ? inspectElf(&file) : json_false();
  fpElfClose(&file);
  return object;
}
