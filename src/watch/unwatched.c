// A host is unwatched if it stays loaded and relocated, and no agent announces
// it at that address. A fork keeps addresses, so it needs no announcement.
#include "watch/unwatched.h"

#include "protocol/messages.h"
#include "report/console.h"
#include "support/clock.h"
#include "support/hash.h"
#include "watch/mapped_files.h"
#include "watch/process.h"
#include "watch/sampler.h"
#include "watch/spawn.h"

#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

/// Looks are this far apart, or further if they would take more than that share
/// of the time.
static const double shortestGap = 0.1, longestGap = 1, shareOfTime = 0.01;
/// Processor time for a process to get from relocating a host to announcing it.
/// At start-up that includes the constructors of all its libraries, perhaps
/// under valgrind.
static const double announceSeconds = 1, startSeconds = 20;
/// That time also passes in other threads, so it takes several looks too.
static const uint64_t looksToAnnounce = 5;
/// A process that the command left running is waited for until it has had this
/// much processor time, and at most so long.
static const double youngSeconds = 1, survivorSeconds = 5;
static const uint64_t looksOfALongBlock = 10;

typedef enum Agent {
  AgentAbsent,
  AgentUnconnected,
  AgentOurs,
  AgentOfOthers, ///< It has another session, whose watcher answers for it.
} Agent;

static Agent findAgent(const FpSession *session, const FpMappedFiles *files) {
  // The kernel resolves links in the path, so only its random end is compared.
  const char *shared = "/" FP_PRIVATE_FOLDER "/" FP_SHARED_FILE;
  const char *ours = session->folder + strlen(session->folder) -
                     strlen("XXXXXX/" FP_PRIVATE_FOLDER);
  Agent agent = AgentAbsent;
  FP_EACH (file, *files) {
    bool isOver = session->interpreter && fpEndsWith(file->path, " (deleted)");
    if (strstr(file->path, "/mlir-fixpoint-") && strstr(file->path, shared) &&
        !isOver)
      agent =
          FP_MAX(agent, strstr(file->path, ours) ? AgentOurs : AgentOfOthers);
    else if (strstr(file->path, "/mlir-fixpoint/agent.so"))
      agent = FP_MAX(agent, AgentUnconnected);
  }
  return agent;
}

/// The facts of `file` if it is a host, or else null.
static const json_t *inspectHost(FpSession *session, pid_t process,
                                 const FpMappedFile *file) {
  if (!file->code)
    return NULL;
  const json_t *facts = fpSessionInspect(session, file->path);
  // The file may be in a container, or deleted.
  char *otherPaths[] = {fpFormat("/proc/%d/root%s", process, file->path),
                        fpFormat("/proc/%d/map_files/%" PRIx64 "-%" PRIx64,
                                 process, file->code, file->codeEnd)};
  for (size_t i = 0; i < FP_LENGTH(otherPaths); ++i) {
    if (json_is_false(facts))
      facts = fpSessionInspect(session, otherPaths[i]);
    fpFree(otherPaths[i]);
  }
  const json_t *symbols = json_object_get(facts, "symbols");
  return json_object_get(facts, "cause") ||
                 json_is_object(
                     json_array_get(symbols, FpSymbolRegionDriver)) ||
                 json_is_object(json_array_get(symbols, FpSymbolListDriver))
             ? facts
             : NULL;
}

static bool isRelocated(const FpMappedFile *file, const json_t *relro) {
  uint64_t offset = (uint64_t)json_integer_value(relro);
  return file->dataEnd && (offset < file->dataStart || offset >= file->dataEnd);
}

static bool isOfAnotherUser(pid_t process) {
  char *path = fpFormat("/proc/%d", process);
  struct stat status;
  bool other = stat(path, &status) == 0 && status.st_uid != geteuid();
  fpFree(path);
  return other;
}

/// Whether the agent's link in its LD_PRELOAD leads to a session that it can
/// see.
static bool hasSession(pid_t process) {
  FpText variables = fpReadKernelFile(fpFormat("/proc/%d/environ", process));
  const char *prefix = "LD_PRELOAD=";
  char *folder = NULL;
  for (size_t at = 0; !folder && at < variables.length;
       at += strlen(variables.data + at) + 1)
    if (fpStartsWith(variables.data + at, prefix))
      folder = fpFolderInPreloads(variables.data + at + strlen(prefix));
  char *path = fpFormat("/proc/%d/root%s/" FP_SHARED_FILE, process,
                        folder ? folder : "");
  // A process that is gone has no variables.
  bool found = !variables.length || (folder && access(path, F_OK) == 0);
  fpFree(path);
  fpFree(folder);
  fpTextRelease(&variables);
  return found;
}

