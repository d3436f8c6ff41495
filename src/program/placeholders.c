#include "program/placeholders.h"

#include "program/lexer.h"
#include "support/hash.h"
#include "support/map.h"

#include <ctype.h>
#include <stdlib.h>

/// Follows the sigil of a placeholder, and is followed by its number.
#define PLACEHOLDER FP_PLACEHOLDER_DIALECT "." FP_PLACEHOLDER_PREFIX

/// A region opens two brackets. MLIR's parser and printer recurse, and this
/// many fit well within an 8 MiB stack.
enum { MaxDepth = 2048, MaxAliasDepth = 64 };

/// A stretch of someone else's text.
typedef struct Span {
  const char *start;
  size_t length;
} Span;

typedef struct Alias {
  Span name, definition;
  const char *value; ///< The rest of the definition.
} Alias;

/// One entry of `{-# section: {group: {key: value}} #-}`.
typedef struct Resource {
  Span section, group, key, entry;
} Resource;

struct FpPlaceholders {
  FP_VECTOR(Span) pieces; ///< What each placeholder stands for.
  FpMap numbers;          ///< By a piece's hash: its number plus one.
  FP_VECTOR(Alias) aliases;
  FpMap aliasNumbers; ///< By a name's hash.
  FP_VECTOR(Resource) resources;
};

static Span between(const char *start, const char *end) {
  return (Span){start, (size_t)(end - start)};
}

static uint64_t hashSpan(Span span) {
  return XXH3_64bits(span.start, span.length);
}

static void addSpan(FpText *out, Span span) {
  fpTextAddBytes(out, span.start, span.length);
}

static void addLineBreaks(FpText *out, Span span) {
  for (size_t i = 0; i < span.length; ++i)
    if (span.start[i] == '\n')
      fpTextAdd(out, "\n");
}

size_t fpPlaceholdersNumber(FpPlaceholders *placeholders, const char *text,
                            size_t length) {
  Span piece = {text, length};
  uint64_t *number = fpMapAt(&placeholders->numbers, hashSpan(piece));
  if (!*number) {
    FP_PUSH(placeholders->pieces, piece);
    *number = placeholders->pieces.count;
  }
  return *number - 1;
}

/// A type is an attribute too, so it will do for both, except before `: type`.
static void addPlaceholder(FpPlaceholders *placeholders, Span piece,
                           FpText *out) {
  bool typed = *fpSkipBlank(piece.start + piece.length) == ':';
  fpTextFormat(out, "%c" PLACEHOLDER "%zu", typed ? '#' : '!',
               fpPlaceholdersNumber(placeholders, piece.start, piece.length));
  addLineBreaks(out, piece);
}

/// Copies a location, hiding only the metadata of `fused<...>`.
static void addLocation(FpPlaceholders *placeholders, Span location,
                        FpText *out) {
  const char *end = location.start + location.length;
  for (const char *at = location.start, *next; at < end; at = next) {
    next = *at == '<' ? fpSkipGroup(at) : fpSkipToken(at);
    if (*at != '<' || next - at <= 2) {
      addSpan(out, between(at, next));
      continue;
    }
    fpTextAdd(out, "<");
    addPlaceholder(placeholders, between(at + 1, next - 1), out);
    fpTextAdd(out, ">");
  }
}

/// Reads `#name = value`, whose value ends with its line. The parser is shown
/// only the aliases of locations.
static const char *readAlias(FpPlaceholders *placeholders, const char *start,
                             FpText *out) {
  const char *nameEnd = fpSkipToken(start);
  const char *value = fpSkipBlank(fpSkipBlank(nameEnd) + 1), *end = value;
  while (!strchr("\r\n", *end))
    end = fpSkipGroup(end);
  Alias alias = {between(start, nameEnd), between(start, end), value};
  *fpMapAt(&placeholders->aliasNumbers, hashSpan(alias.name)) =
      placeholders->aliases.count;
  FP_PUSH(placeholders->aliases, alias);
  if (fpStartsWith(value, "loc("))
    addLocation(placeholders, alias.definition, out);
  else
    addLineBreaks(out, alias.definition);
  return end;
}

static const char *readResources(FpPlaceholders *placeholders, const char *at) {
  Span path[2] = {0};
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
      path[depth++] = between(start, nameEnd);
    else
      FP_PUSH(placeholders->resources,
              (Resource){path[0], path[1], between(start, nameEnd),
                         between(start, at)});
  }
  return *at ? at + strlen("#-}") : at;
}

