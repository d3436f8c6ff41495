// Signals that end a sweep early, with what it has found so far.
#ifndef FP_SWEEP_STOP_H
#define FP_SWEEP_STOP_H

#include <stdbool.h>

/// While on, SIGINT, SIGTERM and SIGHUP are only noted, and break off a wait.
void fpStopCatch(bool on);
/// Notes a signal that someone else caught.
void fpStopRaise(int signal);
/// The signal that was noted, or 0.
int fpStopSignal(void);

#endif
