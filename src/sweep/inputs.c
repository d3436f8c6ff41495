#include "sweep/inputs.h"

#include "support/file.h"
#include "support/hash.h"
#include "support/map.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>

/// Far above any test, and small enough to be copied for each run.
static const size_t fileLimit = (size_t)256 << 20;
static const char splitMarker[] = "// -----";
static const char entryPoint[] = "__transform_main";

FpToken fpSkipAliasDefinition(FpToken token) {
  if (token.kind != FpTokenAlias)
    return token;
  FpToken next = fpTokenSkipBlank(fpTokenAfter(token));
  if (!fpTokenIs(next, "="))
    return token;
  // MLIR needs no newline after the value, but everybody writes one.
  long depth = 0;
  for (next = fpTokenSkipBlank(fpTokenAfter(next));
       next.kind != FpTokenEnd && (next.kind != FpTokenNewline || depth > 0);
       next = fpTokenAfter(next)) {
    bool opens = fpTokenIs(next, "<") && next.text[1] != '=';
    depth += opens || next.kind == FpTokenOpen;
    depth -= fpTokenIs(next, ">") || next.kind == FpTokenClose;
  }
  return next;
}

const char *fpModuleBrace(FpToken firstOp) {
  if (!fpTokenIs(firstOp, "module") && !fpTokenIs(firstOp, "builtin.module"))
    return NULL;
  FpToken token = fpTokenSkipBlank(fpTokenAfter(firstOp));
  if (token.kind == FpTokenSymbol)
    token = fpTokenSkipBlank(fpTokenAfter(token));
  return fpTokenIs(token, "{") ? token.text : NULL;
}

static bool namesFunctionOp(FpToken token) {
  static const char suffix[] = ".func";
  size_t length = token.length - (token.kind == FpTokenString);
  return length > strlen(suffix) &&
         fpStartsWith(token.text + length - strlen(suffix), suffix);
}

FpInput fpInputFromText(char *text) {
  FpInput input = {.text = text, .size = strlen(text), .nests = true};
  bool otherFunctions = false, modules = false, plainModule = false;
  bool first = true;
  long depth = 0;
  FP_EACH_TOKEN (token, text) {
    if (!depth) {
      FpToken after = fpSkipAliasDefinition(token);
      if (after.text != token.text) {
        // A value there means that ops share the definition's line.
        input.nests &=
            !memchr(token.text, '%', (size_t)(after.text - token.text));
        token = after;
      } else if (token.kind != FpTokenSpace && token.kind != FpTokenNewline) {
        if (fpTokenIs(token, "module") || fpTokenIs(token, "builtin.module") ||
            fpTokenIs(token, "\"builtin.module\"")) {
          modules = true;
          plainModule = first && fpModuleBrace(token);
        }
        first = false;
      }
    }
    depth += (token.kind == FpTokenOpen) - (token.kind == FpTokenClose);
    // Resources are named for the whole file.
    input.nests &= depth >= 0 && token.kind != FpTokenMetadata;
    if (fpTokenIs(token, "func.func") || fpTokenIs(token, "\"func.func\""))
      input.byFunction = true;
    else if (token.kind == FpTokenWord || token.kind == FpTokenString)
      otherFunctions |= namesFunctionOp(token);
  }
  input.nests &= !depth && !strstr(text, entryPoint);
  input.flattens = input.nests && (!modules || plainModule);
  input.byFunction &= !otherFunctions;
  return input;
}

void fpInputRelease(FpInput *input) {
  fpFree(input->path);
  fpFree(input->label);
  fpFree(input->text);
  *input = (FpInput){0};
}

/// Longer rows of dashes split too, as in MLIR, but only where the file asks
/// for splitting: elsewhere they are decoration.
static bool splitsAt(FpToken comment, bool asked) {
  return fpStartsWith(comment.text, splitMarker) &&
         (asked || comment.text[strlen(splitMarker)] != '-');
}

static void addInput(const char *path, uint32_t line, FpText *text,
                     FpInputs *inputs) {
  if (!text->length)
    return;
  while (strchr(" \t\n", text->data[text->length - 1]) && text->length > 1)
    fpTextTruncate(text, text->length - 1);
  fpTextAdd(text, "\n");
  FpInput input = fpInputFromText(fpTextTake(text));
  input.path = fpCopy(path);
  input.label = fpFormat("%s:%u", path, line);
  input.line = line;
  FP_PUSH(*inputs, input);
}