/// Whether it is a word that every MLIR has. Any other may be a builtin type
/// that is newer than our parser.
static bool isCommonWord(const char *at) {
  static const char *const words[] = {"true", "false", "unit", "none", "index",
                                      "bf16", "f16",   "f32",  "f64"};
  FpToken token = fpTokenAt(at);
  for (size_t i = 0; i < FP_LENGTH(words); ++i)
    if (fpTokenIs(token, words[i]))
      return true;

  const char *width = at + (*at == 's' || *at == 'u');
  return *width == 'i' && isdigit((unsigned char)width[1]);
}

/// What the grammar has at some place.
typedef enum Expected {
  ExpectedName, ///< Or punctuation, or an op.
  ExpectedType,
  ExpectedAttribute,
} Expected;

/// The end of the type or attribute at `at`, or null if it is none to hide.
static const char *findPiece(const char *at, Expected expected) {
  // The parser would hold a number against its type, so they go together.
  if (expected == ExpectedAttribute &&
      (isdigit((unsigned char)*at) || *at == '-')) {
    const char *colon =
        fpSkipBlank(at + strspn(at, "0123456789abcdefABCDEFx.+-"));
    return *colon == ':' ? findPiece(fpSkipBlank(colon + 1), expected) : NULL;
  }

  bool sigil = *at == '!' || *at == '#';
  if (!sigil && !isalpha((unsigned char)*at))
    return NULL;
  const char *end = fpSkipToken(at);
  if (fpStartsWith(at, "distinct["))
    end = fpSkipGroup(end);
  if (*end == '<')
    return fpSkipGroup(end);

  bool isUnknown = expected == ExpectedAttribute && !isCommonWord(at);
  return sigil || expected == ExpectedType || isUnknown ? end : NULL;
}

/// `previous` is the start of the last token, and `open` the innermost bracket.
static Expected expectAfter(const char *previous, char open) {
  if (fpStartsWith(previous, "->") || open == '(')
    return ExpectedType;
  bool isValue = *previous == '=' || *previous == ':' || open == '[';
  return isValue ? ExpectedAttribute : ExpectedName;
}

FpPlaceholders *fpPlaceholdersCreate(void) { return FP_NEW(FpPlaceholders); }

bool fpPlaceholdersHide(FpPlaceholders *placeholders, const char *ir,
                        FpText *parsable, FpText *error) {
  char open[MaxDepth + 1] = {0};
  size_t depth = 0;
  const char *previous = "";
  ir = fpSkipByteOrderMark(ir);
  for (const char *at = ir, *end; *at; at = end) {
    end = fpSkipBlank(at);
    if (end != at) {
      addSpan(parsable, between(at, end));
      continue;
    }
    const char *pieceEnd = findPiece(at, expectAfter(previous, open[depth]));
    previous = at;
    if (!depth && strchr("#!", *at) && *fpSkipBlank(fpSkipToken(at)) == '=') {
      end = readAlias(placeholders, at, parsable);
    } else if (fpStartsWith(at, "{-#")) {
      end = readResources(placeholders, at + strlen("{-#"));
      addLineBreaks(parsable, between(at, end));
    } else if (fpStartsWith(at, "loc(")) {
      end = fpSkipGroup(at + strlen("loc"));
      addLocation(placeholders, between(at, end), parsable);
    } else if (pieceEnd) {
      end = pieceEnd;
      addPlaceholder(placeholders, between(at, end), parsable);
    } else {
      end = fpSkipToken(at);
      addSpan(parsable, between(at, end));
      if (strchr(")]}", *at) && depth)
        --depth;
      if (!strchr("([{", *at))
        continue;
      if (depth == MaxDepth) {
        fpTextFormat(error, "its brackets nest more than %d deep", MaxDepth);
        return false;
      }
      open[++depth] = *at;
    }
  }
  return true;
}

void fpPlaceholdersDestroy(FpPlaceholders *placeholders) {
  if (!placeholders)
    return;
  FP_RELEASE(placeholders->pieces);
  fpMapRelease(&placeholders->numbers);
  FP_RELEASE(placeholders->aliases);
  fpMapRelease(&placeholders->aliasNumbers);
  FP_RELEASE(placeholders->resources);
  fpFree(placeholders);
}

/// Adds the hash of each token to the set `mentioned`.
static void noteMentions(Span span, FpMap *mentioned) {
  const char *end = span.start + span.length;
  for (const char *at = span.start, *next; at < end; at = next) {
    next = fpSkipToken(at);
    if (!isdigit((unsigned char)*at))
      fpMapAt(mentioned, hashSpan(between(at, next)));
  }
}

