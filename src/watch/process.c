#include "watch/process.h"

#include "attach/protocol.h"
#include "finding/name.h"
#include "support/file.h"
#include "watch/elf.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LargestProcFile = 1 << 22, MaxFrames = 32 };

/// Empty if it cannot be read. Takes `path`.
static FpText readProc(char *path) {
  FpText text = {0}, error = {0};
  fpFileRead(path, LargestProcFile, &text, &error);
  fpTextRelease(&error);
  fpFree(path);
  return text;
}

FpThreadState fpThreadState(pid_t process, pid_t thread) {
  // proc(5): the state is the 3rd field, and resident pages are the 24th.
  const int fieldsBetween = 21;
  FpText text = readProc(fpFormat("/proc/%d/task/%d/stat", process, thread));
  FpThreadState state = {0};
  const char *at = strrchr(fpTextGet(&text), ')');
  if (at && at[1] && at[2]) {
    state.alive = !strchr("ZXx", at[2]);
    state.suspended = strchr("Tt", at[2]) != NULL;
    at += 2;
    for (int i = 0; at && i < fieldsBetween; ++i)
      at = strchr(at + 1, ' ');
    if (at)
      state.residentBytes = strtoull(at, NULL, 10) * (uint64_t)getpagesize();
  }
  fpTextRelease(&text);
  return state;
}

void fpProcessArguments(pid_t process, FpStrings *arguments) {
  FpText text = readProc(fpFormat("/proc/%d/cmdline", process));
  for (size_t at = 0; at < text.length; at += strlen(text.data + at) + 1)
    fpStringsAdd(arguments, text.data + at);
  fpTextRelease(&text);
}

static int addFrame(Dwfl_Frame *frame, void *user) {
  FpStrings *frames = user;
  Dwarf_Addr address, start = 0;
  bool running;
  if (!dwfl_frame_pc(frame, &address, &running))
    return DWARF_CB_ABORT;
  // A return address may be just past the end of the function that called.
  address -= !running;
  Dwfl_Module *module =
      dwfl_addrmodule(dwfl_thread_dwfl(dwfl_frame_thread(frame)), address);
  const char *path = module ? dwfl_module_info(module, NULL, &start, NULL, NULL,
                                               NULL, NULL, NULL)
                            : "?";
  if (fpEndsWith(path, "/mlir-fixpoint/agent.so"))
    return DWARF_CB_OK;
  const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  const char *symbol = module ? dwfl_module_addrname(module, address) : NULL;
  char *plain = symbol ? fpDemangle(symbol) : NULL;
  char *clean = plain ? fpNameClean(plain, strlen(plain)) : NULL;
  FP_PUSH(*frames, clean ? fpFormat("%s (%s)", clean, file)
                         : fpFormat("%s+0x%" PRIx64, file, address - start));
  bool atDriver = fpEqual(clean, "mlir::PatternApplicator::matchAndRewrite") ||
                  (clean && fpStartsWith(clean, "mlir::apply") &&
                   strstr(clean, "Patterns"));
  fpFree(plain);
  fpFree(clean);
  return frames->count < MaxFrames && !atDriver ? DWARF_CB_OK : DWARF_CB_ABORT;
}

void fpThreadStack(pid_t process, pid_t thread, FpStrings *frames) {
  static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                           .find_debuginfo =
                                               fpFindLocalDebugFile};
  Dwfl *session = dwfl_begin(&callbacks);
  if (session && dwfl_linux_proc_report(session, process) == 0 &&
      dwfl_report_end(session, NULL, NULL) == 0 &&
      dwfl_linux_proc_attach(session, process, false) == 0)
    dwfl_getthread_frames(session, thread, addFrame, frames);
  dwfl_end(session);
}

void fpProcessWriteError(pid_t process, const FpText *text) {
  char *path = fpFormat("/proc/%d/fd/2", process);
  int file =
      open(path, O_WRONLY | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  fpFree(path);
  if (file < 0)
    return;
  // One try: a full pipe must not hang the one who watches for hangs.
  if (fpStreamIdentity(file) != fpStreamIdentity(STDERR_FILENO))
    (void)!write(file, text->data, text->length);
  close(file);
}

void fpListChildren(FpMap *children) {
  FpText list = readProc(fpFormat("/proc/self/task/%d/children", getpid()));
  char *at = list.data;
  for (long child; at && (child = strtol(at, &at, 10)) > 0;)
    fpMapAt(children, (uint64_t)child);
  fpTextRelease(&list);
}

void fpKillChildren(const FpMap *spared) {
  for (bool any = true; any;) {
    FpMap children = {0};
    fpListChildren(&children);
    any = false;
    for (size_t i = 0; i < children.capacity; ++i) {
      pid_t child = (pid_t)children.entries[i].key;
      if (child && !fpMapFind(spared, (uint64_t)child))
        any |= kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child;
    }
    fpMapRelease(&children);
  }
}
