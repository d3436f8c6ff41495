// Makes one program from an example, or from other programs.
#ifndef FP_GENERATE_VARIANTS_H
#define FP_GENERATE_VARIANTS_H

#include "generate/cut.h"
#include "generate/turns.h"

typedef struct FpVarier {
  FpCorpus *corpus;
  /// An edit is kept with the chance that it is valid, to this power. It rises
  /// and falls so that most programs are valid.
  double caution;
} FpVarier;

FpVarier fpVarierCreate(FpCorpus *corpus);
/// `error` is null if the compiler took the program.
void fpVarierLearn(FpVarier *varier, FpProgram *program, const char *error);

// Each of these returns a program for the caller to release, or null if this
// try came to nothing.

/// The op with some of those around it, at least up to `leastReach`.
FpProgram *fpVaryExample(FpVarier *varier, FpPort example, size_t leastReach);

/// An example of the turn's op with the turn's edit, and perhaps one more. A
/// first turn is taken even if it seems invalid.
FpProgram *fpTakeTurn(FpVarier *varier, FpTurn turn, bool isFirst);

/// `parent`, with one of its results converted to another element type.
FpProgram *fpVaryByConversion(FpVarier *varier, const FpProgram *parent);

/// `parent`, with another op in place of one that feeds an op, most likely one
/// called `focus`.
FpProgram *fpVaryByProducer(FpVarier *varier, const FpProgram *parent,
                            const char *focus);

/// `parent`, with 0 for the integer constant of that number, or for all others.
FpProgram *fpVaryByZeroes(FpVarier *varier, const FpProgram *parent,
                          size_t constant, bool allOthers);

/// `parent`, first joined with `mate` if that is set. `focus` is as for
/// fpEditAnywhere.
FpProgram *fpVaryProgram(FpVarier *varier, const FpProgram *parent,
                         const FpProgram *mate, const char *focus);

/// The op, with its operand `use.position` led back from a result.
FpProgram *fpVaryBySelfUse(FpVarier *varier, FpPort use, bool isLong);

#endif
