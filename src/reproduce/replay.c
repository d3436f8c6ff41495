#include "reproduce/replay.h"

#include "support/command.h"
#include "support/file.h"
#include "trial/likeness.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void fpAddReproducer(const FpHit *hit, FpText *out) {
  fpTextAdd(out, hit->ir);
  if (!fpEndsWith(hit->ir, "\n"))
    fpTextAdd(out, "\n");
  if (!hit->pipeline)
    return;
  fpTextAdd(out, "\n{-#\n"
                 "  external_resources: {\n"
                 "    mlir_reproducer: {\n"
                 "      pipeline: \"");
  for (const unsigned char *at = (const unsigned char *)hit->pipeline; *at;
       ++at)
    fpTextFormat(out, *at < ' ' || strchr("\"\\", *at) ? "\\%02X" : "%c", *at);
  fpTextAdd(out, "\",\n"
                 "      disable_threading: false,\n"
                 "      verify_each: true\n"
                 "    }\n"
                 "  }\n"
                 "#-}\n");
}

bool fpIsOptTool(const char *word) {
  const char *name = fpBaseName(word), *suffix = NULL;
  for (const char *at = name; (at = strstr(at, "-opt")); ++at)
    suffix = at + strlen("-opt");
  return suffix && *name != '-' && !strpbrk(name, "= ") &&
         !suffix[strspn(suffix, "-.0123456789")];
}

static bool isPython(const char *word) {
  const char *name = fpBaseName(word);
  if (!fpStartsWith(name, "python"))
    return false;
  name += strlen("python");
  return !name[strspn(name, ".0123456789t")];
}

bool fpIsInterpreter(const char *word) {
  return isPython(word) || fpStartsWith(fpBaseName(word), "julia");
}

/// Options of an opt tool without which it could not read the reproducer.
static bool isLoadingOption(const char *word) {
  static const char *const names[] = {
      "allow-unregistered-dialect", "no-implicit-module", "load-dialect-plugin",
      "load-pass-plugin", "irdl-file"};
  for (size_t i = 0; *word == '-' && i < FP_LENGTH(names); ++i)
    if (fpStartsWith(word + strspn(word, "-"), names[i]))
      return true;
  return false;
}

static void releaseReplay(FpReplay *replay) {
  fpCommandDestroy(replay->command);
  fpFree(replay->ownFile);
}

/// Takes `words` and what `replay` holds.
static void addReplay(FpReplays *replays, FpStrings *words, FpReplay replay) {
  FP_PUSH(*words, NULL);
  replay.command = words->items;
  FP_EACH (other, *replays) {
    size_t i = 0;
    while (replay.command[i] && fpEqual(replay.command[i], other->command[i]))
      ++i;
    if (!replay.command[i] && !other->command[i]) {
      releaseReplay(&replay);
      return;
    }
  }
  FP_PUSH(*replays, replay);
}

/// Copies the settings that `env` makes at the start of `command`, which may be
/// what finds the host. Returns the program that follows them.
static char *const *copyEnvironment(char *const *command, FpStrings *words) {
  char *const *program = command + fpCommandParse(command, NULL).program;
  for (; command != program; ++command)
    fpStringsAdd(words, *command);
  return program;
}

/// Adds `tool --run-reproducer {}`, in the environment of `command` and with
/// the loading options among `arguments`.
static void addOptTool(FpReplays *replays, char *const *command,
                       const char *tool, char *const *arguments) {
  FpStrings words = {0};
  copyEnvironment(command, &words);
  fpStringsAdd(&words, tool);
  for (char *const *word = arguments; *word; ++word) {
    if (!isLoadingOption(*word))
      continue;
    fpStringsAdd(&words, *word);
    bool takesValue = strstr(*word, "-plugin") || strstr(*word, "-file");
    if (takesValue && !strchr(*word, '=') && word[1])
      fpStringsAdd(&words, *++word);
  }
  fpStringsAdd(&words, "--run-reproducer");
  fpStringsAdd(&words, FP_INPUT_MARKER);
  addReplay(replays, &words, (FpReplay){0});
}

static int isOptEntry(const struct dirent *entry) {
  return fpIsOptTool(entry->d_name);
}

