// Edits to the text of an op's attributes that need no dialect.
#ifndef FP_GENERATE_ATTRIBUTES_H
#define FP_GENERATE_ATTRIBUTES_H

#include "generate/value_type.h"
#include "program/lexer.h"

/// A property or an attribute. Its text is empty if it is a large table.
typedef struct FpNamedText {
  const char *name, *text;
} FpNamedText;
typedef FP_VECTOR(FpNamedText) FpNamedTexts;

/// A new list, with the properties first.
FpNamedTexts fpListAttributes(FpPool *pool, MlirOperation op);
void fpSetAttribute(FpPool *pool, MlirOperation op, const char *name,
                    const char *text);

/// A number with its sign, a boolean, a string or a symbol in an attribute.
typedef struct FpLiteral {
  FpNamedText attribute;
  FpToken token;
  FpToken key; ///< The innermost name that it stands under.
  bool listed; ///< It is an item of a list.
} FpLiteral;
typedef FP_VECTOR(FpLiteral) FpLiterals;

/// Adds the literals that can be changed one at a time: none from types, maps
/// or the sizes of operand groups, and from dense elements only with `dense`.
void fpLiteralsFind(FpNamedText attribute, bool dense, FpLiterals *literals);
/// A new list, of all the op's attributes.
FpLiterals fpListLiterals(FpPool *pool, MlirOperation op, bool dense);
bool fpLiteralIsInteger(const FpLiteral *literal);
/// Sets the attribute that holds it, with `text` in its place.
void fpLiteralReplace(FpPool *pool, MlirOperation op, const FpLiteral *literal,
                      const char *text);

/// Adds `value` as a literal of the first float type that `types` names. If
/// that is none of the common ones, a NaN or an infinity becomes 1.
void fpWriteReal(double value, const char *types, FpText *out);

/// The first few numbers of an op that has no operands, and an attribute that
/// is a value of its result's type.
typedef struct FpConstant {
  const char *attribute;
  size_t count;
  double values[8];
} FpConstant;

bool fpConstantRead(FpPool *pool, MlirOperation op, FpConstant *constant);
/// Writes it as a value of `type`, with its numbers over and over. Returns
/// false if that cannot be written.
bool fpConstantWrite(FpPool *pool, MlirOperation op, const FpConstant *constant,
                     const FpValueType *type);

#endif
