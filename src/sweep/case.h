// One example inside the compiler, where it is made smaller.
#ifndef FP_SWEEP_CASE_H
#define FP_SWEEP_CASE_H

#include "sweep/base.h"
#include "trial/likeness.h"

typedef struct FpCase {
  FpSweep *sweep;
  FpSweptSet *set;
  FpServer server;
  FpBaseServer base;
  FpExample
      example; ///< Its own copy. The finding is as the server last showed it.
} FpCase;

/// Copies `example`. Returns whether a server shows its finding. Close it
/// either way.
bool fpCaseOpen(FpCase *known, FpSweep *sweep, const FpExample *example,
                FpJobNews *news);
void fpCaseClose(FpCase *known);

/// For a case of a subset: if the whole set has it too, makes it a case of
/// that. Returns whether it has.
bool fpCaseTryWholeSet(FpCase *known, bool adopts);

/// Fills in the finding's `smallestSet`, `core` and `hiddenBy`. A case of a
/// subset then leaves out all else, and may move to a seed on which fewer names
/// do.
void fpCaseNarrow(FpCase *known);

/// Returns whether its text has lost any op. If the base ended on the old
/// text, it ends on the new.
bool fpCaseReduce(FpCase *known);

/// A new string: its text in custom form, or else as it is.
char *fpCasePrint(FpCase *known);

/// Gives `finding` what narrowing has found out about `other`.
void fpCopyNarrowing(FpFinding *finding, const FpFinding *other);

#endif
