#include "generate/splice.h"

#include "generate/retype.h"

/// The chances that an op brings the ops that feed it, that an open operand
/// gets a value which is there already, and that a value with a new user is no
/// longer returned.
static const double reachChance = 0.3, reuseChance = 0.3, consumeChance = 0.9;

enum { WholeProgram = 8 };

/// Gives the two values one type. Mostly the fragment gives way, but some ops
/// are valid only with the sizes that their test has.
static bool fit(FpDraft *draft, const FpFragment *fragment, MlirValue own,
                MlirValue value) {
  const double draftChance = 0.3;
  FpCorpus *corpus = draft->corpus;
  if (fpValuesShareType(own, value))
    return true;

  bool changesDraft = fpRandomChance(&corpus->random, draftChance);
  FpTypeChange change;
  if (!fpTypeChangeBetween(
          fpValueType(&corpus->pool, changesDraft ? value : own),
          fpValueType(&corpus->pool, changesDraft ? own : value), &change))
    return false;
  change.inAttributes = fpRandomChance(&corpus->random, 0.5);
  return fpRetype(&corpus->pool, changesDraft ? draft->root : fragment->holder,
                  &change, &draft->guesses) &&
         fpValuesShareType(own, value);
}

/// In a region, each open value gets a visible one if there is any.
static void bindArguments(FpDraft *draft, const FpFragment *fragment,
                          MlirOperation before, MlirValue avoided) {
  bool isNested =
      mlirOperationGetParentOperation(before).ptr != draft->unit.ptr;
  for (intptr_t i = 0; i < mlirBlockGetNumArguments(fragment->block); ++i) {
    MlirValue open = mlirBlockGetArgument(fragment->block, i), value = {NULL};
    if (!mlirValueGetFirstUse(open).ptr)
      continue;
    if (isNested || !draft->signature ||
        fpRandomChance(&draft->corpus->random, reuseChance))
      value = fpPickVisible(draft, before, mlirValueGetType(open), avoided);
    if (!value.ptr)
      value = fpOpaqueValue(draft, mlirOperationGetBlock(before),
                            mlirValueGetType(open));
    mlirValueReplaceAllUsesOfWith(open, value);
  }
}

static MlirValue valueAt(MlirOperation op, const FpPort *port) {
  return port->isResult ? mlirOperationGetResult(op, port->position)
                        : mlirOperationGetOperand(op, port->position);
}

static MlirOperation spliceCut(FpDraft *draft, MlirOperation before,
                               const FpPort *port, MlirValue value, FpCut cut) {
  if (!port->isResult)
    cut.open = valueAt(port->op, port);
  FpFragment fragment = fpCutLoose(draft->corpus, port->op, cut);
  if (!fragment.holder.ptr)
    return fragment.holder;

  MlirValue own = valueAt(fragment.op, port);
  bool fits = fit(draft, &fragment, own, value);
  if (fits && !port->isResult)
    mlirValueReplaceAllUsesOfWith(own, value);
  if (fits)
    bindArguments(draft, &fragment, before,
                  port->isResult ? value : (MlirValue){NULL});
  for (MlirOperation op;
       fits && (op = mlirBlockGetFirstOperation(fragment.block)).ptr;) {
    mlirOperationMoveBefore(op, before);
    FP_PUSH(draft->guesses, fpGuessPlace(op));
    fpBringSymbols(draft, op, port->op);
  }
  mlirOperationDestroy(fragment.holder);
  return fits ? fragment.op : (MlirOperation){NULL};
}

static FpCut smallCut(FpDraft *draft) {
  return (FpCut){.reach = fpRandomChance(&draft->corpus->random, reachChance)};
}

MlirOperation fpSplice(FpDraft *draft, MlirOperation before, const FpPort *port,
                       MlirValue value) {
  return port ? spliceCut(draft, before, port, value, smallCut(draft))
              : (MlirOperation){NULL};
}

static MlirOperation spliceUser(FpDraft *draft, const FpPort *port,
                                MlirValue value, FpCut cut) {
  // At the end it can use the most values. Without a terminator, it must come
  // before an op that can keep it alive.
  MlirOperation producer = fpDefiningOp(value),
                before = fpBlockLast(mlirOperationGetBlock(producer));
  if (!fpIsTerminator(draft->corpus, before))
    before = mlirOperationGetNextInBlock(producer);
  if (!port || !before.ptr || before.ptr == producer.ptr)
    return (MlirOperation){NULL};
  if (fpRandomChance(&draft->corpus->random, consumeChance))
    fpStopReturning(draft, value);
  return spliceCut(draft, before, port, value, cut);
}

static bool spliceProducer(FpDraft *draft, const FpPort *port,
                           MlirOperation user, intptr_t operand, FpCut cut) {
  MlirValue old = mlirOperationGetOperand(user, operand);
  MlirOperation before = user,
                home = mlirBlockGetParentOperation(fpValueBlock(old));
  while (mlirOperationGetParentOperation(before).ptr != home.ptr &&
         mlirOperationGetParentOperation(before).ptr != draft->unit.ptr)
    before = mlirOperationGetParentOperation(before);

  MlirOperation producer =
      port ? spliceCut(draft, before, port, old, cut) : (MlirOperation){NULL};
  if (producer.ptr)
    fpReplaceOperand(user, operand,
                     mlirOperationGetResult(producer, port->position));
  return producer.ptr;
}

