// The one line of a command's stderr that is worth quoting.
#include "trial/trial.h"

#include "support/alloc.h"

#include <ctype.h>
#include <string.h>

/// A diagnostic may quote a whole op.
enum { LongestExcerpt = 400 };

char *fpExcerpt(const char *log) {
  const char *error = strstr(log, "error:");
  const char *end = error ? error + strcspn(error, "\r\n") : log + strlen(log);
  while (end > log && isspace((unsigned char)end[-1]))
    --end;
  const char *start = end;
  while (start > log && !strchr("\r\n", start[-1]))
    --start;
  while (start < end && isspace((unsigned char)*start))
    ++start;
  return fpCopyBytes(start, FP_MIN((size_t)(end - start), LongestExcerpt));
}
