#include "support/process_status.h"

#include "support/file.h"

#include <stdlib.h>
#include <string.h>

uint64_t fpProcessStatus(pid_t process, const char *label, int base) {
  FpText text = {0}, error = {0};
  char *path = fpFormat("/proc/%d/status", process);
  fpFileRead(path, FP_LARGEST_FILE, &text, &error);
  const char *line = strstr(fpTextGet(&text), label);
  uint64_t number = line ? strtoull(line + strlen(label), NULL, base) : 0;
  fpFree(path);
  fpTextRelease(&error);
  fpTextRelease(&text);
  return number;
}
