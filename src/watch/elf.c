#include "watch/elf.h"

#include <libiberty/demangle.h>

#include <stdlib.h>

int fpFindLocalDebugFile(Dwfl_Module *module, void **user, const char *name,
                         Dwarf_Addr base, const char *path, const char *link,
                         GElf_Word checksum, char **found) {
  const char *variable = "DEBUGINFOD_URLS";
  char *servers = fpCopy(getenv(variable));
  unsetenv(variable);
  int file = dwfl_standard_find_debuginfo(module, user, name, base, path, link,
                                          checksum, found);
  if (servers)
    setenv(variable, servers, 1);
  fpFree(servers);
  return file;
}

bool fpElfOpen(FpElf *file, const char *path) {
  static const Dwfl_Callbacks callbacks = {
      .find_elf = dwfl_build_id_find_elf,
      .find_debuginfo = fpFindLocalDebugFile,
      .section_address = dwfl_offline_section_address};
  *file = (FpElf){.session = dwfl_begin(&callbacks)};
  if (file->session)
    file->module = dwfl_report_elf(file->session, path, path, -1, 0, true);
  GElf_Addr bias;
  if (file->module && dwfl_report_end(file->session, NULL, NULL) == 0)
    file->elf = dwfl_module_getelf(file->module, &bias);
  return file->elf != NULL;
}

void fpElfClose(FpElf *file) {
  dwfl_end(file->session);
  *file = (FpElf){0};
}

const uint8_t *fpElfBytes(const FpElf *file, uint64_t address, size_t size) {
  size_t length = 0;
  const uint8_t *image = (const uint8_t *)elf_rawfile(file->elf, &length);
  GElf_Phdr segment;
  for (int i = 0; image && gelf_getphdr(file->elf, i, &segment); ++i) {
    uint64_t offset = address - segment.p_vaddr;
    if (segment.p_type == PT_LOAD && offset < segment.p_filesz &&
        size <= segment.p_filesz - offset &&
        segment.p_offset + offset + size <= length)
      return image + segment.p_offset + offset;
  }
  return NULL;
}

char *fpDemangle(const char *symbol) {
  char *plain = cplus_demangle_v3(symbol, DMGL_ANSI);
  char *copy = fpCopy(plain ? plain : symbol);
  free(plain);
  return copy;
}

void fpVisitSymbols(const FpStrings *files, FpSymbolVisitor *visit,
                    void *user) {
  bool stop = false;
  for (size_t i = 0; i < files->count && !stop; ++i) {
    FpElf file;
    int count = fpElfOpen(&file, files->items[i])
                    ? dwfl_module_getsymtab(file.module)
                    : 0;
    for (int index = 1; index < count && !stop; ++index) {
      GElf_Sym entry;
      GElf_Addr address;
      GElf_Word section;
      const char *symbol = dwfl_module_getsym_info(
          file.module, index, &entry, &address, &section, NULL, NULL);
      stop =
          symbol && section != SHN_UNDEF && visit(&file, symbol, address, user);
    }
    fpElfClose(&file);
  }
}
