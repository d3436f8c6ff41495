// `inspect`: says what a running compiler is doing, and leaves it running.
#include "run/run.h"

#include "report/console.h"
#include "report/printable.h"
#include "report/secrets.h"
#include "report/source_line.h"
#include "support/clock.h"
#include "support/command.h"
#include "support/file.h"
#include "support/process_status.h"
#include "watch/pass_on_stack.h"
#include "watch/process.h"
#include "watch/process_tree.h"
#include "watch/stack_summary.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// Enough to get from an endless recursion out to its pass.
enum { MostFrames = 1 << 18 };

typedef struct Thread {
  pid_t id;
  bool seen, inMlir;
  FP_VECTOR(FpStackObjects) objects; ///< One for each stack that was read.
} Thread;

typedef struct Inspection {
  FpSampler sampler;
  FP_VECTOR(Thread) threads;
  Thread *stopped;
  bool metMlir; ///< Any of its code, in a pass or not.
} Inspection;

static void readObjects(void *user, const FpFrames *frames) {
  Inspection *inspection = user;
  Thread *thread = inspection->stopped;
  FpStackObjects objects =
      fpStackObjectsRead(inspection->sampler.process, frames);
  thread->inMlir |= objects.passes.count || objects.pattern;
  FP_PUSH(thread->objects, objects);
  FP_EACH (frame, *frames) {
    const char *name = fpFunctionName(frame->function);
    inspection->metMlir |= name && strstr(name, "mlir::");
  }
}

static Thread *findThread(Inspection *inspection, pid_t id) {
  FP_EACH (thread, inspection->threads)
    if (thread->id == id)
      return thread;
  FP_PUSH(inspection->threads, (Thread){.id = id});
  return &inspection->threads.items[inspection->threads.count - 1];
}

/// Idle threads are stopped only once. Returns whether any thread is left.
static bool takeRound(Inspection *inspection) {
  FpSampler *sampler = &inspection->sampler;
  FpProcesses ids = fpListThreads(sampler->process);
  bool anyAlive = false;
  fpSamplerNextSurvey(sampler);
  FP_EACH (id, ids) {
    Thread *thread = inspection->stopped = findThread(inspection, *id);
    FpThreadState state = fpThreadState(sampler->process, *id);
    anyAlive |= state.alive;
    if (!thread->seen || thread->inMlir || !state.blocked)
      fpSamplerTake(sampler, *id);
    thread->seen = true;
  }
  FP_RELEASE(ids);
  return anyAlive;
}

/// Returns whether the process is still there.
static bool takeSamples(Inspection *inspection) {
  const double seconds = 1;
  const useconds_t pause = 3000;
  // The first survey reads symbols, which may take longer than all the rest.
  bool alive = takeRound(inspection);
  for (double start = fpNow(); alive && fpNow() - start < seconds;) {
    usleep(pause);
    alive = takeRound(inspection);
  }
  return alive;
}

static uint64_t countOf(const FpCounts *counts, const char *name) {
  FP_EACH (entry, *counts)
    if (fpEqual(entry->name, name))
      return (uint64_t)entry->count;
  return 0;
}

static void addShares(const Thread *thread, FpPassAccount *account) {
  FP_EACH (objects, thread->objects) {
    FpStrings names = {0};
    FP_EACH (pass, objects->passes)
      fpStringsAddOnce(&names, pass->name);
    FP_EACH (name, names)
      fpCountsAdd(&account->passShares, *name, 1);
    fpStringsRelease(&names);
    if (objects->pattern)
      fpCountsAdd(&account->patternShares, objects->pattern, 1);
  }
  fpCountsSort(&account->passShares);
  fpCountsSort(&account->patternShares);
}

/// Names the innermost pass that nearly all samples are in, or else the one
/// that most are in.
static void addPass(const Thread *thread, FpFinding *finding) {
  const double nearlyAll = 0.9;
  FpPassAccount *account = &finding->account;
  if (!account->passShares.count)
    return;
  double enough = nearlyAll * (double)account->passShares.items->count;
  const FpRunningPass *passes = NULL;
  size_t depth = 0;
  FP_EACH (objects, thread->objects)
    for (size_t i = depth; i < objects->passes.count; ++i)
      if ((double)countOf(&account->passShares,
                          objects->passes.items[i].name) >= enough) {
        passes = objects->passes.items;
        depth = i + 1;
      }
  for (size_t i = 0; i < depth; ++i)
    FP_PUSH(account->nesting, (FpRunningPass){fpCopy(passes[i].name),
                                              fpCopy(passes[i].op), NULL});
  finding->pass = depth ? fpCopy(passes[depth - 1].name) : NULL;
}

static FpFinding *describeThread(const Inspection *inspection,
                                 const Thread *thread) {
  const size_t mostPatterns = 8;
  FpFinding *finding = fpFindingCreate(FpKindInspection);
  addShares(thread, &finding->account);
  addPass(thread, finding);
  FpStackSamples samples = {0};
  fpSamplerCollect(&inspection->sampler, thread->id, 0, &samples);
  fpSummarizeStacks(&samples, finding);
  // The driver also tries many that do nothing, and each takes a little time.
  const int64_t smallestPart = 3;
  const FpCounts *shares = &finding->account.patternShares;
  FP_EACH (entry, *shares)
    if (finding->patterns.count < mostPatterns &&
        smallestPart * entry->count >= shares->items->count)
      fpStringsAdd(&finding->patterns, entry->name);
  if (!finding->patterns.count)
    fpNameRegionSimplification(&samples, finding);
  fpStackSamplesRelease(&samples);
  return finding;
}

