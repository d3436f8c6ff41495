#include "generate/attributes.h"

#include "program/op_storage.h"

#include <ctype.h>
#include <math.h>
#include <mlir-c/BuiltinAttributes.h>
#include <stdlib.h>

enum { LongestAttribute = 1500, MostWrittenElements = 128 };

static FpNamedText spell(FpPool *pool, MlirNamedAttribute entry) {
  return (FpNamedText){mlirIdentifierStr(entry.name).data,
                       fpPoolSpell(pool, entry.attribute, LongestAttribute)};
}

FpNamedTexts fpListAttributes(FpPool *pool, MlirOperation op) {
  FpNamedTexts all = {0};
  MlirAttribute properties = fpOpProperties(op);
  if (properties.ptr && mlirAttributeIsADictionary(properties))
    for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(properties); ++i)
      FP_PUSH(all, spell(pool, mlirDictionaryAttrGetElement(properties, i)));
  for (intptr_t i = 0; i < mlirOperationGetNumDiscardableAttributes(op); ++i)
    FP_PUSH(all, spell(pool, mlirOperationGetDiscardableAttribute(op, i)));
  return all;
}

void fpSetAttribute(FpPool *pool, MlirOperation op, const char *name,
                    const char *text) {
  MlirType hidden =
      fpDocumentHide(&pool->document, fpPoolString(pool, text, strlen(text)));
  mlirOperationSetAttributeByName(op, mlirStringRefCreateFromCString(name),
                                  mlirTypeAttrGet(hidden));
}

/// The lexer parts a number from its sign and its exponent.
static FpToken withWholeNumber(FpToken token) {
  if (!isdigit((unsigned char)token.text[*token.text == '-']))
    return token;
  char *end = NULL;
  strtod(token.text, &end);
  return (FpToken){FpTokenNumber, token.text,
                   FP_MAX((size_t)(end - token.text), token.length)};
}

static bool isLiteral(FpToken token) {
  return token.kind == FpTokenNumber || token.kind == FpTokenString ||
         token.kind == FpTokenSymbol || fpTokenIs(token, "true") ||
         fpTokenIs(token, "false");
}

void fpLiteralsFind(FpNamedText attribute, bool dense, FpLiterals *literals) {
  FpToken key = {FpTokenWord, attribute.name, strlen(attribute.name)};
  const char *previous = "=";
  for (FpToken token = fpTokenAt(attribute.text); token.kind != FpTokenEnd;
       previous = token.text, token = fpTokenSkipBlank(fpTokenAfter(token))) {
    token = withWholeNumber(token);
    FpToken next = fpTokenAfter(token);
    bool isDense = fpTokenIs(token, "dense");
    if (token.kind == FpTokenWord && fpTokenIs(next, "<") &&
        !fpStartsWith(token.text, "array<i64") &&
        !(dense && isDense && next.text[1] != '"'))
      token.length = (size_t)(fpSkipGroup(next.text) - token.text);
    else if (fpTokenIs(fpTokenSkipBlank(next), "="))
      key = token;
    else if (strchr("=,[:<", *previous) && isLiteral(token))
      FP_PUSH(*literals,
              (FpLiteral){attribute, token, key, !strchr("=<", *previous)});
  }
}

FpLiterals fpListLiterals(FpPool *pool, MlirOperation op, bool dense) {
  FpLiterals literals = {0};
  FpNamedTexts attributes = fpListAttributes(pool, op);
  FP_EACH (attribute, attributes)
    fpLiteralsFind(*attribute, dense, &literals);
  FP_RELEASE(attributes);
  return literals;
}

bool fpLiteralIsInteger(const FpLiteral *literal) {
  FpToken token = literal->token;
  size_t sign = *token.text == '-';
  return token.kind == FpTokenNumber &&
         sign + strspn(token.text + sign, "0123456789") == token.length;
}

void fpLiteralReplace(FpPool *pool, MlirOperation op, const FpLiteral *literal,
                      const char *text) {
  const char *whole = literal->attribute.text;
  char *changed =
      fpFormat("%.*s%s%s", (int)(literal->token.text - whole), whole, text,
               literal->token.text + literal->token.length);
  fpSetAttribute(pool, op, literal->attribute.name, changed);
  fpFree(changed);
}

static bool isValueOf(const char *text, const FpValueType *type) {
  if (fpEqual(text, "true") || fpEqual(text, "false"))
    return fpEqual(type->text, "i1");
  const char *colon = strstr(text, " : ");
  return *text != '#' && colon && fpEqual(colon + strlen(" : "), type->text);
}

