#include "watch/watch.h"

#include "protocol/messages.h"
#include "report/json.h"
#include "support/clock.h"
#include "support/file.h"
#include "support/hash.h"
#include "watch/monitor.h"
#include "watch/process.h"
#include "watch/session.h"
#include "watch/spawn.h"
#include "watch/time_split.h"
#include "watch/unwatched.h"

#include <errno.h>
#include <glob.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TickMilliseconds = 50 };
/// A longer gap means that we were suspended, and most likely the command too.
static const double longestTick = 1;

typedef struct Loop {
  FpSession *session;
  FpMonitor monitor;
  FpTimeSplitter splitter;
  int signals;
  double interruptedAt;
} Loop;

/// Returns a descriptor that delivers them. Those that were ignored stay so.
static int takeSignals(FpSignalState *before) {
  static const int passedOn[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT,
                                 SIGUSR1, SIGUSR2, SIGPIPE};
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGCHLD);
  for (size_t i = 0; i < FP_LENGTH(passedOn); ++i) {
    struct sigaction action;
    if (sigaction(passedOn[i], NULL, &action) == 0 &&
        action.sa_handler != SIG_IGN)
      sigaddset(&set, passedOn[i]);
  }
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL},
            &before->onChild);
  sigprocmask(SIG_BLOCK, &set, &before->mask);
  return signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
}

static void onInterrupt(Loop *loop, int signal) {
  // `timeout` signals us and then our group, which is one request, not two.
  const double sameRequest = 0.2;
  static const char again[] =
      "mlir-fixpoint: note: if the command does not end, "
      "interrupt it again to kill it\n";
  FpWatchResult *result = loop->session->result;
  bool first = !result->interrupt;
  result->interrupt = signal;
  if (loop->session->options->trial) {
    fpMonitorKillTrial(&loop->monitor);
  } else if (first || fpNow() - loop->interruptedAt > sameRequest) {
    // Python, for one, handles SIGINT only once the driver has returned.
    if (fpExplainInterrupt(&loop->monitor, signal, first) && first &&
        signal == SIGINT)
      fpWriteAll(STDERR_FILENO, again, sizeof again - 1);
    if (!first)
      fpMonitorKillAll(&loop->monitor);
    loop->interruptedAt = fpNow();
  }
}

static void readSignals(Loop *loop) {
  struct signalfd_siginfo info;
  while (read(loop->signals, &info, sizeof info) == sizeof info) {
    int signal = (int)info.ssi_signo;
    if (signal == SIGCHLD || signal == SIGPIPE)
      continue;
    if (signal != SIGUSR1 && signal != SIGUSR2)
      onInterrupt(loop, signal);
    // What a terminal's keys send has reached the command already.
    if (loop->session->child &&
        (info.ssi_code != SI_KERNEL || signal == SIGHUP))
      kill(loop->session->child, signal);
  }
}

static void reap(Loop *loop) {
  int status;
  for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (WIFSTOPPED(status)) {
      fpResumeLateThread(ended, status);
      continue;
    }
    // Ctrl-C reaches us all at once, and must not pass for a crash.
    readSignals(loop);
    if (ended == loop->session->child) {
      loop->session->result->status = status;
      loop->session->child = 0;
    }
    fpMonitorProcessEnded(&loop->monitor, ended, status);
  }
}

bool fpEndsUnwatched(const FpWatchOptions *options, const FpReport *report) {
  return options->trial && !options->allowUnwatched && report->unwatched.count;
}

/// Until the command has ended, and nothing that it left behind is rewriting.
static void watchLoop(Loop *loop) {
  FpSession *session = loop->session;
  FpWatchResult *result = session->result;
  FpKeptStream *output = session->options->output, *log = session->options->log;
  double elapsed = 0, lookedAt = fpNow(), timeout = session->options->timeout;
  bool profiles = session->options->profile;
  for (bool busy = true; session->child || busy;) {
    struct pollfd sources[] = {{session->socket, POLLIN, 0},
                               {loop->signals, POLLIN, 0},
                               {output ? output->reader : -1, POLLIN, 0},
                               {log ? log->reader : -1, POLLIN, 0}};
    if (profiles)
      fpTimeSplitterLook(&loop->splitter);
    poll(sources, FP_LENGTH(sources),
         profiles ? FpProfileTickMilliseconds : TickMilliseconds);
    fpKeptStreamRead(output);
    fpKeptStreamRead(log);
    fpServe(session);
    if (fpEndsUnwatched(session->options, &result->report))
      fpMonitorKillTrial(&loop->monitor);
    readSignals(loop);
    reap(loop);
    double gap = FP_MIN(fpNow() - lookedAt, longestTick);
    if (session->child && gap * 1000 < TickMilliseconds)
      continue;
    lookedAt = fpNow();
    elapsed += gap;
    if (timeout && elapsed > timeout && !result->timedOut) {
      result->timedOut = true;
      fpMonitorKillTrial(&loop->monitor);
      if (session->child)
        kill(session->child, SIGKILL);
    }
    if (!session->child && result->interrupt)
      fpMonitorKillAll(&loop->monitor);
    if (session->child)
      fpMonitorNoteWaiting(&loop->monitor);
    busy = fpMonitorLook(&loop->monitor, gap) && !result->interrupt;
    busy |= fpUnwatchedLook(session, !session->child);
  }
  if (profiles)
    fpTimeSplitterConclude(&loop->splitter);
}

