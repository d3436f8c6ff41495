#include "watch/host_symbols.h"

#include "host/processor.h"
#include "support/hash.h"
#include "support/map.h"
#include "watch/elf.h"

uint64_t fpHostSymbolsVersion(void) {
  const uint64_t revision = 3; // Of what is read, apart from the names.
  uint64_t hash = fpHashMix(fpHashString(FP_VERSION), revision);
  for (const FpSpelling *known = fpSpellings; known->mangled; ++known)
    hash = fpHashMix(hash, fpHashString(known->mangled) + known->symbol);
  return hash;
}

static json_t *describe(const FpElf *file, const FpSpelling *spelling,
                        const GElf_Sym *symbol, GElf_Addr address) {
  bool exported = GELF_ST_BIND(symbol->st_info) != STB_LOCAL &&
                  GELF_ST_VISIBILITY(symbol->st_other) != STV_HIDDEN;
  json_t *facts = json_pack("{sI sb si}", "address", (json_int_t)address,
                            "exported", exported, "until", spelling->until);
  const uint8_t *code = fpElfBytes(file, address, symbol->st_size);
  if (code && spelling->symbol < FpHookCount)
    fpPlanPrologue(code, symbol->st_size, facts);
  return facts;
}

/// Returns how many it found.
static size_t findSymbols(const FpElf *file, json_t *symbols,
                          const char **tooOld) {
  size_t found = 0;
  const FpSpelling *taken[FpSymbolCount] = {0};
  FpMap byName = {0};
  for (size_t i = 0; fpSpellings[i].mangled; ++i)
    *fpMapAt(&byName, fpHashString(fpSpellings[i].mangled)) = i;

  for (int i = 1, count = dwfl_module_getsymtab(file->module); i < count; ++i) {
    GElf_Sym symbol;
    GElf_Addr address;
    GElf_Word section;
    const char *name = dwfl_module_getsym_info(file->module, i, &symbol,
                                               &address, &section, NULL, NULL);
    if (!name || GELF_ST_TYPE(symbol.st_info) != STT_FUNC ||
        section == SHN_UNDEF || !fpStartsWith(name, "_ZN"))
      continue;
    if (!*tooOld)
      *tooOld = fpWhyTooOld(name);

    const uint64_t *index =
        fpMapFind(&byName, XXH3_64bits(name, strcspn(name, "@")));
    const FpSpelling *spelling = index ? &fpSpellings[*index] : NULL;
    if (!spelling ||
        (taken[spelling->symbol] && taken[spelling->symbol] < spelling))
      continue;
    taken[spelling->symbol] = spelling;
    json_array_set_new(symbols, spelling->symbol,
                       describe(file, spelling, &symbol, address));
    ++found;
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
                             const char *tooOld) {
  if (tooOld)
    return tooOld;
  if (json_is_object(json_array_get(symbols, FpSymbolRegionDriver)) ||
      !holdsDriverText(file))
    return NULL;
  return json_is_object(json_array_get(symbols, FpSymbolMatch))
             ? "it has no entry to the greedy driver that is known from "
               "MLIR " FP_KNOWN_VERSIONS "; use the library instead"
             : "it is stripped of symbols; use an unstripped build, put its "
               "debug file beside it, or use the library instead";
}

static json_t *inspectElf(const FpElf *file) {
  json_t *symbols = json_array();
  for (FpSymbol symbol = 0; symbol < FpSymbolCount; ++symbol)
    json_array_append_new(symbols, json_null());
  const char *tooOld = NULL;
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
