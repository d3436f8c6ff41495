#include "watch/op_classes.h"

#include "finding/name.h"
#include "support/hash.h"
#include "watch/elf.h"

#include <ctype.h>
#include <string.h>

/// Returns true to stop.
typedef bool Visitor(const FpElf *file, const char *symbol, GElf_Addr address,
                     void *user);

static void visitSymbols(const FpStrings *files, Visitor *visit, void *user) {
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

/// Every op class has a TypeID, which even a stripped library exports.
static bool addOpClass(const FpElf *file, const char *symbol, GElf_Addr address,
                       void *classes) {
  (void)file, (void)address;
  if (!fpStartsWith(symbol, "_ZN4mlir6detail14TypeIDResolverI") ||
      !strstr(symbol, "OpEvE2idE"))
    return false;
  char *mangled = fpCopyBytes(symbol, strcspn(symbol, "@"));
  char *name = fpDemangle(mangled);
  const char *start = strchr(name, '<');
  size_t length = start ? strcspn(++start, "<(,") : 0;
  if (length && start[length] == ',')
    FP_PUSH(*(FpStrings *)classes, fpCopyBytes(start, length));
  fpFree(name);
  fpFree(mangled);
  return false;
}

void fpListOpClasses(const FpStrings *files, FpStrings *classes) {
  visitSymbols(files, addOpClass, classes);
}

/// Adds the letters and digits of the first `length` bytes, in lower case.
static void addSpelling(const char *name, size_t length, FpText *out) {
  for (size_t i = 0; i < length; ++i)
    if (isalnum((unsigned char)name[i]))
      fpTextFormat(out, "%c", tolower((unsigned char)name[i]));
}

/// "arith addiop", for a dialect or namespace, and what follows it.
static char *spell(const char *dialect, size_t length, const char *suffix) {
  FpText text = {0};
  addSpelling(dialect, length, &text);
  fpTextAdd(&text, " ");
  addSpelling(dialect + length, strlen(dialect + length), &text);
  fpTextAdd(&text, suffix);
  return fpTextTake(&text);
}

static char *spellOp(const char *op) {
  return spell(op, strcspn(op, "."), "op");
}

static char *spellClass(const char *name) {
  const char *innermost = name;
  for (const char *at = name; (at = strstr(at, "::")) && strstr(at + 2, "::");)
    innermost = at += 2;
  return spell(innermost, strcspn(innermost, ":"), "");
}

const char *fpFindOpClass(const FpStrings *classes, const char *op) {
  char *wanted = spellOp(op);
  const char *found = NULL;
  bool several = false;
  FP_EACH (name, *classes) {
    char *spelling = spellClass(*name);
    if (fpEqual(spelling, wanted)) {
      several |= found && !fpEqual(found, *name);
      found = *name;
    }
    fpFree(spelling);
  }
  fpFree(wanted);
  return several ? NULL : found;
}

static bool addFold(const FpElf *file, const char *symbol, GElf_Addr address,
                    void *folds) {
  (void)file, (void)address;
  if (!strstr(symbol, "Op4foldE"))
    return false;

  char *name = fpDemangle(symbol);
  if (fpEndsWith(name, "::fold")) {
    name[strlen(name) - strlen("::fold")] = '\0';
    char *spelling = spellClass(name);
    fpMapAt(folds, fpHashString(spelling));
    fpFree(spelling);
  }
  fpFree(name);
  return false;
}

void fpListFolds(const FpStrings *files, FpMap *folds) {
  visitSymbols(files, addFold, folds);
}

bool fpOpHasFold(const FpMap *folds, const char *op) {
  char *spelling = spellOp(op);
  bool has = fpMapFind(folds, fpHashString(spelling));
  fpFree(spelling);
  return has;
}

typedef struct Lookup {
  const char *owner;  ///< A class, or a pattern that is a plain function.
  const char *method; ///< How the name of its method starts.
  char *word;         ///< The owner's own name, which the symbol must hold.
  Dwarf_Addr address;
  FpPlace place;
} Lookup;

static int takeFunction(Dwarf_Die *function, void *user) {
  Lookup *lookup = user;
  int line = 0;
  if (dwarf_haspc(function, lookup->address) <= 0 ||
      dwarf_decl_line(function, &line) || !dwarf_decl_file(function))
    return DWARF_CB_OK;
  lookup->place =
      (FpPlace){fpCopy(dwarf_decl_file(function)), (uint32_t)line, 0};
  return DWARF_CB_ABORT;
}

/// Asks every unit, because clang writes no index of their addresses.
static void findDeclaration(const FpElf *file, GElf_Addr address,
                            Lookup *lookup) {
  Dwarf_Addr bias = 0;
  for (Dwarf_Die *unit = NULL;
       !lookup->place.file &&
       (unit = dwfl_module_nextcu(file->module, unit, &bias));) {
    lookup->address = address - bias;
    if (dwarf_haspc(unit, lookup->address) <= 0)
      continue;
    dwarf_getfuncs(unit, takeFunction, lookup, 0);
    // A build with line tables only has no declarations.
    Dwarf_Line *entry =
        lookup->place.file ? NULL : dwarf_getsrc_die(unit, lookup->address);
    int line = 0;
    if (entry && !dwarf_lineno(entry, &line))
      lookup->place = (FpPlace){fpCopy(dwarf_linesrc(entry, NULL, NULL)),
                                (uint32_t)line, 0};
  }
}

static bool takePattern(const FpElf *file, const char *symbol,
                        GElf_Addr address, void *user) {
  Lookup *lookup = user;
  if (!fpStartsWith(symbol, "_Z") || !strstr(symbol, lookup->word))
    return false;
  char *plain = fpDemangle(symbol), *name = fpNameClean(plain, strlen(plain));
  char *last = strrchr(name, ':');
  bool isMethod = last && last > name && fpStartsWith(last + 1, lookup->method);
  if (isMethod)
    last[-1] = '\0';
  if (isMethod ? fpNameMatches(lookup->owner, name)
               : fpEqual(lookup->owner, name))
    findDeclaration(file, address, lookup);
  fpFree(name);
  fpFree(plain);
  return lookup->place.file;
}

FpPlace fpFindPatternSource(const FpStrings *files, const FpStrings *classes,
                            const char *pattern) {
  Lookup lookup = {.owner = pattern, .method = "matchAndRewrite"};
  if (fpStartsWith(pattern, FP_FOLD_PREFIX))
    lookup = (Lookup){
        .owner = fpFindOpClass(classes, pattern + strlen(FP_FOLD_PREFIX)),
        .method = "fold"};
  if (!lookup.owner)
    return lookup.place;
  const char *end = lookup.owner + strcspn(lookup.owner, "<"), *start = end;
  while (start > lookup.owner && start[-1] != ':')
    --start;
  lookup.word = fpCopyBytes(start, (size_t)(end - start));
  if (*lookup.word)
    visitSymbols(files, takePattern, &lookup);
  fpFree(lookup.word);
  return lookup.place;
}
