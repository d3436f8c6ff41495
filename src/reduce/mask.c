#include "reduce/mask.h"

#include "reduce/reduce.h"
#include "reduce/scan.h"
#include "support/hash.h"
#include "support/map.h"

#include <ctype.h>
#include <stdlib.h>

/// Follows the sigil of a placeholder, and is followed by its number.
#define PLACEHOLDER "mask.n"

/// A region opens two brackets. MLIR's parser and printer recurse, and this
/// many fit well within an 8 MiB stack.
enum { MaxDepth = 2048 };

typedef struct Alias {
  FpSpan name, definition;
} Alias;

/// One entry of `{-# section: {group: {key: value}} #-}`.
typedef struct Resource {
  FpSpan section, group, key, entry;
} Resource;

struct FpMask {
  FP_VECTOR(FpSpan) pieces; ///< What each placeholder stands for.
  FpMap numbers;            ///< By a piece's hash: its number plus one.
  FP_VECTOR(Alias) aliases;
  FP_VECTOR(Resource) resources;
};

static uint64_t hashSpan(FpSpan span) {
  return XXH3_64bits(span.start, span.length);
}

static void addSpan(FpText *out, FpSpan span) {
  fpTextAddBytes(out, span.start, span.length);
}

static void addLineBreaks(FpText *out, FpSpan span) {
  for (size_t i = 0; i < span.length; ++i)
    if (span.start[i] == '\n')
      fpTextAdd(out, "\n");
}

/// A type is an attribute too, so it will do for both, except before `: type`.
static void addPlaceholder(FpMask *mask, FpSpan piece, FpText *out) {
  uint64_t *number = fpMapAt(&mask->numbers, hashSpan(piece));
  if (!*number) {
    FP_PUSH(mask->pieces, piece);
    *number = mask->pieces.count;
  }
  bool typed = *fpSkipBlank(piece.start + piece.length) == ':';
  fpTextFormat(out, "%c" PLACEHOLDER "%zu", typed ? '#' : '!',
               (size_t)*number - 1);
  addLineBreaks(out, piece);
}

/// Copies a location, hiding only the metadata of `fused<...>`.
static void addLocation(FpMask *mask, FpSpan location, FpText *out) {
  const char *end = location.start + location.length;
  for (const char *at = location.start, *next; at < end; at = next) {
    next = *at == '<' ? fpSkipGroup(at) : fpSkipToken(at);
    if (*at != '<' || next - at <= 2) {
      addSpan(out, fpSpan(at, next));
      continue;
    }
    fpTextAdd(out, "<");
    addPlaceholder(mask, fpSpan(at + 1, next - 1), out);
    fpTextAdd(out, ">");
  }
}

/// Reads `#name = value`, whose value ends with its line. The parser is shown
/// only the aliases of locations.
static const char *readAlias(FpMask *mask, const char *start, FpText *out) {
  const char *nameEnd = fpSkipToken(start);
  const char *value = fpSkipBlank(fpSkipBlank(nameEnd) + 1), *end = value;
  while (*end && *end != '\n')
    end = fpSkipGroup(end);
  Alias alias = {fpSpan(start, nameEnd), fpSpan(start, end)};
  FP_PUSH(mask->aliases, alias);
  if (fpStartsWith(value, "loc("))
    addLocation(mask, alias.definition, out);
  else
    addLineBreaks(out, alias.definition);
  return end;
}

static const char *readResources(FpMask *mask, const char *at) {
  FpSpan path[2] = {0};
  size_t depth = 0;
  for (at = fpSkipBlank(at); *at && !fpStartsWith(at, "#-}");
       at = fpSkipBlank(at)) {
    const char *start = at, *nameEnd = fpSkipToken(at);
    at = fpSkipBlank(nameEnd);
    if (*at != ':') {
      depth -= *start == '}' && depth;
      continue;
    }
    const char *value = fpSkipBlank(at + 1);
    at = fpSkipToken(value);
    if (depth < FP_LENGTH(path))
      path[depth++] = fpSpan(start, nameEnd);
    else
      FP_PUSH(mask->resources,
              (Resource){path[0], path[1], fpSpan(start, nameEnd),
                         fpSpan(start, at)});
  }
  return *at ? at + strlen("#-}") : at;
}

/// The end of the type or attribute at `at`, or null if it is none to hide.
static const char *findPiece(const char *at, bool typeExpected) {
  bool sigil = *at == '!' || *at == '#';
  if (!sigil && !isalpha((unsigned char)*at))
    return NULL;
  const char *end = fpSkipToken(at);
  if (fpStartsWith(at, "distinct["))
    end = fpSkipGroup(end);
  if (*end == '<')
    return fpSkipGroup(end);
  return sigil || typeExpected ? end : NULL;
}

