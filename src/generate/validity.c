#include "generate/validity.h"

#include "support/hash.h"

void fpVerdictsRelease(FpVerdicts *verdicts) {
  fpMapRelease(&verdicts->accepted);
  fpMapRelease(&verdicts->rejected);
}

FpGuess fpGuessOther(MlirOperation op, const char *change, uint64_t detail) {
  return (FpGuess){fpHashMix(fpHashString(change), detail), fpOpName(op)};
}

FpGuess fpGuessPlace(MlirOperation op) {
  return fpGuessOther(op, "place",
                      fpKey(fpOpName(mlirOperationGetParentOperation(op))));
}

FpGuess fpGuessElements(MlirOperation op, const FpPorts *ports) {
  uint64_t all = 0, previous = 0;
  for (size_t port = 0; port < ports->count; ++port) {
    const char *element = ports->types[port]->element,
               *first = ports->types[0]->element;
    long wider = fpElementWidth(element) - fpElementWidth(first);
    uint64_t traits = (uint64_t)fpElementKind(element) << 4 |
                      (port >= ports->operands) << 3 | (wider > 0) << 2 |
                      (wider < 0) << 1 | (element == first);
    // A run of like operands counts as one, however long it is.
    if (traits != previous)
      all = fpHashMix(all, traits);
    previous = traits;
  }
  return fpGuessOther(op, "elements", all);
}

static bool hasSize(const FpPorts *ports, size_t first, size_t end,
                    int64_t size) {
  for (size_t port = first; port < end; ++port)
    for (size_t i = 0; i < ports->types[port]->sizeCount; ++i)
      if (ports->types[port]->sizes[i] == size)
        return true;
  return false;
}

/// How the number of elements in all operands, and in the first, compares with
/// that in the last port.
static unsigned compareVolumes(const FpPorts *ports) {
  uint64_t first = 0, sum = 0, last = 0;
  for (size_t port = 0; port < ports->count; ++port) {
    last = fpTypeVolume(ports->types[port]);
    first = port ? first : last;
    sum += port < ports->operands ? last : 0;
  }
  return (sum == last) << 2 | (first == last) << 1 | (first < last);
}

enum {
  OtherForm = 1,
  OnlyInOperands = 2,
  OnlyInResults = 4,
  SomeLeft = 8,
  FromOne = 16,
  OtherVolumes = 32,
  Shrinks = 64,
  Dressed = 128,
};

static unsigned describeSizes(const FpPorts *before, const FpPorts *after,
                              size_t port) {
  const FpValueType *old = before->types[port], *fresh = after->types[port];
  if (old->form != fresh->form)
    return OtherForm;
  unsigned traits = 0;
  for (size_t i = 0; i < old->sizeCount; ++i) {
    int64_t size = old->sizes[i];
    if (size == fresh->sizes[i])
      continue;
    if (!hasSize(before, before->operands, before->count, size))
      traits |= OnlyInOperands | (fresh->sizes[i] < size ? Shrinks : 0);
    traits |= hasSize(before, 0, before->operands, size) ? 0 : OnlyInResults;
    traits |= hasSize(after, 0, after->count, size) ? SomeLeft : 0;
    traits |= size == 1 ? FromOne : 0;
    traits |= fresh->sizes[i] < 0 ? Dressed : 0;
  }
  return traits;
}

FpGuess fpGuessShapes(MlirOperation op, const FpPorts *before,
                      const FpPorts *after, uint64_t numbers) {
  uint64_t families = 0;
  unsigned traits =
      compareVolumes(before) != compareVolumes(after) ? OtherVolumes : 0;
  for (size_t port = 0; port < before->count; ++port) {
    traits |= describeSizes(before, after, port);
    if (before->types[port]->family != after->types[port]->family)
      families = fpHashMix(fpKey(before->types[port]->family),
                           fpKey(after->types[port]->family));
  }
  // With no list in its attributes, an op cannot mind which shape it keeps.
  if (fpKeepsShape(before) && fpKeepsShape(after) && !numbers)
    return fpGuessOther(op, "same shape", families);
  return fpGuessOther(op, "shapes",
                      fpHashMix(fpHashMix(families, traits), numbers));
}

static uint64_t onItsOp(FpGuess guess) {
  return fpHashMix(guess.change, fpKey(guess.op));
}

void fpVerdictsLearnExample(FpVerdicts *verdicts, MlirOperation op,
                            const FpPorts *ports) {
  // An example is worth a few verdicts, and many are worth no more: the
  // compiler must be able to overrule them.
  const uint64_t worth = 8;
  *fpMapAt(&verdicts->accepted, onItsOp(fpGuessElements(op, ports))) = worth;
  *fpMapAt(&verdicts->accepted, onItsOp(fpGuessPlace(op))) = worth;
  if (fpKeepsShape(ports))
    *fpMapAt(&verdicts->accepted, onItsOp(fpGuessShapes(op, ports, ports, 0))) =
        worth;
}

/// The count for any op goes up once for each op, so that a common one does not
/// vouch for all the others.
static void count(FpMap *counts, FpGuess guess) {
  if (!(*fpMapAt(counts, onItsOp(guess)))++)
    ++*fpMapAt(counts, guess.change);
}

void fpVerdictsAccept(FpVerdicts *verdicts, const FpGuesses *guesses) {
  FP_EACH (guess, *guesses)
    count(&verdicts->accepted, *guess);
}

static double countOf(const FpMap *counts, uint64_t key) {
  const uint64_t *found = fpMapFind(counts, key);
  return found ? (double)*found : 0;
}

static double rate(const FpVerdicts *verdicts, uint64_t key, double prior) {
  double accepted = countOf(&verdicts->accepted, key);
  return (accepted + prior) /
         (accepted + countOf(&verdicts->rejected, key) + 1);
}

static double chanceOf(const FpVerdicts *verdicts, FpGuess guess) {
  return rate(verdicts, onItsOp(guess), rate(verdicts, guess.change, 0.5));
}

void fpVerdictsReject(FpVerdicts *verdicts, const FpGuesses *guesses,
                      const char *error) {
  const FpGuess *culprit = NULL;
  double least = 2;
  FP_EACH (guess, *guesses) {
    // A verifier's message starts with the op's name in quotes.
    bool isNamed = *error == '\'' && fpStartsWith(error + 1, guess->op);
    double chance = chanceOf(verdicts, *guess) + !isNamed;
    if (chance < least) {
      least = chance;
      culprit = guess;
    }
  }
  if (culprit)
    count(&verdicts->rejected, *culprit);
}

double fpVerdictsChance(const FpVerdicts *verdicts, const FpGuesses *guesses,
                        size_t first) {
  double chance = 1;
  for (size_t i = first; i < guesses->count; ++i)
    chance *= chanceOf(verdicts, guesses->items[i]);
  return chance;
}
