#include "watch/unwinder.h"

#include "finding/name.h"
#include "host/remote_objects.h"
#include "support/clock.h"
#include "support/file.h"
#include "support/map.h"
#include "watch/elf.h"
#include "watch/process.h"

#include <dwarf.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

struct FpUnwinder {
  pid_t process;
  Dwfl *session;
  /// Our program, which names the processor. Any file of theirs may be dropped.
  FpElf own;
  bool attached;
  double mappedAt; ///< When the list of its files was last read.
  FpMap byStart, byAddress;

  // Of the thread that is stopped.
  pid_t thread;
  FpRegisters registers;
  uint64_t words[512], wordsAddress; ///< A piece of its stack; or 0.
};

const char *fpFunctionName(FpNativeFunction *function) {
  if (!function->lookedUp) {
    char *raw = fpSymbolAt(function->path, function->offset);
    function->name = raw ? fpNameClean(raw, strlen(raw)) : NULL;
    function->lookedUp = true;
    fpFree(raw);
  }
  return function->name;
}

static const char *fileOf(const FpNativeFunction *function) {
  return function->path ? fpBaseName(function->path) : "?";
}

char *fpFunctionTitle(FpNativeFunction *function) {
  return fpFunctionName(function)
             ? fpCopy(function->name)
             : fpFormat("%s+0x%" PRIx64, fileOf(function), function->offset);
}

char *fpFunctionLabel(FpNativeFunction *function) {
  return fpFunctionName(function)
             ? fpFormat("%s (%s)", function->name, fileOf(function))
             : fpFunctionTitle(function);
}

/// Even a stripped file lists where its functions start, in the sorted table of
/// .eh_frame_hdr, which elfutils does not give out. Without the table as all
/// linkers write it, each address passes for a function of its own.
static uint64_t findStart(Elf *elf, uint64_t address) {
  static const uint8_t usual[] = {1, DW_EH_PE_pcrel | DW_EH_PE_sdata4,
                                  DW_EH_PE_udata4,
                                  DW_EH_PE_datarel | DW_EH_PE_sdata4};
  struct Table {
    uint8_t format[sizeof usual];
    int32_t section;
    uint32_t count;
    struct {
      int32_t start, description;
    } rows[];
  };
  GElf_Phdr segment;
  for (int i = 0; gelf_getphdr(elf, i, &segment); ++i) {
    if (segment.p_type != PT_GNU_EH_FRAME)
      continue;
    const struct Table *table = (const struct Table *)fpElfBytes(
        &(FpElf){.elf = elf}, segment.p_vaddr, segment.p_filesz);
    if (!table || segment.p_filesz < sizeof *table ||
        memcmp(table->format, usual, sizeof usual) != 0 ||
        table->count > (segment.p_filesz - sizeof *table) / sizeof *table->rows)
      break;
    size_t low = 0, high = table->count;
    while (low < high) {
      size_t middle = (low + high) / 2;
      if (segment.p_vaddr + (uint64_t)table->rows[middle].start <= address)
        low = middle + 1;
      else
        high = middle;
    }
    if (low)
      return segment.p_vaddr + (uint64_t)table->rows[low - 1].start;
  }
  return address;
}

static FpNativeFunction *functionAt(FpUnwinder *unwinder, uint64_t address) {
  uint64_t *known = fpMapAt(&unwinder->byAddress, address);
  if (*known)
    return (FpNativeFunction *)(uintptr_t)*known;
  Dwfl_Module *module = dwfl_addrmodule(unwinder->session, address);
  GElf_Addr bias = 0;
  Elf *elf = module ? dwfl_module_getelf(module, &bias) : NULL;
  uint64_t offset = elf ? findStart(elf, address - bias) : address;
  uint64_t start = elf ? bias + offset : address;
  uint64_t *same = fpMapAt(&unwinder->byStart, start);
  if (!*same) {
    FpNativeFunction *function = FP_NEW(FpNativeFunction);
    function->offset = offset;
    function->address = start;
    function->path = fpCopy(
        dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    *same = fpKey(function);
  }
  return (FpNativeFunction *)(uintptr_t)(*known = *same);
}

FpUnwinder *fpUnwinderCreate(pid_t process) {
  static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                           .find_debuginfo =
                                               fpFindLocalDebugFile};
  FpUnwinder *unwinder = FP_NEW(FpUnwinder);
  unwinder->process = process;
  if (fpElfOpen(&unwinder->own, "/proc/self/exe"))
    unwinder->session = dwfl_begin(&callbacks);
  return unwinder;
}

void fpUnwinderDestroy(FpUnwinder *unwinder) {
  if (!unwinder)
    return;
  for (size_t i = 0; i < unwinder->byStart.capacity; ++i) {
    const FpMapEntry *entry = &unwinder->byStart.entries[i];
    FpNativeFunction *function = (FpNativeFunction *)(uintptr_t)entry->value;
    if (!entry->key || !function)
      continue;
    fpFree(function->path);
    fpFree(function->name);
    fpFree(function);
  }
  fpMapRelease(&unwinder->byStart);
  fpMapRelease(&unwinder->byAddress);
  dwfl_end(unwinder->session);
  fpElfClose(&unwinder->own);
  fpFree(unwinder);
}

// These stand in for elfutils' own, which take a signed return address for an
// address, and so end the stack there.

static pid_t listNoThread(Dwfl *session, void *unwinder, void **thread) {
  (void)session, (void)unwinder, (void)thread;
  return 0;
}

static bool getThread(Dwfl *session, pid_t id, void *unwinder, void **thread) {
  (void)session, (void)id;
  *thread = unwinder;
  return true;
}

