#include "watch/op_classes.h"

#include "finding/name.h"
#include "support/hash.h"
#include "watch/elf.h"

#include <ctype.h>
#include <string.h>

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
  fpVisitSymbols(files, addOpClass, classes);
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
  fpVisitSymbols(files, addFold, folds);
}

bool fpOpHasFold(const FpMap *folds, const char *op) {
  char *spelling = spellOp(op);
  bool has = fpMapFind(folds, fpHashString(spelling));
  fpFree(spelling);
  return has;
}
