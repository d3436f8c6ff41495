#include "report/secrets.h"

#include "support/command.h"
#include "support/file.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NAME_LETTERS UPPER "abcdefghijklmnopqrstuvwxyz0123456789_"
/// What parts the words of a shell's script.
#define SCRIPT_BREAKS " \t\r\n;&|()<>"

static bool isSecretName(const char *name, size_t length) {
  static const char *const endings[] = {
      "token",  "secret",    "password",   "passwd",      "passphrase",
      "apikey", "accesskey", "secretkey",  "privatekey",  "licensekey",
      "auth",   "cookie",    "credential", "credentials", "authorization"};
  FpText letters = {0};
  for (size_t i = 0; i < length; ++i)
    if (isalnum((unsigned char)name[i]))
      fpTextAddBytes(&letters, &(char){(char)tolower((unsigned char)name[i])},
                     1);

  // "key" alone is an ordinary word among a compiler's options.
  bool secret = length >= 3 && !memcmp(name + length - 3, "KEY", 3);
  for (size_t i = 0; i < FP_LENGTH(endings); ++i)
    secret |= fpEndsWith(fpTextGet(&letters), endings[i]);
  fpTextRelease(&letters);
  return secret;
}

/// Whether the value gives nothing away: it is empty, or a list of files.
static bool isHarmless(const char *value, size_t length) {
  char *copy = fpCopyBytes(value, length), *rest = copy;
  bool harmless = true;
  for (const char *path; (path = strsep(&rest, ":"));)
    harmless &= !*path || fpEqual(path, FP_INPUT_MARKER) || !access(path, F_OK);
  fpFree(copy);
  return harmless;
}

static void addValue(const char *value, size_t length, FpText *out) {
  if (isHarmless(value, length))
    fpTextAddBytes(out, value, length);
  else
    fpTextAdd(out, FP_HIDDEN);
}

/// How long the value at `at` is, as a shell would read it. One that lies in
/// the quotes `open` ends with them.
static size_t valueLength(const char *at, char open) {
  const char *end = at;
  while (*end && *end != open && !strchr(SCRIPT_BREAKS, *end)) {
    const char *close = strchr("'\"", *end) ? strchr(end + 1, *end) : NULL;
    end = close ? close + 1 : end + 1 + (*end == '\\' && end[1]);
  }
  return (size_t)(end - at);
}

/// Where we are in one word, which may be a whole script.
typedef struct Scan {
  const char *word, *at;
  bool hidesVariables, isScript;
  char quote; ///< The one that is open, or 0.
  int braces; ///< In braces, NAME=VALUE is an option of a pass.
} Scan;

static bool isVariable(const Scan *scan, size_t nameLength) {
  bool startsWord =
      scan->at == scan->word || strchr(SCRIPT_BREAKS "'\"", scan->at[-1]);
  const char *letters = scan->isScript ? NAME_LETTERS : UPPER "0123456789_";
  return startsWord && !scan->braces && strspn(scan->at, letters) == nameLength;
}

/// The length of the private value that follows the name at `scan->at` and one
/// more byte, or 0.
static size_t privateValueLength(const Scan *scan, size_t nameLength) {
  const char *name = scan->at, *value = name + nameLength + 1;
  char separator = name[nameLength];
  if (!separator || *value == '$')
    return 0;

  bool secret = isSecretName(name, nameLength);
  if (separator == ':' && secret && *value == ' ') // A header of HTTP.
    return strcspn(value, "'\"\n");
  if (separator == ' ' && secret && *name == '-' && *value != '-')
    return valueLength(value, scan->quote);
  if (separator == '=' &&
      (secret || (scan->hidesVariables && isVariable(scan, nameLength))))
    return valueLength(value, scan->quote);
  return 0;
}

/// The length of "user:password" after the "://" at `at`, or 0.
static size_t loginLength(const char *at) {
  if (!fpStartsWith(at, "://"))
    return 0;
  const char *start = at + strlen("://");
  const char *end = memrchr(start, '@', strcspn(start, "/ \t\n"));
  return end ? (size_t)(end - start) : 0;
}

static void addScanned(const char *word, bool isScript, FpAudience audience,
                       FpText *out) {
  Scan scan = {word, word, .hidesVariables = audience == FpAudienceAnyone,
               .isScript = isScript};
  while (*scan.at) {
    size_t name = strspn(scan.at, NAME_LETTERS "-.");
    size_t lead = name ? name + 1 : strlen("://");
    size_t hidden =
        name ? privateValueLength(&scan, name) : loginLength(scan.at);
    if (hidden) {
      fpTextAddBytes(out, scan.at, lead);
      addValue(scan.at + lead, hidden, out);
      scan.at += lead + hidden;
      continue;
    }

    char byte = *scan.at;
    scan.braces += (byte == '{') - (byte == '}');
    if (byte == scan.quote)
      scan.quote = '\0';
    else if (!scan.quote && strchr("'\"", byte))
      scan.quote = byte;
    fpTextAddBytes(out, scan.at, FP_MAX(name, 1));
    scan.at += FP_MAX(name, 1);
  }
}

/// Whether the word after `option` is a shell's script, as after -c or -ec.
static bool precedesScript(const char *option) {
  const size_t longest = strlen("-euxc");
  return *option == '-' && option[1] != '-' && strlen(option) <= longest &&
         fpEndsWith(option, "c");
}

/// A new string. `afterEnv` says that `env` would take it for a setting.
static char *hideInWord(const char *word, const char *previous, bool afterEnv,
                        FpAudience audience) {
  size_t name = strspn(word, NAME_LETTERS "-.");
  bool isSetting = name && word[name] == '=' && !precedesScript(previous);
  bool isVariable =
      *word != '-' && (afterEnv || strspn(word, UPPER "0123456789_") == name);
  bool followsSecretOption = *previous == '-' && *word != '-' &&
                             !strchr(previous, '=') &&
                             isSecretName(previous, strlen(previous));

  FpText out = {0};
  if (followsSecretOption) {
    addValue(word, strlen(word), &out);
  } else if (isSetting && (isSecretName(word, name) ||
                           (isVariable && audience == FpAudienceAnyone))) {
    fpTextAddBytes(&out, word, name + 1);
    addValue(word + name + 1, strlen(word + name + 1), &out);
  } else {
    addScanned(word, precedesScript(previous), audience, &out);
  }
  return fpTextTake(&out);
}

FpStrings fpHideSecrets(const FpStrings *words, FpAudience audience) {
  FpStrings shown = {0};
  const char *previous = "";
  bool afterEnv = false;
  FP_EACH (given, *words) {
    const char *word = *given ? *given : "";
    FP_PUSH(shown, hideInWord(word, previous, afterEnv, audience));
    bool belongsToEnv = *word == '-' || strchr(word, '=') || *previous == '-';
    afterEnv = fpEqual(fpBaseName(word), "env") || (afterEnv && belongsToEnv);
    previous = word;
  }
  return shown;
}

char **fpCommandHideSecrets(char *const *command, FpAudience audience) {
  FpStrings words = {.items = (char **)command};
  while (command[words.count])
    ++words.count;
  FpStrings shown = fpHideSecrets(&words, audience);
  FP_PUSH(shown, NULL);
  return shown.items;
}

void fpCommandQuoteForAnyone(char *const *command, FpText *out) {
  char **shown = fpCommandHideSecrets(command, FpAudienceAnyone);
  fpCommandQuote(shown, out);
  fpCommandDestroy(shown);
}
