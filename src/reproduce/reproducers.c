#include "reproduce/reproducers.h"

#include "program/lexer.h"
#include "report/console.h"
#include "report/formats.h"
#include "report/secrets.h"
#include "reproduce/replay.h"
#include "reproduce/saved_test.h"
#include "support/file.h"
#include "support/own_file.h"
#include "trial/interrupt.h"

#include <string.h>
#include <unistd.h>

/// Seconds for a replay to show its finding, beyond any limit that it must
/// reach.
enum { ReplaySeconds = 60 };

typedef struct Saver {
  const char *folder;
  char *const *command;
  FpWatchResult *result;
  FpTrials trials;
  char *script;
  bool scriptUsed;
} Saver;

/// Whether the command meets `finding` when it is given `path`.
static bool meets(Saver *saver, const FpReplay *replay, const char *path,
                  const FpFinding *finding) {
  return fpReplayMeets(&saver->trials, replay, path, finding,
                       saver->trials.watch.keepGoing);
}

static bool replays(Saver *saver, const FpReplay *replay, const char *path,
                    const FpFinding *finding) {
  if (saver->result->interrupt || fpTrialsHalted(&saver->trials) ||
      (replay->usesScript &&
       !fpOwnFileWrite(saver->script, fpReplayScript, &saver->trials.error)))
    return false;
  // The loop is the file's only if it is gone without the file.
  bool works = meets(saver, replay, path, finding) &&
               !(replay->ownFile && meets(saver, replay, "/dev/null", finding));
  saver->scriptUsed |= works && replay->usesScript;
  if (replay->usesScript && !saver->scriptUsed)
    unlink(saver->script);
  return works && !fpInterrupt();
}

static void addCommand(const FpReplay *replay, const char *path, FpText *out) {
  char **command = fpCommandSubstitute(replay->command, FP_INPUT_MARKER, path);
  fpCommandQuoteForAnyone(command, out);
  fpCommandDestroy(command);
}

/// Adds nothing if a plain `run` will do.
static void addRun(const FpWatchOptions *watch, const FpFinding *finding,
                   FpText *out) {
  FpStrings options = {0};
  fpAddRunOptions(watch, finding, &options);
  if (options.count) {
    fpTextAdd(out, "mlir-fixpoint run");
    FP_EACH (option, options)
      fpShellQuote(*option, false, out);
    fpTextAdd(out, " -- ");
  }
  fpStringsRelease(&options);
}

/// Tries the file, and adds how that went to `verdict`. Returns if it went
/// well.
static bool check(Saver *saver, const FpHit *hit, const char *path,
                  FpText *verdict) {
  FpReplays list = {0};
  fpReplaysList(hit, saver->command, saver->script, &list);
  const FpReplay *working = NULL;
  FP_EACH (replay, list)
    if (!working && replays(saver, replay, path, hit->finding))
      working = replay;
  if (working) {
    fpTextFormat(verdict, "%sit was checked to replay with: ",
                 saver->trials.watch.guards.count ? "under the same guards, "
                                                  : "");
    addRun(&saver->trials.watch, hit->finding, verdict);
    addCommand(working, path, verdict);
    if (working->usesScript)
      fpStringsAddOnce(&hit->finding->files, saver->script);
  } else if (saver->result->interrupt || fpInterrupt()) {
    fpTextAdd(verdict, "it was not checked, because the run was interrupted");
  } else if (!list.count) {
    fpTextAdd(verdict, "it could not be checked, because the command is no opt "
                       "tool and names no input file");
  } else {
    fpTextAdd(verdict, "it could not be made to replay; tried: ");
    FP_EACH (replay, list) {
      fpTextAdd(verdict, replay == list.items ? "" : "; ");
      addCommand(replay, path, verdict);
    }
  }
  fpReplaysRelease(&list);
  return working;
}