/// One finding for each pass or set of patterns that some thread is in. With no
/// such thread, one for the thread that ran most.
static void addFindings(const Inspection *inspection, FpReport *report) {
  const Thread *busiest = NULL;
  FP_EACH (thread, inspection->threads) {
    if (thread->objects.count > (busiest ? busiest->objects.count : 0))
      busiest = thread;
    // A pool's thread that only ran now and then adds nothing.
    if (thread->inMlir &&
        (!report->findings.count ||
         2 * thread->objects.count > inspection->sampler.survey))
      fpReportAdd(report, describeThread(inspection, thread));
  }
  if (!report->findings.count && busiest)
    fpReportAdd(report, describeThread(inspection, busiest));
}

/// A new string: the line that runs the process's command again, watched.
static char *adviseRun(pid_t process, const FpReport *report,
                       FpAudience audience) {
  FpStrings words = {0};
  fpProcessArguments(process, &words);
  if (!words.count)
    fpStringsAdd(&words, "COMMAND...");
  FpStrings shown = fpHideSecrets(&words, audience);
  FP_PUSH(shown, NULL);
  bool rewrites = false;
  FP_EACH (finding, report->findings)
    rewrites |= (*finding)->patterns.count != 0;
  FpText line = {0};
  fpTextAdd(&line, rewrites ? "to prove a loop of patterns: "
                            : "to prove a loop, or else stop the pass: ");
  char *link = fpFormat("/proc/%d/cwd", process);
  char *folder = realpath(link, NULL), *ours = realpath(".", NULL);
  if (folder && !fpEqual(folder, ours)) {
    fpCommandQuote((char *[]){"cd", folder, NULL}, &line);
    fpTextAdd(&line, " && ");
  }
  fpTextFormat(&line, "mlir-fixpoint run %s-- ",
               rewrites ? "" : "--max-pass-seconds 60 ");
  fpCommandQuote(shown.items, &line);
  free(ours);
  free(folder);
  fpFree(link);
  fpStringsRelease(&shown);
  fpStringsRelease(&words);
  return fpTextTake(&line);
}

static void print(const FpReport *report, const char *advice) {
  FpText text = {0};
  FP_EACH (finding, report->findings)
    fpRenderWithSource(*finding, NULL,
                       (FpTextStyle){.colour = fpWantColour(STDOUT_FILENO)},
                       &text);
  if (advice) {
    fpTextAdd(&text, "note: ");
    fpAddPrintableLines(&text, advice);
  }
  fpWriteAll(STDOUT_FILENO, text.data, text.length);
  fpTextRelease(&text);
}

static int explainRefusal(pid_t process, int cause) {
  long tracer = (long)fpProcessStatus(process, "TracerPid:", 10);
  if (tracer)
    return fpError("cannot trace process %d, because process %ld does already; "
                   "detach that debugger first",
                   process, tracer);
  fpError("no permission to trace process %d: %s", process, strerror(cause));
  fpNote("as root: sudo mlir-fixpoint inspect %d", process);
  fpNote("or, for a process of your own: sudo sysctl "
         "kernel.yama.ptrace_scope=0");
  fpNote("a container must be started with --cap-add SYS_PTRACE");
  return FpExitMisuse;
}

/// Drivers and build tools leave the compiling to a child.
static int explainNoMlir(pid_t process) {
  fpError("no sample of process %d was in MLIR, as far as its symbols tell",
          process);
  FpProcesses descendants = {0};
  fpListDescendants(process, &(FpMap){0}, &descendants);
  pid_t busiest = 0;
  FP_EACH (child, descendants)
    if (!busiest || fpProcessSeconds(*child) > fpProcessSeconds(busiest))
      busiest = *child;
  FP_RELEASE(descendants);
  if (busiest)
    fpNote("try its busiest descendant: mlir-fixpoint inspect %d", busiest);
  return FpExitMisuse;
}

static int conclude(const Inspection *inspection, bool alive,
                    FpOutputs *outputs) {
  pid_t process = inspection->sampler.process;
  FpReport report = {0};
  addFindings(inspection, &report);
  if (!report.findings.count && inspection->sampler.refusal)
    return explainRefusal(process, inspection->sampler.refusal);
  if (!report.findings.count)
    return fpError(alive ? "process %d waits in a call that must not be "
                           "interrupted, so its stack cannot be read"
                         : "there is no running process %d",
                   process);
  char *advice =
      inspection->metMlir ? adviseRun(process, &report, FpAudienceUser) : NULL;
  if (!alive)
    fpStringsAdd(&report.findings.items[0]->notes,
                 "The process ended by itself while it was sampled.");
  if (!fpEqual(outputs->paths[FpOutputJson], "-"))
    print(&report, advice);
  if (advice)
    FP_PUSH(report.findings.items[0]->notes,
            adviseRun(process, &report, FpAudienceAnyone));
  fpFree(advice);
  int status = fpOutputsWrite(outputs, &report) ? 0 : FpExitMisuse;
  fpReportRelease(&report);
  return inspection->metMlir ? status : explainNoMlir(process);
}

int fpInspect(pid_t process, FpOutputs *outputs) {
  Inspection inspection = {.sampler = {.process = process,
                                       .keptSurveys = UINT32_MAX,
                                       .mostFrames = MostFrames,
                                       .whileStopped = readObjects,
                                       .user = &inspection}};
  bool alive = takeSamples(&inspection);
  int status = conclude(&inspection, alive, outputs);
  FP_EACH (thread, inspection.threads) {
    FP_EACH (objects, thread->objects)
      fpStackObjectsRelease(objects);
    FP_RELEASE(thread->objects);
  }
  FP_RELEASE(inspection.threads);
  fpSamplerRelease(&inspection.sampler);
  return status;
}