/// Null while the agent may yet announce the host, `seconds` after it was seen.
static const char *findCause(pid_t process, Agent agent, double seconds,
                             bool surelyRelocated) {
  if (agent == AgentOurs)
    return seconds > announceSeconds ? FP_UNNOTICED : NULL;
  if (!surelyRelocated && seconds < announceSeconds)
    return NULL;
  if (isOfAnotherUser(process))
    return "its process runs as another user; put 'mlir-fixpoint run' after "
           "the change of user";
  if (agent == AgentAbsent)
    return "its process did not load the agent; it must be linked dynamically, "
           "keep our entry in LD_PRELOAD, and see our temporary folder";
  return seconds > startSeconds ||
                 (!hasSession(process) && seconds > announceSeconds)
             ? "its agent cannot reach us; it must get our entry in "
               "LD_PRELOAD, not a saved one, and see our temporary folder"
             : NULL;
}

static FpUnannouncedHost *findUnannounced(FpUnwatchedSearch *search,
                                          uint64_t key, pid_t process) {
  uint64_t *number = fpMapAt(&search->hostNumbers, key);
  if (!*number) {
    FP_PUSH(search->hosts,
            (FpUnannouncedHost){.startSeconds = fpProcessSeconds(process)});
    *number = search->hosts.count;
  }
  return &search->hosts.items[*number - 1];
}

/// Returns whether it has an unannounced host that is new to us. None is named
/// at first sight, since maps that are read during an exec are truncated.
static bool lookAt(FpSession *session, pid_t process) {
  FpMappedFiles files = fpReadMappedFiles(process);
  Agent agent = findAgent(session, &files);
  bool anyNew = false;
  FP_EACH (file, files) {
    if (agent == AgentOfOthers ||
        (agent != AgentAbsent && fpMapFind(&session->announced, file->code)))
      continue;
    const json_t *facts = inspectHost(session, process, file);
    const json_t *relro = json_object_get(facts, "relro");
    if (!facts || !isRelocated(file, relro))
      continue;
    uint64_t key = fpHashMix(fpHashMix((uint64_t)process, file->code), agent);
    FpUnannouncedHost *host =
        findUnannounced(&session->unwatched, key, process);
    if (!host->looks++) {
      anyNew = true;
      continue;
    }
    double seconds = host->looks > looksToAnnounce
                         ? fpProcessSeconds(process) - host->startSeconds
                         : 0;
    const char *cause = findCause(process, agent, seconds, relro != NULL);
    if (cause)
      fpSessionAddUnwatched(session, file->path, cause, process);
  }
  fpMappedFilesRelease(&files);
  return anyNew;
}

/// Also if it waits only for a processor or a disk.
static bool isRunning(pid_t process) {
  FpThreadState state = fpThreadState(process, process);
  return state.alive && !state.suspended &&
         (!state.blocked || state.unstoppable);
}

/// A new string: the host that it has loaded, or null.
static char *findHost(FpSession *session, pid_t process, Agent *agent) {
  FpMappedFiles files = fpReadMappedFiles(process);
  char *host = NULL;
  FP_EACH (file, files)
    if (!host && inspectHost(session, process, file))
      host = fpCopy(file->path);
  *agent = findAgent(session, &files);
  fpMappedFilesRelease(&files);
  return host;
}

/// Whether a thread's stack shows a pass or a driver. Sets `*isRefused` if the
/// stacks may not be read.
static bool isCompiling(pid_t process, bool *isRefused) {
  const size_t mostFrames = 1024;
  FpSampler sampler = {
      .process = process, .keptSurveys = 1, .mostFrames = mostFrames};
  FpProcesses threads = fpListThreads(process);
  bool compiles = false;
  fpSamplerNextSurvey(&sampler);
  FP_EACH (thread, threads) {
    const FpStackSample *sample = fpThreadState(process, *thread).blocked
                                      ? NULL
                                      : fpSamplerTake(&sampler, *thread);
    for (size_t i = 0; sample && i < sample->stack.count && !compiles; ++i) {
      const char *name = fpFunctionName(sample->stack.items[i]);
      compiles = fpEqual(name, FP_PASS_RUNNER) ||
                 (name && strstr(name, "GreedyPatternRewriteDriver"));
    }
  }
  *isRefused = sampler.refusal;
  FP_RELEASE(threads);
  fpSamplerRelease(&sampler);
  return compiles;
}

