// The agent's side of an activity in the shared memory.
#ifndef FP_ATTACH_ACTIVITY_WRITER_H
#define FP_ATTACH_ACTIVITY_WRITER_H

#include "host/host.h"
#include "protocol/shared_memory.h"

/// A claimed activity, and which pattern or op name each of its entries shows.
typedef struct FpActivityWriter {
  FpActivity *activity;
  const FpHost *host;
  struct FpActivityWriter *outer; ///< The thread's writer before this one.
  FpImage image; ///< Empty if the watcher cannot read the host's file.
  const void *ops[FpEntryCount];
  uint64_t patternsUsed; ///< A bit for each of `patterns` that is set.
  const void *patterns[FpEntryCount];
} FpActivityWriter;

/// Never fails: without a free activity, the writer shows nowhere. `pass` and
/// `function` may be null. `writer` must stay where it is until released.
void fpActivityBegin(FpActivityWriter *writer, const FpHost *host,
                     bool isDriver, MlirStringRef pass, const char *function);
void fpActivityEnd(FpActivityWriter *writer);

/// Takes back the ops and patterns that it has shown.
void fpActivityForget(FpActivityWriter *writer);

void fpActivityWriteOp(FpActivityWriter *writer, int32_t entry,
                       MlirIdentifier name);
void fpActivityWritePattern(FpActivityWriter *writer, int32_t entry,
                            const void *pattern, uint32_t index);

static inline int32_t fpEntryOf(const void *object) {
  return (int32_t)((fpKey(object) * 0x9e3779b97f4a7c15U) >> 58);
}

/// Like fpShowOp, if the op's name has its entry. Returns whether it has.
static inline bool fpShowKnownOp(FpActivityWriter *writer, MlirIdentifier name,
                                 int64_t doing) {
  int32_t entry = fpEntryOf(name.ptr);
  if (writer->ops[entry] != name.ptr)
    return false;
  FpActivity *activity = writer->activity;
  activity->op = entry;
  ++activity->calls;
  activity->doing = doing;
  return true;
}

/// A new call on `op` begins; `doing` is a fold or a match.
static inline void fpShowOp(FpActivityWriter *writer, MlirOperation op,
                            int64_t doing) {
  MlirIdentifier name = mlirOperationGetName(op);
  while (!fpShowKnownOp(writer, name, doing))
    fpActivityWriteOp(writer, fpEntryOf(name.ptr), name);
}

static inline bool fpPatternHasEntry(const FpActivityWriter *writer,
                                     const void *pattern) {
  int32_t entry = fpEntryOf(pattern);
  return writer->patternsUsed >> entry & 1 &&
         writer->patterns[entry] == pattern;
}

/// Writes it if need be. `index` counts the patterns tried before it on its op.
static inline int32_t fpPatternEntry(FpActivityWriter *writer,
                                     const void *pattern, uint32_t index) {
  if (!fpPatternHasEntry(writer, pattern))
    fpActivityWritePattern(writer, fpEntryOf(pattern), pattern, index);
  return fpEntryOf(pattern);
}

/// Like fpShowPattern, if its name is in `image`, which is the writer's or is
/// empty. Returns whether it is.
static inline bool fpShowPatternInFile(FpActivityWriter *writer, FpImage image,
                                       const void *pattern) {
  MlirStringRef name = fpPatternDebugName(pattern);
  uintptr_t offset = fpKey(name.data) - image.start, length = name.length;
  if (offset >= image.size || !length || length >> FpNameLengthBits)
    return false;
  writer->activity->doing = (int64_t)(offset << FpNameLengthBits | length);
  return true;
}

static inline void fpShowPattern(FpActivityWriter *writer, const void *pattern,
                                 uint32_t index) {
  if (!fpShowPatternInFile(writer, writer->image, pattern))
    writer->activity->doing = fpPatternEntry(writer, pattern, index);
}

/// The child of a fork must not write in its parent's activities.
void fpActivitiesAfterFork(void);
/// Notes in the activities and pass records that it holds that it has exited.
void fpActivitiesAtExit(int status);
/// Frees the activities and pass records that this process held before an exec.
void fpActivitiesAfterExec(void);

#endif
