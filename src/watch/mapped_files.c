#include "watch/mapped_files.h"

#include "watch/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

FpMappedFiles fpReadMappedFiles(pid_t process) {
  FpMappedFiles files = {0};
  FpText text = fpReadKernelFile(fpFormat("/proc/%d/maps", process));
  uint64_t lastOffset = 0;
  char *rest = NULL;
  for (char *line = text.data ? strtok_r(text.data, "\n", &rest) : NULL; line;
       line = strtok_r(NULL, "\n", &rest)) {
    const char *path = strchr(line, '/');
    uint64_t start, end, offset;
    char access[5];
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
    if (!path || sscanf(line, "%" SCNx64 "-%" SCNx64 " %4s %" SCNx64, &start,
                        &end, access, &offset) != 4)
      continue;
    if (!files.count || (!offset && lastOffset) ||
        !fpEqual(path, files.items[files.count - 1].path))
      FP_PUSH(files, (FpMappedFile){.path = fpCopy(path)});
    lastOffset = offset;
    FpMappedFile *file = &files.items[files.count - 1];
    if (access[2] == 'x' && !file->code) {
      file->code = start;
      file->codeEnd = end;
    } else if (access[1] == 'w' && file->code && !file->dataEnd) {
      file->dataStart = offset;
      file->dataEnd = offset + (end - start);
    }
  }
  fpTextRelease(&text);
  return files;
}

void fpMappedFilesRelease(FpMappedFiles *files) {
  FP_EACH (file, *files)
    fpFree(file->path);
  FP_RELEASE(*files);
}

void fpListCodeFiles(pid_t process, FpStrings *paths) {
  FpMappedFiles files = fpReadMappedFiles(process);
  FP_EACH (file, files)
    if (file->code)
      fpStringsAddOnce(paths, file->path);
  fpMappedFilesRelease(&files);
}
