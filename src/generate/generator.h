// Writes programs for one pattern set from its examples, knowing no dialect,
// and steers by what the compiler makes of them. docs/development.md has the
// method.
//
// Without a clock, what it writes depends only on the examples, the seed and
// the compiler's replies.
#ifndef FP_GENERATE_GENERATOR_H
#define FP_GENERATE_GENERATOR_H

#include "generate/self_use.h"
#include "protocol/serving.h"

typedef struct FpCandidate {
  const char *text;
  size_t seed; ///< That of the example whose frame it has.
  FpSelfUse selfUse;
  bool isNew;        ///< It counts as one more program.
  bool isOnlyParsed; ///< No pattern runs on it.
  FpEcho echo;
} FpCandidate;

typedef struct FpGeneratorOptions {
  FpRandom seed;
  const FpSetRecord *set;
  const FpStrings *focus; ///< Of its patterns. It may be empty.
  /// MLIR often frees an op of a long ring while it is in use, and what happens
  /// then is up to chance.
  bool allowsLongRings;

  /// Whether the project can mend that pattern, which then counts for more.
  bool (*isOwn)(const char *pattern, const char *root);
  /// The generator releases the reply.
  FpServeReply (*run)(void *user, const FpCandidate *candidate);
  /// Hears of each program that was the first to do something.
  void (*keep)(void *user, const FpCandidate *candidate,
               const FpServeReply *reply);
  void *user;
  /// A clock, by which it steers away from slow programs; or null.
  double (*now)(void);
} FpGeneratorOptions;

typedef struct FpGenerator FpGenerator;

/// Borrows what `options` points to.
FpGenerator *fpGeneratorCreate(FpGeneratorOptions options);
void fpGeneratorDestroy(FpGenerator *generator);

/// Reads an example in generic form, and the patterns that fire on it. Borrows
/// both. One that is no test is from an earlier search, and is run again. Text
/// that cannot be parsed is skipped.
void fpGeneratorRead(FpGenerator *generator, const char *text,
                     const FpStrings *fired, FpOrigin origin);
bool fpGeneratorHasOps(FpGenerator *generator);

/// What earlier searches have learnt: that the pattern `to` fired on an op
/// which `from` made, and which turns were taken. The caller may read those
/// back.
void fpGeneratorAddFeed(FpGenerator *generator, const char *from,
                        const char *to);
FpMap *fpGeneratorTurns(FpGenerator *generator);

/// Tries once to write a program, and runs it. Returns whether it ran a new
/// one.
bool fpGeneratorStep(FpGenerator *generator);

#endif
