// Commands with a place left open in them.
#include "reduce/reduce.h"

#include <string.h>

bool fpCommandHas(char *const *command, const char *marker) {
  for (; *command; ++command)
    if (strstr(*command, marker))
      return true;
  return false;
}

char *fpReplaceAll(const char *word, const char *marker, const char *value) {
  FpText text = {0};
  for (const char *at; (at = strstr(word, marker));
       word = at + strlen(marker)) {
    fpTextAddBytes(&text, word, (size_t)(at - word));
    fpTextAdd(&text, value);
  }
  fpTextAdd(&text, word);
  return fpTextTake(&text);
}

char **fpCommandSubstitute(char *const *command, const char *marker,
                           const char *value) {
  FpStrings words = {0};
  for (; *command; ++command)
    FP_PUSH(words, fpReplaceAll(*command, marker, value));
  FP_PUSH(words, NULL);
  return words.items;
}

void fpCommandDestroy(char **command) {
  for (char **word = command; word && *word; ++word)
    fpFree(*word);
  fpFree(command);
}

void fpCommandQuote(char *const *command, FpText *out) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyz"
                              "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
  for (char *const *word = command; *word; ++word) {
    if (word != command)
      fpTextAdd(out, " ");
    // A shell takes a first word with "=" in it for an assignment.
    bool assigns = word == command && strchr(*word, '=');
    if (**word && !(*word)[strspn(*word, plain)] && !assigns) {
      fpTextAdd(out, *word);
      continue;
    }
    char *escaped = fpReplaceAll(*word, "'", "'\\''");
    fpTextFormat(out, "'%s'", escaped);
    fpFree(escaped);
  }
}
