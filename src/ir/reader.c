#include "ir/reader.h"

#include "ir/extent.h"

#include <mlir-c/BuiltinAttributes.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void fpReaderRelease(FpReader *reader) {
  fpMapRelease(&reader->printed);
  fpMapRelease(&reader->extents);
  fpStringsRelease(&reader->texts);
}

static void print(FpReader *reader, FpPart part, FpText *out) {
  const FpIrGetters *getters = reader->getters;
  if (!fpExtentIsPrintable(fpReadExtent(reader, part)))
    fpTextAdd(out, "<too large to print>");
  else if (part.isType)
    getters->printType(getters, (MlirType){part.ptr}, out);
  else
    getters->printAttribute(getters, (MlirAttribute){part.ptr}, out);
}

static const char *readPart(FpReader *reader, FpPart part) {
  const uint64_t *known = fpMapFind(&reader->printed, fpKey(part.ptr));
  if (known)
    return reader->texts.items[*known - 1];

  FpText text = {0};
  if (part.ptr)
    print(reader, part, &text);
  char *string = fpTextTake(&text);
  FP_PUSH(reader->texts, string);
  *fpMapAt(&reader->printed, fpKey(part.ptr)) = reader->texts.count;
  return string;
}

const char *fpReadType(FpReader *reader, MlirType type) {
  return readPart(reader, (FpPart){type.ptr, true});
}

const char *fpReadAttribute(FpReader *reader, MlirAttribute attribute) {
  return readPart(reader, (FpPart){attribute.ptr, false});
}

static MlirAttribute propertiesOf(const FpIrGetters *getters,
                                  MlirOperation op) {
  MlirAttribute properties = getters->properties(getters, op);
  bool isDictionary =
      properties.ptr &&
      getters->attributeKind(getters, properties) == FpAttributeDictionary;
  return isDictionary ? properties : (MlirAttribute){NULL};
}

FpDictionaries fpOpDictionaries(const FpIrGetters *getters, MlirOperation op) {
  return (FpDictionaries){getters->storedAttributes(getters, op),
                          propertiesOf(getters, op)};
}

static intptr_t countEntries(MlirAttribute dictionary) {
  return dictionary.ptr ? mlirDictionaryAttrGetNumElements(dictionary) : 0;
}

static int compareNames(const void *a, const void *b) {
  const MlirNamedAttribute *first = a, *second = b;
  return strcmp(mlirIdentifierStr(first->name).data,
                mlirIdentifierStr(second->name).data);
}

static void addEntries(MlirAttribute dictionary, FpAttributes *list) {
  for (intptr_t i = 0; i < countEntries(dictionary); ++i)
    FP_PUSH(*list, mlirDictionaryAttrGetElement(dictionary, i));
}

static void sortByName(FpAttributes *list) {
  if (list->count > 1)
    qsort(list->items, list->count, sizeof *list->items, compareNames);
}

FpAttributes fpListEntries(FpDictionaries dictionaries) {
  FpAttributes list = {0};
  addEntries(dictionaries.stored, &list);
  addEntries(dictionaries.properties, &list);
  sortByName(&list);
  return list;
}

FpAttributes fpReadAttributes(const FpIrGetters *getters, MlirOperation op) {
  FpDictionaries dictionaries = fpOpDictionaries(getters, op);
  FpAttributes list = {0};
  addEntries(dictionaries.stored, &list);
  for (intptr_t i = 0; i < countEntries(dictionaries.properties); ++i) {
    MlirNamedAttribute entry =
        mlirDictionaryAttrGetElement(dictionaries.properties, i);
    if (getters->isInherent(getters, op, mlirIdentifierStr(entry.name)))
      FP_PUSH(list, entry);
  }
  sortByName(&list);
  return list;
}

static MlirAttribute findEntry(MlirAttribute dictionary, const char *name) {
  for (intptr_t i = 0; i < countEntries(dictionary); ++i) {
    MlirNamedAttribute entry = mlirDictionaryAttrGetElement(dictionary, i);
    if (fpEqual(mlirIdentifierStr(entry.name).data, name))
      return entry.attribute;
  }
  return (MlirAttribute){NULL};
}

MlirAttribute fpFindAttribute(const FpIrGetters *getters, MlirOperation op,
                              const char *name) {
  FpDictionaries dictionaries = fpOpDictionaries(getters, op);
  MlirAttribute found = findEntry(dictionaries.properties, name);
  return found.ptr ? found : findEntry(dictionaries.stored, name);
}

