// Patches a function while other threads are inside the bytes that are
// replaced.
#include "host/patch.h"
#include "host/safe_read.h"
#include "unit.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { Threads = 3, Rounds = 30, Answer = 7 };

// A thread is mostly in a slow instruction among those that are replaced.
#ifdef __x86_64__
/// nop; pause; pause; mov $Answer, %eax; ret
static const uint8_t function[] = {0x90,   0xf3, 0x90, 0xf3, 0x90, 0xb8,
                                   Answer, 0,    0,    0,    0xc3};
#else
/// isb; isb; mov w0, Answer; ret
static const uint32_t function[] = {0xd5033fdf, 0xd5033fdf,
                                    0x52800000 | Answer << 5, 0xd65f03c0};
#endif

typedef int Function(void);
static Function *_Atomic target;
static FpCode *original;
static _Atomic int started, hooked, wrong;

static int hook(void) {
  hooked = true;
  return ((Function *)original)();
}

static void *callUntilHooked(void *unused) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  ++started;
  while (!hooked)
    if (target() != Answer)
      ++wrong;
  return unused;
}

static void patchesRunningCode(void **state) {
  (void)state;
  json_t *plan = json_object();
  fpPlanPrologue((const uint8_t *)function, sizeof function, plan);
  for (int round = 0; round < Rounds; ++round) {
    uint8_t *code = mmap(NULL, fpPageSize(), PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(code, function, sizeof function);
    __builtin___clear_cache((char *)code, (char *)code + sizeof function);
    assert_int_equal(mprotect(code, fpPageSize(), PROT_READ | PROT_EXEC), 0);
    target = (Function *)(uintptr_t)code;
    started = hooked = 0;
    pthread_t threads[Threads];
    for (int i = 0; i < Threads; ++i)
      pthread_create(&threads[i], NULL, callUntilHooked, NULL);
    while (started < Threads)
      usleep(100);
    assert_null(fpPatchAll(
        &(FpPatch){code, plan, (FpCode *)hook, NULL, &original, false}, 1,
        true));
    // glibc's own use of the signal still works: this waits for every thread.
    assert_int_equal(setgid(getgid()), 0);
    for (int i = 0; i < Threads; ++i)
      pthread_join(threads[i], NULL);
  }
  assert_int_equal(wrong, 0);
  json_decref(plan);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(patchesRunningCode)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
