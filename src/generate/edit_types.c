#include "generate/edits.h"

#include "generate/retype.h"

static const FpValueType *typeAt(FpDraft *draft, MlirOperation op,
                                 intptr_t at) {
  return fpPortsOf(&draft->corpus->pool, op).types[at];
}

static bool retypeAll(FpDraft *draft, FpTypeChange change) {
  return fpRetype(&draft->corpus->pool, draft->root, &change, &draft->guesses);
}

static const char *pickAnyElement(FpCorpus *corpus) {
  static const char *const common[] = {"f32", "f64", "f16", "bf16",
                                       "i1",  "i8",  "i32", "i64"};
  const FpPort *other = fpPickOp(corpus, NULL);
  FpPorts ports = other ? fpPortsOf(&corpus->pool, other->op) : (FpPorts){0};
  if (ports.count && fpRandomChance(&corpus->random, 0.5))
    return ports.types[ports.count - 1]->element;
  return fpPoolType(&corpus->pool,
                    common[fpRandomBelow(&corpus->random, FP_LENGTH(common))])
      ->element;
}

/// Mostly another of the same kind, since most ops take only floats or only
/// integers.
static const char *pickElement(FpCorpus *corpus, const char *old) {
  const int tries = 4;
  const char *element = old;
  for (int i = 0; i < tries && (element == old ||
                                fpElementKind(element) != fpElementKind(old));
       ++i)
    element = pickAnyElement(corpus);
  return element;
}

bool fpChangeElements(FpDraft *draft, MlirOperation op, intptr_t at) {
  const char *old = typeAt(draft, op, at)->element,
             *element = pickElement(draft->corpus, old);
  return *old && *element && old != element &&
         retypeAll(draft,
                   (FpTypeChange){.oldElement = old, .newElement = element});
}

/// Size 1 is where reshapes, transposes and broadcasts turn into one another.
static int64_t pickSize(FpRandom *random, int64_t old) {
  int64_t near = old > 0 && old < INT32_MAX ? old : 2;
  const int64_t sizes[] = {0, 1, 1, 1,        1,        2,       2,
                           3, 4, 8, near - 1, near + 1, 2 * near};
  return sizes[fpRandomBelow(random, FP_LENGTH(sizes))];
}

/// Makes each type of the one shape the other, and mostly the sizes of all
/// other types follow.
static bool reshapeAll(FpDraft *draft, const FpValueType *old,
                       const FpValueType *type) {
  const double followChance = 0.7;
  FpRandom *random = &draft->corpus->random;
  FpTypeChange change = {.oldShape = old,
                         .newShape = type,
                         .inAttributes = fpRandomChance(random, 0.5)};
  bool othersFollow = fpRandomChance(random, followChance);
  for (size_t i = 0; i < old->sizeCount && othersFollow; ++i)
    if (old->sizes[i] != type->sizes[i]) {
      change.oldSizes[change.sizeCount] = old->sizes[i];
      change.newSizes[change.sizeCount++] = type->sizes[i];
    }
  return old != type && retypeAll(draft, change);
}

static const FpValueType *resized(FpCorpus *corpus, const FpValueType *type) {
  if (!type->sizeCount)
    return type;
  int64_t old = type->sizes[fpRandomBelow(&corpus->random, type->sizeCount)];
  return fpTypeChanged(
      &corpus->pool,
      &(FpTypeChange){.sizeCount = 1,
                      .oldSizes = {old},
                      .newSizes = {pickSize(&corpus->random, old)}},
      type);
}

static const FpValueType *dressed(FpCorpus *corpus, const FpValueType *type) {
  const FpValueType *model = fpPickDress(corpus, type);
  const FpValueType *result =
      model ? fpTypeDressed(&corpus->pool, type, model) : type;
  return result->sizeCount == type->sizeCount ? result : type;
}

bool fpChangeSize(FpDraft *draft, MlirOperation op, intptr_t at) {
  const FpValueType *old = typeAt(draft, op, at),
                    *type = resized(draft->corpus, old);
  return type->sizeCount == old->sizeCount && reshapeAll(draft, old, type);
}

bool fpReorderAxes(FpDraft *draft, MlirOperation op, intptr_t at) {
  FpCorpus *corpus = draft->corpus;
  MlirValue result = mlirOperationGetResult(op, at);
  size_t axes = fpValueType(&corpus->pool, result)->sizeCount;
  if (axes < 2)
    return false;
  size_t high = 1 + fpRandomBelow(&corpus->random, axes - 1),
         low = fpRandomBelow(&corpus->random, high);
  return fpSwapAxes(&corpus->pool, draft->root, result, low, high,
                    &draft->guesses);
}

bool fpDressType(FpDraft *draft, MlirOperation op, intptr_t at) {
  const FpValueType *old = typeAt(draft, op, at);
  return reshapeAll(draft, old, dressed(draft->corpus, old));
}

/// Dressed, resized, of other elements, or as another op of that name has it.
static const FpValueType *pickVariant(FpCorpus *corpus, MlirOperation op,
                                      intptr_t at, const FpValueType *old) {
  enum { Resized, OtherElements, AsElsewhere, Ways = 5 };
  size_t way = fpRandomBelow(&corpus->random, Ways);
  const FpPort *other =
      way == AsElsewhere ? fpPickOp(corpus, fpOpName(op)) : NULL;
  FpPorts theirs = other ? fpPortsOf(&corpus->pool, other->op) : (FpPorts){0};
  if ((size_t)at < theirs.count)
    return theirs.types[at];
  const char *element = way == OtherElements && *old->element
                            ? pickElement(corpus, old->element)
                            : "";
  if (*element)
    return fpTypeChanged(
        &corpus->pool,
        &(FpTypeChange){.oldElement = old->element, .newElement = element},
        old);
  return way == Resized ? resized(corpus, old) : dressed(corpus, old);
}

/// An operand becomes an opaque value of another type, or a result gets one.
bool fpRetypeOne(FpDraft *draft, MlirOperation op, intptr_t at) {
  FpPorts ports = fpPortsOf(&draft->corpus->pool, op);
  const FpValueType *old = ports.types[at],
                    *type = pickVariant(draft->corpus, op, at, old);
  if (type == old || fpOpIsSource(op))
    return false;
  uint64_t how = (old->form != type->form) | (old->shape != type->shape) << 1 |
                 (old->element != type->element) << 2;
  FP_PUSH(draft->guesses, fpGuessOther(op, "one type",
                                       fpHashMix(fpHashMix(how, (uint64_t)at),
                                                 fpKey(type->family))));

  if ((size_t)at < ports.operands)
    fpReplaceOperand(
        op, at, fpOpaqueValue(draft, mlirOperationGetBlock(op), type->handle));
  else
    mlirValueSetType(mlirOperationGetResult(op, at - (intptr_t)ports.operands),
                     type->handle);
  return true;
}
