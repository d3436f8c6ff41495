// Carries programs from one sweep to the next: replays those of --corpus, and
// keeps there the smallest for each thing that a set was seen to do.
#ifndef FP_SWEEP_CORPUS_H
#define FP_SWEEP_CORPUS_H

#include "sweep/search.h"

/// The numbers of the corpus's files that are for the set. Release the result.
FpIndices fpCorpusFilesFor(const FpSweep *sweep, const FpSweptSet *set);

/// The job that runs them.
void fpReplayCorpus(FpSearch *search);

/// Hands in a program of ours on which the whole set ran, if it is the best yet
/// for something that it did. Returns whether it was.
bool fpOfferToCorpus(FpSearch *search, const FpExample *example,
                     const FpServeReply *reply);

/// Writes the programs worth keeping, and then removes those that were replayed
/// and are not.
void fpSaveCorpus(FpSweep *sweep);

#endif
