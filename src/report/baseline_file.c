#include "report/baseline_file.h"

#include "report/baseline_update.h"
#include "report/console.h"
#include "support/file.h"

#include <errno.h>
#include <unistd.h>

bool fpBaselineFileRead(FpBaselineFile *file, FpText *error) {
  const char *path = file->path;
  if (!path) {
    fpTextAdd(error, "--update-baseline needs --baseline FILE");
    return !file->update;
  }
  if (file->update && !fpFileCheckWritable(path, error))
    return false;
  bool absent = access(path, F_OK) != 0 && errno == ENOENT;
  if (absent && file->update)
    return true;
  FpText text = {0};
  bool good = fpFileRead(path, FP_BASELINE_LIMIT, &text, error) &&
              fpBaselineParse(&file->entries, path, &text, error);
  if (absent)
    fpTextAdd(error, "; add --update-baseline to create it");
  fpTextRelease(&text);
  return good;
}

static void listEntries(const char *lead, const FpStrings *entries) {
  FP_EACH (entry, *entries)
    fpNote("%s: %s", lead, *entry);
}

static bool save(const FpBaselineFile *file, const FpBaselineUpdate *update) {
  if (!update->anyRanWhole && !update->added && !update->widened.count) {
    fpNote("nothing new was found, and no check is known to have run whole, so "
           "the baseline '%s' is untouched",
           file->path);
    return true;
  }

  FpText error = {0};
  bool written = fpFileWrite(file->path, fpTextGet(&update->text),
                             update->text.length, &error);
  if (!written)
    fpError("%s", fpTextGet(&error));
  fpTextRelease(&error);
  if (!written)
    return false;

  listEntries("removed from the baseline", &update->gone);
  listEntries("kept, since this check may not be one that meets it",
              &update->missed);
  listEntries("widened, so that it now accepts more", &update->widened);
  fpNote("updated the baseline '%s': %zu added, %zu removed", file->path,
         update->added, update->gone.count);
  return true;
}

/// Other commands may be updating it too, as in a parallel test suite. So it is
/// read again, under a lock.
static bool rewrite(const char *path, FpReport *report) {
  int lock = fpFileLock(path);
  FpBaselineFile file = {.path = path, .update = true};
  FpText error = {0};
  bool good = fpBaselineFileRead(&file, &error);
  if (good) {
    FpBaselineUpdate update = fpBaselineUpdate(&file.entries, report);
    good = save(&file, &update);
    fpBaselineUpdateRelease(&update);
  } else {
    fpError("%s", fpTextGet(&error));
  }
  if (lock >= 0)
    close(lock);

  FP_EACH (finding, report->findings)
    (*finding)->accepted |= fpBaselineTakes(&file.entries, *finding);
  fpBaselineRelease(&file.entries);
  fpTextRelease(&error);
  return good;
}

bool fpBaselineFileApply(const FpBaselineFile *file, FpReport *report) {
  fpBaselineAccept(&file->entries, report);
  if (file->update)
    return rewrite(file->path, report);

  FpBaselineUpdate update = fpBaselineUpdate(&file->entries, report);
  listEntries("met in a worse case than this entry of the baseline accepts",
              &update.widened);
  if (!report->focus.count) {
    listEntries("in the baseline, but no longer hit", &update.gone);
    listEntries("in the baseline, but not hit by this check", &update.missed);
  }
  fpBaselineUpdateRelease(&update);
  return true;
}
