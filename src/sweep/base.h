// The build before a change. It is recorded like the new one, and each new set
// is paired with the base's set that is most like it.
#ifndef FP_SWEEP_BASE_H
#define FP_SWEEP_BASE_H

#include "sweep/server.h"

/// Runs the line of --base, once the sweep has its own sets. If that reaches no
/// set, the sweep is halted with the cause.
void fpBaseRecord(FpSweep *sweep);
void fpBaseRelease(FpSweep *sweep);

/// The base, with the deadline that the sweep has now.
FpSweep *fpBaseOf(const FpSweep *sweep);
/// Null if the base has no set for that pass.
FpSweptSet *fpBaseSetOf(const FpSweep *sweep, const FpSweptSet *set);

/// A new list: what the base must decline to be like the set without
/// `declined`.
FpStrings fpDeclinedInBase(const FpSweptSet *set, const FpStrings *declined);

/// A server of the base for one of the sweep's sets, which starts when it is
/// first needed. Set the first three fields, and zero the rest.
typedef struct FpBaseServer {
  const FpSweep *sweep;
  const FpSweptSet *set;
  FpJobNews *news;

  FpServer server;
  bool wasStarted, isOpen;
} FpBaseServer;

/// As fpServerRun. `declined` is what the new build declines. Returns false,
/// with an empty reply, if the base has no server.
bool fpBaseServerRun(FpBaseServer *base, const FpExample *example,
                     const FpStrings *declined, FpEcho echo,
                     FpServeReply *reply);
void fpBaseServerClose(FpBaseServer *base);

#endif
