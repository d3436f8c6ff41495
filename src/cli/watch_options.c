// The options of every command that watches another.
#include "cli/options.h"

#include "guard/guard.h"
#include "report/console.h"
#include "support/file.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void fpAddWatchOptions(FpCommandLine *line, FpWatchOptions *watch,
                       FpStrings *guardArguments) {
  FpLimits *limits = &watch->limits;
  FpOption options[] = {
      {.name = "guards",
       .value = "FILE|NAME",
       .list = guardArguments,
       .help = "Apply a guard file or a built-in guard. May be repeated."},
      {.name = "patience",
       .value = "SECONDS",
       .seconds = &limits->patience,
       .help = "Let a suspected loop run this long, in processor time, before "
               "it is stopped. 0 stops it at once."},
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
      {.name = "max-pass-seconds",
       .value = "S",
       .seconds = &watch->maxPassSeconds,
       .help = "Stop a pass that takes longer."},
      {.name = "max-pass-memory",
       .value = "MIB",
       .count = &watch->maxPassMemoryMiB,
       .help = "Stop a pass during which its process grows by more."},
  };
  for (size_t i = 0; i < FP_LENGTH(options); ++i)
    options[i].shapesRun = true;
  fpCommandLineAdd(line, options, FP_LENGTH(options));
  watch->given = &line->runWords;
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

void fpAddLastResort(const FpCommandLine *line, FpLimits *limits) {
  bool callsMayTakeLonger =
      fpCommandLineGave(line, "stuck-after") &&
      (!limits->stuckAfter || limits->stuckAfter > FpLastResortSeconds);
  if (!fpCommandLineGave(line, "max-seconds") && !callsMayTakeLonger)
    limits->maxProcessorSeconds = FpLastResortSeconds;
  limits->stopsAtShortage = !fpCommandLineGave(line, "max-memory");
}