static bool readWord(Dwfl *session, Dwarf_Addr address, Dwarf_Word *word,
                     void *user) {
  (void)session;
  FpUnwinder *unwinder = user;
  uint64_t offset = address % sizeof unwinder->words, start = address - offset;
  if (start != unwinder->wordsAddress)
    unwinder->wordsAddress =
        fpRemoteRead(unwinder->thread, start, unwinder->words,
                     sizeof unwinder->words) == sizeof unwinder->words
            ? start
            : 0;
  *word =
      unwinder->words[offset / sizeof *word] & ~unwinder->registers.signature;
  return unwinder->wordsAddress && offset % sizeof *word == 0;
}

static bool setRegisters(Dwfl_Thread *thread, void *user) {
  FpRegisters *registers = &((FpUnwinder *)user)->registers;
  for (unsigned i = 0; i < registers->count; ++i)
    registers->values[i] &= ~registers->signature;
  dwfl_thread_state_register_pc(thread, registers->next);
  return dwfl_thread_state_registers(thread, 0, registers->count,
                                     registers->values);
}

void fpUnwinderRefresh(FpUnwinder *unwinder) {
  static const Dwfl_Thread_Callbacks callbacks = {.next_thread = listNoThread,
                                                  .get_thread = getThread,
                                                  .memory_read = readWord,
                                                  .set_initial_registers =
                                                      setRegisters};
  const double staleSeconds = 1;
  Dwfl *session = unwinder->session;
  if (!session ||
      (unwinder->attached && fpNow() - unwinder->mappedAt < staleSeconds))
    return;
  unwinder->mappedAt = fpNow();
  dwfl_report_begin(session);
  bool read = dwfl_linux_proc_report(session, unwinder->process) == 0;
  if (dwfl_report_end(session, NULL, NULL) == 0 && read && !unwinder->attached)
    unwinder->attached = dwfl_attach_state(
        session, unwinder->own.elf, unwinder->process, &callbacks, unwinder);
}

typedef struct Walk {
  FpUnwinder *unwinder;
  FpFrames *frames;
  size_t left;
} Walk;

static int addFrame(Dwfl_Frame *state, void *user) {
  Walk *walk = user;
  Dwarf_Addr address;
  bool running;
  if (!dwfl_frame_pc(state, &address, &running))
    return DWARF_CB_ABORT;
  // A return address may be just past the end of the function that called.
  FpFrame frame = {.function = functionAt(walk->unwinder, address - !running),
                   .interrupted = running};
  dwfl_frame_reg(state, fpProcessor.stackPointer, &frame.stackPointer);
  for (size_t i = 0; i < fpProcessor.savedCount; ++i)
    dwfl_frame_reg(state, fpProcessor.saved[i], &frame.saved[i]);
  const char *path = frame.function->path;
  if (!path || !fpEndsWith(path, "/mlir-fixpoint/agent.so"))
    FP_PUSH(*walk->frames, frame);
  return --walk->left ? DWARF_CB_OK : DWARF_CB_ABORT;
}

/// A thread that dies while it is traced stays until its tracer has waited for
/// it. Only the status of our own child is for someone else here to collect.
static void releaseDead(pid_t process, pid_t thread) {
  if (thread != process || fpThreadState(process, process).parent != getpid())
    TEMP_FAILURE_RETRY(waitpid(thread, NULL, __WALL));
}

/// The signal that a thread was about to get when it stopped with `code`, or 0.
static long signalOf(int code) {
  return code >> 8 == PTRACE_EVENT_STOP ? 0 : code;
}

/// Returns 0 or an errno. `*signal` is one that it was about to get.
static int stopThread(pid_t process, pid_t thread, long *signal) {
  if (ptrace(PTRACE_SEIZE, thread, NULL, NULL) != 0)
    return errno;
  ptrace(PTRACE_INTERRUPT, thread, NULL, NULL);
  // It may just have gone to sleep where nothing wakes it, as on a dead NFS
  // mount.
  const double longestWait = 1;
  siginfo_t event = {0};
  for (double start = fpNow();
       waitid(P_PID, (id_t)thread, &event,
              WEXITED | WSTOPPED | WNOWAIT | WNOHANG | __WALL) == 0 &&
       !event.si_pid;
       nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL))
    if (fpNow() - start > longestWait)
      return ESRCH;
  if (event.si_code != CLD_TRAPPED && event.si_code != CLD_STOPPED) {
    releaseDead(process, thread);
    return ESRCH;
  }
  *signal = signalOf(event.si_status);
  return 0;
}

void fpResumeLateThread(pid_t thread, int status) {
  ptrace(PTRACE_DETACH, thread, NULL, (void *)signalOf(status >> 8));
}

int fpUnwind(FpUnwinder *unwinder, pid_t thread, size_t limit, FpFrames *frames,
             FpWhileStopped *whileStopped, void *user) {
  frames->count = 0;
  long signal = 0;
  int failure = stopThread(unwinder->process, thread, &signal);
  if (failure)
    return failure;
  unwinder->thread = thread;
  unwinder->wordsAddress = 0;
  if (unwinder->attached && fpReadRegisters(thread, &unwinder->registers))
    dwfl_getthread_frames(unwinder->session, thread, addFrame,
                          &(Walk){unwinder, frames, limit});
  if (whileStopped)
    whileStopped(user, frames);
  if (ptrace(PTRACE_DETACH, thread, NULL, (void *)signal) != 0)
    releaseDead(unwinder->process, thread);
  return 0;
}