/// A compiler's driver or library often has its opt tool beside it, named for
/// the same project: `iree-opt` beside `libIREECompiler.so`.
static void addSiblingTools(FpReplays *replays, char *const *command,
                            const char *host, char *const *arguments) {
  const char *name = fpBaseName(host);
  char *folder = fpCopyBytes(host, (size_t)(name - host));
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, isOptEntry, alphasort);
  for (int i = 0; i < count; ++i) {
    const char *tool = entries[i]->d_name;
    char *project = fpCopyBytes(tool, strcspn(tool, "-"));
    char *path = fpFormat("%s%s", folder, tool);
    if (strcasestr(name, project) && access(path, X_OK) == 0)
      addOptTool(replays, command, path, arguments);
    fpFree(path);
    fpFree(project);
    fpFree(entries[i]);
  }
  fpFree(entries);
  fpFree(folder);
}

static void addScript(FpReplays *replays, char *const *command,
                      const char *python, const char *script,
                      const char *host) {
  FpStrings words = {0};
  copyEnvironment(command, &words);
  const char *const rest[] = {python, script, host, FP_INPUT_MARKER};
  for (size_t i = 0; i < FP_LENGTH(rest); ++i)
    fpStringsAdd(&words, rest[i]);
  addReplay(replays, &words, (FpReplay){.usesScript = true});
}

/// Adds `command` with `{}` for the one of its words that is its input, if any.
/// Its output is thrown away, or a build tool might take it for up to date.
static void addWithInputReplaced(FpReplays *replays, char *const *command,
                                 const FpFinding *finding, bool isChild) {
  size_t input = fpCommandParse(command, finding->place.file).input;
  struct stat status;
  if (!input || stat(command[input], &status) != 0 ||
      !S_ISREG(status.st_mode) || fpCommandHas(command, FP_INPUT_MARKER))
    return;

  char **quiet = fpCommandRedirectOutput(command, "/dev/null");
  FpStrings words = {0};
  for (size_t i = 0; quiet[i]; ++i)
    fpStringsAdd(&words, i == input ? FP_INPUT_MARKER : quiet[i]);
  fpCommandDestroy(quiet);

  FpReplay replay = {.ownFile = fpCopy(command[input]),
                     .isChildCompiler = isChild && !fpIsInterpreter(*command)};
  addReplay(replays, &words, replay);
}

void fpReplaysList(const FpHit *hit, char *const *command, const char *script,
                   FpReplays *replays) {
  // The user's program, then the process in which the loop was met.
  FpStrings environment = {0}, arguments = {0};
  char *const *own = copyEnvironment(command, &environment);
  FP_EACH (word, hit->arguments)
    FP_PUSH(arguments, *word);
  FP_PUSH(arguments, NULL);
  char *const *programs[] = {own, arguments.items[0] ? arguments.items : own};
  const char *host = hit->finding->host;

  for (size_t i = 0; i < FP_LENGTH(programs) && hit->pipeline; ++i)
    if (*programs[i] && fpIsOptTool(*programs[i]))
      addOptTool(replays, command, *programs[i], programs[i]);
  if (host && hit->pipeline) {
    addSiblingTools(replays, command, host, programs[1]);
    for (size_t i = 0; i < FP_LENGTH(programs); ++i)
      if (*programs[i] && isPython(*programs[i]))
        addScript(replays, command, *programs[i], script, host);
  }
  addWithInputReplaced(replays, command, hit->finding, false);
  addWithInputReplaced(replays, arguments.items, hit->finding, !hit->inCommand);
  FP_RELEASE(arguments);
  fpStringsRelease(&environment);
}

void fpReplaysRelease(FpReplays *replays) {
  FP_EACH (replay, *replays)
    releaseReplay(replay);
  FP_RELEASE(*replays);
}

char *fpWriteReplayScript(FpTrials *trials) {
  char *path = fpFormat("%s/" FP_REPLAY_SCRIPT, trials->folder);
  fpFileWrite(path, fpReplayScript, strlen(fpReplayScript), &trials->error);
  return path;
}

bool fpReplayMeets(FpTrials *trials, const FpReplay *replay, const char *path,
                   const FpFinding *finding, bool keepGoing) {
  char **command = fpCommandSubstitute(replay->command, FP_INPUT_MARKER, path);
  FpTrialOptions options = {
      .command = command, .keepGoing = keepGoing, .isGuess = true};
  FpTrial trial;
  bool met = fpTrialRun(trials, &options, &trial) &&
             fpFindHit(&trial.watch, finding, FpLikenessSame);
  fpTrialRelease(&trial);
  fpCommandDestroy(command);
  return met;
}
