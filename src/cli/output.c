#include "cli/output.h"

#include "cli/cli.h"
#include "report/baseline.h"
#include "report/formats.h"
#include "report/source.h"
#include "support/file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const struct {
  const char *name, *help;
  FpFormat *render;
} formats[] = {
    {"json", "Save the report as JSON, which 'report' reads.", fpFormatJson},
    {"sarif", "Save it as SARIF 2.1.0, for code scanning.", fpFormatSarif},
    {"junit", "Save it as JUnit XML.", fpFormatJunit},
    {"markdown", "Save it as Markdown, to paste into an issue.",
     fpFormatMarkdown},
    {"html", "Save it as one self-contained HTML page.", fpFormatHtml},
};

struct FpOutputs {
  const char *paths[FP_LENGTH(formats)];
  const char *baselinePath;
  bool github, diffs, update, printText;
  FpBaseline baseline;
};

FpOutputs *fpOutputsCreate(FpCommandLine *line) {
  FpOutputs *outputs = FP_NEW(FpOutputs);
  for (size_t i = 0; i < FP_LENGTH(formats); ++i) {
    FpOption option = {.name = formats[i].name,
                       .value = "FILE",
                       .help = formats[i].help,
                       .string = &outputs->paths[i]};
    fpCommandLineAdd(line, &option, 1);
  }
  const FpOption options[] = {
      {.name = "github",
       .help = "Print annotations for GitHub Actions.",
       .flag = &outputs->github},
      {.name = "diffs",
       .help = "Show the IR diff of each step of a loop.",
       .flag = &outputs->diffs},
      {.name = "baseline",
       .value = "FILE",
       .help = "Accept the known findings that FILE lists.",
       .string = &outputs->baselinePath},
      {.name = "update-baseline",
       .help = "Rewrite the baseline to list what is found now.",
       .flag = &outputs->update},
  };
  fpCommandLineAdd(line, options, FP_LENGTH(options));
  return outputs;
}

void fpOutputsDestroy(FpOutputs *outputs) {
  if (!outputs)
    return;
  fpBaselineRelease(&outputs->baseline);
  fpFree(outputs);
}

bool fpOutputsWantDiffs(const FpOutputs *outputs) { return outputs->diffs; }

bool fpOutputsUpdating(const FpOutputs *outputs) { return outputs->update; }

void fpOutputsPrintText(FpOutputs *outputs) { outputs->printText = true; }