/// A pool that was made before a block does the block's work unwatched. But
/// most such workers only load data, though they have a compiler loaded.
static void lookAtOlder(FpSession *session, pid_t process) {
  Agent agent = AgentAbsent;
  char *host =
      fpProcessIsBusy(process) ? findHost(session, process, &agent) : NULL;
  bool isRefused = false;
  if (host && agent < AgentOurs && isCompiling(process, &isRefused)) {
    fpSessionAddUnwatched(session, host,
                          "its process was started before this block or cell; "
                          "make pools of workers inside it",
                          process);
    session->unwatched.namedOlderProcess = true;
  } else if (isRefused) {
    fpWarning("process %d, which has loaded %s, is busy and is not watched, "
              "since it was started before the block",
              process, host);
    session->unwatched.namedOlderProcess = true;
  }
  fpFree(host);
}

static void lookAtAllOlder(FpSession *session) {
  FpProcesses all = {0};
  fpListDescendants(session->interpreter, &(FpMap){0}, &all);
  FP_EACH (process, all)
    if (!session->unwatched.namedOlderProcess &&
        fpMapFind(&session->inherited, (uint64_t)*process) &&
        *process != getpid())
      lookAtOlder(session, *process);
  FP_RELEASE(all);
}

bool fpUnwatchedLook(FpSession *session, bool ended) {
  FpUnwatchedSearch *search = &session->unwatched;
  double start = fpNow();
  if (ended && !search->commandEnded)
    search->commandEnded = start;
  bool mayWait = ended && start - search->commandEnded < survivorSeconds &&
                 !session->options->trial && !session->interpreter &&
                 !session->result->interrupt;
  if (start < search->nextLook && !mayWait)
    return false;
  FpProcesses processes = {0};
  fpSessionProcesses(session, &processes);
  // It has many files, and its agent checks them itself when the block ends.
  if (session->interpreter && ++search->looks > looksOfALongBlock)
    FP_PUSH(processes, session->interpreter);
  if (session->interpreter)
    lookAtAllOlder(session);
  bool anyNew = false, anyRunning = false;
  FP_EACH (process, processes) {
    anyNew |= lookAt(session, *process);
    anyRunning |= mayWait && isRunning(*process) &&
                  fpProcessSeconds(*process) < youngSeconds;
  }
  // One that has just asked us something is asleep until we answer.
  anyRunning |= processes.count &&
                poll(&(struct pollfd){session->socket, POLLIN, 0}, 1, 0) > 0;
  FP_RELEASE(processes);
  double gap = FP_MIN((fpNow() - start) / shareOfTime, longestGap);
  search->nextLook = anyNew ? 0 : fpNow() + FP_MAX(gap, shortestGap);
  return mayWait && (anyNew || anyRunning);
}

/// A block's workers may well be idle. A later block names any that compiles.
static void warnIfCompiler(FpSession *session, pid_t process) {
  Agent agent;
  char *host = findHost(session, process, &agent);
  if (host && (!session->interpreter ||
               (fpProcessIsBusy(process) && isCompiling(process, &(bool){0}))))
    fpWarning("process %d, which has loaded %s, goes on, and is no longer "
              "watched",
              process, host);
  fpFree(host);
}

void fpUnwatchedConclude(FpSession *session) {
  struct sockaddr_un address = fpSocketAddress(session->folder);
  if (access(session->link, F_OK) != 0 || access(address.sun_path, F_OK) != 0)
    fpStringsAdd(&session->result->report.unwatched,
                 "later processes: the command removed our temporary folder; "
                 "give us a TMPDIR that it leaves alone");
  if (session->options->trial || session->result->interrupt)
    return;
  FpProcesses survivors = {0};
  fpSessionProcesses(session, &survivors);
  FP_EACH (process, survivors)
    warnIfCompiler(session, *process);
  FP_RELEASE(survivors);
}
