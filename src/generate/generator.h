// Writes small programs from the ops of a corpus, knowing no dialect. It runs
// nothing: the caller tells it what the compiler made of each program, and it
// learns which edits leave a program valid.
//
// What it writes depends only on the corpus, the seed and those verdicts.
#ifndef FP_GENERATE_GENERATOR_H
#define FP_GENERATE_GENERATOR_H

#include "generate/corpus.h"
#include "generate/op_index.h"
#include "generate/validity.h"

typedef struct FpGenerator {
  FpCorpus *corpus; ///< Borrowed. Its pool grows, but it must get no examples.
  FpRandom random;
  FpOpIndex *all;
  FpOpIndex *favoured; ///< Null, or the examples that most ops are taken from.
  FpGuesses guesses;
  /// An edit is kept with the chance that it is valid, to this power. It rises
  /// and falls so that about nine programs in ten are valid.
  double caution;
  /// Operands that have the type of their op's result: one for each op name,
  /// position and family of types. Each gets a self-use in turn.
  FP_VECTOR(FpPort) selfUsers;
  size_t selfUsersTried, firstSelfUser;
} FpGenerator;

/// Some function op of the corpus must take programs: see function_probes.h.
FpGenerator fpGeneratorCreate(FpCorpus *corpus);
void fpGeneratorRelease(FpGenerator *generator);

void fpGeneratorFavour(FpGenerator *generator, const FpProgram *example);

// Each of these returns a program for the caller to release, which is empty if
// this try came to nothing.

/// An op of the examples with some of the ops that feed it, edited a little. It
/// is from `example`, if that is set.
FpProgram fpGenerateFresh(FpGenerator *generator, const FpProgram *example);
/// `parent`, with one of its results converted to another element type.
FpProgram fpGenerateConverted(FpGenerator *generator, const FpProgram *parent);
/// `parent`, edited a little. It is first joined with `mate`, if that is set.
FpProgram fpGenerateVariant(FpGenerator *generator, const FpProgram *parent,
                            const FpProgram *mate);
/// `parent`, or else a few fresh ops, with a result led back to an argument.
/// Early on it may be the next of `selfUsers` instead. Only with `longRing` may
/// other ops lie between the two.
FpProgram fpGenerateSelfUse(FpGenerator *generator, const FpProgram *parent,
                            bool longRing);

void fpGeneratorLearnValid(FpGenerator *generator, FpProgram *program);
/// `line` is that of the compiler's error in fpProgramPrint's text, or 0.
void fpGeneratorLearnInvalid(FpGenerator *generator, const FpProgram *program,
                             uint32_t line);

#endif
