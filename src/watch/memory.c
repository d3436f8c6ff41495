#include "watch/memory.h"

#include "watch/process.h"

#include <stdlib.h>
#include <string.h>

static const FpMemory unknown = {UINT64_MAX, UINT64_MAX};

/// The number on the line that starts with `label`, or 0.
static uint64_t numberAfter(const FpText *text, const char *label) {
  for (const char *line = fpTextGet(text); *line; line += *line == '\n') {
    if (fpStartsWith(line, label))
      return strtoull(line + strlen(label), NULL, 10);
    line += strcspn(line, "\n");
  }
  return 0;
}

static uint64_t readNumber(const char *folder, const char *name) {
  FpText text = fpReadKernelFile(fpFormat("%s/%s", folder, name));
  uint64_t number = numberAfter(&text, "");
  fpTextRelease(&text);
  return number;
}

/// What differs between the two versions of control groups.
typedef struct GroupFiles {
  const char *limit, *usage;
  const char *activeFiles, *inactiveFiles; ///< Labels in memory.stat.
} GroupFiles;

static const GroupFiles version1 = {
    "memory.limit_in_bytes", "memory.usage_in_bytes", "total_active_file ",
    "total_inactive_file "};
static const GroupFiles version2 = {"memory.max", "memory.current",
                                    "active_file ", "inactive_file "};

static FpMemory readGroup(const char *folder, const GroupFiles *files) {
  uint64_t limit = readNumber(folder, files->limit);
  if (!limit)
    return unknown;

  FpText statistics = fpReadKernelFile(fpFormat("%s/memory.stat", folder));
  uint64_t cached = numberAfter(&statistics, files->activeFiles) +
                    numberAfter(&statistics, files->inactiveFiles);
  fpTextRelease(&statistics);
  uint64_t used = readNumber(folder, files->usage);
  used -= FP_MIN(used, cached);
  return (FpMemory){limit, limit - FP_MIN(limit, used)};
}

static FpMemory tighter(FpMemory a, FpMemory b) {
  return b.left < a.left ? b : a;
}

// Each line is "number:controllers:path", with no controllers in version 2. A
// container may see only the end of the path, which is then mounted as the top.
FpMemory fpReadGroupMemory(const char *groups, const char *root) {
  FpMemory tightest = unknown;
  char *copy = fpCopy(groups), *rest = copy;
  for (char *path; (path = strsep(&rest, "\n"));) {
    strsep(&path, ":");
    const char *controllers = strsep(&path, ":");
    if (!path || (*controllers && !strstr(controllers, "memory")))
      continue;
    for (char *end = strchr(path, '\0'); end; end = strrchr(path, '/')) {
      *end = '\0';
      char *folder = fpFormat("%s/%s%s", root, controllers, path);
      tightest = tighter(
          tightest, readGroup(folder, *controllers ? &version1 : &version2));
      fpFree(folder);
    }
  }
  fpFree(copy);
  return tightest;
}

static FpMemory readMachine(void) {
  const uint64_t kibi = 1024;
  FpText text = fpReadKernelFile(fpCopy("/proc/meminfo"));
  FpMemory memory = {kibi * numberAfter(&text, "MemTotal:"),
                     kibi * (numberAfter(&text, "MemAvailable:") +
                             numberAfter(&text, "SwapFree:"))};
  bool isKnown = strstr(fpTextGet(&text), "MemAvailable:");
  fpTextRelease(&text);
  return isKnown ? memory : unknown;
}

FpMemory fpReadMemory(pid_t process) {
  FpText groups = fpReadKernelFile(fpFormat("/proc/%d/cgroup", process));
  FpMemory group = fpReadGroupMemory(fpTextGet(&groups), "/sys/fs/cgroup");
  fpTextRelease(&groups);
  return tighter(readMachine(), group);
}
