#include "detect/trace.h"

#include "finding/name.h"
#include "support/hash.h"

/// The ring doubles up to this, so memory stays flat. A third of it, 87,381
/// steps, is the longest lap that can be found.
enum { FirstCapacity = 64, MaxCapacity = 1 << 18 };

/// Two repeats are common by chance, in unrolled code above all.
enum { MinRepeats = 3 };

static uint32_t findMove(FpTrace *trace, const void *pattern, const char *root,
                         bool failed) {
  uint64_t *index = fpMapAt(&trace->moveIndex,
                            fpHashMix(fpKey(pattern) + failed, fpKey(root)));
  if (!*index) {
    FP_PUSH(trace->moves,
            (FpMove){.pattern = pattern, .root = root, .failed = failed});
    *index = trace->moves.count;
  }
  return (uint32_t)(*index - 1);
}

FpMove *fpTraceAdd(FpTrace *trace, const void *pattern, const char *root,
                   bool failed) {
  if (trace->length == trace->capacity && trace->capacity < MaxCapacity) {
    trace->capacity = FP_MAX(2 * trace->capacity, FirstCapacity);
    trace->ring = fpResize(trace->ring, trace->capacity, sizeof *trace->ring);
  }
  uint32_t index = findMove(trace, pattern, root, failed);
  trace->ring[trace->length & (trace->capacity - 1)] = index;
  FpMove *move = &trace->moves.items[index];
  ++move->count;
  move->lastEvent = ++trace->length;
  return move;
}

void fpTraceRelease(FpTrace *trace) {
  FP_EACH (move, trace->moves) {
    FP_RELEASE(move->made);
    fpFree(move->name);
  }
  FP_RELEASE(trace->moves);
  fpMapRelease(&trace->moveIndex);
  fpFree(trace->ring);
}

size_t fpTraceKept(const FpTrace *trace) {
  return (size_t)FP_MIN(trace->length, trace->capacity);
}

static uint32_t indexBack(const FpTrace *trace, size_t back) {
  return trace->ring[(trace->length - 1 - back) & (trace->capacity - 1)];
}

FpMove *fpTraceBack(const FpTrace *trace, size_t back) {
  return &trace->moves.items[indexBack(trace, back)];
}

/// Knuth, Morris and Pratt's border table over the latest `length` events, read
/// backwards. The latest n of them have the shortest period n - borders[n].
static uint32_t *findBorders(const FpTrace *trace, size_t length) {
  uint32_t *borders = fpAllocate(length + 1, sizeof *borders);
  uint32_t border = 0;
  for (size_t n = 2; n <= length; ++n) {
    uint32_t event = indexBack(trace, n - 1);
    while (border && indexBack(trace, border) != event)
      border = borders[border];
    border += indexBack(trace, border) == event;
    borders[n] = border;
  }
  return borders;
}

size_t fpTracePeriod(const FpTrace *trace) {
  size_t n = fpTraceKept(trace);
  uint32_t *borders = findBorders(trace, n);
  while (n && n < MinRepeats * (n - borders[n]))
    --n;
  size_t period = n - borders[n];
  fpFree(borders);
  return period;
}

size_t fpTraceShortestLap(const FpTrace *trace, size_t length) {
  uint32_t *borders = findBorders(trace, length);
  size_t period = length - borders[length];
  fpFree(borders);
  return period && length % period == 0 ? period : length;
}

const char *fpTraceName(const FpTrace *trace, FpMove *move) {
  const FpDetectorOptions *options = trace->options;
  if (!move->name)
    move->name = move->pattern ? options->namePattern(options->user,
                                                      move->pattern, move->root)
                               : fpFormat(FP_FOLD_PREFIX "%s", move->root);
  return move->name;
}
