// Reproducers: IR with the pass that loops on it, and commands to replay it.
#ifndef FP_REPRODUCE_REPLAY_H
#define FP_REPRODUCE_REPLAY_H

#include "trial/trial.h"

/// Adds the hit's IR, with its pipeline in MLIR's reproducer block.
void fpAddReproducer(const FpHit *hit, FpText *out);

/// The text of replay.py, which runs a reproducer on a host that Python loads.
extern const char fpReplayScript[];
#define FP_REPLAY_SCRIPT "replay.py"

/// Saves that for the trials, and returns a new string with its path.
char *fpWriteReplayScript(FpTrials *trials);

/// Tools built on MlirOptMain are named like `iree-opt` or `mlir-opt-22`.
bool fpIsOptTool(const char *word);
/// Whether the program runs a user's script, which loads the compiler.
bool fpIsInterpreter(const char *word);

/// A command that may replay a reproducer, with `{}` for its path.
typedef struct FpReplay {
  char **command;
  bool usesScript;
  /// If the command is the user's own, the file that `{}` took the place of.
  /// Such a command may loop without ever reading its file.
  char *ownFile;
  /// It is a compiler that the user's command started, and so does no more than
  /// compile.
  bool isChildCompiler;
} FpReplay;
typedef FP_VECTOR(FpReplay) FpReplays;

/// Lists what is worth trying for a hit of `command`, the most direct first.
/// `script` is where fpReplayScript would be saved.
void fpReplaysList(const FpHit *hit, char *const *command, const char *script,
                   FpReplays *replays);
void fpReplaysRelease(FpReplays *replays);

/// Whether the replay meets `finding` when it is given `path`. Without
/// `keepGoing`, another loop may come first.
bool fpReplayMeets(FpTrials *trials, const FpReplay *replay, const char *path,
                   const FpFinding *finding, bool keepGoing);

#endif
