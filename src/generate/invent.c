#include "generate/invent.h"

#include "generate/cut.h"

#include <stdlib.h>

enum { MostTries = 60, MostSlots = 16, MostAimlessTries = 8 };

/// An operand, a result or an attribute of the op so far.
typedef struct Slot {
  const char *name;    ///< Of an attribute.
  const void *value;   ///< Its text, or an FpValueType.
  uint64_t constraint; ///< The hash of what the compiler has asked of it, or 0.
} Slot;

typedef struct Slots {
  Slot items[MostSlots];
  size_t count;
} Slots;

typedef struct Invention {
  FpCorpus *corpus;
  FpGroups *fits;
  const char *name;
  Slots operands, results, attributes;
} Invention;

static const FpValueType *pickType(Invention *invention) {
  const double dialectChance = 0.7;
  FpCorpus *corpus = invention->corpus;
  const FpPort *other = fpRandomChance(&corpus->random, dialectChance)
                            ? fpPickOpOfDialect(corpus, invention->name)
                            : NULL;
  FpPorts ports = other ? fpPortsOf(&corpus->pool, other->op) : (FpPorts){0};
  const FpValueType *type =
      ports.count ? ports.types[fpRandomBelow(&corpus->random, ports.count)]
                  : fpPickType(corpus);
  return type ? type : fpPoolType(&corpus->pool, "i32");
}

static const char *pickAttribute(Invention *invention, const char *name) {
  static const char *const common[] = {"0 : i64", "1 : i64",   "1 : i32",
                                       "true",    "\"a\"",     "array<i64: 0>",
                                       "[]",      "1.0 : f32", "1.0 : f64"};
  FpCorpus *corpus = invention->corpus;
  size_t way = fpRandomBelow(&corpus->random, 3);
  const char *text =
      way ? fpPickAttribute(corpus, NULL, way == 1 ? name : NULL) : NULL;
  return text ? text
              : common[fpRandomBelow(&corpus->random, FP_LENGTH(common))];
}

static void refill(Invention *invention, Slot *slot) {
  const double knownChance = 0.9;
  FpRandom *random = &invention->corpus->random;
  const void *known =
      fpRandomChance(random, knownChance)
          ? fpGroupsPick(invention->fits, random, slot->constraint)
          : NULL;
  if (known && known != slot->value)
    slot->value = known;
  else
    slot->value = slot->name
                      ? (const void *)pickAttribute(invention, slot->name)
                      : pickType(invention);
}

/// New ones get the type of the first operand, since most ops want types alike.
static bool resize(Invention *invention, Slots *slots, size_t count) {
  if (count > MostSlots || count == slots->count)
    return false;
  for (size_t i = slots->count; i < count; ++i)
    slots->items[i] = (Slot){.value = invention->operands.items[0].value};
  slots->count = count;
  return true;
}

static const char *after(const char *text, const char *part) {
  const char *found = strstr(text, part);
  return found ? found + strlen(part) : NULL;
}

/// As in "expected 2 operands", "requires a single operand" or "requires zero
/// results".
static bool mendCount(Invention *invention, const char *error) {
  static const struct {
    const char *words;
    size_t count;
  } phrases[] = {{"op requires zero ", 0},
                 {"op requires one ", 1},
                 {"op requires a single ", 1},
                 {"op expected ", SIZE_MAX}};
  for (size_t i = 0; i < FP_LENGTH(phrases); ++i) {
    char *rest = (char *)after(error, phrases[i].words);
    if (!rest)
      continue;
    size_t count = phrases[i].count == SIZE_MAX ? strtoul(rest, &rest, 10)
                                                : phrases[i].count;
    if (strstr(rest, "operand") || strstr(rest, "result"))
      return resize(invention,
                    strstr(rest, "operand") ? &invention->operands
                                            : &invention->results,
                    count);
  }
  return false;
}

/// As in "operand #1 must be a tensor, but got".
static bool mendType(Invention *invention, const char *error) {
  const char *operand = after(error, "op operand #"),
             *result = after(error, "op result #");
  const char *constraint = after(error, " must be ");
  Slots *slots = operand ? &invention->operands : &invention->results;
  size_t number = operand || result
                      ? strtoul(operand ? operand : result, NULL, 10)
                      : SIZE_MAX;
  if (!constraint || number >= slots->count)
    return false;
  slots->items[number].constraint = fpHashString(constraint);
  refill(invention, &slots->items[number]);
  return true;
}

/// As in "requires attribute 'axis'" or "attribute 'axis' failed to satisfy".
static bool mendAttribute(Invention *invention, const char *error) {
  const char *start = after(error, "attribute '");
  if (!start)
    return false;
  size_t length = strcspn(start, "'");
  const char *name = fpPoolString(&invention->corpus->pool, start, length);
  Slots *all = &invention->attributes;
  size_t i = 0;
  while (i < all->count && all->items[i].name != name)
    ++i;
  if (i == MostSlots)
    return false;

  all->count += i == all->count;
  all->items[i].name = name;
  all->items[i].constraint =
      strstr(start, "constraint") ? ~fpHashString(start + length) : 0;
  refill(invention, &all->items[i]);
  return true;
}

