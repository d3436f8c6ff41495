#include "finding/name.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

char *fpNameClean(const char *raw, size_t length) {
  static const char *const anonymous[] = {"(anonymous namespace)::",
                                          "{anonymous}::"};
  char *name = fpCopyBytes(raw, length);
  for (size_t i = 0; i < FP_LENGTH(anonymous); ++i) {
    size_t size = strlen(anonymous[i]);
    for (char *at = name; (at = strstr(at, anonymous[i]));)
      memmove(at, at + size, strlen(at + size) + 1);
  }
  return name;
}

char *fpNameOfFold(const char *op) { return fpFormat(FP_FOLD_PREFIX "%s", op); }

#define UNNAMED "<unnamed on "

char *fpNameByPlace(const char *root, uint64_t index) {
  return fpFormat(UNNAMED "%s #%" PRIu64 ">", root, index);
}

bool fpIsNameByPlace(const char *name) { return fpStartsWith(name, UNNAMED); }

/// Copies `name`, putting `instead` for each outermost `<...>` that holds more
/// than `keep` bytes.
static char *replaceArguments(const char *name, size_t keep,
                              const char *instead) {
  FpText out = {0};
  size_t depth = 0, opened = 0;
  for (const char *at = name; *at; ++at) {
    if (*at == '<' && !depth++)
      opened = out.length;
    fpTextAddBytes(&out, at, 1);
    if (*at != '>' || !depth)
      continue;
    --depth;
    if (!depth && opened && out.length - opened > keep) {
      fpTextTruncate(&out, opened);
      fpTextAdd(&out, instead);
    }
  }
  return fpTextTake(&out);
}

char *fpNamePortable(const char *name) {
  if (fpStartsWith(name, FP_FOLD_PREFIX))
    return fpCopy(name);
  FpText out = {0};
  size_t word = 0;
  for (const char *at = name; *at; ++at) {
    // `Op::canonicalize` is nothing without its class, so that stays.
    if (fpStartsWith(at, "::") && word < out.length &&
        !isupper((unsigned char)out.data[word])) {
      fpTextTruncate(&out, word);
      ++at;
      continue;
    }
    if (*at != ' ')
      fpTextAddBytes(&out, at, 1);
    if (!isalnum((unsigned char)*at) && *at != '_')
      word = out.length;
  }
  return fpTextTake(&out);
}

char *fpNameShort(const char *name) {
  // Room for one qualified op class, which often tells instances apart.
  const size_t longestArguments = 36;
  char *brief = replaceArguments(name, longestArguments, "<...>");
  const char *open = strchr(name, '<');
  if (fpEqual(brief, name) || open == name)
    return brief;

  // Without its namespaces, the first argument mostly fits.
  size_t length = strcspn(++open, "<,>");
  const char *first = memrchr(open, ':', length);
  first = first ? first + 1 : open;
  const char *end = open + length, *place = brief + (open - name);
  char *told = NULL;
  if (fpStartsWith(place, "...>") && end > first &&
      (size_t)(end - first) <= longestArguments + strlen("Op"))
    told = fpFormat("%.*s%.*s%s%s", (int)(open - name), name,
                    (int)(end - first), first,
                    *end == '>'   ? ""
                    : *end == ',' ? ", ..."
                                  : "<...>",
                    place + strlen("..."));
  if (!told)
    return brief;
  fpFree(brief);
  return told;
}

bool fpNameIsMadeUp(const char *name) {
  const char *lead = "GeneratedConvert", *at = strstr(name, lead);
  return fpIsNameByPlace(name) ||
         (at && isdigit((unsigned char)at[strlen(lead)]));
}

static bool endsWithScoped(const char *name, const char *tail) {
  if (!fpEndsWith(name, tail))
    return false;
  size_t head = strlen(name) - strlen(tail);
  return !head || (head >= 2 && fpStartsWith(name + head - 2, "::"));
}

bool fpNameMatches(const char *wanted, const char *name) {
  if (endsWithScoped(name, wanted))
    return true;
  if (!strchr(name, '<'))
    return false;
  bool exact = strchr(wanted, '<');
  char *have = exact ? fpNamePortable(name) : replaceArguments(name, 0, "");
  char *want = exact ? fpNamePortable(wanted) : fpCopy(wanted);
  bool same = endsWithScoped(have, want);
  fpFree(have);
  fpFree(want);
  return same;
}

static const char *withoutSetPrefix(const char *name) {
  return name + (fpStartsWith(name, FP_SET_PREFIX) ? strlen(FP_SET_PREFIX) : 0);
}

bool fpSetNameMatches(const char *wanted, const char *set) {
  return fpNameMatches(withoutSetPrefix(wanted), withoutSetPrefix(set));
}
