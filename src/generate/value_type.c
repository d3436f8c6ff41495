#include "generate/value_type.h"

#include "program/lexer.h"
#include "support/hash.h"

#include <ctype.h>
#include <inttypes.h>
#include <mlir-c/BuiltinAttributes.h>
#include <stdlib.h>

#define ELEMENT_HOLE "\1"
#define SIZE_HOLE "\2"

static bool isDigit(char c) { return isdigit((unsigned char)c); }

FpElementKind fpElementKind(const char *element) {
  if (fpStartsWith(element, "complex<"))
    return FpElementComplex;
  if (fpTokenIs(fpTokenAt(element), "index"))
    return FpElementIndex;
  if (fpTokenIs(fpTokenAt(element), "i1"))
    return FpElementBool;
  const char *last = element + (*element && strchr("btsu", *element));
  if (!*last || !isDigit(last[1]))
    return FpElementNone;
  if (*last == 'f')
    return FpElementFloat;
  if (*last != 'i')
    return FpElementNone;
  return *element == 'u' ? FpElementUnsigned : FpElementInteger;
}

long fpElementWidth(const char *element) {
  return strtol(element + strcspn(element, "0123456789"), NULL, 10);
}

/// Whether a size or an element type may start at `at`.
static bool startsPart(const char *text, const char *at) {
  if (at == text || strchr("<[(, ", at[-1]))
    return true;
  return at[-1] == 'x' && at - 1 > text && strchr("0123456789?*]", at[-2]);
}

/// Returns the end of the size at `at`, or null if none is there.
static const char *readSize(const char *at, int64_t *size) {
  const size_t mostDigits = 15;
  bool isScalable = *at == '[';
  size_t digits = strspn(at + isScalable, "0123456789");
  const char *end = at + isScalable + digits;
  *size = digits && digits <= mostDigits ? strtoll(at + isScalable, NULL, 10)
                                         : FpDynamicSize;
  if (*at == '?')
    return at + 1;
  if (*size == FpDynamicSize ||
      (isScalable && (!*size || !fpStartsWith(end, "]x"))))
    return NULL;
  *size = isScalable ? FpDynamicSize - *size : *size;
  return end + isScalable;
}

static void takeApart(FpPool *pool, FpValueType *type) {
  const char *text = type->text, *start = text;
  while (*start && !(startsPart(text, start) && fpElementKind(start)))
    ++start;
  const char *end = fpSkipToken(start);
  if (*end == '<')
    end = fpSkipGroup(end);
  type->element = fpPoolString(pool, start, (size_t)(end - start));
  type->family =
      fpPoolString(pool, text, start == text ? 0 : strcspn(text, "<"));

  FpText shape = {0}, form = {0};
  fpTextAddBytes(&shape, text, (size_t)(start - text));
  for (const char *at = text; at < start;) {
    const char *next = startsPart(text, at) && type->sizeCount < FpMostSizes
                           ? readSize(at, &type->sizes[type->sizeCount])
                           : NULL;
    type->sizeCount += next != NULL;
    fpTextAddBytes(&form, next ? SIZE_HOLE : at, 1);
    at = next ? next : at + 1;
  }
  if (*start) {
    fpTextFormat(&shape, ELEMENT_HOLE "%s", end);
    fpTextFormat(&form, ELEMENT_HOLE "%s", end);
  }
  type->shape = fpPoolTake(pool, &shape);
  type->form = fpPoolTake(pool, &form);
}

/// `handle` may be null.
static const FpValueType *intern(FpPool *pool, const char *text,
                                 MlirType handle) {
  const FpValueType *known = fpFindPointer(&pool->types, fpHashString(text));
  if (known)
    return known;

  FpValueType *type = fpPoolKeep(pool, FP_NEW(FpValueType));
  type->text = fpPoolString(pool, text, strlen(text));
  type->handle =
      handle.ptr ? handle : fpDocumentHide(&pool->document, type->text);
  takeApart(pool, type);
  *fpMapAt(&pool->types, fpHashString(text)) = fpKey(type);
  return type;
}

const FpValueType *fpPoolType(FpPool *pool, const char *text) {
  return intern(pool, text, (MlirType){NULL});
}

const FpValueType *fpTypeOf(FpPool *pool, MlirType type) {
  const size_t longest = 1 << 20;
  const FpValueType *known = fpFindPointer(&pool->spelled, fpKey(type.ptr));
  if (!known) {
    known =
        intern(pool, fpPoolSpell(pool, mlirTypeAttrGet(type), longest), type);
    *fpMapAt(&pool->spelled, fpKey(type.ptr)) = fpKey(known);
  }
  return known;
}

