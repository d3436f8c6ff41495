#include "cli/options.h"

#include "report/console.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HelpColumn = 26, HelpWidth = 80 };

void fpCommandLineAdd(FpCommandLine *line, const FpOption *options,
                      size_t count) {
  for (size_t i = 0; i < count; ++i)
    FP_PUSH(line->options, options[i]);
}

void fpCommandLineRelease(FpCommandLine *line) {
  FP_RELEASE(line->options);
  fpStringsRelease(&line->operands);
  fpStringsRelease(&line->runWords);
}

bool fpCommandLineGave(const FpCommandLine *line, const char *name) {
  FP_EACH (option, line->options)
    if (fpEqual(option->name, name))
      return option->given;
  return false;
}

static void printOption(const FpOption *option) {
  int column = option->letter
                   ? printf("  -%c, --%s", option->letter, option->name)
                   : printf("  --%s", option->name);
  if (option->value)
    column += printf(" %s", option->value);
  bool fresh = column + 2 > HelpColumn;
  for (const char *word = option->help; *word; word += strspn(word, " \n")) {
    int length = (int)strcspn(word, " \n");
    if (fresh || column + 1 + length > HelpWidth)
      column = printf("\n") - 1;
    column +=
        printf("%*s%.*s", FP_MAX(HelpColumn - column, 1), "", length, word);
    word += length;
    fresh = false;
  }
  printf("\n");
}

static void printParagraph(const char *heading, const char *text) {
  printf("\n%s%s%s", heading, text, fpEndsWith(text, "\n") ? "" : "\n");
}

static void printHelp(const FpCommandLine *line) {
  printf("usage: mlir-fixpoint %s\n", line->usage);
  printParagraph("", line->about);
  printf("\noptions:\n");
  FP_EACH (option, line->options)
    printOption(option);
  printOption(
      &(FpOption){.name = "help", .letter = 'h', .help = "Show this text."});
  printParagraph("example:\n", line->example);
}

static bool store(const FpOption *option, const char *value) {
  char *end = NULL;
  errno = 0;
  if (option->count) {
    *option->count = strtoull(value, &end, 10);
    if (isdigit((unsigned char)*value) && !*end && !errno &&
        *option->count <= INT64_MAX)
      return true;
    fpError("--%s takes a whole number, not '%s'", option->name, value);
    return false;
  }
  if (option->seconds) {
    *option->seconds = strtod(value, &end);
    if (end != value && !*end && isfinite(*option->seconds) &&
        *option->seconds >= 0)
      return true;
    fpError("--%s takes a number of seconds, not '%s'", option->name, value);
    return false;
  }
  if (option->list)
    fpStringsAdd(option->list, value);
  else
    *option->string = value;
  return true;
}

/// Options are never abbreviated, so that a new one cannot break a script.
/// Sets `value` if it is part of `word`.
static FpOption *find(const FpCommandLine *line, const char *word,
                      const char **value) {
  size_t length = strcspn(word, "=");
  FP_EACH (option, line->options) {
    if (word[1] == '-' && strlen(option->name) + 2 == length &&
        fpStartsWith(word + 2, option->name)) {
      *value = word[length] ? word + length + 1 : NULL;
      return option;
    }
    if (word[1] == option->letter) {
      *value = word[2] ? word + 2 : NULL;
      return option;
    }
  }
  return NULL;
}

/// Takes the option at `argv[*at]`, and moves `*at` to its last word.
static bool take(FpCommandLine *line, char **argv, int *at) {
  const char *word = argv[*at], *value = NULL;
  FpOption *option = find(line, word, &value);
  if (!option) {
    bool mayBeCommand =
        line->operands.count && strstr(line->usage, "-- COMMAND");
    fpError("unknown option '%s'; %ssee 'mlir-fixpoint %s --help'", word,
            mayBeCommand ? "put '--' before the command, or " : "", argv[0]);
    return false;
  }
  option->given = true;
  if (option->flag) {
    if (value)
      fpError("--%s takes no value", option->name);
    *option->flag = true;
    return !value;
  }
  if (!value && !fpEqual(argv[*at + 1], "--"))
    value = argv[++*at];
  if (!value)
    fpError("--%s needs a value: %s", option->name, option->value);
  else if (option->shapesRun)
    FP_PUSH(line->runWords, fpFormat("--%s=%s", option->name, value));
  return value && store(option, value);
}

bool fpCommandLineParse(FpCommandLine *line, int argc, char **argv,
                        int *status) {
  *status = FpExitMisuse;
  for (int at = 1; at < argc; ++at) {
    const char *word = argv[at];
    bool isOption = word[0] == '-' && word[1];
    if (fpEqual(word, "--") || (!isOption && line->bareCommand)) {
      at += isOption;
      line->command = at < argc ? argv + at : NULL;
      break;
    }
    if (fpEqual(word, "--help") || fpEqual(word, "-h")) {
      printHelp(line);
      *status = 0;
      return false;
    }
    if (!isOption)
      fpStringsAdd(&line->operands, word);
    else if (!take(line, argv, &at))
      return false;
  }
  *status = 0;
  return true;
}
