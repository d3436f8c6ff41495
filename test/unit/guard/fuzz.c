#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *what, const char *detail) {
  if (holds)
    return;
  fprintf(stderr, "expected %s: %s\n", what, detail);
  abort();
}

char *printGuards(const FpGuards *guards) {
  FpText text = {0};
  fpGuardPrintVersion(&text);
  FP_EACH (guard, guards->list)
    fpGuardPrint(guard, &text);
  return fpTextTake(&text);
}

static void checkError(const char *error) {
  char *at = NULL;
  bool placed = fpStartsWith(error, "f:") && strtol(error + 2, &at, 10) > 0 &&
                *at == ':' && strtol(at + 1, &at, 10) > 0 &&
                fpStartsWith(at, ": error: ");
  require(placed && !strchr(error, '\n'), "one line with a position", error);
}

static void checkRoundTrip(const FpGuards *guards) {
  char *once = printGuards(guards);
  FpGuards *again = fpGuardsCreate();
  FpText error = {0};
  // Escapes can make a file longer than the limit.
  if (strlen(once) <= FP_GUARD_FILE_LIMIT) {
    bool parsed = fpGuardsParse(again, "f", once, strlen(once), &error);
    require(parsed, "printed guards to parse", fpTextGet(&error));
    char *twice = printGuards(again);
    require(fpEqual(once, twice), "the same guards again", once);
    fpFree(twice);
  }
  fpGuardsDestroy(again);
  fpFree(once);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  FpGuards *guards = fpGuardsCreate();
  FpText error = {0};
  if (fpGuardsParse(guards, "f", (const char *)bytes, length, &error)) {
    checkRoundTrip(guards);
  } else {
    checkError(fpTextGet(&error));
    require(!fpGuardsCount(guards), "no guards after an error", error.data);
  }
  fpTextRelease(&error);
  fpGuardsDestroy(guards);
  return 0;
}
