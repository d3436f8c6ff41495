// The numbers of /proc/PID/status.
#ifndef FP_SUPPORT_PROCESS_STATUS_H
#define FP_SUPPORT_PROCESS_STATUS_H

#include <stdint.h>
#include <sys/types.h>

/// That after `label`, such as "VmData:", which is written in `base`. 0 if
/// there is none.
uint64_t fpProcessStatus(pid_t process, const char *label, int base);

#endif