static void expand(const FpPlaceholders *placeholders, const char *parsable,
                   FpText *out, FpMap *mentioned) {
  const char *copied = parsable;
  for (const char *at = parsable, *end; *at; at = end) {
    end = fpSkipToken(at);
    if (!strchr("!#", *at) || !fpStartsWith(at + 1, PLACEHOLDER))
      continue;
    Span piece =
        placeholders->pieces.items[strtoul(at + sizeof PLACEHOLDER, NULL, 10)];
    addSpan(out, between(copied, at));
    addSpan(out, piece);
    copied = end;
    if (mentioned)
      noteMentions(piece, mentioned);
  }
  fpTextAdd(out, copied);
}

void fpPlaceholdersExpand(const FpPlaceholders *placeholders,
                          const char *parsable, FpText *out) {
  expand(placeholders, parsable, out, NULL);
}

/// Aliases may be circular, so `depth` is bounded too.
static bool inlineSpan(const FpPlaceholders *placeholders, Span span,
                       size_t limit, size_t depth, FpText *out) {
  const char *end = span.start + span.length;
  if (depth > MaxAliasDepth || span.length > limit)
    return false;
  for (const char *at = span.start, *next; at < end; at = next) {
    next = fpSkipToken(at);
    const uint64_t *number = strchr("#!", *at) && *next != '<'
                                 ? fpMapFind(&placeholders->aliasNumbers,
                                             hashSpan(between(at, next)))
                                 : NULL;
    const Alias *alias = number ? &placeholders->aliases.items[*number] : NULL;
    if (!alias)
      addSpan(out, between(at, next));
    else if (!inlineSpan(placeholders,
                         between(alias->value, alias->definition.start +
                                                   alias->definition.length),
                         limit, depth + 1, out))
      return false;
    if (out->length > limit)
      return false;
  }
  return true;
}

bool fpPlaceholdersExpandInline(const FpPlaceholders *placeholders,
                                const char *parsable, size_t limit,
                                FpText *out) {
  FpText aliased = {0};
  expand(placeholders, parsable, &aliased, NULL);
  bool fits =
      inlineSpan(placeholders, (Span){fpTextGet(&aliased), aliased.length},
                 out->length + limit, 0, out);
  fpTextRelease(&aliased);
  return fits;
}

static void addAliases(const FpPlaceholders *placeholders, FpMap *mentioned,
                       FpText *out) {
  // An alias mentions only earlier ones, so one walk backwards finds them all.
  for (size_t i = placeholders->aliases.count; i--;)
    if (fpMapFind(mentioned, hashSpan(placeholders->aliases.items[i].name)))
      noteMentions(placeholders->aliases.items[i].definition, mentioned);
  FP_EACH (alias, placeholders->aliases)
    if (fpMapFind(mentioned, hashSpan(alias->name))) {
      addSpan(out, alias->definition);
      fpTextAdd(out, "\n");
    }
}

static void addResources(const FpPlaceholders *placeholders,
                         const FpMap *mentioned, FpText *out) {
  const Resource *last = NULL;
  FP_EACH (resource, placeholders->resources) {
    // External resources, such as a reproducer's pipeline, are for the tool.
    if (fpTokenIs(fpTokenAt(resource->section.start), "dialect_resources") &&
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

void fpPlaceholdersExpandFile(const FpPlaceholders *placeholders,
                              const char *parsable, FpText *out) {
  FpText body = {0};
  FpMap mentioned = {0};
  bool needsMentions =
      placeholders->aliases.count || placeholders->resources.count;
  expand(placeholders, parsable, &body, needsMentions ? &mentioned : NULL);
  addAliases(placeholders, &mentioned, out);
  fpTextAddBytes(out, fpTextGet(&body), body.length);
  if (!fpEndsWith(fpTextGet(&body), "\n"))
    fpTextAdd(out, "\n");
  addResources(placeholders, &mentioned, out);
  fpMapRelease(&mentioned);
  fpTextRelease(&body);
}

void fpIrAddExternalResources(const char *file, FpText *out) {
  FpText ignored = {0};
  FpPlaceholders *placeholders = fpPlaceholdersCreate();
  if (fpPlaceholdersHide(placeholders, file, &ignored, &ignored))
    addResources(placeholders, &(FpMap){0}, out);
  fpPlaceholdersDestroy(placeholders);
  fpTextRelease(&ignored);
}
