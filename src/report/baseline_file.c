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
  if (!update->anyRanWhole && !update->added && !update->widened) {
    fpNote("nothing new was found, and no check is known to have run whole, so "
           "the baseline "
           "'%s' is untouched",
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
  if (update->widened)
    fpNote("entries that now accept more than they did: %zu", update->widened);
  fpNote("updated the baseline '%s': %zu added, %zu removed", file->path,
         update->added, update->gone.count);
  return true;
}

bool fpBaselineFileApply(const FpBaselineFile *file, FpReport *report) {
  fpBaselineAccept(&file->entries, report);
  FpBaselineUpdate update = fpBaselineUpdate(&file->entries, report);
  bool good = true;
  if (file->update) {
    good = save(file, &update);
    FP_EACH (finding, report->findings)
      (*finding)->accepted |= fpBaselineTakes(&file->entries, *finding);
  } else if (!report->focus.count) {
    listEntries("in the baseline, but no longer hit", &update.gone);
    listEntries("in the baseline, but not hit by this check", &update.missed);
  }
  fpBaselineUpdateRelease(&update);
  return good;
}
