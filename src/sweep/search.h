// One job of a search: a server for its set, and what it gives back.
//
// A job runs in a process of its own, so it changes its copy of the set freely.
#ifndef FP_SWEEP_SEARCH_H
#define FP_SWEEP_SEARCH_H

#include "support/random.h"
#include "sweep/base.h"
#include "sweep/schedule.h"

typedef struct FpSearch {
  FpSweep *sweep;
  const FpJob *job;
  FpSweptSet *set;
  FpServer server;
  FpRandom random;
  /// The set's patterns that --focus means, or else those of a change.
  FpStrings focus;
  FpJobNews *news;
  FpSweptSet *setNews; ///< In `news`.

  FpBaseServer base;
  bool followsChange; ///< `focus` grows as changes are found.
  size_t unexplained; ///< Differences for which no pattern was to blame.
  bool hasSuspect;    ///< It ends early, so that a new loop is checked soon.
} FpSearch;

/// Runs any job but a check.
void fpSearchRun(FpSweep *sweep, const FpJob *job, FpJobNews *news);

bool fpSearchGoesOn(const FpSearch *search);

/// Gives `example.text` to the server, and notes what fired. Each finding is
/// handed in with a copy of `example`, which is borrowed and needs no `finding`
/// or `set`. Release the result with fpServeReplySchema.
FpServeReply fpSearchTry(FpSearch *search, const FpExample *example,
                         FpEcho echo);

/// The two searches, each in a file of its own.
void fpSearchPrograms(FpSearch *search);
void fpSearchSubsets(FpSearch *search);

#endif
