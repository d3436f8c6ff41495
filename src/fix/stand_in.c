#include "fix/stand_in.h"

#include "fix/runner.h"
#include "report/console.h"
#include "report/outputs.h"
#include "reproduce/replay.h"
#include "support/file.h"

#include <string.h>

bool fpIsPlainCompile(char *const *command) {
  bool isScript =
      fpCommandIsScriptFile(command) ||
      fpIsInterpreter(command[fpCommandParse(command, NULL).program]);
  // Inside a word too, as in the text after `sh -c`.
  return fpIsOptTool(*command) || (!isScript && fpCommandHas(command, ".mlir"));
}

static bool isLoop(const FpHit *hit, void *runs) {
  return fpCutRunsIsLoop(runs, hit->finding);
}

/// A script that compiles in its own process, and is given a file of IR, is
/// taken for a compiler's front.
static bool isInCompiler(const FpHit *hit) {
  if (!hit->inCommand || !hit->arguments.count)
    return false;
  FP_EACH (word, hit->arguments)
    if (fpEndsWith(*word, ".mlir") && !fpIsAbsent(*word))
      return true;
  return !fpIsInterpreter(hit->arguments.items[0]);
}

/// The replay's command on `path` if that has the loop, and otherwise null.
static char **tryReplay(FpTrials *trials, const FpReplay *replay,
                        const char *path, const FpFinding *loop) {
  if (!fpReplayMeets(trials, replay, path, loop, true))
    return NULL;
  return fpCommandSubstitute(replay->command, FP_INPUT_MARKER, path);
}

/// Takes `reproducer`, which may be empty.
static FpStandIn findReplay(FpFixRunner *runner, const FpHit *hit,
                            FpText reproducer) {
  FpTrials *trials = &runner->trials;
  char *script = fpWriteReplayScript(trials);
  char *path = fpFormat("%s/reproducer.mlir", trials->folder);
  if (reproducer.length)
    fpFileWrite(path, reproducer.data, reproducer.length, &trials->error);

  // A compiler that the command has started covers more than the one pass.
  FpReplays replays = {0};
  fpReplaysList(hit, runner->command, script, &replays);
  char **command = NULL;
  FP_EACH (replay, replays)
    if (!command && replay->isChildCompiler)
      command = tryReplay(trials, replay, replay->ownFile, hit->finding);
  FP_EACH (replay, replays)
    if (!command && !replay->ownFile && reproducer.length)
      command = tryReplay(trials, replay, path, hit->finding);

  fpReplaysRelease(&replays);
  fpFree(path);
  fpFree(script);
  return (FpStandIn){command, !command, reproducer.data};
}

FpStandIn fpStandInFind(FpFixRunner *runner, FpCutRuns *runs) {
  fpProgress("running the command up to its first loop");
  FpTrialOptions options = {.command = runner->command,
                            .patient = true,
                            .capture = FpCaptureLoopingPass,
                            .endsAt = isLoop,
                            .user = runs};
  FpTrial trial;
  bool ran = fpTrialRun(&runner->trials, &options, &trial);
  const FpHit *loop = NULL;
  FP_EACH (hit, trial.watch.hits)
    if (!loop && isLoop(hit, runs))
      loop = hit;

  FpStandIn standIn = {0};
  if (ran && !loop) {
    FpCutRun run = {0};
    fpMeasureRun(runner, &trial, &run);
    fpCutRunsTell(runs, (FpCutRequest){.patient = true}, run);
  } else if (ran && !isInCompiler(loop)) {
    FpText reproducer = {0};
    if (loop->ir)
      fpAddReproducer(loop, &reproducer);
    standIn = findReplay(runner, loop, reproducer);
  }
  fpTrialRelease(&trial);
  return standIn;
}

FpStandIn fpStandInLoad(FpFixRunner *runner, const char *reportPath,
                        const char *reproducerPath) {
  FpReport report = {0};
  FpText reproducer = {0};
  FpStandIn standIn = {.isMissing = true};
  if (fpReportLoad(reportPath, &report) && report.findings.count &&
      fpFileRead(reproducerPath, SIZE_MAX, &reproducer, &runner->trials.error))
    // The reproducer has the pipeline.
    standIn = findReplay(
        runner, &(FpHit){.finding = report.findings.items[0], .pipeline = ""},
        reproducer);
  fpReportRelease(&report);
  return standIn;
}

void fpStandInRelease(FpStandIn *standIn) {
  fpCommandDestroy(standIn->command);
  fpFree(standIn->reproducer);
}
