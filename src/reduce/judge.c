#include "reduce/judge.h"

#include "support/clock.h"
#include "support/file.h"

#include <string.h>

/// A try is given up after this multiple of the time that the whole input took
/// to show its loop, plus some seconds for a busy machine.
enum { TimeoutFactor = 4, TimeoutSlack = 10 };

/// Every kept try of a stuck pattern costs this many seconds. The result is
/// confirmed under the user's limit.
enum { TrialStuckAfter = 1 };

/// Bytes of the command's stderr.
enum { MaxLogRead = 1 << 28, MaxLogShown = 400 };

bool fpJudgeStart(FpJudge *judge, char *const *command, const char *input) {
  judge->folder = fpFolderCreateTemporary(&judge->error);
  if (!judge->folder)
    return false;
  // The name must be safe inside a command that is a shell's script.
  const char *extension = strrchr(input, '.');
  if (!extension ||
      extension[strspn(extension, ".abcdefghijklmnopqrstuvwxyz0123456789")])
    extension = ".mlir";
  judge->path = fpFormat("%s/input%s", judge->folder, extension);
  judge->logPath = fpFormat("%s/stderr", judge->folder);
  judge->command = fpCommandSubstitute(command, "{}", judge->path);
  judge->watch.trial = true;
  judge->watch.stdinPath = judge->watch.stdoutPath = "/dev/null";
  judge->watch.stderrPath = judge->logPath;
  return true;
}

void fpJudgeRelease(FpJudge *judge) {
  if (judge->folder)
    fpFolderRemove(judge->folder);
  fpFree(judge->folder);
  fpFree(judge->path);
  fpFree(judge->logPath);
  fpCommandDestroy(judge->command);
  fpWatchResultRelease(&judge->first);
  fpWatchResultRelease(&judge->last);
  fpTextRelease(&judge->error);
}

bool fpJudgeIsStopped(const FpJudge *judge) {
  return judge->interrupt || judge->error.length;
}

void fpJudgeAddLog(const FpJudge *judge, const char *name, FpText *out) {
  FpText log = {0}, ignored = {0};
  FpStrings lines = {0};
  if (fpFileRead(judge->logPath, MaxLogRead, &log, &ignored))
    fpSplitList(fpTextGet(&log), &lines);
  // The first diagnostic, or else the end, where Python puts its exception.
  const char *telling = NULL;
  FP_EACH (line, lines)
    if (!telling || !strstr(telling, "error:"))
      telling = *line;
  if (telling) {
    char *renamed = fpReplaceAll(telling, judge->path, name);
    fpTextFormat(out, "; it said: %.*s", MaxLogShown, renamed);
    fpFree(renamed);
  }
  fpStringsRelease(&lines);
  fpTextRelease(&ignored);
  fpTextRelease(&log);
}

/// Returns false if the judge is stopped.
static bool run(FpJudge *judge, const FpWatchOptions *options, const char *text,
                size_t length, FpWatchResult *result) {
  fpWatchResultRelease(result);
  *result = (FpWatchResult){0};
  if (!fpJudgeIsStopped(judge) &&
      fpFileWrite(judge->path, text, length, &judge->error)) {
    ++judge->runs;
    fpWatch(options, judge->command, result, &judge->error);
    if (result->interrupt)
      judge->interrupt = result->interrupt;
  }
  return !fpJudgeIsStopped(judge);
}

static int rank(const FpFinding *finding) {
  return fpKindIsLoop(finding->kind) ? 2
                                     : finding->kind != FpKindIterationLimit;
}

bool fpJudgeMeet(FpJudge *judge, const FpText *input) {
  // The one that is wanted may come after others.
  judge->watch.keepGoing = judge->wantedId;
  FpWatchOptions options = judge->watch;
  options.capture = FpCaptureFirstPass;
  double start = fpNow();
  if (!run(judge, &options, fpTextGet(input), input->length, &judge->first))
    return false;
  if (judge->watch.timeout == 0)
    judge->watch.timeout = TimeoutFactor * (fpNow() - start) + TimeoutSlack;
  FP_EACH (finding, judge->first.report.findings)
    if (judge->wantedId
            ? fpEqual(judge->wantedId, fpFindingId(*finding).text)
            : !judge->target || rank(*finding) > rank(judge->target))
      judge->target = *finding;
  return judge->target;
}

static bool isTarget(const FpJudge *judge, const FpFinding *finding) {
  return fpEqual(fpFindingId(finding).text, fpFindingId(judge->target).text) ||
         (judge->anyLoop && fpKindIsLoop(finding->kind));
}

static FpTrial tryWith(FpJudge *judge, const FpWatchOptions *options,
                       const char *text) {
  judge->found = NULL;
  if (!run(judge, options, text, strlen(text), &judge->last))
    return FpTrialStop;
  bool loops = false;
  FP_EACH (finding, judge->last.report.findings) {
    loops |= fpKindIsLoop((*finding)->kind);
    if (!judge->found && isTarget(judge, *finding))
      judge->found = *finding;
  }
  judge->otherLoops += loops && !judge->found;
  return judge->found ? FpTrialKept : FpTrialLost;
}

FpTrial fpJudgeTry(FpJudge *judge, const char *text) {
  FpWatchOptions options = judge->watch;
  if (judge->target->kind == FpKindStuck)
    options.limits.stuckAfter =
        FP_MIN(options.limits.stuckAfter, TrialStuckAfter);
  return tryWith(judge, &options, text);
}

FpTrial fpJudgeConfirm(FpJudge *judge, const char *text) {
  return tryWith(judge, &judge->watch, text);
}

