// Which generated programs to keep, and which of them to vary next.
//
// A *link* is one pattern that feeds another, and the links of a loop form a
// *ring*. So a program is kept for each pattern, for each link, and for each
// two links in a row that a known link would close to a ring. The nearer one is
// to a ring, the more often it is varied, or joined with the program for the
// ring's next link.
#ifndef FP_SWEEP_KEPT_PROGRAMS_H
#define FP_SWEEP_KEPT_PROGRAMS_H

#include "generate/program.h"
#include "protocol/serving.h"
#include "support/random.h"

typedef struct FpKeptPrograms FpKeptPrograms;

FpKeptPrograms *fpKeptProgramsCreate(FpRandom seed);
void fpKeptProgramsDestroy(FpKeptPrograms *keptPrograms);

/// Notes that the pattern `to` has fired on an op that `from` made.
void fpKeptProgramsAddLink(FpKeptPrograms *keptPrograms, const char *from,
                           const char *to);

/// Learns from a program that ended. `parent` is what fpKeptProgramsPick gave
/// for it. Returns whether it is the first for a pattern, a link or two links.
bool fpKeptProgramsLearn(FpKeptPrograms *keptPrograms, const FpProgram *program,
                         const FpServeReply *reply, size_t parent);

/// A variant of `parent` met a known loop or crash, and so was wasted.
void fpKeptProgramsBlame(FpKeptPrograms *keptPrograms, size_t parent);

/// Weighs the kept programs for the next picks. Those that fire patterns of
/// `goalNames`, which may be empty, count for much more.
void fpKeptProgramsAim(FpKeptPrograms *keptPrograms,
                       const FpStrings *goalNames);

#define FP_NO_PARENT SIZE_MAX

typedef struct FpParents {
  size_t number;                   ///< Or FP_NO_PARENT, if none is kept yet.
  const FpProgram *program, *mate; ///< Until the next call that learns.
  bool young; ///< It is new for its pattern, and has hardly been varied.
} FpParents;

FpParents fpKeptProgramsPick(FpKeptPrograms *keptPrograms);

/// Whether a program is kept for the pattern.
bool fpKeptProgramsCovers(const FpKeptPrograms *keptPrograms,
                          const char *pattern);

#endif