FpMask *fpMaskCreate(const char *ir, FpText *masked, FpText *error) {
  FpMask *mask = FP_NEW(FpMask);
  char open[MaxDepth + 1] = {0};
  size_t depth = 0;
  bool afterArrow = false;
  if (fpStartsWith(ir, "\xEF\xBB\xBF"))
    ir += 3;
  for (const char *at = ir, *end; *at; at = end) {
    end = fpSkipBlank(at);
    if (end != at) {
      addSpan(masked, fpSpan(at, end));
      continue;
    }
    const char *pieceEnd = findPiece(at, afterArrow || open[depth] == '(');
    afterArrow = fpStartsWith(at, "->");
    if (!depth && strchr("#!", *at) && *fpSkipBlank(fpSkipToken(at)) == '=') {
      end = readAlias(mask, at, masked);
    } else if (fpStartsWith(at, "{-#")) {
      end = readResources(mask, at + strlen("{-#"));
      addLineBreaks(masked, fpSpan(at, end));
    } else if (fpStartsWith(at, "loc(")) {
      end = fpSkipGroup(at + strlen("loc"));
      addLocation(mask, fpSpan(at, end), masked);
    } else if (pieceEnd) {
      end = pieceEnd;
      addPlaceholder(mask, fpSpan(at, end), masked);
    } else {
      end = fpSkipToken(at);
      addSpan(masked, fpSpan(at, end));
      if (strchr(")]}", *at) && depth)
        --depth;
      if (!strchr("([{", *at))
        continue;
      if (depth == MaxDepth) {
        fpTextFormat(error, "its brackets nest more than %d deep", MaxDepth);
        fpMaskDestroy(mask);
        return NULL;
      }
      open[++depth] = *at;
    }
  }
  return mask;
}

void fpMaskDestroy(FpMask *mask) {
  if (!mask)
    return;
  FP_RELEASE(mask->pieces);
  fpMapRelease(&mask->numbers);
  FP_RELEASE(mask->aliases);
  FP_RELEASE(mask->resources);
  fpFree(mask);
}

/// Adds the hash of each token to the set `mentioned`.
static void noteMentions(FpSpan span, FpMap *mentioned) {
  const char *end = span.start + span.length;
  for (const char *at = span.start, *next; at < end; at = next) {
    next = fpSkipToken(at);
    if (!isdigit((unsigned char)*at))
      fpMapAt(mentioned, hashSpan(fpSpan(at, next)));
  }
}

static void expand(const FpMask *mask, const char *masked, FpText *out,
                   FpMap *mentioned) {
  const char *copied = masked;
  for (const char *at = masked, *end; *at; at = end) {
    end = fpSkipToken(at);
    if (!strchr("!#", *at) || !fpStartsWith(at + 1, PLACEHOLDER))
      continue;
    FpSpan piece =
        mask->pieces.items[strtoul(at + sizeof PLACEHOLDER, NULL, 10)];
    addSpan(out, fpSpan(copied, at));
    addSpan(out, piece);
    copied = end;
    if (mentioned)
      noteMentions(piece, mentioned);
  }
  fpTextAdd(out, copied);
}

void fpMaskExpand(const FpMask *mask, const char *masked, FpText *out) {
  expand(mask, masked, out, NULL);
}

static void addAliases(const FpMask *mask, FpMap *mentioned, FpText *out) {
  // An alias mentions only earlier ones, so one walk backwards finds them all.
  for (size_t i = mask->aliases.count; i--;)
    if (fpMapFind(mentioned, hashSpan(mask->aliases.items[i].name)))
      noteMentions(mask->aliases.items[i].definition, mentioned);
  FP_EACH (alias, mask->aliases)
    if (fpMapFind(mentioned, hashSpan(alias->name))) {
      addSpan(out, alias->definition);
      fpTextAdd(out, "\n");
    }
}

static void addResources(const FpMask *mask, const FpMap *mentioned,
                         FpText *out) {
  const Resource *last = NULL;
  FP_EACH (resource, mask->resources) {
    // External resources, such as a reproducer's pipeline, are for the tool.
    if (fpSpanIs(resource->section, "dialect_resources") &&
        !fpMapFind(mentioned, hashSpan(resource->key)))
      continue;
    if (!last || last->section.start != resource->section.start) {
      fpTextAdd(out, last ? "\n    }\n  },\n  " : "{-#\n  ");
      addSpan(out, resource->section);
      fpTextAdd(out, ": {\n    ");
    } else if (last->group.start != resource->group.start) {
      fpTextAdd(out, "\n    },\n    ");
    }
    if (!last || last->group.start != resource->group.start) {
      addSpan(out, resource->group);
      fpTextAdd(out, ": {\n      ");
    } else {
      fpTextAdd(out, ",\n      ");
    }
    addSpan(out, resource->entry);
    last = resource;
  }
  if (last)
    fpTextAdd(out, "\n    }\n  }\n#-}\n");
}

void fpMaskExpandFile(const FpMask *mask, const char *masked, FpText *out) {
  FpText body = {0};
  FpMap mentioned = {0};
  expand(mask, masked, &body, &mentioned);
  addAliases(mask, &mentioned, out);
  fpTextAddBytes(out, fpTextGet(&body), body.length);
  if (!fpEndsWith(fpTextGet(&body), "\n"))
    fpTextAdd(out, "\n");
  addResources(mask, &mentioned, out);
  fpMapRelease(&mentioned);
  fpTextRelease(&body);
}

void fpIrAddExternalResources(const char *file, FpText *out) {
  FpText ignored = {0};
  FpMask *mask = fpMaskCreate(file, &ignored, &ignored);
  if (mask)
    addResources(mask, &(FpMap){0}, out);
  fpMaskDestroy(mask);
  fpTextRelease(&ignored);
}
