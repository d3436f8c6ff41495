#include "watch/pattern_source.h"

#include "finding/name.h"
#include "finding/schema.h"
#include "support/file.h"
#include "watch/elf.h"
#include "watch/op_classes.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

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

/// A new string: a path of the unit's, which may be relative to its build.
static char *inFull(Dwarf_Die *unit, const char *path) {
  Dwarf_Attribute attribute;
  const char *folder =
      dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
  if (!path || *path == '/' || !folder || *folder != '/')
    return fpCopy(path ? path : "");

  char *joined = fpFormat("%s/%s", folder, path),
       *real = realpath(joined, NULL);
  char *full = fpCopy(real ? real : joined);
  free(real);
  fpFree(joined);
  return full;
}

/// A new string: the file with that base name beside one of the unit's files.
static char *findBeside(Dwarf_Die *unit, const char *name) {
  Dwarf_Files *files = NULL;
  size_t count = 0;
  dwarf_getsrcfiles(unit, &files, &count);
  for (size_t i = 0; i < count; ++i) {
    char *other = inFull(unit, dwarf_filesrc(files, i, NULL, NULL));
    char *path =
        fpFormat("%.*s%s", (int)(fpBaseName(other) - other), other, name);
    fpFree(other);
    if (!fpIsAbsent(path))
      return path;
    fpFree(path);
  }
  return NULL;
}

/// TableGen writes the place of each rule above the class that it makes of it.
static void followToRule(Dwarf_Die *unit, FpPlace *place) {
  const char *lead = "/* Generated from:\n";
  FpText text = {0}, error = {0};
  if (fpEndsWith(place->file, ".inc"))
    fpFileRead(place->file, FP_LARGEST_FILE, &text, &error);

  const char *rule = NULL, *at = fpTextGet(&text);
  for (uint32_t line = 1; at && line < place->line; ++line) {
    rule = fpStartsWith(at, lead) ? at + strlen(lead) : rule;
    at = strchr(at, '\n');
    at = at ? at + 1 : NULL;
  }

  if (rule) {
    rule += strspn(rule, " \t");
    size_t length = strcspn(rule, ":\n");
    char *name = fpCopyBytes(rule, length);
    char *path = *name == '/' ? fpCopy(name) : findBeside(unit, name);
    fpFree(place->file);
    *place = (FpPlace){path ? path : fpCopy(name),
                       (uint32_t)strtoul(rule + length + 1, NULL, 10), 0};
    fpFree(name);
  }
  fpTextRelease(&text);
  fpTextRelease(&error);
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
    if (!lookup->place.file)
      continue;

    char *relative = lookup->place.file;
    lookup->place.file = inFull(unit, relative);
    fpFree(relative);
    followToRule(unit, &lookup->place);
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
    fpVisitSymbols(files, takePattern, &lookup);
  fpFree(lookup.word);
  return lookup.place;
}

/// Every pattern and fold has one of MLIR's types in its symbol.
static bool notesDebuggable(const FpElf *file, const char *symbol,
                            GElf_Addr address, void *isDebuggable) {
  (void)address;
  if (!strstr(symbol, "4mlir"))
    return false;
  *(bool *)isDebuggable = dwfl_module_getdwarf(file->module, &(Dwarf_Addr){0});
  return true;
}

/// Those of MLIR only: to unpack the debug information of libc takes longer
/// than all the rest of a report.
static FpStrings listDebuggable(const FpStrings *files) {
  FpStrings debuggable = {0};
  FP_EACH (path, *files) {
    bool isDebuggable = false;
    fpVisitSymbols(&(FpStrings){.items = path, .count = 1}, notesDebuggable,
                   &isDebuggable);
    if (isDebuggable)
      fpStringsAdd(&debuggable, *path);
  }
  return debuggable;
}

static FpPlace findLambda(const FpPatternSources *lambdas,
                          const char *pattern) {
  Lookup lookup = {0};
  FP_EACH (lambda, *lambdas) {
    if (lookup.place.file || !fpEqual(lambda->pattern, pattern))
      continue;
    FpElf file;
    if (fpElfOpen(&file, lambda->place.file))
      findDeclaration(&file, lambda->address, &lookup);
    fpElfClose(&file);
  }
  return lookup.place;
}

void fpFindingAddSources(FpFinding *finding, const FpStrings *files) {
  // Each costs a scan of the symbols.
  const size_t mostPatterns = 8;
  FpPatternSources lambdas = finding->sources;
  finding->sources = (FpPatternSources){0};
  FpStrings debuggable = listDebuggable(files), classes = {0}, names = {0};
  fpListOpClasses(&debuggable, &classes);
  fpStringsAddAll(&names, &finding->changed);
  FP_EACH (name, finding->patterns)
    if (names.count < mostPatterns)
      fpStringsAddOnce(&names, *name);

  FP_EACH (name, names) {
    FpPlace place = fpIsNameByPlace(*name)
                        ? findLambda(&lambdas, *name)
                        : fpFindPatternSource(&debuggable, &classes, *name);
    if (place.file)
      FP_PUSH(finding->sources, (FpPatternSource){fpCopy(*name), place, 0});
  }
  fpRecordRelease(&fpPatternSourcesSchema, &lambdas);
  fpStringsRelease(&names);
  fpStringsRelease(&classes);
  fpStringsRelease(&debuggable);
}