static void readNumbers(FpNamedText attribute, FpConstant *constant) {
  FpLiterals literals = {0};
  fpLiteralsFind(attribute, true, &literals);
  *constant = (FpConstant){attribute.name, .count = 0};
  FP_EACH (literal, literals)
    if (constant->count < FP_LENGTH(constant->values))
      constant->values[constant->count++] =
          fpTokenIs(literal->token, "true") ? 1
                                            : strtod(literal->token.text, NULL);
  constant->count = FP_MAX(constant->count, 1);
  FP_RELEASE(literals);
}

bool fpConstantRead(FpPool *pool, MlirOperation op, FpConstant *constant) {
  if (!fpOpIsSource(op))
    return false;
  const FpValueType *type = fpValueType(pool, mlirOperationGetResult(op, 0));
  FpNamedTexts attributes = fpListAttributes(pool, op);
  constant->attribute = NULL;
  FP_EACH (attribute, attributes)
    if (!constant->attribute && isValueOf(attribute->text, type))
      readNumbers(*attribute, constant);
  FP_RELEASE(attributes);
  return constant->attribute;
}

// MLIR reads a value that is not finite only as its bits.
void fpWriteReal(double value, const char *types, FpText *out) {
  static const struct Format {
    const char *type, *nan, *infinity, *minusInfinity;
  } formats[] = {
      {"bf16", "7FC0", "7F80", "FF80"},
      {"f16", "7E00", "7C00", "FC00"},
      {"f32", "7FC00000", "7F800000", "FF800000"},
      {"f64", "7FF8000000000000", "7FF0000000000000", "FFF0000000000000"},
  };
  for (const char *at = types; *at && !isfinite(value); ++at)
    for (size_t i = 0; i < FP_LENGTH(formats); ++i)
      if (fpStartsWith(at, formats[i].type)) {
        const char *infinity =
            value > 0 ? formats[i].infinity : formats[i].minusInfinity;
        fpTextFormat(out, "0x%s", isnan(value) ? formats[i].nan : infinity);
        return;
      }
  fpTextFormat(out, "%e", isfinite(value) ? value : 1);
}

/// A value that the type cannot hold is a syntax error.
static bool writeElement(const char *element, double value, FpText *out) {
  const double largest = 100;
  const long narrowest = 8;
  double real = isfinite(value) && fabs(value) > largest ? 1 : value;
  value = isfinite(real) ? real : 1;
  switch (fpElementKind(element)) {
  case FpElementNone:
    return false;
  case FpElementBool:
    fpTextAdd(out, value ? "true" : "false");
    return true;
  case FpElementFloat:
    fpWriteReal(real, element, out);
    return true;
  case FpElementComplex:
    fpTextFormat(out, "(%e,0.0)", value);
    return strchr(element, 'f');
  case FpElementUnsigned:
    value = fabs(value);
    break;
  default:
    break;
  }
  long width = fpElementWidth(element);
  if (width && width < narrowest)
    value = fmod(value, (double)(1 << (width - 1)));
  fpTextFormat(out, "%d", (int)value);
  return !fpEqual(element, "i0");
}

/// Writes the part of a list that spans the sizes from `level` on.
static bool writeList(const FpValueType *type, size_t level,
                      const FpConstant *constant, size_t *written,
                      FpText *out) {
  if (level == type->sizeCount)
    return writeElement(type->element,
                        constant->values[(*written)++ % constant->count], out);

  bool isPossible = type->sizes[level] > 0;
  for (int64_t i = 0; i < type->sizes[level] && isPossible; ++i) {
    fpTextAdd(out, i ? ", " : "[");
    isPossible = writeList(type, level + 1, constant, written, out);
  }
  fpTextAdd(out, "]");
  return isPossible;
}

bool fpConstantWrite(FpPool *pool, MlirOperation op, const FpConstant *constant,
                     const FpValueType *type) {
  bool isDense = *type->family;
  bool isPossible = isDense ? (fpEqual(type->family, "tensor") ||
                               fpEqual(type->family, "vector")) &&
                                  !strpbrk(type->text, "?*")
                            : fpElementKind(type->element) != FpElementComplex;
  uint64_t volume = fpTypeVolume(type);
  bool isSplat =
      constant->count == 1 || !volume || volume > MostWrittenElements;

  FpText text = {0};
  fpTextAdd(&text, isDense ? "dense<" : "");
  isPossible = isPossible && writeList(type, isSplat ? type->sizeCount : 0,
                                       constant, &(size_t){0}, &text);
  if (!fpEqual(type->text, "i1"))
    fpTextFormat(&text, "%s : %s", isDense ? ">" : "", type->text);
  if (isPossible)
    fpSetAttribute(pool, op, constant->attribute, text.data);
  fpTextRelease(&text);
  return isPossible;
}