/// For the op's own verifier: one type anew, or all alike.
static void changeAny(Invention *invention) {
  FpRandom *random = &invention->corpus->random;
  Slots *operands = &invention->operands, *results = &invention->results;
  const FpValueType *type = fpRandomChance(random, 0.5)
                                ? operands->items[0].value
                                : pickType(invention);
  size_t count = operands->count + results->count,
         one = fpRandomBelow(random, 2 * count);
  for (size_t i = 0; i < count; ++i)
    if (i == one || one >= count)
      (i < operands->count ? &operands->items[i]
                           : &results->items[i - operands->count])
          ->value = type;
}

static FpProgram *writeOp(const Invention *invention, const FpProgram *frame) {
  FpDraft draft = fpDraftCopy(invention->corpus, frame);
  MlirBlock block = fpOpEntry(draft.unit);
  MlirValue operands[MostSlots];
  MlirType results[MostSlots];
  for (size_t i = 0; i < invention->operands.count; ++i)
    operands[i] = fpOpaqueValue(
        &draft, block,
        ((const FpValueType *)invention->operands.items[i].value)->handle);
  for (size_t i = 0; i < invention->results.count; ++i)
    results[i] =
        ((const FpValueType *)invention->results.items[i].value)->handle;

  MlirOperation last = fpBlockLast(block);
  bool goesBefore = last.ptr && !mlirOperationGetNumResults(last);
  MlirOperation op =
      fpOpCreate(block, goesBefore ? last : (MlirOperation){NULL},
                 (FpNewOp){invention->name, operands, invention->operands.count,
                           results, .resultCount = invention->results.count});
  for (size_t i = 0; i < invention->attributes.count; ++i)
    fpSetAttribute(&invention->corpus->pool, op,
                   invention->attributes.items[i].name,
                   invention->attributes.items[i].value);
  return fpDraftFinish(&draft);
}

/// An empty function, like one that has ops of the same dialect.
static FpProgram *findFrame(FpCorpus *corpus, const char *name) {
  const FpPort *model = fpPickOpOfDialect(corpus, name);
  model = model ? model : fpPickOp(corpus, NULL);
  if (!model || !fpOpEntry(fpOpUnit(model->op)).ptr)
    return NULL;
  FpDraft draft;
  fpCutInPlace(corpus, *model, (FpCut){.isFlat = true}, &draft);
  FpOps ops = fpListEditable(draft.unit);
  for (size_t i = ops.count; i--;)
    if (mlirOperationGetParentOperation(ops.items[i]).ptr == draft.unit.ptr &&
        mlirOperationGetNumResults(ops.items[i]) &&
        !mlirOperationGetNumSuccessors(ops.items[i]))
      fpDraftErase(&draft, ops.items[i]);
  FP_RELEASE(ops);
  draft.guesses.count = 0;
  return fpDraftFinish(&draft);
}

static void remember(Invention *invention, const Slots *slots) {
  for (size_t i = 0; i < slots->count; ++i)
    if (slots->items[i].constraint)
      fpGroupsVote(invention->fits, slots->items[i].constraint,
                   slots->items[i].value);
}

/// An op that the compiler does not know passes with any operands. Then nothing
/// says what its patterns may count on.
static bool hasVerifier(Invention invention, const FpProgram *frame,
                        FpJudge *judge, void *user) {
  resize(&invention, &invention.operands, MostSlots);
  resize(&invention, &invention.results, MostSlots);
  FpProgram *absurd = writeOp(&invention, frame);
  bool isRefused = judge(user, absurd);
  fpProgramRelease(absurd);
  return isRefused;
}

FpProgram *fpInvent(FpCorpus *corpus, const char *name, FpGroups *fits,
                    FpJudge *judge, void *user) {
  Invention invention = {corpus, fits, .name = name};
  invention.operands.items[0].value = pickType(&invention);
  resize(&invention, &invention.operands, 1);
  resize(&invention, &invention.results, 1);

  FpProgram *frame = findFrame(corpus, name), *valid = NULL;
  for (size_t tries = 0, aimless = 0;
       frame && !valid && tries < MostTries && aimless < MostAimlessTries;
       ++tries) {
    FpProgram *program = writeOp(&invention, frame);
    const char *error = judge(user, program);
    if (!error) {
      valid = fpProgramShare(program);
      remember(&invention, &invention.operands);
      remember(&invention, &invention.results);
      remember(&invention, &invention.attributes);
    } else if (!mendType(&invention, error) &&
               !mendAttribute(&invention, error) &&
               !mendCount(&invention, error)) {
      changeAny(&invention);
      ++aimless;
    }
    fpProgramRelease(program);
  }
  if (valid && !hasVerifier(invention, frame, judge, user)) {
    fpProgramRelease(valid);
    valid = NULL;
  }
  fpProgramRelease(frame);
  return valid;
}