static const FpValueType *fill(FpPool *pool, const char *form,
                               const int64_t *size, const char *element) {
  FpText text = {0};
  for (const char *at = form; *at; ++at) {
    if (*at == *ELEMENT_HOLE)
      fpTextAdd(&text, element);
    else if (*at != *SIZE_HOLE)
      fpTextAddBytes(&text, at, 1);
    else if (*size == FpDynamicSize)
      fpTextAdd(&text, "?");
    else if (*size < 0)
      fpTextFormat(&text, "[%" PRId64 "]", FpDynamicSize - *size);
    else
      fpTextFormat(&text, "%" PRId64, *size);
    size += *at == *SIZE_HOLE;
  }
  const FpValueType *type = fpPoolType(pool, fpTextGet(&text));
  fpTextRelease(&text);
  return type;
}

static int64_t numberIn(int64_t size) {
  return size < 0 ? FP_MAX(FpDynamicSize - size, 1) : size;
}

const FpValueType *fpTypeDressed(FpPool *pool, const FpValueType *type,
                                 const FpValueType *model) {
  int64_t sizes[FpMostSizes] = {0};
  for (size_t i = 0; i < model->sizeCount; ++i) {
    int64_t dress = model->sizes[i];
    int64_t number =
        numberIn(type->sizes[i] == FpDynamicSize ? dress : type->sizes[i]);
    if (dress >= FpDynamicSize)
      sizes[i] = dress == FpDynamicSize ? dress : number;
    else
      sizes[i] = FpDynamicSize - number;
  }
  return fill(pool, model->form, sizes,
              *type->element ? type->element : model->element);
}

uint64_t fpTypeVolume(const FpValueType *type) {
  uint64_t volume = 1;
  for (size_t i = 0; i < type->sizeCount; ++i)
    volume *= (uint64_t)numberIn(type->sizes[i]);
  return volume;
}

FpPorts fpPortsOf(FpPool *pool, MlirOperation op) {
  const intptr_t mostResults = 4;
  FpPorts ports = {.operands = (size_t)FP_MIN(mlirOperationGetNumOperands(op),
                                              FpMostPorts - mostResults)};
  for (size_t i = 0; i < ports.operands; ++i)
    ports.types[ports.count++] =
        fpValueType(pool, mlirOperationGetOperand(op, (intptr_t)i));
  for (intptr_t i = 0; i < FP_MIN(mlirOperationGetNumResults(op), mostResults);
       ++i)
    ports.types[ports.count++] =
        fpValueType(pool, mlirOperationGetResult(op, i));
  return ports;
}

bool fpKeepsShape(const FpPorts *ports) {
  for (size_t i = 0; i < ports->count; ++i)
    if (ports->types[i]->shape != ports->types[0]->shape)
      return false;
  return ports->operands && ports->count > ports->operands;
}

bool fpTypeChangeBetween(const FpValueType *from, const FpValueType *to,
                         FpTypeChange *change) {
  *change = (FpTypeChange){.oldElement = from->element,
                           .newElement = to->element,
                           .oldShape = from,
                           .newShape = to};
  // A 1 in another type has seldom to do with a 1 in this one.
  for (size_t i = 0; from->form == to->form && i < from->sizeCount; ++i)
    if (from->sizes[i] != 1 && from->sizes[i] != to->sizes[i]) {
      change->oldSizes[change->sizeCount] = from->sizes[i];
      change->newSizes[change->sizeCount++] = to->sizes[i];
    }
  return from->form == to->form || (*from->element && *to->element);
}

int64_t fpSizeChanged(const FpTypeChange *change, int64_t size) {
  for (size_t i = 0; i < change->sizeCount; ++i)
    if (change->oldSizes[i] == size)
      return change->newSizes[i];
  return size;
}

const FpValueType *fpTypeChanged(FpPool *pool, const FpTypeChange *change,
                                 const FpValueType *type) {
  bool whole = change->oldShape && type->shape == change->oldShape->shape;
  const FpValueType *model = whole ? change->newShape : type;
  const char *element =
      type->element == change->oldElement ? change->newElement : type->element;
  int64_t sizes[FpMostSizes] = {0};
  bool isSame = !whole && element == type->element;
  for (size_t i = 0; i < model->sizeCount; ++i) {
    sizes[i] = whole ? model->sizes[i] : fpSizeChanged(change, model->sizes[i]);
    isSame &= sizes[i] == type->sizes[i];
  }
  return isSame ? type : fill(pool, model->form, sizes, element);
}
