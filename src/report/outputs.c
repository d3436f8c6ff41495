#include "report/outputs.h"

#include "report/console.h"
#include "report/formats.h"
#include "report/groups.h"
#include "report/json.h"
#include "report/profile.h"
#include "report/secrets.h"
#include "report/source_line.h"
#include "support/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
  const char *name;
  FpFormat *render;
} formats[FpOutputFileCount] = {
    [FpOutputJson] = {"json", fpFormatJson},
    [FpOutputSarif] = {"sarif", fpFormatSarif},
    [FpOutputJunit] = {"junit", fpFormatJunit},
    [FpOutputMarkdown] = {"markdown", fpFormatMarkdown},
    [FpOutputHtml] = {"html", fpFormatHtml},
};

const char *fpOutputName(FpOutputFile file) { return formats[file].name; }

void fpOutputsRelease(FpOutputs *outputs) {
  fpBaselineRelease(&outputs->baseline.entries);
  fpStringsRelease(&outputs->inUse);
}

/// Prints `error` unless all is `good`, releases it, and returns `good`.
static bool conclude(bool good, FpText *error) {
  if (!good)
    fpError("%s", fpTextGet(error));
  fpTextRelease(error);
  return good;
}

static bool isStdout(const char *path) {
  return fpEqual(path, "-") || fpEqual(path, "/dev/stdout");
}

/// A new string: the same for all paths of a file that does not exist yet.
static char *resolve(const char *path) {
  const char *name = fpBaseName(path);
  char *given = fpFormat("%.*s.", (int)(name - path), path);
  char *folder = realpath(given, NULL);
  char *resolved = fpFormat("%s/%s", folder ? folder : given, name);
  free(folder);
  fpFree(given);
  return resolved;
}

/// Whether writing to one would destroy what was written to the other.
static bool collide(const char *a, const char *b) {
  if (!a || !b)
    return false;
  if (isStdout(a) && isStdout(b))
    return true;
  if (access(a, F_OK) == 0)
    return fpIsSameFile(a, b);

  char *first = resolve(a), *second = resolve(b);
  bool same = fpEqual(first, second);
  fpFree(first);
  fpFree(second);
  return same;
}

/// Forgetting an option's value makes it take the next file on the line. So no
/// format may replace IR, and only JSON may replace a saved report.
static const char *findVictim(const char *path, FpFormat *render) {
  if (!fpIsSameFile(path, path))
    return NULL;
  if (fpEndsWith(path, ".mlir"))
    return "IR";
  FpText text = {0}, error = {0};
  bool report = render != fpFormatJson &&
                fpFileRead(path, FP_LARGEST_FILE, &text, &error) &&
                *fpTextGet(&text) == '{' && strstr(text.data, "\"findings\":");
  fpTextRelease(&text);
  fpTextRelease(&error);
  return report ? "a saved report" : NULL;
}

static bool checkPath(const FpOutputs *outputs, size_t index, FpText *error) {
  const char *path = outputs->paths[index];
  const char *other = collide(path, outputs->baseline.path) ? "baseline" : NULL;
  for (size_t i = 0; i < index; ++i)
    if (collide(path, outputs->paths[i]))
      other = formats[i].name;
  if (other)
    fpTextFormat(error, "--%s and --%s both name '%s'", other,
                 formats[index].name, path);
  const char *victim =
      other || isStdout(path) ? NULL : findVictim(path, formats[index].render);
  FP_EACH (used, outputs->inUse)
    if (!other && !victim && !isStdout(path) && collide(path, *used))
      victim = "also named as another file of this command";
  if (victim)
    fpTextFormat(error, "--%s would overwrite '%s', which is %s",
                 formats[index].name, path, victim);
  return !other && !victim &&
         (isStdout(path) || fpFileCheckWritable(path, error));
}

bool fpOutputsPrepare(FpOutputs *outputs) {
  FpText error = {0};
  bool good = true;
  for (size_t i = 0; good && i < FP_LENGTH(formats); ++i)
    good = !outputs->paths[i] || checkPath(outputs, i, &error);
  return conclude(good && fpBaselineFileRead(&outputs->baseline, &error),
                  &error);
}

/// Other commands of a step in GitHub Actions add to its summary too.
static void keepJobSummary(const char *path, FpText *text) {
  const char *summary = getenv("GITHUB_STEP_SUMMARY");
  FpText whole = {0}, error = {0};
  if (summary && fpIsSameFile(path, summary) &&
      fpFileRead(path, FP_LARGEST_FILE, &whole, &error) && whole.length) {
    fpTextFormat(&whole, "\n%s", fpTextGet(text));
    fpTextTruncate(text, 0);
    fpTextAdd(text, whole.data);
  }
  fpTextRelease(&whole);
  fpTextRelease(&error);
}

/// Writes and releases `text`.
static bool save(const char *path, FpText *text) {
  keepJobSummary(path, text);
  FpText error = {0};
  bool good = isStdout(path)
                  ? fpPrintAll(STDOUT_FILENO, text)
                  : fpFileWrite(path, fpTextGet(text), text->length, &error);
  if (!good && isStdout(path))
    fpTextFormat(&error, "cannot write to stdout: %s", strerror(errno));
  fpTextRelease(text);
  return conclude(good, &error);
}

/// Prints the text, the profile and the annotations, if they are wanted.
static bool print(const FpOutputs *outputs, const FpReport *report) {
  // Under `run` stdout is the command's. GitHub reads both streams.
  bool ownStdout = outputs->printText;
  for (size_t i = 0; i < FP_LENGTH(formats); ++i)
    ownStdout &= !isStdout(outputs->paths[i]);
  const FpFormatOptions options = {.diffs = outputs->diffs,
                                   .colour = fpWantColour(STDOUT_FILENO)};
  FpText text = {0};
  if (ownStdout)
    fpFormatText(report, &options, &text);
  else if (!outputs->printText)
    fpRenderProfile(report, &text);
  if (outputs->github)
    fpFormatGithub(report, &options, &text);
  if (ownStdout)
    return save("-", &text);
  fpProgressClear();
  fpWriteAll(STDERR_FILENO, fpTextGet(&text), text.length);
  fpTextRelease(&text);
  return true;
}

/// A view of `report` whose findings are copies, fit for anyone to read.
/// Release it with fpGroupedRelease.
static FpReport withoutSecrets(const FpReport *report) {
  FpReport shown = *report;
  memset(&shown.findings, 0, sizeof shown.findings);
  FP_EACH (finding, report->findings) {
    FpFinding *copy = fpFindingCopy(*finding);
    fpStringsRelease(&copy->command);
    copy->command = fpHideSecrets(&(*finding)->command, FpAudienceAnyone);
    FP_PUSH(shown.findings, copy);
  }
  return shown;
}

bool fpOutputsWrite(FpOutputs *outputs, FpReport *report) {
  fpReportSortProfile(report);
  bool good = !outputs->baseline.path ||
              fpBaselineFileApply(&outputs->baseline, report);
  FpReport shown = withoutSecrets(report), grouped = fpGroupedCreate(&shown);
  const FpFormatOptions options = {.diffs = outputs->diffs};
  for (size_t i = 0; i < FP_LENGTH(formats); ++i) {
    if (!outputs->paths[i])
      continue;
    FpText text = {0};
    formats[i].render(i == FpOutputJson ? &shown : &grouped, &options, &text);
    good &= save(outputs->paths[i], &text);
  }
  good &= print(outputs, &grouped);
  fpGroupedRelease(&grouped);
  fpGroupedRelease(&shown);
  return good;
}
