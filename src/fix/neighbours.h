// Runs guards on a loop's neighbours: programs that differ from its input in
// one constant, attribute, type, size or count of operands.
#ifndef FP_FIX_NEIGHBOURS_H
#define FP_FIX_NEIGHBOURS_H

#include "cut/effect.h"
#include "fix/runner.h"
#include "generate/neighbours.h"
#include "reproduce/loop_input.h"

/// What guards do to one neighbour.
typedef enum FpNeighbourFate {
  FpNeighbourRejected,  ///< It fails or runs no driver, even without them.
  FpNeighbourUnchanged, ///< It ends, with the same output.
  FpNeighbourChanged,   ///< It ends, with another output.
  FpNeighbourBroken,    ///< It ends well only without them.
  FpNeighbourCured,     ///< It loops only without them.
  FpNeighbourLooping,   ///< It loops with them too.
} FpNeighbourFate;

/// Set the first fields, which are borrowed, and zero the rest.
typedef struct FpNeighbourhood {
  FpFixRunner *runner;
  const FpCutRuns *judge; ///< It tells what counts as a loop.
  const FpLoopInput *loopInput;

  FpNeighbours programs;
  /// For each program: its run without the guards on trial, if one was needed.
  FpCutRun *plain;
  bool *hasPlain;
} FpNeighbourhood;

/// Writes at most `limit` programs. Release `neighbourhood` either way.
bool fpNeighbourhoodStart(FpNeighbourhood *neighbourhood, size_t limit,
                          FpText *error);
void fpNeighbourhoodRelease(FpNeighbourhood *neighbourhood);

typedef struct FpNeighbourResult {
  const FpGuards *guards; ///< Borrowed for the length of a test.
  size_t program;
  FpCutRun run; ///< With the guards.
  FpNeighbourFate fate;
} FpNeighbourResult;
typedef FP_VECTOR(FpNeighbourResult) FpNeighbourResults;

/// Runs the guards of each result on its program, and fills in the rest.
void fpNeighbourhoodTest(FpNeighbourhood *neighbourhood,
                         FpNeighbourResults *results);
/// Tests `guards` on all programs, in order.
FpNeighbourResults fpNeighbourhoodTestAll(FpNeighbourhood *neighbourhood,
                                          const FpGuards *guards);
void fpNeighbourResultsRelease(FpNeighbourResults *results);

size_t fpCountFate(const FpNeighbourResults *results, FpNeighbourFate fate);

/// Adds the counts, and a line for each of the first few that went wrong.
void fpRenderNeighbours(const FpNeighbourhood *neighbourhood,
                        const FpNeighbourResults *results, FpText *out);

#endif
