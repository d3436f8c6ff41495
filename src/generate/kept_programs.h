// Which generated programs to keep, and which of them to vary next.
//
// A *link* is one pattern that feeds another, and the links of a loop form a
// *ring*. So a program is kept for each pattern, for each link, and for each
// two links in a row that a known link would close to a ring. The nearer one is
// to a ring, the more often it is varied, or joined with the program for the
// ring's next link.
//
// One is also kept for each way in which a pattern fails, since another edit
// may get it further. A pattern that changes the IR and then fails is nearly a
// loop.
#ifndef FP_GENERATE_KEPT_PROGRAMS_H
#define FP_GENERATE_KEPT_PROGRAMS_H

#include "generate/draft.h"
#include "protocol/serving.h"

typedef struct FpKeptPrograms FpKeptPrograms;

typedef struct FpPatternFacts {
  const char *root; ///< As fpCorpusName gives it, or null.
  double worth;     ///< How much of the search it should get.
} FpPatternFacts;
typedef FpPatternFacts FpFactsGetter(void *user, const char *pattern);

/// Borrows `corpus`.
FpKeptPrograms *fpKeptProgramsCreate(FpCorpus *corpus, FpFactsGetter *factsOf,
                                     void *user);
void fpKeptProgramsDestroy(FpKeptPrograms *keptPrograms);

/// Notes that the pattern `to` has fired on an op that `from` made.
void fpKeptProgramsAddLink(FpKeptPrograms *keptPrograms, const char *from,
                           const char *to);

typedef enum FpNovelty {
  FpNoveltyNone,
  FpNoveltySome,    ///< It is the first for a link, or for two in a row.
  FpNoveltyLead,    ///< A pattern failed on it in a new way.
  FpNoveltyPattern, ///< It is the first to fire some pattern.
} FpNovelty;

/// Learns from a program that ended, and may share it. `parent` is what
/// fpKeptProgramsPick gave for it.
FpNovelty fpKeptProgramsLearn(FpKeptPrograms *keptPrograms, FpProgram *program,
                              const FpServeReply *reply, size_t parent);

/// May share `result`, which is what the patterns of `reply` made of a program.
/// One edit may make it the input of another.
void fpKeptProgramsAddResult(FpKeptPrograms *keptPrograms, FpProgram *result,
                             const FpServeReply *reply);

/// A program has cost as much as `cost` ordinary ones. Its parent and the
/// patterns that it fired get that much less of what follows.
void fpKeptProgramsCharge(FpKeptPrograms *keptPrograms,
                          const FpServeReply *reply, size_t parent,
                          double cost);

/// Weighs the kept programs for the next picks. Those that fire patterns of
/// `goalNames`, which may be empty, count for much more.
void fpKeptProgramsAim(FpKeptPrograms *keptPrograms,
                       const FpStrings *goalNames);

#define FP_NO_PARENT SIZE_MAX

typedef struct FpParents {
  size_t number;                   ///< Or FP_NO_PARENT, if none is kept yet.
  const FpProgram *program, *mate; ///< Until the next call that learns.
  const char *focus; ///< The op on which a pattern fired or failed, or null.
  bool hasFailed;    ///< It is kept for how a pattern fails on it.
  bool young;        ///< It is new for its pattern, and has hardly been varied.
} FpParents;

FpParents fpKeptProgramsPick(FpKeptPrograms *keptPrograms);

/// The program that is kept for the pattern. It is null if none has fired it.
FpParents fpKeptProgramsFind(const FpKeptPrograms *keptPrograms,
                             const char *pattern);

/// One of `patterns`, which is not empty. Those that few programs have fired
/// are preferred.
const char *fpKeptProgramsPickPattern(FpKeptPrograms *keptPrograms,
                                      FpGroup patterns);

#endif
