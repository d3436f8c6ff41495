// What each pattern did in one driver run, which the agent sends on request.
#ifndef FP_PROTOCOL_TALLY_H
#define FP_PROTOCOL_TALLY_H

#include "cut/runs.h"
#include "report/json.h"

/// What one pattern or fold did in one driver run.
typedef struct FpPatternTally {
  char *name;
  uint64_t fired;    ///< 0 if it was only tried.
  uint64_t declined; ///< By guards or by name.
  FpStrings feeds;   ///< Patterns that fired on ops which this one made.
} FpPatternTally;

/// A way in which a pattern fails, which a server has met for the first time.
typedef struct FpLead {
  char *pattern, *op;
  uint64_t reason; ///< As FpListener gives it, or one of those below.
} FpLead;

enum { FpLeadTried, FpLeadChangedIr };

/// One driver run that returned.
typedef struct FpTally {
  char *pass, *function; ///< As in FpFinding, so perhaps null.
  char *set;             ///< For a sweep: the key of its FpSetRecord.
  int process;
  uint64_t opsLeft; ///< In its region at the end.
  bool stopped;     ///< It was stopped, with a finding.
  FP_VECTOR(FpPatternTally) patterns;
  FP_VECTOR(FpLead) leads;
  FpPlaces declinedAt; ///< Where guards declined, each place once.
} FpTally;

extern const FpSchema fpTallySchema;

/// Adds what fired and where guards declined. It takes the places.
void fpTallyAddToRun(FpTally *tally, FpCutRun *run);

#endif