static void addToken(FpToken token, bool keepScripts, FpText *chunk) {
  const char *entry =
      memmem(token.text, token.length, entryPoint, strlen(entryPoint));
  fpTextAddBytes(chunk, token.text, token.length);
  if (entry && !keepScripts)
    chunk->data[chunk->length - token.length + (size_t)(entry - token.text)] =
        'x';
}

void fpInputsSplit(const char *path, const char *text, bool keepScripts,
                   FpInputs *inputs) {
  if (fpStartsWith(text, "\xEF\xBB\xBF"))
    text += 3;
  bool asked = strstr(text, "split-input-file");
  size_t before = inputs->count;
  uint32_t line = 1, start = 1;
  FpText chunk = {0};
  FpToken indent = {0};
  FP_EACH_TOKEN (token, text) {
    if (token.kind == FpTokenSpace) {
      indent = token;
      continue;
    }
    if (token.kind == FpTokenComment) {
      if (splitsAt(token, asked))
        addInput(path, start, &chunk, inputs);
    } else if (token.kind != FpTokenNewline) {
      start = chunk.length ? start : line;
      if (indent.length)
        fpTextAddBytes(&chunk, indent.text, indent.length);
      addToken(token, keepScripts, &chunk);
    } else if (chunk.length) {
      fpTextAdd(&chunk, "\n");
    }
    indent.length = 0;
    for (size_t i = 0; i < token.length; ++i)
      line += token.text[i] == '\n';
    line += fpTokenIs(token, "\r");
  }
  addInput(path, start, &chunk, inputs);
  fpTextRelease(&chunk);
  if (inputs->count == before + 1)
    inputs->items[before].label[strlen(path)] = 0;
}

static bool loadFile(const char *path, bool keepScripts, FpInputs *inputs,
                     FpStrings *rejected, FpText *error) {
  FpText text = {0};
  bool read = fpFileRead(path, fileLimit, &text, error);
  if (read && strlen(fpTextGet(&text)) != text.length)
    FP_PUSH(*rejected, fpFormat("%s: it is not text", path));
  else if (read)
    fpInputsSplit(path, fpTextGet(&text), keepScripts, inputs);
  fpTextRelease(&text);
  return read;
}

static int compareEntries(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

static int compareInputs(const void *left, const void *right) {
  const FpInput *a = left, *b = right;
  if (a->size != b->size)
    return a->size < b->size ? -1 : 1;
  return strcmp(a->label, b->label);
}

/// Whether the file or folder is met for the first time.
static bool isNew(FpMap *met, const struct stat *status) {
  return !(*fpMapAt(met, fpHashMix(status->st_dev, status->st_ino)))++;
}

bool fpInputsLoad(const FpStrings *paths, const char *skipped, bool keepScripts,
                  FpInputs *inputs, FpStrings *rejected, FpText *error) {
  FpMap met = {0};
  struct stat status;
  if (skipped && stat(skipped, &status) == 0)
    isNew(&met, &status);
  bool ok = true;
  for (size_t i = 0; ok && i < paths->count; ++i) {
    char *roots[] = {paths->items[i], NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compareEntries);
    if (!walk) {
      fpTextFormat(error, "'%s': %s", roots[0], strerror(errno));
      ok = false;
      break;
    }
    for (FTSENT *entry; ok && (entry = fts_read(walk));) {
      bool named = entry->fts_level == FTS_ROOTLEVEL;
      bool wanted = named || (entry->fts_info == FTS_F &&
                              fpEndsWith(entry->fts_name, ".mlir"));
      if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
          (named && entry->fts_info == FTS_NS)) {
        fpTextFormat(error, "%s: %s", entry->fts_path,
                     strerror(entry->fts_errno));
        ok = false;
      } else if (entry->fts_info == FTS_D) {
        if (!isNew(&met, entry->fts_statp) && !named)
          fts_set(walk, entry, FTS_SKIP);
      } else if (wanted && entry->fts_info != FTS_DP &&
                 isNew(&met, entry->fts_statp)) {
        ok = loadFile(entry->fts_path, keepScripts, inputs, rejected, error);
      }
    }
    fts_close(walk);
  }
  fpMapRelease(&met);
  if (inputs->count)
    qsort(inputs->items, inputs->count, sizeof(FpInput), compareInputs);
  return ok;
}

void fpInputsRelease(FpInputs *inputs) {
  FP_EACH (input, *inputs)
    fpInputRelease(input);
  FP_RELEASE(*inputs);
}
