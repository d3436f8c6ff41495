// The folder of --corpus: one program in each .mlir file. docs/reference.md has
// the format.
//
// A file's name is a hash of all that it holds. So folders can be copied
// together, and no file is ever changed, only added or removed.
#ifndef FP_SWEEP_CORPUS_FILES_H
#define FP_SWEEP_CORPUS_FILES_H

#include "protocol/recording.h"

typedef struct FpCorpusProgram {
  char *text;
  char *pass; ///< That of its set. It may be null.
  /// A hash of their names, and their number. Null if the user wrote it.
  char *patterns;
  FpPlacement placement;
  /// An op may use its own result: where no test has that, or in a graph
  /// region.
  bool isContrived, isInGraph;

  /// Hashes of what it did in this sweep, and how much rather we would have
  /// another program for them.
  FP_VECTOR(uint64_t) features;
  uint64_t cost;
} FpCorpusProgram;

extern const FpSchema fpCorpusProgramSchema;

typedef struct FpCorpusFile {
  char *path;
  FpCorpusProgram program;
  uint64_t names, patternCount; ///< The two parts of its `patterns`.
  bool isTaken;                 ///< A compiler has parsed it in this sweep.
} FpCorpusFile;

typedef FP_VECTOR(FpCorpusFile) FpCorpusFiles;

/// Makes the folder if there is none. Leaves the files smallest first.
bool fpCorpusFilesLoad(const char *folder, FpCorpusFiles *files, FpText *error);
void fpCorpusFilesRelease(FpCorpusFiles *files);

/// Returns a new string with the path, or null with the cause in `error`.
char *fpCorpusFileWrite(const char *folder, const FpCorpusProgram *program,
                        FpText *error);

/// Whether a sweep wrote and named it, and so may remove it.
bool fpCorpusFileIsOurs(const FpCorpusFile *file);

#endif
