#include "sweep/compiler.h"

#include "support/clock.h"
#include "support/system.h"

#include <ctype.h>
#include <inttypes.h>

/// A run in a hurry gets this many steps, and one more for each byte of input.
/// Real runs take about one step for each line.
enum { HastySteps = 4000 };

bool fpCompilerHalted(const FpCompiler *compiler) {
  return fpTrialsHalted(&compiler->trials) ||
         (compiler->deadline && fpNow() >= compiler->deadline);
}

char *fpPatternKey(const FpCompiler *compiler, const char *pass,
                   const char *name) {
  return fpFormat(
      "%s\n%s", pass && compiler->mode != FpDeliverByDecline ? pass : "", name);
}

const char *fpKeyName(const char *key) { return key + strcspn(key, "\n") + 1; }

char **fpCompilerCommand(const FpCompiler *compiler, const FpSubset *subset) {
  FpStrings names = {0};
  FpText joined = {0};
  if (compiler->mode == FpDeliverByArgument) {
    fpSubsetNames(subset, &compiler->sets, true, &names);
    fpStringsJoin(&names, compiler->options->join, &joined);
  }
  char **command = fpCommandSubstitute(compiler->options->command,
                                       FP_PATTERNS_MARKER, fpTextGet(&joined));
  fpTextRelease(&joined);
  fpStringsRelease(&names);
  return command;
}

bool fpCompileBroke(const FpCompilerRun *run) {
  return run->trial.end == FpTrialCrashed || run->trial.end == FpTrialTimedOut;
}

/// What tells a crash or timeout in no known code from others: the text of a
/// failed assertion, without its numbers, or else the input.
static char *signatureOf(const FpFinding *finding, const FpInput *input,
                         const FpText *log) {
  FpText text = {0};
  fpTextFormat(&text, "%s ",
               finding->kind == FpKindCrash ? finding->limit : "timeout");
  static const char *const leads[] = {"Assertion ", "LLVM ERROR: "};
  const char *message = NULL;
  for (size_t i = 0; !message && i < FP_LENGTH(leads); ++i)
    message = strstr(fpTextGet(log), leads[i]);
  if (!message)
    fpTextFormat(&text, "on input %016" PRIx64, input->origin);
  for (; message && !strchr("\r\n", *message); ++message)
    if (!isdigit((unsigned char)*message))
      fpTextAddBytes(&text, message, 1);
  return fpTextTake(&text);
}

/// The watcher reports only what happens inside a pass, pattern or fold.
static void explainBreak(const FpCompiler *compiler, const FpInput *input,
                         FpTrial *trial) {
  FpWatchResult *watch = &trial->watch;
  FpFinding *finding = NULL;
  FP_EACH (hit, watch->hits)
    if (hit->finding->kind != FpKindIterationLimit)
      finding = hit->finding;
  if (!finding) {
    finding = fpFindingCreate(trial->signal ? FpKindCrash : FpKindTimeout);
    FpLimit timeout = {FpEndedByTimeout, compiler->options->watch.timeout};
    fpFindingSetLimit(finding,
                      trial->signal ? fpLimitOfSignal(trial->signal) : timeout);
    finding = fpReportAdd(&watch->report, finding);
    FP_PUSH(watch->hits, (FpHit){.finding = finding});
  }
  if ((finding->kind == FpKindCrash || finding->kind == FpKindTimeout) &&
      !finding->patterns.count && !finding->stack.count &&
      !finding->signature && finding->limit)
    finding->signature = signatureOf(finding, input, &trial->log);
}

FpCombinedFile fpCompilerCombine(const FpCompiler *compiler,
                                 const FpInput *const *inputs, size_t count,
                                 FpLayout layout, const FpSubset *subset) {
  FpCombinedFile file = {0};
  for (size_t i = 0; i < count; ++i)
    fpCombinedFileAddInput(&file, inputs[i], layout,
                           compiler->mode == FpDeliverByScript);
  if (compiler->mode == FpDeliverByScript) {
    FpStrings names = {0};
    fpSubsetNames(subset, &compiler->sets, true, &names);
    fpCombinedFileAddScript(&file, &names, inputs[0]->byFunction);
    fpStringsRelease(&names);
  }
  return file;
}

