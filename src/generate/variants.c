#include "generate/variants.h"

#include "generate/self_use.h"
#include "generate/splice.h"

#include <math.h>

enum {
  /// Tries at one edit. Most fail for want of a fitting op, or seem too risky.
  EditTries = 12,
  TurnTries = 3,
  MostEdits = 3,
  /// An edit does not grow a program past so many ops at the top of its unit,
  /// or so many in all. Loops need few, and more only cost time.
  MostOps = 14,
  LargestProgram = 80,
};

static const double wantedValid = 0.92, cautionStep = 0.03;
static const double leastCaution = 1.5, firstCaution = 4, mostCaution = 16;

FpVarier fpVarierCreate(FpCorpus *corpus) {
  return (FpVarier){corpus, firstCaution};
}

void fpVarierLearn(FpVarier *varier, FpProgram *program, const char *error) {
  if (error)
    fpVerdictsReject(&varier->corpus->verdicts, &program->guesses, error);
  else
    fpVerdictsAccept(&varier->corpus->verdicts, &program->guesses);
  program->guesses.count = 0;

  double caution = varier->caution + cautionStep * (wantedValid - !error);
  varier->caution = fmin(fmax(caution, leastCaution), mostCaution);
}

/// Whether to go on with the guesses from number `first` on.
static bool dares(FpVarier *varier, const FpDraft *draft, size_t first) {
  double chance =
      fpVerdictsChance(&varier->corpus->verdicts, &draft->guesses, first);
  return fpRandomChance(&varier->corpus->random, pow(chance, varier->caution));
}

static bool isSmall(const FpDraft *draft, size_t sizeBefore) {
  size_t size = fpOpsCount(draft->root, SIZE_MAX), ops = 0;
  if (fpOpEntry(draft->unit).ptr)
    FP_EACH_OP (op, fpOpEntry(draft->unit))
      ++ops;
  return size <= sizeBefore || (ops <= MostOps && size <= LargestProgram);
}

/// Takes `draft`.
static FpProgram *finishIf(bool isGood, FpDraft *draft) {
  if (isGood)
    return fpDraftFinish(draft);
  fpDraftDiscard(draft);
  return NULL;
}

/// One edit, of `kind` if that is set, or else a join if `mate` is.
typedef struct Step {
  const FpEditKind *kind;
  const FpProgram *mate;
  const char *focus;
  bool isBold; ///< It is taken even if it seems invalid.
} Step;

static FpProgram *takeStep(FpVarier *varier, const FpProgram *program,
                           Step step) {
  const double overlapChance = 0.75;
  bool overlaps = fpRandomChance(&varier->corpus->random, overlapChance);
  const FpEditKind *kind = step.kind;
  FpProgram *edited = NULL;
  for (int i = 0; i < EditTries && !edited; ++i) {
    // A few tries at each, or the edits that are easy would be the only ones.
    if (i % 3 == 0 && !step.kind)
      kind = fpPickEditKind(varier->corpus, program);
    FpDraft draft = fpDraftCopy(varier->corpus, program);
    bool isMade = !step.mate ? fpEditAnywhere(&draft, kind, step.focus)
                  : overlaps && i < EditTries / 2
                      ? fpSpliceOverlap(&draft, step.mate)
                      : fpSpliceJoin(&draft, step.mate);
    edited = finishIf(
        isMade && isSmall(&draft, program->size) &&
            (step.isBold || dares(varier, &draft, program->guesses.count)),
        &draft);
  }
  return edited;
}

/// Takes `program`, and returns it with up to `count` steps taken.
static FpProgram *goOn(FpVarier *varier, FpProgram *program, size_t count,
                       Step step) {
  for (; program && count; --count) {
    FpProgram *edited = takeStep(varier, program, step);
    if (edited) {
      fpProgramRelease(program);
      program = edited;
    }
  }
  return program;
}

static MlirOperation cutAtRandom(FpVarier *varier, FpPort example,
                                 size_t leastReach, FpDraft *draft) {
  const double usersChance = 0.2, wholeChance = 0.1, flatChance = 0.3;
  FpRandom *random = &varier->corpus->random;
  static const size_t reaches[] = {0, 1, 1, 1, 2, 2, 3};
  FpCut cut = {.reach = leastReach +
                        reaches[fpRandomBelow(random, FP_LENGTH(reaches))]};
  cut.users = fpRandomChance(random, usersChance) ? 1 : 0;
  cut.isWhole = fpRandomChance(random, wholeChance);
  cut.isFlat = fpRandomChance(random, flatChance);
  return fpCutInPlace(varier->corpus, example, cut, draft);
}

/// An edit that suits most ops, and is made at the example's own op.
static FpEditFunction *pickOpening(FpCorpus *corpus, MlirOperation op) {
  // A conversion fits nearly any result, and many patterns move one about.
  const double constantsChance = 0.5, conversionChance = 0.45;
  size_t constants = 0;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i) {
    MlirOperation producer = fpDefiningOp(mlirOperationGetOperand(op, i));
    constants += producer.ptr && fpOpIsSource(producer);
  }
  if (constants > 1 && fpRandomChance(&corpus->random, constantsChance))
    return fpVaryConstants;
  return fpCountTargets(corpus, op, FpTargetResult) &&
                 fpRandomChance(&corpus->random, conversionChance)
             ? fpAddConversion
             : NULL;
}

