// A whole program, and the steps that all edits to it share.
//
// A program is a module in the corpus's document. Edits are made in one
// function of it, the *unit*. The ops around that, and the symbols that it
// names, are as an example had them.
#ifndef FP_GENERATE_DRAFT_H
#define FP_GENERATE_DRAFT_H

#include "generate/corpus.h"
#include "program/function.h"

/// It is not changed any more, and so may be shared.
typedef struct FpProgram {
  MlirOperation root;
  size_t unit; ///< Its place among all ops, as fpOpsCollect orders them.
  size_t seed; ///< That of the example whose frame it has.
  size_t size, sources; ///< Ops in all, and the constants among them.
  FpGuesses guesses;    ///< Empty once the compiler has taken it.
  size_t owners;
} FpProgram;

FpProgram *fpProgramShare(FpProgram *program);
/// It may be null.
void fpProgramRelease(FpProgram *program);

typedef struct FpDraft {
  FpCorpus *corpus;
  MlirOperation root, unit;
  size_t seed;
  FpSignatureEdit *signature; ///< Null unless the unit has a builtin type.
  FpGuesses guesses;
} FpDraft;

/// Takes `root`.
FpDraft fpDraftStart(FpCorpus *corpus, MlirOperation root, MlirOperation unit,
                     size_t seed);
FpDraft fpDraftCopy(FpCorpus *corpus, const FpProgram *program);
void fpDraftDiscard(FpDraft *draft);

/// Keeps the ops that nothing uses from being dead code, and brings the unit's
/// type up to date. Releases the draft.
FpProgram *fpDraftFinish(FpDraft *draft);

/// A new list of the ops in `unit` that edits may change.
FpOps fpListEditable(MlirOperation unit);
/// The same for a program.
FpOps fpListProgram(const FpProgram *program);

/// A value of which patterns know nothing, for ops in `block`: an argument of
/// the unit if it can be, and else a cast of nothing.
MlirValue fpOpaqueValue(FpDraft *draft, MlirBlock block, MlirType type);

/// Picks a value of `type` that an op before `before` could use, other than
/// `avoided`. Null if there is none.
MlirValue fpPickVisible(FpDraft *draft, MlirOperation before, MlirType type,
                        MlirValue avoided);

/// Whether `op` returns from the unit, whose type then follows it.
bool fpIsReturn(const FpDraft *draft, MlirOperation op);
/// Returns whether it was returned.
bool fpStopReturning(FpDraft *draft, MlirValue value);

/// Sets an operand, and erases the ops that only it kept alive.
void fpReplaceOperand(MlirOperation op, intptr_t position, MlirValue value);
/// Erases `op`. Its users get opaque values.
void fpDraftErase(FpDraft *draft, MlirOperation op);

#endif