static void addLost(const FpSharedMemory *shared, FpReport *report) {
  if (shared->lostHost)
    fpStringsAdd(
        &report->unwatched,
        "a process: it could not reach us; raise its limit on open files");
  for (FpKind kind = 0; kind < FpKindCount; ++kind)
    if (shared->lostKinds >> kind & 1) {
      FpFinding *finding = fpFindingCreate(kind);
      fpStringsAdd(&finding->notes, "The process could not send the details.");
      fpReportAdd(report, finding);
    }
}

static char *largestCapture(const FpSession *session) {
  char *pattern = fpFormat("%s/*.ir", session->folder);
  FpText largest = {0};
  glob_t found = {0};
  glob(pattern, 0, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; ++i) {
    FpText text = {0}, error = {0};
    fpFileRead(found.gl_pathv[i], SIZE_MAX, &text, &error);
    fpTextRelease(&error);
    fpTextRelease(text.length > largest.length ? &largest : &text);
    if (text.data)
      largest = text;
  }
  globfree(&found);
  fpFree(pattern);
  return largest.data;
}

static void conclude(FpSession *session) {
  fpUnwatchedConclude(session);
  FpWatchResult *result = session->result;
  if (session->options->trial && session->options->capture != FpCaptureNone)
    result->ir = largestCapture(session);
  addLost(session->shared, &result->report);
  result->report.runs += session->shared->runs;
  for (size_t i = 0; i < session->guardCount; ++i)
    FP_PUSH(result->guardUses,
            (FpGuardUse){session->shared->guards[i].seen != 0,
                         session->shared->guards[i].declined});
  if (session->options->trial) {
    fpKillChildren(&session->inherited);
    return;
  }
  // A test runner or a build tool may have swallowed what a process printed.
  FP_EACH (finding, result->report.findings)
    if (!fpMapFind(&session->seenHere, fpFindingKey(*finding)))
      fpSessionPrint(session, *finding, 0);
  char *enclosing = fpEnclosingFolder();
  if (enclosing)
    json_decref(fpAskAt(
        enclosing, json_pack("{ss so sI}", "ask", "report", "report",
                             fpReportToJson(&result->report), "stream",
                             (json_int_t)fpStreamIdentity(STDERR_FILENO))));
  fpFree(enclosing);
}

bool fpWatch(const FpWatchOptions *options, char *const *command,
             FpWatchResult *result, FpText *error) {
  *result = (FpWatchResult){0};
  FpSession session = {.options = options, .result = result};
  FpSignalState signals;
  Loop loop = {.session = &session,
               .monitor = {.session = &session},
               .splitter = {.session = &session},
               .signals = takeSignals(&signals)};
  session.monitor = &loop.monitor;
  if (loop.signals < 0)
    fpTextFormat(error, "cannot watch signals: %s", strerror(errno));
  // Orphans stay our descendants, which is what allows tracing them.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (fpSessionOpen(&session, error) && loop.signals >= 0) {
    loop.splitter.beganAt = loop.splitter.lookedAt = fpNow();
    session.child = fpSpawn(&session, command, &signals, error);
  }
  bool started = session.child > 0;
  if (started) {
    watchLoop(&loop);
    conclude(&session);
    readSignals(&loop);
  }
  fpMonitorRelease(&loop.monitor);
  fpSessionClose(&session);
  prctl(PR_SET_CHILD_SUBREAPER, 0);
  if (loop.signals >= 0)
    close(loop.signals);
  fpSignalsRestore(&signals);
  return started || result->spawnError;
}

void fpWatchResultRelease(FpWatchResult *result) {
  fpReportRelease(&result->report);
  FP_EACH (hit, result->hits) {
    fpFree(hit->function);
    fpFree(hit->ir);
    fpFree(hit->pipeline);
    fpStringsRelease(&hit->arguments);
    fpStringsRelease(&hit->files);
  }
  FP_RELEASE(result->hits);
  FP_EACH (tally, result->tallies)
    fpRecordRelease(&fpTallySchema, tally);
  FP_RELEASE(result->tallies);
  FP_RELEASE(result->guardUses);
  fpFree(result->ir);
}
