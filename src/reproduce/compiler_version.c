// Which compiler a loop was met in, for people on other machines.
#include "reproduce/bug_report.h"

#include "support/file.h"
#include "watch/package.h"

static const double versionSeconds = 20;

/// The first line with "version" in it that the program prints, or null.
static char *askVersion(FpTrials *trials, char *program) {
  char *command[] = {program, "--version", NULL};
  FpTrialOptions options = {
      .command = command, .timeout = versionSeconds, .keepOutput = true};
  FpTrial trial;
  FpStrings lines = {0};
  if (fpTrialRun(trials, &options, &trial) && !trial.status)
    fpSplitList(fpTextGet(&trial.output), &lines);
  trials->spawnError = 0;
  char *version = NULL;
  FP_EACH (line, lines)
    if (!version && strcasestr(*line, "version") &&
        strpbrk(*line, "0123456789"))
      version = fpCopy(*line);
  fpStringsRelease(&lines);
  fpTrialRelease(&trial);
  return version;
}

char *fpDescribeCompiler(FpTrials *trials, const FpHit *hit) {
  const char *host = hit->finding->host;
  char *description = fpFindPackage(host).name;
  if (description)
    return description;
  char *program = hit->arguments.count ? hit->arguments.items[0] : NULL;
  char *version = program ? askVersion(trials, program) : NULL;
  const char *path = program ? program : host ? host : "";
  description = fpFormat("%s (%s)", fpBaseName(path),
                         version ? version : "version unknown");
  fpFree(version);
  return description;
}
