#include "sweep/first_inputs.h"

#include "reproduce/saved_test.h"
#include "support/file.h"
#include "support/own_file.h"

#include <glob.h>
#include <limits.h>
#include <unistd.h>

/// Workers share no memory, so each first input is noted by a link to its
/// folder, which is in the temporary folder under this name and the id.
#define NOTE_PREFIX "first-input-"

static bool holdsNothingInTheWay(const char *folder) {
  char *paths[] = {fpFormat("%s/" FP_SAVED_INPUT, folder),
                   fpFormat("%s/test-%s.mlir", folder, fpBaseName(folder)),
                   fpFormat("%s/test-%s.guards", folder, fpBaseName(folder))};
  bool isFree = true;
  for (size_t i = 0; i < FP_LENGTH(paths); ++i) {
    isFree &= fpOwnFileMayWrite(paths[i]);
    fpFree(paths[i]);
  }
  return isFree;
}

char *fpFindingFolder(const FpSweepOptions *options, const FpFinding *finding) {
  char *stem = fpFormat("%s/%s", options->folder, fpFindingId(finding).text);
  char *folder = fpFirstFreePath(stem, "", holdsNothingInTheWay);
  fpFree(stem);
  return folder;
}

static void writeInput(const char *folder, const char *path, const char *text) {
  // A failure shows when the finding is saved in full.
  FpText error = {0};
  if (fpFolderCreate(folder, &error))
    fpOwnFileWrite(path, text, &error);
  fpTextRelease(&error);
}

void fpSaveFirstInput(const FpSweep *sweep, const FpFinding *finding,
                      const char *text) {
  char *note = fpFormat("%s/" NOTE_PREFIX "%s", sweep->trials.folder,
                        fpFindingId(finding).text);
  if (!fpIsAbsent(note)) {
    fpFree(note);
    return;
  }

  char *folder = fpFindingFolder(sweep->options, finding);
  char *path = fpFormat("%s/" FP_SAVED_INPUT, folder);
  if (fpIsAbsent(path) && symlink(folder, note) == 0)
    writeInput(folder, path, text);
  fpFree(path);
  fpFree(folder);
  fpFree(note);
}

void fpSaveInputAlone(const FpSweep *sweep, FpFinding *finding,
                      const char *text) {
  char *folder = fpFindingFolder(sweep->options, finding);
  char *path = fpFormat("%s/" FP_SAVED_INPUT, folder);
  writeInput(folder, path, text);
  if (!fpIsAbsent(path))
    fpStringsAdd(&finding->files, path);
  fpFree(path);
  fpFree(folder);
}

static void removeUnlisted(const char *folder, const FpReport *report) {
  char *path = fpFormat("%s/" FP_SAVED_INPUT, folder);
  bool listed = false;
  FP_EACH (finding, report->findings)
    listed |= fpStringsContain(&(*finding)->files, path);

  // Another shard may have saved the finding here since.
  char *test = fpFormat("%s/test-%s.mlir", folder, fpBaseName(folder));
  if (!listed && fpIsAbsent(test) && fpOwnFileMayWrite(path) &&
      unlink(path) == 0)
    rmdir(folder);
  fpFree(test);
  fpFree(path);
}

void fpRemoveFirstInputs(const FpSweep *sweep, const FpReport *report) {
  char *pattern = fpFormat("%s/" NOTE_PREFIX "*", sweep->trials.folder);
  glob_t notes = {0};
  glob(pattern, 0, NULL, &notes);
  for (size_t i = 0; i < notes.gl_pathc; ++i) {
    char folder[PATH_MAX] = "";
    if (readlink(notes.gl_pathv[i], folder, sizeof folder - 1) > 0)
      removeUnlisted(folder, report);
  }
  globfree(&notes);
  fpFree(pattern);
}
