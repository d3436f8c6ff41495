#include "generate/edits.h"

#include "generate/splice.h"
#include "program/op_storage.h"

#include <math.h>
#include <stdlib.h>

/// A new string. Patterns compare with powers of two, and are often off by one.
static char *pickInteger(FpRandom *random, long long old) {
  const long long largest = 1LL << 40;
  const size_t highestPower = 8;
  long long near = old > -largest && old < largest ? old : 1,
            power = 2LL << fpRandomBelow(random, highestPower);
  const long long values[] = {0,         0,        0,        0,     0,
                              0,         1,        1,        -1,    near - 1,
                              near + 1,  near / 2, 2 * near, power, power,
                              power - 1, power + 1};
  return fpFormat("%lld", values[fpRandomBelow(random, FP_LENGTH(values))]);
}

/// The odd ones upset a pattern that compares, negates or rounds until nothing
/// changes.
static double pickReal(FpRandom *random) {
  const double oddChance = 0.2;
  static const double usual[] = {0, 0, 1, 1, -1, 2, 0.5, 3, -2},
                      odd[] = {NAN, NAN, INFINITY, -INFINITY, -0.0, 0.1};
  return fpRandomChance(random, oddChance)
             ? odd[fpRandomBelow(random, FP_LENGTH(odd))]
             : usual[fpRandomBelow(random, FP_LENGTH(usual))];
}

/// A new string, or null.
static char *pickSymbol(FpDraft *draft) {
  FpOps ops = {0};
  fpOpsCollect(draft->root, &ops);
  MlirStringRef chosen = {0};
  double total = 0;
  FP_EACH (op, ops)
    if (fpOpSymbol(*op).data &&
        fpRandomPrefers(&draft->corpus->random, 1, &total))
      chosen = fpOpSymbol(*op);
  FP_RELEASE(ops);
  return chosen.data ? fpFormat("@\"%.*s\"", (int)chosen.length, chosen.data)
                     : NULL;
}

/// A new string, or null. The examples hold what patterns have made, too.
static char *pickOther(FpDraft *draft, const FpLiteral *literal) {
  const double seenChance = 0.2;
  FpRandom *random = &draft->corpus->random;
  if (literal->token.kind == FpTokenSymbol)
    return pickSymbol(draft);
  if (literal->token.kind == FpTokenWord)
    return fpCopy(fpTokenIs(literal->token, "true") ? "false" : "true");

  if (literal->token.kind == FpTokenString ||
      fpRandomChance(random, seenChance)) {
    const char *seen = fpPickLiteral(draft->corpus, literal,
                                     fpRandomChance(random, seenChance));
    if (seen && !fpTokenIs(literal->token, seen))
      return fpCopy(seen);
  }
  if (literal->token.kind == FpTokenString)
    return fpCopy("\"other\"");
  if (fpLiteralIsInteger(literal))
    return pickInteger(random, strtoll(literal->token.text, NULL, 10));
  FpText real = {0};
  fpWriteReal(pickReal(random), literal->token.text + literal->token.length,
              &real);
  return fpTextTake(&real);
}

static bool changeLiteral(FpDraft *draft, MlirOperation op,
                          FpNamedText attribute) {
  FpLiterals literals = {0};
  fpLiteralsFind(attribute, true, &literals);
  FpLiteral literal = literals.count
                          ? FP_RANDOM_ITEM(&draft->corpus->random, literals)
                          : (FpLiteral){0};
  char *text = literals.count ? pickOther(draft, &literal) : NULL;
  bool isChanged = text && !fpTokenIs(literal.token, text);
  if (isChanged) {
    fpLiteralReplace(&draft->corpus->pool, op, &literal, text);
    FP_PUSH(draft->guesses,
            fpGuessOther(op, "literal",
                         XXH3_64bits(literal.key.text, literal.key.length) +
                             (*text == '0')));
  }
  fpFree(text);
  FP_RELEASE(literals);
  return isChanged;
}

/// This is how an enum changes, and all else that we cannot take apart.
static bool borrowAttribute(FpDraft *draft, MlirOperation op,
                            FpNamedText attribute) {
  FpCorpus *corpus = draft->corpus;
  bool isOfSameOp = fpRandomChance(&corpus->random, 0.5);
  const char *text =
      fpPickAttribute(corpus, isOfSameOp ? fpOpName(op) : NULL, attribute.name);
  if (!text || text == attribute.text)
    return false;
  fpSetAttribute(&corpus->pool, op, attribute.name, text);
  FP_PUSH(draft->guesses, fpGuessOther(op, attribute.name, isOfSameOp));
  return true;
}

/// Its elements become all one number, or all different.
static bool refill(FpDraft *draft, MlirOperation op) {
  const double splatChance = 0.7;
  FpCorpus *corpus = draft->corpus;
  FpConstant constant;
  if (!fpConstantRead(&corpus->pool, op, &constant))
    return false;
  constant.count = fpRandomChance(&corpus->random, splatChance)
                       ? 1
                       : FP_LENGTH(constant.values);
  for (size_t i = 0; i < constant.count; ++i)
    constant.values[i] =
        constant.count == 1 ? pickReal(&corpus->random) : (double)i;
  return fpConstantWrite(&corpus->pool, op, &constant,
                         fpPortsOf(&corpus->pool, op).types[0]);
}

bool fpChangeAttribute(FpDraft *draft, MlirOperation op, intptr_t at) {
  const double literalChance = 0.7;
  FpNamedTexts attributes = fpListAttributes(&draft->corpus->pool, op);
  FpNamedText attribute = attributes.items[at];
  FP_RELEASE(attributes);
  if (fpEndsWith(attribute.name, "SegmentSizes"))
    return false;
  return (fpRandomChance(&draft->corpus->random, literalChance) &&
          changeLiteral(draft, op, attribute)) ||
         refill(draft, op) || borrowAttribute(draft, op, attribute) ||
         changeLiteral(draft, op, attribute);
}

/// The operand gets a constant of its own, with another value.
bool fpVaryConstant(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirOperation old = fpDefiningOp(mlirOperationGetOperand(op, at));
  intptr_t count = old.ptr && fpOpIsSource(old)
                       ? fpCountTargets(draft->corpus, old, FpTargetAttribute)
                       : 0;
  if (!count)
    return false;
  intptr_t result =
      mlirOpResultGetResultNumber(mlirOperationGetOperand(op, at));
  MlirOperation copy = mlirOperationClone(old);
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(old), old, copy);
  fpReplaceOperand(op, at, mlirOperationGetResult(copy, result));
  return fpChangeAttribute(
      draft, copy,
      (intptr_t)fpRandomBelow(&draft->corpus->random, (size_t)count));
}

static size_t varyConstantsBehind(FpDraft *draft, MlirOperation op,
                                  size_t steps) {
  const double eachChance = 0.5;
  size_t count = 0;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i) {
    MlirOperation producer = fpDefiningOp(mlirOperationGetOperand(op, i));
    if (producer.ptr && !fpOpIsSource(producer) && steps)
      count += varyConstantsBehind(draft, producer, steps - 1);
    else if (fpRandomChance(&draft->corpus->random, eachChance))
      count += fpVaryConstant(draft, op, i);
  }
  return count;
}

/// Varies several of those that the op uses, or that its producers do. A
/// pattern may need a few changes together before it shows any.
bool fpVaryConstants(FpDraft *draft, MlirOperation op, intptr_t at) {
  (void)at;
  return varyConstantsBehind(draft, op, 1) > 1;
}