FpStrings fpDeclinedNames(const FpCompiler *compiler, const FpSubset *subset) {
  FpStrings names = {0};
  if (compiler->mode == FpDeliverByDecline)
    fpSubsetNames(subset, &compiler->sets, false, &names);
  fpStringsAddAll(&names, &subset->declined);
  return names;
}

static double timeoutOf(const FpCompiler *compiler) {
  const double least = 0.001; // 0 would mean none.
  double left = compiler->deadline - fpNow();
  return compiler->deadline ? FP_MAX(left, least) : 0;
}

bool fpCompileTogether(FpCompiler *compiler, const FpInput *const *inputs,
                       size_t count, FpLayout layout, FpCompileOptions options,
                       FpCompilerRun *run) {
  static const FpSubset whole = {0};
  *run = (FpCompilerRun){0};
  if (fpCompilerHalted(compiler))
    return false;
  options.subset = options.subset ? options.subset : &whole;
  run->file =
      fpCompilerCombine(compiler, inputs, count, layout, options.subset);
  // Only our own script is known to give each input a driver run of its own.
  size_t bytes =
      compiler->mode == FpDeliverByScript ? 0 : run->file.text.length;
  for (size_t i = 0; i < count; ++i)
    bytes = FP_MAX(bytes, inputs[i]->size);
  char **command = fpCompilerCommand(compiler, options.subset);
  FpTrialOptions trial = {
      .command = command,
      .input = &run->file.text,
      .guards = options.subset->guards,
      .declined = fpDeclinedNames(compiler, options.subset),
      .maxSteps = options.patient || options.allSteps
                      ? 0
                      : HastySteps + bytes + options.extraSteps,
      .stuckAfter = options.stuckAfter,
      .timeout = timeoutOf(compiler),
      .patient = options.patient,
      .keepGoing = true,
      .tally = true,
      .capture = options.capture ? FpCaptureFirstPass : FpCaptureNone};
  if (options.frozen)
    fpStringsAdd(&trial.declined, "*");
  compiler->trials.watch.skipLoops = options.disposable;
  compiler->trials.watch.tallyFiredOnly = options.disposable;
  bool ran = fpTrialRun(&compiler->trials, &trial, &run->trial) &&
             !(run->trial.end == FpTrialTimedOut && fpCompilerHalted(compiler));
  fpCommandDestroy(command);
  fpStringsRelease(&trial.declined);
  if (ran && count == 1 && fpCompileBroke(run))
    explainBreak(compiler, inputs[0], &run->trial);
  return ran;
}

bool fpCompileAlone(FpCompiler *compiler, const FpInput *input,
                    FpCompileOptions options, FpCompilerRun *run) {
  return fpCompileTogether(compiler, &input, 1, FpLayoutAlone, options, run);
}

void fpCompileRelease(FpCompilerRun *run) {
  fpCombinedFileRelease(&run->file);
  fpTrialRelease(&run->trial);
}

static void relocate(const FpCompilerRun *run, FpInputLines span,
                     const FpInput *input, FpPlace *place) {
  // A compiler that was handed the text as a string calls it "-".
  if (place->file && !fpEqual(place->file, run->trial.path) &&
      !fpEqual(place->file, "-") && !fpEqual(place->file, "<stdin>"))
    return;
  bool inside = place->line >= span.body && place->line <= span.last;
  fpFree(place->file);
  *place =
      (FpPlace){fpCopy(input->generated ? FP_GENERATED_LABEL : input->path),
                FP_MAX(input->line, 1) + (inside ? place->line - span.body : 0),
                inside ? place->column : 1};
}

void fpCompileRelocate(const FpCompilerRun *run, size_t number,
                       const FpInput *input, FpFinding *finding) {
  FpInputLines span = run->file.spans.items[number];
  relocate(run, span, input, &finding->place);
  FP_EACH (place, finding->touched)
    relocate(run, span, input, place);
  if (finding->function) {
    const char *own = fpOwnSymbol(finding->function);
    char *function = *own ? fpCopy(own) : NULL;
    fpFree(finding->function);
    finding->function = function;
  }
}
