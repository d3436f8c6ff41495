// The options of every command that watches another.
#include "cli/options.h"

#include "cli/cli.h"
#include "guard/guard.h"
#include "support/file.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void fpAddWatchOptions(FpCommandLine *line, FpWatchOptions *watch,
                       FpStrings *guardArguments) {
  FpLimits *limits = &watch->limits;
  *limits = fpLimitsDefault();
  const FpOption options[] = {
      {.name = "guards",
       .value = "FILE|NAME",
       .list = guardArguments,
       .help = "Apply a guard file or a built-in guard. May be repeated."},
      {.name = "every-step",
       .flag = &watch->everyStep,
       .help = "Fingerprint the IR after every step. The same verdicts, far "
               "more slowly."},
      {.name = "stuck-after",
       .value = "SECONDS",
       .seconds = &limits->stuckAfter,
       .help = "Stop a pattern or fold that has not returned by then. 0 turns "
               "a limit off."},
      {.name = "max-steps",
       .value = "N",
       .count = &limits->maxSteps,
       .help = "Stop a driver run after this many rewrites and folds."},
      {.name = "max-seconds",
       .value = "S",
       .seconds = &limits->maxSeconds,
       .help = "Stop a driver run that takes longer."},
      {.name = "max-memory",
       .value = "MIB",
       .count = &limits->maxMemoryMiB,
       .help = "Stop a driver run during which its process grows by more."},
  };
  fpCommandLineAdd(line, options, FP_LENGTH(options));
}

static bool loadFile(FpGuards *guards, const char *path, FpText *text) {
  FpText error = {0};
  bool read = fpFileRead(path, FP_GUARD_FILE_LIMIT, text, &error);
  bool parsed = read && fpGuardsParse(guards, path, fpTextGet(text),
                                      text->length, &error);
  if (!read && access(path, F_OK) != 0 && !strpbrk(path, "/.")) {
    fpTextAdd(&error, "; the built-in guards are: ");
    fpGuardsListBuiltins(&error);
  }
  if (!read)
    fpError("%s", fpTextGet(&error));
  else if (!parsed)
    fprintf(stderr, "%s\n", fpTextGet(&error));
  fpTextRelease(&error);
  return parsed;
}

bool fpLoadGuards(const FpStrings *arguments, FpGuardSources *sources) {
  FpGuards *guards = fpGuardsCreate();
  bool good = true;
  FP_EACH (argument, *arguments) {
    FpText text = {0};
    bool builtin = fpGuardsAddBuiltin(guards, *argument);
    good = good && (builtin || loadFile(guards, *argument, &text));
    FP_PUSH(*sources, (FpGuardSource){fpCopy(*argument),
                                      builtin ? NULL : fpTextTake(&text)});
  }
  fpGuardsDestroy(guards);
  return good;
}

void fpGuardSourcesRelease(FpGuardSources *sources) {
  FP_EACH (source, *sources) {
    fpFree(source->name);
    fpFree(source->text);
  }
  FP_RELEASE(*sources);
}
