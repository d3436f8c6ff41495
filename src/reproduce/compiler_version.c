// Which compiler a loop was met in, for people on other machines.
#include "reproduce/bug_report.h"

#include "support/file.h"

#include <glob.h>

static const double versionSeconds = 20;

/// A new string: the rest of the line of `text` that starts with `key`, or "".
static char *readField(const char *text, const char *key) {
  const char *line = strstr(text, key);
  line = line ? line + strlen(key) : "";
  return fpCopyBytes(line, strcspn(line, "\r\n"));
}

static bool readBeside(const char *folder, const char *name, FpText *out) {
  char *path = fpFormat("%s/%s", folder, name);
  FpText error = {0};
  bool read = fpFileRead(path, FP_LARGEST_FILE, out, &error);
  fpTextRelease(&error);
  fpFree(path);
  return read;
}

/// "NAME VERSION" of the package whose .dist-info is `folder`, if that lists
/// `file`. Otherwise null.
static char *describePackage(const char *folder, const char *file) {
  FpText record = {0}, metadata = {0};
  char *entry = fpFormat("\n%s,", file), *description = NULL;
  fpTextAdd(&record, "\n");
  if (readBeside(folder, "RECORD", &record) && strstr(record.data, entry) &&
      readBeside(folder, "METADATA", &metadata)) {
    char *name = readField(fpTextGet(&metadata), "\nName: ");
    char *version = readField(fpTextGet(&metadata), "\nVersion: ");
    description = fpFormat("%s %s", name, version);
    fpFree(name);
    fpFree(version);
  }
  fpFree(entry);
  fpTextRelease(&record);
  fpTextRelease(&metadata);
  return description;
}

static char *findPackage(const char *host) {
  char *description = NULL;
  for (const char *slash = host;
       !description && (slash = strchr(slash + 1, '/'));) {
    char *pattern = fpFormat("%.*s/*.dist-info", (int)(slash - host), host);
    glob_t found = {0};
    glob(pattern, GLOB_NOESCAPE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && !description; ++i)
      description = describePackage(found.gl_pathv[i], slash + 1);
    globfree(&found);
    fpFree(pattern);
  }
  return description;
}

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
  char *description = host && *host ? findPackage(host) : NULL;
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
