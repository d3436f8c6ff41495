// Text of ours inside a file of MLIR.
#include "program/lexer.h"

#include <string.h>

void fpAddComment(const char *text, FpText *out) {
  while (*text) {
    size_t length = strcspn(text, "\r\n");
    fpTextAdd(out, length ? "// " : "//");
    fpTextAddBytes(out, text, length);
    fpTextAdd(out, "\n");
    text += length + (text[length] != 0);
  }
}
