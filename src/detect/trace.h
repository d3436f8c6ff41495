// The recent events of a run, and the search for a period in them.
#ifndef FP_DETECT_TRACE_H
#define FP_DETECT_TRACE_H

#include "detect/detector.h"

/// A pattern or fold on one kind of op, with one outcome; or the start of an
/// outer iteration, which has no root. All its occurrences share this record.
typedef struct FpEvent {
  const void *pattern; ///< Null for a fold.
  const char *root;
  bool failed;

  uint64_t count;
  // Of its latest occurrence:
  uint64_t lastEvent;
  MlirLocation location;
  bool silent;                  ///< The listener heard nothing.
  FP_VECTOR(const char *) made; ///< If it failed: the ops that it made.

  char *name; ///< Use fpTraceName.
} FpEvent;

/// Start with `(FpTrace){.options = options}`.
typedef struct FpTrace {
  const FpDetectorOptions *options;
  FP_VECTOR(FpEvent) distinct; ///< In order of first occurrence.
  FpMap distinctIndex;
  uint32_t *ring;
  size_t capacity;
  uint64_t length; ///< Events so far, including those the ring has dropped.
} FpTrace;

/// Records an event. The result is valid until the next call.
FpEvent *fpTraceAdd(FpTrace *trace, const void *pattern, const char *root,
                    bool failed);
void fpTraceRelease(FpTrace *trace);

/// How many of the latest events are kept.
size_t fpTraceKept(const FpTrace *trace);
/// The event that was `back` events before the latest.
FpEvent *fpTraceBack(const FpTrace *trace, size_t back);

/// The period that explains the longest run of latest events, repeating at
/// least three times. 0 if there is none. Linear in the events kept.
size_t fpTracePeriod(const FpTrace *trace);

/// For how many of the latest events `period` has held, as far as they are
/// kept.
size_t fpTraceRunLength(const FpTrace *trace, size_t period);

/// The shortest period of the latest `length` events that divides `length`.
size_t fpTraceShortestLap(const FpTrace *trace, size_t length);

/// The name of the event's pattern or fold, which the trace owns.
const char *fpTraceName(const FpTrace *trace, FpEvent *event);

#endif
