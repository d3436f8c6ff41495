// Gets a compile past its loops, under `run --fix` or for a baseline, with the
// output that guards give when they hold from the start.
//
// The IR is copied before each job. At the job's first loop, that copy is put
// back. Guards are then searched for as `fix` does, in forks of the process,
// and the job runs again with them.
#ifndef FP_ATTACH_GO_BACK_H
#define FP_ATTACH_GO_BACK_H

#include "attach/try_cuts.h"

/// Whether any loop is to be cut in this session, and the host can go back.
bool fpMayGoBack(const FpHost *host);

/// Does a job on `root`, inside which nothing may use a value from outside.
/// Returns what the last run of `body` returned.
bool fpRunGoingBack(FpHost *host, MlirOperation root, FpJobBody *body,
                    void *job);

#endif
