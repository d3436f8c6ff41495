// What the compiler takes, learnt from the examples and from what it rejects.
//
// Each change to an op leaves a guess: a hash of what kind of change that was,
// such as "all operands and results got one new shape". Verdicts are counted
// for that kind on that op, and for that kind on any op. The second count
// stands in until the first has something to say.
#ifndef FP_GENERATE_VALIDITY_H
#define FP_GENERATE_VALIDITY_H

#include "generate/value_type.h"

typedef struct FpGuess {
  uint64_t change;
  const char *op; ///< Its name.
} FpGuess;
typedef FP_VECTOR(FpGuess) FpGuesses;

/// All zeros knows nothing.
typedef struct FpVerdicts {
  FpMap accepted, rejected;
} FpVerdicts;

void fpVerdictsRelease(FpVerdicts *verdicts);

/// That `op` can stand in the op that it is in.
FpGuess fpGuessPlace(MlirOperation op);
/// That it can have these kinds of element types, equal or ordered alike.
FpGuess fpGuessElements(MlirOperation op, const FpPorts *ports);
/// That it can go from the shapes of `before` to those of `after`. `numbers`
/// tells apart what happened to the lists in its attributes, and is 0 if it has
/// none.
FpGuess fpGuessShapes(MlirOperation op, const FpPorts *before,
                      const FpPorts *after, uint64_t numbers);
/// Any other change, by its name and one detail.
FpGuess fpGuessOther(MlirOperation op, const char *change, uint64_t detail);

/// Learns from an op that the compiler took.
void fpVerdictsLearnExample(FpVerdicts *verdicts, MlirOperation op,
                            const FpPorts *ports);
void fpVerdictsAccept(FpVerdicts *verdicts, const FpGuesses *guesses);
/// Blames the least likely guess, of those on the op that `error` names if it
/// names any.
void fpVerdictsReject(FpVerdicts *verdicts, const FpGuesses *guesses,
                      const char *error);

/// The chance that all guesses from number `first` on are right.
double fpVerdictsChance(const FpVerdicts *verdicts, const FpGuesses *guesses,
                        size_t first);

#endif