/// A new string.
static char *reproducerPath(const char *folder, const FpFinding *finding) {
  char *stem = fpFormat("%s/%s-%s", folder, fpKindName(finding->kind),
                        fpFindingId(finding).text);
  char *path = fpFirstFreePath(stem, ".mlir", fpOwnFileMayWrite);
  fpFree(stem);
  return path;
}

static bool writeReproducer(const FpHit *hit, const char *path,
                            const char *verdict, FpText *error) {
  FpText text = {0};
  char *headline = fpHeadline(hit->finding);
  char *header = fpFormat("%s\nSaved by mlir-fixpoint before the pass ran; %s",
                          headline, verdict);
  fpAddComment(header, &text);
  fpAddReproducer(hit, &text);
  bool written = fpOwnFileWrite(path, text.data, error);
  fpFree(header);
  fpFree(headline);
  fpTextRelease(&text);
  return written;
}

bool fpSaveReproducerAtOnce(const FpHit *hit, void *folder) {
  if (!hit->ir || hit->finding->hits > 1)
    return false;
  // A failure shows when it is saved again.
  FpText error = {0};
  char *path = reproducerPath(folder, hit->finding);
  writeReproducer(hit, path, "it was not checked", &error);
  fpFree(path);
  fpTextRelease(&error);
  return false;
}

/// The smallest capture of `finding`, or null.
static const FpHit *pickHit(const FpWatchResult *result,
                            const FpFinding *finding) {
  const FpHit *best = NULL;
  FP_EACH (hit, result->hits)
    if (hit->finding == finding && hit->ir &&
        (!best || strlen(hit->ir) < strlen(best->ir)))
      best = hit;
  return best;
}

static void save(Saver *saver, FpFinding *finding) {
  FpId id = fpFindingId(finding);
  const FpHit *hit = pickHit(saver->result, finding);
  if (!hit) {
    fpWarning("no reproducer for %s: its driver ran outside any pass, or the "
              "temporary folder was full, so the IR before it was not kept",
              id.text);
    return;
  }
  char *path = reproducerPath(saver->folder, finding);
  FpText *error = &saver->trials.error;
  FpText verdict = {0};
  if (writeReproducer(hit, path, "it was not checked", error)) {
    fpStringsAddOnce(&finding->files, path);
    fpProgress("checking that %s replays", path);
    bool works = check(saver, hit, path, &verdict);
    if (!error->length && writeReproducer(hit, path, verdict.data, error)) {
      (works ? fpNote : fpWarning)("saved %s; %s", path, verdict.data);
      FP_PUSH(finding->notes,
              fpFormat("the reproducer is %s; %s", path, verdict.data));
    }
  }
  fpTextRelease(&verdict);
  fpFree(path);
}

bool fpSaveReproducers(const char *folder, const FpWatchOptions *options,
                       char *const *command, FpWatchResult *result) {
  const FpLimits *limits = &options->limits;
  char *stem = fpFormat("%s/replay", folder);
  Saver saver = {.folder = folder,
                 .command = command,
                 .result = result,
                 .trials.watch = *options,
                 .script = fpFirstFreePath(stem, ".py", fpOwnFileMayWrite)};
  fpFree(stem);
  saver.trials.watch.timeout =
      ReplaySeconds + limits->stuckAfter + limits->maxSeconds +
      limits->maxProcessorSeconds + options->maxPassSeconds;
  // One that an earlier run saved stays.
  saver.scriptUsed = access(saver.script, F_OK) == 0;
  if (result->report.findings.count && fpTrialsStart(&saver.trials) &&
      fpFolderCreate(folder, &saver.trials.error))
    FP_EACH (finding, result->report.findings)
      if (!saver.trials.error.length)
        save(&saver, *finding);
  fpProgressClear();
  bool saved = !fpTrialsComplain(&saver.trials, command[0]);
  if (fpInterrupt())
    result->interrupt = fpInterrupt();
  fpTrialsRelease(&saver.trials);
  fpFree(saver.script);
  return saved;
}