FpProgram *fpVaryExample(FpVarier *varier, FpPort example, size_t leastReach) {
  const double goOnChance = 0.25;
  FpRandom *random = &varier->corpus->random;
  Step step = {.focus = fpOpName(example.op)};
  FpEditFunction *opening = pickOpening(varier->corpus, example.op);
  FpDraft draft;
  for (int i = 0; opening && i < TurnTries; ++i) {
    MlirOperation op = cutAtRandom(varier, example, leastReach, &draft);
    FpProgram *program =
        finishIf(opening(&draft, op, 0) && dares(varier, &draft, 0), &draft);
    if (program)
      return goOn(varier, program, fpRandomChance(random, goOnChance), step);
  }
  cutAtRandom(varier, example, leastReach, &draft);
  return goOn(varier, fpDraftFinish(&draft),
              fpRandomBelow(random, leastReach ? 2 : MostEdits + 1), step);
}

FpProgram *fpTakeTurn(FpVarier *varier, FpTurn turn, bool isFirst) {
  FpCorpus *corpus = varier->corpus;
  FpProgram *program = NULL;
  for (int i = 0; i < TurnTries && !program; ++i) {
    const FpPort *example = fpPickOp(corpus, turn.op);
    if (turn.at >= fpCountTargets(corpus, example->op, turn.kind->target))
      continue;
    FpDraft draft;
    MlirOperation op = cutAtRandom(varier, *example, 0, &draft);
    program = finishIf(!fpIsReturn(&draft, op) &&
                           turn.kind->make(&draft, op, turn.at) &&
                           (isFirst || dares(varier, &draft, 0)),
                       &draft);
  }
  return goOn(varier, program, !isFirst && fpRandomChance(&corpus->random, 0.5),
              (Step){.focus = turn.op});
}

FpProgram *fpVaryByConversion(FpVarier *varier, const FpProgram *parent) {
  static const FpEditKind conversion = {.make = fpAddConversion,
                                        .target = FpTargetResult};
  return takeStep(varier, parent, (Step){.kind = &conversion});
}

static bool swapProducer(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirOperation old = fpDefiningOp(mlirOperationGetOperand(op, at));
  return old.ptr && !fpOpIsSource(old) && fpAddProducer(draft, op, at);
}

FpProgram *fpVaryByProducer(FpVarier *varier, const FpProgram *parent,
                            const char *focus) {
  static const FpEditKind producer = {.make = swapProducer,
                                      .target = FpTargetOperand};
  return takeStep(varier, parent,
                  (Step){.kind = &producer, .focus = focus, .isBold = true});
}

static bool makeZero(FpPool *pool, MlirOperation constant) {
  FpLiterals literals = fpListLiterals(pool, constant, false);
  bool isInteger = literals.count == 1 && fpLiteralIsInteger(literals.items);
  if (isInteger)
    fpLiteralReplace(pool, constant, literals.items, "0");
  FP_RELEASE(literals);
  return isInteger;
}

FpProgram *fpVaryByZeroes(FpVarier *varier, const FpProgram *parent,
                          size_t constant, bool allOthers) {
  FpDraft draft = fpDraftCopy(varier->corpus, parent);
  FpOps ops = fpListEditable(draft.unit);
  bool isMade = false;
  size_t number = 0;
  FP_EACH (op, ops)
    if (fpOpIsSource(*op) && (number++ == constant) != allOthers)
      isMade |= makeZero(&varier->corpus->pool, *op);
  FP_RELEASE(ops);
  return finishIf(isMade, &draft);
}

FpProgram *fpVaryProgram(FpVarier *varier, const FpProgram *parent,
                         const FpProgram *mate, const char *focus) {
  FpProgram *program =
      mate ? takeStep(varier, parent, (Step){.mate = mate}) : NULL;
  if (!program)
    program = takeStep(varier, parent, (Step){.focus = focus});
  return goOn(varier, program,
              fpRandomBelow(&varier->corpus->random, MostEdits - 1),
              (Step){.focus = focus});
}

FpProgram *fpVaryBySelfUse(FpVarier *varier, FpPort use, bool isLong) {
  FpRandom *random = &varier->corpus->random;
  FpCut cut = {.reach = fpRandomBelow(random, 3), .users = isLong ? 3 : 0};
  cut.isFlat = fpRandomChance(random, 0.5);
  FpDraft draft;
  MlirOperation op = fpCutInPlace(varier->corpus, use, cut, &draft);
  return finishIf(
      fpAddSelfUse(&draft, op, use.position, isLong) &&
          fpRandomChance(random, fpVerdictsChance(&varier->corpus->verdicts,
                                                  &draft.guesses, 0)),
      &draft);
}
