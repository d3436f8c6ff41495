// The examples that programs are made from, and what they show of a dialect.
#ifndef FP_GENERATE_CORPUS_H
#define FP_GENERATE_CORPUS_H

#include "generate/attributes.h"
#include "generate/groups.h"
#include "generate/validity.h"

/// An op of the examples or of a program, with one of its operands or results.
typedef struct FpPort {
  MlirOperation op;
  size_t seed; ///< The caller's number for the IR that it came from.
  intptr_t position;
  bool isResult;
} FpPort;

typedef struct FpCorpus {
  FpPool pool;
  FpRandom random; ///< For every choice that the generator makes.
  FpVerdicts verdicts;
  FpOps roots;
  FpGroup names; ///< Of all ops, in the order in which they were met.
  FpGroups lists;
  FpMap facts;
  bool hasFavourites;
} FpCorpus;

void fpCorpusStart(FpCorpus *corpus, FpRandom seed);
void fpCorpusRelease(FpCorpus *corpus);

typedef struct FpOrigin {
  size_t seed;
  bool isTest;      ///< The user's command gave it to the driver.
  bool isFavourite; ///< Most ops are taken from such examples.
} FpOrigin;

/// Takes `root`, a valid module in the pool's document.
void fpCorpusAdd(FpCorpus *corpus, MlirOperation root, FpOrigin origin);

/// Whether the examples have it only at the end of blocks.
bool fpIsTerminator(const FpCorpus *corpus, MlirOperation op);
/// Whether ops in its regions have been seen to use values from outside.
bool fpSeesOutside(const FpCorpus *corpus, MlirOperation op);
/// Whether a test has such an op directly in such a parent.
bool fpStandsAsInTests(const FpCorpus *corpus, MlirOperation op);

/// The pointer that fpOpName gives for ops of that name.
const char *fpCorpusName(const FpCorpus *corpus, const char *name);

// Each pick is null if there is none. Names are as fpCorpusName gives them.

/// With a null `name`, any op but a constant.
const FpPort *fpPickOp(FpCorpus *corpus, const char *name);
/// The same among the ops of a seed.
const FpPort *fpPickOpOfSeed(FpCorpus *corpus, size_t seed, const char *name);
/// An op of the same dialect as `name`.
const FpPort *fpPickOpOfDialect(FpCorpus *corpus, const char *name);
/// An op that has one successor, and does nothing else.
const FpPort *fpPickJump(FpCorpus *corpus);

typedef enum FpRole {
  FpRoleUser,      ///< It takes the value.
  FpRoleKeeper,    ///< It takes the value, and its first result has that type.
  FpRoleConverter, ///< It takes the value, and changes only its element type.
  FpRoleProducer,  ///< It gives the value, from operands.
  FpRoleSource,    ///< It gives the value from nothing, as a constant does.
} FpRole;

/// The port's own type is `type`, or one that may be changed into it. An op
/// that was seldom picked for `site`, which may be any number, is preferred.
const FpPort *fpPickPort(FpCorpus *corpus, FpRole role, const FpValueType *type,
                         uint64_t site);

/// An operand with the form of `type`, beside one with that of `other`.
const FpPort *fpPickUserOfBoth(FpCorpus *corpus, const FpValueType *type,
                               const FpValueType *other);

/// Each family of types is as likely as any other.
const FpValueType *fpPickType(FpCorpus *corpus);
/// A model for fpTypeDressed. Each way to dress it is as likely as any other.
const FpValueType *fpPickDress(FpCorpus *corpus, const FpValueType *type);

/// The text of an attribute called `name`: of ops called `op`, or of any if
/// that is null. With a null `name` too, any text.
const char *fpPickAttribute(FpCorpus *corpus, const char *op, const char *name);
/// A literal of the same kind: under the same key, or with `anyKey` anywhere.
const char *fpPickLiteral(FpCorpus *corpus, const FpLiteral *like, bool anyKey);

#endif
