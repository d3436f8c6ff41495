#include "report/secrets.h"

#include "support/command.h"
#include "support/file.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define NAME_LETTERS UPPER LOWER "0123456789_"
/// What parts the words of a shell's script.
#define SCRIPT_BREAKS " \t\r\n;&|()<>"

static bool isSecretName(const char *name, size_t length, const char *value) {
  static const char *const endings[] = {
      "token",      "secret",      "password",      "passwd",
      "passphrase", "apikey",      "accesskey",     "secretkey",
      "privatekey", "licensekey",  "auth",          "cookie",
      "credential", "credentials", "authorization", "pwd"};
  FpText letters = {0};
  for (size_t i = 0; i < length; ++i)
    if (isalnum((unsigned char)name[i]))
      fpTextAddBytes(&letters, &(char){(char)tolower((unsigned char)name[i])},
                     1);

  bool secret = length >= 3 && !memcmp(name + length - 3, "KEY", 3);
  // Among a compiler's options, "key" comes with an ordinary word.
  if (fpEndsWith(fpTextGet(&letters), "key") || fpEqual(letters.data, "sig"))
    secret |= !strchr(SCRIPT_BREAKS, value[strspn(value, LOWER "_-.,")]);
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
  const char *at = scan->at, *word = scan->word;
  bool opensQuotes = at != word && strchr("'\"", at[-1]);
  const char *start = at - opensQuotes;
  if (scan->braces || (start != word && !strchr(SCRIPT_BREAKS, start[-1])))
    return false;
  if (strspn(at, UPPER "0123456789_") == nameLength)
    return true;

  // A script's own variables are in lower case, and it needs their values.
  const char *value = at + nameLength + 1;
  const char *end = value + valueLength(value, scan->quote);
  bool precedesCommand = *end == ' ' && !strchr(";&|\n", end[strspn(end, " ")]);
  return scan->isScript && !scan->quote && precedesCommand &&
         strspn(at, NAME_LETTERS) == nameLength;
}

/// The length of the private value that follows the name at `scan->at` and one
/// more byte, or 0.
static size_t privateValueLength(const Scan *scan, size_t nameLength) {
  const char *name = scan->at, *value = name + nameLength + 1;
  char separator = name[nameLength];
  if (!separator || *value == '$')
    return 0;

  bool secret = isSecretName(name, nameLength, value);
  if (separator == ':' && secret && *value == ' ') // A header of HTTP.
    return strcspn(value, "'\"\n");
  if (separator == ' ' && secret && *name == '-' && *value != '-')
    return valueLength(value, scan->quote);
  if (separator == '=' &&
      (secret || (scan->hidesVariables && isVariable(scan, nameLength))))
    return valueLength(value, scan->quote);
  return 0;
}

/// For a secret's name in quotes at `at`, as in `"token": "x"` or
/// `["TOKEN"] = 'x'`: how far it is to the value's first byte. Otherwise 0.
static size_t quotedValueOffset(const char *at, size_t nameLength) {
  const char *end = at + nameLength;
  const char *quote = end + (*end && strchr("'\"", *end));
  size_t gap = strspn(quote, "] :=");
  bool assigns = memchr(quote, ':', gap) || memchr(quote, '=', gap);
  quote += gap;
  bool isQuoted = *quote && strchr("'\"", *quote) && quote != end + 1;
  return assigns && isQuoted && isSecretName(at, nameLength, quote + 1)
             ? (size_t)(quote + 1 - at)
             : 0;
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
    size_t quoted = name ? quotedValueOffset(scan.at, name) : 0;
    if (quoted) {
      lead = quoted;
      hidden =
          (size_t)(strchrnul(scan.at + lead, scan.at[lead - 1]) - scan.at) -
          lead;
    }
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
                             isSecretName(previous, strlen(previous), word);

  FpText out = {0};
  if (followsSecretOption) {
    addValue(word, strlen(word), &out);
  } else if (isSetting && (isSecretName(word, name, word + name + 1) ||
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
