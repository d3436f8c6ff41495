// What the agent tells a sweep of the driver calls that a command makes.
#ifndef FP_PROTOCOL_RECORDING_H
#define FP_PROTOCOL_RECORDING_H

#include "protocol/tally.h"

#include <sys/types.h>

typedef struct FpListedPattern {
  char *name;
  char *root; ///< The one op that it matches, or null.
  uint32_t benefit;
} FpListedPattern;

/// A pattern set, as one process has met it. Two calls have the same set if
/// they are of one family, and have the same patterns.
typedef struct FpSetRecord {
  char *key;
  /// Stands for the host, the pass with its options, and the place of the call.
  char *family;
  char *pass, *pipeline; ///< Its name, and that with its options. May be null.
  char *host;
  FP_VECTOR(FpListedPattern) patterns;
  char *scripts;  ///< Transform scripts in the top-level op, which seeds lack.
  char *obstacle; ///< Why this host cannot be given programs, or null.

  // How the process was started.
  FpStrings arguments, environment;
  char *folder;
  bool readsStdin; ///< It is a pipe or a file.
} FpSetRecord;

/// Which ops of a program get the driver and the pass, by their names. Null
/// stands for the top-level op.
typedef struct FpPlacement {
  char *driverOp, *passOp;
} FpPlacement;

/// The IR that a driver call was given, in generic form: a module with the
/// function that was rewritten, its parents, and the symbols that it names.
typedef struct FpSeedRecord {
  char *set; ///< Its key.
  char *text;
  FpPlacement placement;
} FpSeedRecord;

extern const FpSchema fpSetRecordSchema, fpPlacementSchema, fpSeedRecordSchema;

/// A callback may take what its record holds. A seed comes before its driver
/// run, and a tally after, with only the patterns that fired.
typedef struct FpRecorder {
  /// Returns the socket at which a copy of the process should stay in this call
  /// and serve programs, or null. See protocol/serving.h.
  const char *(*onSet)(void *user, FpSetRecord *set, pid_t process);
  /// That copy is there. Returns whether the command should be ended. May be
  /// null.
  bool (*onParked)(void *user);
  /// If these are null, no seeds are sent, and tallies stay in the result.
  void (*onSeed)(void *user, FpSeedRecord *seed, pid_t process);
  void (*onTally)(void *user, const FpTally *tally);
  void *user;
  /// The latest driver call has met `loop`, which will be reported only once it
  /// has been cut. May be null.
  void (*onLoopToCut)(void *user, const FpFinding *loop, pid_t process);
} FpRecorder;

#endif