/// Whether a whole input has the target. Leaves the first complaint in `cause`.
static bool hasTarget(FpJudge *judge, const char *text, FpText *cause) {
  judge->otherLoops = 0;
  FpTrial trial = fpJudgeTry(judge, text);
  if (trial == FpTrialLost && judge->last.report.findings.count) {
    // Something else came first: threads race, and slow is not yet stuck.
    judge->watch.keepGoing |= judge->otherLoops > 0;
    trial = fpJudgeConfirm(judge, text);
  }
  if (trial == FpTrialLost && !cause->length) {
    fpTextAdd(cause, judge->last.status ? "the command fails on it"
                                        : "the command does not loop on it");
    fpJudgeAddLog(judge, "<generic form>", cause);
  }
  return trial == FpTrialKept;
}

/// Returns `ir` as fpShrinkIr will print it, if that has the target. Only the
/// first failure of all is explained in `cause`.
static char *tryGeneric(FpJudge *judge, const char *ir, const char *input,
                        FpText *cause) {
  FpText whole = {0}, unread = {0};
  fpTextAdd(&whole, ir);
  if (ir != input)
    fpIrAddExternalResources(input, &whole);
  char *text = NULL;
  for (int locations = 0; locations < 2 && !text && !unread.length;
       ++locations) {
    judge->locations = locations;
    text = fpIrReprint(fpTextGet(&whole), locations, &unread);
    if (text && !hasTarget(judge, text, cause)) {
      fpFree(text);
      text = NULL;
    }
  }
  if (!cause->length)
    fpTextAdd(cause, fpTextGet(&unread));
  fpTextRelease(&unread);
  fpTextRelease(&whole);
  return text;
}

static const char *findCapture(const FpJudge *judge,
                               const FpWatchResult *result) {
  FP_EACH (hit, result->hits)
    if (hit->ir && isTarget(judge, hit->finding))
      return hit->ir;
  return NULL;
}

char *fpJudgeFindGeneric(FpJudge *judge, const FpText *input, FpText *cause) {
  const char *own = fpTextGet(input), *ir = findCapture(judge, &judge->first);
  char *text = ir ? tryGeneric(judge, ir, own, cause) : NULL;
  // The first pass may have run on something else, like another part of a file
  // that is split.
  if (ir && !text) {
    FpWatchOptions options = judge->watch;
    options.capture = FpCaptureLoopingPass;
    FpWatchResult later = {0};
    run(judge, &options, own, input->length, &later);
    const char *laterIr = findCapture(judge, &later);
    if (laterIr && !fpEqual(laterIr, ir))
      text = tryGeneric(judge, laterIr, own, cause);
    fpWatchResultRelease(&later);
  }
  // With no pass manager there is no capture, but the file may be generic.
  return text ? text : tryGeneric(judge, own, own, cause);
}

typedef struct PatternSearch {
  FpJudge *judge;
  const char *text;
  void (*onTry)(const FpStrings *subset);
  FpStrings known, lap;
  FpPatternSet *set;
} PatternSearch;

/// Learns the names in the last try. Returns whether a new one fired.
static bool learnNames(PatternSearch *search, FpStrings *fired) {
  bool news = false;
  FP_EACH (tally, search->judge->last.tallies)
    FP_EACH (pattern, tally->patterns) {
      if (!fpStringsContain(&search->known, pattern->name)) {
        fpStringsAdd(&search->known, pattern->name);
        news |= pattern->fired > 0;
      }
      if (fired && pattern->fired)
        fpStringsAddOnce(fired, pattern->name);
    }
  return news;
}

static bool isPartOfLap(const PatternSearch *search, const FpFinding *finding) {
  FP_EACH (name, finding->patterns)
    if (!fpStringsContain(&search->lap, *name))
      return false;
  return fpKindIsLoop(finding->kind) && finding->patterns.count;
}

static FpTrial tryOnly(PatternSearch *search, const FpStrings *subset) {
  FpJudge *judge = search->judge;
  FpWatchOptions options = judge->watch;
  options.keepGoing = options.tally = true;
  options.declined = (FpStrings){0};
  FP_EACH (name, search->known)
    if (!fpStringsContain(subset, *name))
      fpStringsAdd(&options.declined, *name);
  search->onTry(subset);
  FpTrial trial = tryWith(judge, &options, search->text);
  fpStringsRelease(&options.declined);
  return trial;
}

static FpTrial trySubset(const FpStrings *subset, void *user) {
  PatternSearch *search = user;
  // Only names can be declined, and another road may meet new ones.
  FpTrial trial;
  bool shorter;
  do {
    trial = tryOnly(search, subset);
    shorter = false;
    FP_EACH (finding, search->judge->last.report.findings)
      shorter |= trial == FpTrialLost && isPartOfLap(search, *finding);
  } while (learnNames(search, NULL) && (trial == FpTrialKept || shorter));
  if (trial == FpTrialKept || shorter)
    search->set->shorterLap = shorter;
  return shorter ? FpTrialKept : trial;
}

bool fpJudgeFindPatterns(FpJudge *judge, const char *text,
                         void (*onTry)(const FpStrings *subset),
                         FpPatternSet *set) {
  *set = (FpPatternSet){0};
  if (!fpKindIsLoop(judge->target->kind) &&
      judge->target->kind != FpKindIterationLimit)
    return false;
  PatternSearch search = {judge, text, onTry, .set = set};
  bool loops = tryOnly(&search, &set->names) == FpTrialKept;
  if (loops) {
    // A pattern that only ever fails can be the culprit too.
    FP_EACH (name, judge->found->patterns) {
      fpStringsAdd(&search.lap, *name);
      fpStringsAddOnce(&set->names, *name);
    }
    learnNames(&search, &set->names);
    set->complete = fpShrinkNames(&set->names, &search.lap, trySubset, &search);
  }
  fpStringsRelease(&search.known);
  fpStringsRelease(&search.lap);
  return loops && set->names.count;
}