MlirOperation fpSpliceUser(FpDraft *draft, const FpPort *port,
                           MlirValue value) {
  return spliceUser(draft, port, value, smallCut(draft));
}

bool fpSpliceProducer(FpDraft *draft, const FpPort *port, MlirOperation user,
                      intptr_t operand) {
  return spliceProducer(draft, port, user, operand, smallCut(draft));
}

/// A port of the mate, and where it goes in the draft.
typedef struct Graft {
  FpRandom *random;
  FpPort port, place;
  double total;
} Graft;

static void consider(Graft *graft, FpPort port, FpPort place, double weight) {
  if (fpRandomPrefers(graft->random, weight, &graft->total)) {
    graft->port = port;
    graft->place = place;
  }
}

/// Offers the graft what one op of the mate and one of the draft allow.
typedef void Pairing(FpDraft *draft, MlirOperation theirs, MlirOperation ours,
                     Graft *graft);

static bool graftMate(FpDraft *draft, const FpProgram *mate, Pairing *pair,
                      FpCut cut) {
  Graft graft = {.random = &draft->corpus->random};
  FpOps theirs = fpListProgram(mate), ours = fpListEditable(draft->unit);
  FP_EACH (their, theirs)
    FP_EACH (our, ours)
      if (mlirOperationGetNumOperands(*their) &&
          mlirOperationGetNumOperands(*our) &&
          !fpIsTerminator(draft->corpus, *their) &&
          !fpIsTerminator(draft->corpus, *our))
        pair(draft, *their, *our, &graft);
  FP_RELEASE(theirs);
  FP_RELEASE(ours);

  if (!graft.total)
    return false;
  if (graft.place.isResult)
    return spliceUser(draft, &graft.port, valueAt(graft.place.op, &graft.place),
                      cut)
        .ptr;
  return spliceProducer(draft, &graft.port, graft.place.op,
                        graft.place.position, (FpCut){.reach = cut.reach});
}

static FpPort operandOf(MlirOperation op, intptr_t position) {
  return (FpPort){op, .position = position};
}
static FpPort resultOf(MlirOperation op, intptr_t position) {
  return (FpPort){op, .position = position, .isResult = true};
}

/// How well the first result of `giver` would do for an argument of `taker`.
static double fitness(FpDraft *draft, MlirOperation giver, MlirOperation taker,
                      intptr_t operand) {
  if (!mlirOperationGetNumResults(giver) ||
      fpDefiningOp(mlirOperationGetOperand(taker, operand)).ptr)
    return 0;
  MlirValue result = mlirOperationGetResult(giver, 0);
  const FpValueType *a = fpValueType(&draft->corpus->pool, result),
                    *b = fpValueType(&draft->corpus->pool,
                                     mlirOperationGetOperand(taker, operand));
  double users = 0;
  FP_EACH_USE (use, result)
    users += mlirOperationGetNumResults(mlirOpOperandGetOwner(use)) > 0;
  return (1 + 4 * (a->form == b->form) + 4 * (a->element == b->element) +
          16 * (a->shape == b->shape)) /
         (1 + 3 * users);
}

static void pairEnds(FpDraft *draft, MlirOperation theirs, MlirOperation ours,
                     Graft *graft) {
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(theirs); ++i)
    consider(graft, operandOf(theirs, i), resultOf(ours, 0),
             fitness(draft, ours, theirs, i));
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(ours); ++i)
    consider(graft, resultOf(theirs, 0), operandOf(ours, i),
             fitness(draft, theirs, ours, i));
}

bool fpSpliceJoin(FpDraft *draft, const FpProgram *mate) {
  return graftMate(draft, mate, pairEnds,
                   (FpCut){.reach = WholeProgram, .users = WholeProgram});
}

static void pairEdges(FpDraft *draft, MlirOperation theirs, MlirOperation ours,
                      Graft *graft) {
  (void)draft;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(theirs); ++i) {
    MlirValue edge = mlirOperationGetOperand(theirs, i);
    MlirOperation producer = fpDefiningOp(edge);
    if (!producer.ptr || mlirOperationGetNumSuccessors(producer))
      continue;
    intptr_t result = mlirOpResultGetResultNumber(edge);
    if (fpOpName(producer) == fpOpName(ours) &&
        result < mlirOperationGetNumResults(ours))
      consider(graft, operandOf(theirs, i), resultOf(ours, result), 1);
    if (fpOpName(theirs) == fpOpName(ours) &&
        i < mlirOperationGetNumOperands(ours) &&
        !fpDefiningOp(mlirOperationGetOperand(ours, i)).ptr)
      consider(graft, resultOf(producer, result), operandOf(ours, i), 1);
  }
}

bool fpSpliceOverlap(FpDraft *draft, const FpProgram *mate) {
  return graftMate(draft, mate, pairEdges, smallCut(draft));
}
