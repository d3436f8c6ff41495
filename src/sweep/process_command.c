#include "sweep/process_command.h"

#include "reproduce/replay.h"
#include "support/command.h"
#include "support/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// A new string: `word`, with `folder` before it or before its value if that
/// names a file there.
static char *anchor(const char *word, const char *folder) {
  const char *equals = strchr(word, '='), *value = equals ? equals + 1 : word;
  if (!folder || !*value || *value == '/')
    return fpCopy(word);

  char *path = fpFormat("%s/%s", folder, value);
  char *anchored = fpIsAbsent(path) || fpIsSameFile(path, value)
                       ? fpCopy(word)
                       : fpFormat("%.*s%s", (int)(value - word), word, path);
  fpFree(path);
  return anchored;
}

static bool isOnlyAboutThatRun(const char *variable) {
  static const char *const leads[] = {
      "LD_PRELOAD=", "ASAN_OPTIONS=", "PATH=", "PWD=", "OLDPWD=", "SHLVL=",
      "_=",          "TMP",           "TEMP",  "LIT_", "PYTEST_", "MAKE",
      "MFLAGS="};
  for (size_t i = 0; i < FP_LENGTH(leads); ++i)
    if (fpStartsWith(variable, leads[i]))
      return true;
  return !strchr(variable, '=');
}

static void addEnvironment(const FpSetRecord *record, FpStrings *words) {
  FP_EACH (variable, record->environment) {
    char *setting = anchor(*variable, record->folder);
    size_t length = strcspn(setting, "=");
    char *name = fpCopyBytes(setting, length);
    if (!isOnlyAboutThatRun(setting) &&
        !fpEqual(getenv(name), setting + length + 1)) {
      if (!words->count)
        fpStringsAdd(words, "env");
      fpStringsAdd(words, setting);
    }
    fpFree(name);
    fpFree(setting);
  }
}

/// A new string: where a search of `folders` finds `program`, or null.
static char *findInPath(const char *program, const char *folders,
                        const char *from) {
  char *list = fpCopy(folders), *found = NULL;
  for (char *rest = list, *folder; !found && (folder = strsep(&rest, ":"));) {
    char *relative = fpFormat("%s/%s", *folder ? folder : ".", program);
    char *path = anchor(relative, from);
    found = access(path, X_OK) == 0 ? fpCopy(path) : NULL;
    fpFree(path);
    fpFree(relative);
  }
  fpFree(list);
  return found;
}

/// A new string. A bare name stays if our own PATH leads to the same file.
static char *findProgram(const FpSetRecord *record) {
  const char *program = record->arguments.items[0], *folders = NULL;
  if (strchr(program, '/'))
    return anchor(program, record->folder);

  FP_EACH (variable, record->environment)
    if (fpStartsWith(*variable, "PATH="))
      folders = *variable + strlen("PATH=");
  char *theirs = findInPath(program, folders, record->folder),
       *ours = findInPath(program, getenv("PATH"), NULL);
  char *found = fpCopy(!theirs || fpEqual(theirs, ours) ? program : theirs);
  fpFree(theirs);
  fpFree(ours);
  return found;
}

char **fpProcessCommand(const FpSetRecord *record) {
  FpStrings words = {0};
  addEnvironment(record, &words);
  for (size_t i = 0; i < record->arguments.count; ++i)
    FP_PUSH(words, i ? anchor(record->arguments.items[i], record->folder)
                     : findProgram(record));
  FP_PUSH(words, NULL);
  return words.items;
}

char **fpProcessCommandOnOtherInput(const FpSetRecord *record) {
  char **given = fpProcessCommand(record),
       **command = fpCommandRedirectOutput(given, "/dev/null");
  fpCommandDestroy(given);
  FpCommandParts parts = fpCommandParse(command, NULL);
  if (parts.input) {
    fpFree(command[parts.input]);
    command[parts.input] = fpCopy(FP_INPUT_MARKER);
    return command;
  }

  FpStrings words = {0};
  if (record->readsStdin && record->arguments.count) {
    bool takesFile = fpIsOptTool(record->arguments.items[0]);
    static const char *const redirect[] = {"sh", "-c", "exec \"$@\" < \"$0\"",
                                           FP_INPUT_MARKER};
    for (size_t i = 0; command[i]; ++i) {
      for (size_t j = 0;
           i == parts.program && !takesFile && j < FP_LENGTH(redirect); ++j)
        fpStringsAdd(&words, redirect[j]);
      if (!takesFile || !fpEqual(command[i], "-"))
        fpStringsAdd(&words, command[i]);
    }
    if (takesFile)
      fpStringsAdd(&words, FP_INPUT_MARKER);
    FP_PUSH(words, NULL);
  }
  fpCommandDestroy(command);
  return words.items;
}
