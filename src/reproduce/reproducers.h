// --reproducer: saves IR that loops again by itself, and how to replay it.
#ifndef FP_REPRODUCE_REPRODUCERS_H
#define FP_REPRODUCE_REPRODUCERS_H

#include "watch/watch.h"

/// An `onHit` for FpWatchOptions, whose user pointer is the folder. It saves
/// each finding's first reproducer unchecked, in case we are killed before the
/// end.
bool fpSaveReproducerAtOnce(const FpHit *hit, void *folder);

/// Saves a reproducer in `folder` for each finding of `result`, which was
/// watched with FpCaptureLoopingPass. Tries each, says how it went, and lists
/// the files in the finding. Prints the cause if it returns false.
bool fpSaveReproducers(const char *folder, const FpWatchOptions *options,
                       char *const *command, FpWatchResult *result);

#endif