const FpStrings *fpOutputsAccepted(const FpOutputs *outputs) {
  return &outputs->baseline.ids;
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

/// Whether writing to one would destroy what was written to the other.
static bool collide(const char *a, const char *b) {
  if (!a || !b)
    return false;
  if (isStdout(a) && isStdout(b))
    return true;
  return access(a, F_OK) == 0 ? fpIsSameFile(a, b) : fpEqual(a, b);
}

/// Forgetting an option's value makes it take the next file on the line. So no
/// format may replace IR, and only JSON may replace a saved report.
static const char *findVictim(const char *path, FpFormat *render) {
  const size_t largest = (size_t)256 << 20;
  if (!fpIsSameFile(path, path))
    return NULL;
  if (fpEndsWith(path, ".mlir"))
    return "IR";
  FpText text = {0}, error = {0};
  bool report = render != fpFormatJson &&
                fpFileRead(path, largest, &text, &error) &&
                *fpTextGet(&text) == '{' && strstr(text.data, "\"findings\":");
  fpTextRelease(&text);
  fpTextRelease(&error);
  return report ? "a saved report" : NULL;
}

static bool checkPath(const FpOutputs *outputs, size_t index, FpText *error) {
  const char *path = outputs->paths[index];
  const char *other = collide(path, outputs->baselinePath) ? "baseline" : NULL;
  for (size_t i = 0; i < index; ++i)
    if (collide(path, outputs->paths[i]))
      other = formats[i].name;
  if (other)
    fpTextFormat(error, "--%s and --%s both name '%s'", other,
                 formats[index].name, path);
  const char *victim =
      other || isStdout(path) ? NULL : findVictim(path, formats[index].render);
  if (victim)
    fpTextFormat(error, "--%s would overwrite '%s', which is %s",
                 formats[index].name, path, victim);
  return !other && !victim &&
         (isStdout(path) || fpFileCheckWritable(path, error));
}

static bool readBaseline(FpOutputs *outputs, FpText *error) {
  const char *path = outputs->baselinePath;
  if (!path) {
    fpTextAdd(error, "--update-baseline needs --baseline FILE");
    return !outputs->update;
  }
  if (outputs->update && !fpFileCheckWritable(path, error))
    return false;
  bool absent = access(path, F_OK) != 0 && errno == ENOENT;
  if (absent && outputs->update)
    return true;
  FpText text = {0};
  bool good = fpFileRead(path, FP_BASELINE_LIMIT, &text, error) &&
              fpBaselineParse(&outputs->baseline, path, &text, error);
  if (absent)
    fpTextAdd(error, "; add --update-baseline to create it");
  fpTextRelease(&text);
  return good;
}

bool fpOutputsPrepare(FpOutputs *outputs) {
  FpText error = {0};
  bool good = true;
  for (size_t i = 0; good && i < FP_LENGTH(formats); ++i)
    good = !outputs->paths[i] || checkPath(outputs, i, &error);
  return conclude(good && readBaseline(outputs, &error), &error);
}

/// Writes and releases `text`.
static bool save(const char *path, FpText *text) {
  FpText error = {0};
  bool good = isStdout(path)
                  ? fpWriteAll(STDOUT_FILENO, fpTextGet(text), text->length)
                  : fpFileWrite(path, fpTextGet(text), text->length, &error);
  if (!good && isStdout(path))
    fpTextFormat(&error, "cannot write to stdout: %s", strerror(errno));
  fpTextRelease(text);
  return conclude(good, &error);
}

static void listStale(const char *lead, const FpStrings *stale) {
  FP_EACH (entry, *stale) {
    char *shown = fpPrintable(*entry);
    fpNote("%s: %s", lead, shown);
    fpFree(shown);
  }
}

static bool updateBaseline(const FpOutputs *outputs, FpReport *report,
                           const FpStrings *stale, bool complete) {
  FpText text = {0};
  fpBaselineUpdate(&outputs->baseline, report, complete, &text);
  if (!save(outputs->baselinePath, &text))
    return false;
  size_t added = 0;
  FP_EACH (finding, report->findings) {
    added += !(*finding)->accepted;
    (*finding)->accepted = true;
  }
  if (complete)
    listStale("removed from the baseline", stale);
  else if (stale->count)
    fpNote("the check was not complete, so entries that it did not hit stay");
  fpNote("updated the baseline '%s': %zu added, %zu removed",
         outputs->baselinePath, added, complete ? stale->count : 0);
  return true;
}

static bool applyBaseline(const FpOutputs *outputs, FpReport *report,
                          bool complete) {
  FpStrings stale = {0};
  fpBaselineApply(&outputs->baseline, report, &stale);
  bool good = true;
  if (outputs->update)
    good = updateBaseline(outputs, report, &stale, complete);
  else
    listStale(complete
                  ? "in the baseline, but no longer hit"
                  : "in the baseline, but not hit by this incomplete check",
              &stale);
  fpStringsRelease(&stale);
  return good;
}

/// Prints the text and the annotations, if they are wanted.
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
  if (outputs->github)
    fpFormatGithub(report, &options, &text);
  if (ownStdout)
    return save("-", &text);
  fpProgressClear();
  fpWriteAll(STDERR_FILENO, fpTextGet(&text), text.length);
  fpTextRelease(&text);
  return true;
}

bool fpOutputsWrite(FpOutputs *outputs, FpReport *report, bool complete) {
  bool good =
      !outputs->baselinePath || applyBaseline(outputs, report, complete);
  const FpFormatOptions options = {.diffs = outputs->diffs};
  for (size_t i = 0; i < FP_LENGTH(formats); ++i) {
    if (!outputs->paths[i])
      continue;
    FpText text = {0};
    formats[i].render(report, &options, &text);
    good &= save(outputs->paths[i], &text);
  }
  // Last, since a reader that closes the pipe early ends this process.
  return print(outputs, report) && good;
}

int fpReportStatus(const FpReport *report, bool strict) {
  int status = 0;
  FP_EACH (finding, report->findings) {
    FpKind kind = (*finding)->kind;
    if ((*finding)->accepted || ((*finding)->latent && !strict))
      continue;
    if (fpKindIsLimit(kind))
      status = FpExitLimit;
    else if (fpKindIsLoop(kind) || (strict && kind != FpKindCrash))
      return FpExitLoop;
  }
  return status;
}

int fpGateStatus(const FpReport *report, bool strict) {
  FP_EACH (finding, report->findings)
    if (strict && (*finding)->kind == FpKindCrash && !(*finding)->accepted)
      return FpExitLoop;
  return fpReportStatus(report, strict);
}
