// Someone else's preloaded library.
#include <errno.h>
#include <stdio.h>

__attribute__((constructor)) static void greet(void) {
  fprintf(stderr, "preloaded in %s\n", program_invocation_short_name);
}
