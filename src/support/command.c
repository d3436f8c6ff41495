#include "support/command.h"

#include "support/file.h"

#include <string.h>
#include <unistd.h>

bool fpCommandHas(char *const *command, const char *marker) {
  for (; *command; ++command)
    if (strstr(*command, marker))
      return true;
  return false;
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

/// Whether the first `length` bytes of `word` are the option for the output.
static bool namesOutput(const char *word, size_t length) {
  static const char *const names[] = {
      "-o",       "--o",       "-out",         "--out",        "-output",
      "--output", "--outfile", "-output-file", "--output-file"};
  for (size_t i = 0; i < FP_LENGTH(names); ++i)
    if (strlen(names[i]) == length && !memcmp(word, names[i], length))
      return true;
  return false;
}

static bool isShell(const char *word) {
  return fpEndsWith(word, "sh") && !strchr(fpBaseName(word), '.');
}

/// The index of the program that has the option at `index`: the last word
/// before it that is no option, nor the value of a one-letter option.
static size_t programOf(char *const *command, size_t index) {
  size_t program = 0;
  for (size_t i = 1; i < index; ++i) {
    const char *previous = command[i - 1];
    bool isValue = strchr("-+", *previous) && strlen(previous) == 2 &&
                   previous[1] != '-' && !isShell(command[i]);
    if (!strchr("-+", *command[i]) && !isValue)
      program = i;
  }
  return program;
}

bool fpCommandIsScriptFile(char *const *command) {
  for (size_t i = 0; command[i] && command[i + 1]; ++i)
    if (isShell(command[i]) && !access(command[i + 1], F_OK))
      return true;
  return fpEndsWith(*command, ".sh");
}

/// The part of the word at `index` that names the output file, or null.
static const char *outputIn(char *const *command, size_t index) {
  const char *word = command[index], *equals = strchr(word, '=');
  const char *value = NULL;
  if (index && namesOutput(command[index - 1], strlen(command[index - 1])))
    value = word;
  else if (equals && namesOutput(word, (size_t)(equals - word)))
    value = equals + 1;
  else if (fpStartsWith(word, "-o") && fpIsSameFile(word + 2, word + 2))
    return word + 2;
  if (!value || fpEqual(value, "-") || fpEqual(value, "/dev/stdout"))
    return NULL;

  // As in `bash -o pipefail`, `stdbuf -o L`, `pytest -o a=b`, `--output=json`.
  const char *program = command[programOf(command, index - (value == word))];
  bool isBare = !strpbrk(value, "./") && fpIsAbsent(value);
  bool ofWrapper = isShell(program) || fpEqual(fpBaseName(program), "stdbuf");
  bool isSetting =
      value == word && equals && !memchr(word, '/', (size_t)(equals - word));
  bool isFormat = isBare && value != word && fpStartsWith(word, "--output=");
  return (isBare && ofWrapper) || isSetting || isFormat ? NULL : value;
}

static size_t skipEnvironment(char *const *command) {
  if (!*command || !command[1] || !fpEqual(fpBaseName(*command), "env"))
    return 0;
  size_t index = 1;
  while (command[index + 1] && *command[index] != '-' &&
         strchr(command[index], '='))
    ++index;
  return index;
}

FpCommandParts fpCommandParse(char *const *command, const char *knownInput) {
  FpCommandParts parts = {.program = skipEnvironment(command)};
  size_t irWords = 0;
  for (size_t i = 0; command[i]; ++i) {
    const char *word = command[i], *output = outputIn(command, i);
    if (output)
      parts.output = output;
    if (output || i <= parts.program)
      continue;

    bool isKnown = *word != '-' && fpEqual(word, knownInput);
    bool namesIr = fpEndsWith(word, ".mlir") || fpEndsWith(word, ".mlirbc");
    // One with a space is more likely a script than a path, unless it exists.
    bool isPath = *word != '-' && (!strchr(word, ' ') || !fpIsAbsent(word));
    bool isBest =
        !parts.input || (!fpEqual(command[parts.input], knownInput) &&
                         fpIsAbsent(command[parts.input]) && !fpIsAbsent(word));
    if (isKnown || (namesIr && isPath && isBest))
      parts.input = i;
    irWords += isKnown || namesIr;
  }
  parts.namesOtherIr = irWords > (parts.input ? 1 : 0);
  return parts;
}

char **fpCommandRedirectOutput(char *const *command, const char *path) {
  FpStrings words = {0};
  for (size_t i = 0; command[i]; ++i) {
    const char *word = command[i], *output = outputIn(command, i);
    FP_PUSH(words, output ? fpFormat("%.*s%s", (int)(output - word), word, path)
                          : fpCopy(word));
  }
  FP_PUSH(words, NULL);
  return words.items;
}

void fpCommandQuote(char *const *command, FpText *out) {
  for (char *const *word = command; *word; ++word)
    fpShellQuote(*word, word == command, out);
}