MlirAttribute fpSymbolName(const FpIrGetters *getters, MlirOperation op) {
  // MLIR's verifier allows a symbol no results, which spares most ops the rest.
  if (mlirOperationGetNumResults(op))
    return (MlirAttribute){NULL};
  MlirAttribute name = fpFindAttribute(getters, op, "sym_name");
  return name.ptr && getters->attributeKind(getters, name) == FpAttributeString
             ? name
             : (MlirAttribute){NULL};
}

static MlirStringRef symbolText(const FpIrGetters *getters, MlirOperation op) {
  MlirAttribute name = fpSymbolName(getters, op);
  return name.ptr ? mlirStringAttrGetValue(name) : (MlirStringRef){NULL, 0};
}

char *fpSymbolPath(const FpIrGetters *getters, MlirOperation op) {
  return fpSymbolPathWith(getters, op, symbolText);
}

char *fpSymbolPathWith(const FpIrGetters *getters, MlirOperation op,
                       FpSymbolGetter *symbolOf) {
  FP_VECTOR(MlirStringRef) names = {0};
  for (; op.ptr; op = mlirOperationGetParentOperation(op)) {
    MlirStringRef name = symbolOf(getters, op);
    if (name.length)
      FP_PUSH(names, name);
  }
  FpText path = {0};
  while (names.count--) {
    fpTextAddBytes(&path, names.items[names.count].data,
                   names.items[names.count].length);
    if (names.count)
      fpTextAdd(&path, "::");
  }
  FP_RELEASE(names);
  return path.data;
}

/// Reads `loc("file":line:column`, undoing the printer's escapes.
static bool parsePlace(const char *text, FpPlace *place) {
  const char *at = strchr(text, '"');
  if (!at)
    return false;
  FpText file = {0};
  for (++at; *at && *at != '"'; ++at) {
    char byte = *at;
    if (byte == '\\' && isxdigit((unsigned char)at[1]) &&
        isxdigit((unsigned char)at[2])) {
      byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
      at += 2;
    } else if (byte == '\\' && at[1]) {
      byte = *++at;
    }
    fpTextAddBytes(&file, &byte, 1);
  }
  *place = (FpPlace){.file = fpTextTake(&file)};
  if (fpStartsWith(at, "\":")) {
    char *end = NULL;
    place->line = (uint32_t)strtoul(at + 2, &end, 10);
    place->column = *end == ':' ? (uint32_t)strtoul(end + 1, NULL, 10) : 0;
  }
  return true;
}

static void addPlace(const FpIrGetters *getters, MlirAttribute location,
                     FpPlaces *places) {
  FpText text = {0};
  getters->printAttribute(getters, location, &text);
  FpPlace place = {0};
  bool wanted = parsePlace(fpTextGet(&text), &place);
  fpTextRelease(&text);
  if (wanted)
    fpPlaceResolveSplit(&place);
  FP_EACH (known, *places)
    wanted &= known->line != place.line || known->column != place.column ||
              !fpEqual(known->file, place.file);
  if (wanted)
    FP_PUSH(*places, place);
  else
    fpFree(place.file);
}

// A loop may fuse locations on every lap, and the result can be too deep to
// recurse into and too large to print. So only the leaves are printed.
void fpReadPlaces(const FpIrGetters *getters, MlirLocation location,
                  size_t limit, FpPlaces *places) {
  typedef struct {
    MlirAttribute location;
    intptr_t next;
  } Level;
  FP_VECTOR(Level) stack = {0};
  FpMap seen = {0};
  size_t before = places->count;
  if (location.ptr)
    FP_PUSH(stack, (Level){{location.ptr}, 0});
  while (stack.count && places->count - before < limit) {
    Level *top = &stack.items[stack.count - 1];
    if (getters->attributeKind(getters, top->location) ==
        FpAttributeFileLocation)
      addPlace(getters, top->location, places);
    MlirAttribute inner =
        getters->innerLocation(getters, top->location, top->next++);
    if (!inner.ptr)
      --stack.count;
    else if (!(*fpMapAt(&seen, fpKey(inner.ptr)))++)
      FP_PUSH(stack, (Level){inner, 0});
  }
  FP_RELEASE(stack);
  fpMapRelease(&seen);
}

void fpFindingAddPlace(const FpIrGetters *getters, MlirLocation location,
                       FpFinding *finding) {
  if (!finding->touched.count)
    fpReadPlaces(getters, location, 1, &finding->touched);
  if (finding->touched.count) {
    fpFree(finding->place.file);
    finding->place = finding->touched.items[0];
    finding->place.file = fpCopy(finding->place.file);
  }
}

bool fpOpUsesItself(MlirOperation op) {
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i)
    if (fpDefiningOp(mlirOperationGetOperand(op, i)).ptr == op.ptr)
      return true;
  return false;
}
