#include "sweep/inputs.h"

#include "program/lexer.h"
#include "sweep/script.h"

#include <string.h>

static const char splitMarker[] = "// -----";
static const char entryPoint[] = "__transform_main";

typedef enum Splitting {
  SplitNever,
  SplitAtBareMarkers,
  SplitAsMlirDoes
} Splitting;

/// In a file that does not ask for splitting, a longer row is decoration.
static bool splitsAt(FpToken comment, Splitting splitting) {
  if (splitting == SplitNever || !fpStartsWith(comment.text, splitMarker))
    return false;
  size_t length = strlen(splitMarker);
  return splitting == SplitAsMlirDoes ||
         length + strspn(comment.text + length, " \t\r") >= comment.length;
}

static void addInput(const char *path, uint32_t line, FpText *text,
                     FpInputs *inputs) {
  if (!text->length)
    return;
  while (strchr(" \t\n", text->data[text->length - 1]) && text->length > 1)
    fpTextTruncate(text, text->length - 1);
  fpTextAdd(text, "\n");

  FP_PUSH(*inputs, (FpInput){.path = fpCopy(path),
                             .label = fpFormat("%s:%u", path, line),
                             .line = line,
                             .text = *text});
  *text = (FpText){0};
}

static void addToken(FpToken token, bool keepScripts, FpText *chunk) {
  const char *entry =
      memmem(token.text, token.length, entryPoint, strlen(entryPoint));
  fpTextAddBytes(chunk, token.text, token.length);
  if (entry && !keepScripts)
    chunk->data[chunk->length - token.length + (size_t)(entry - token.text)] =
        'x';
}

/// Returns how many inputs it added.
static size_t split(const char *path, const char *text, bool keepScripts,
                    Splitting splitting, FpInputs *inputs) {
  size_t before = inputs->count;
  uint32_t line = 1, start = 1;
  FpText chunk = {0};
  FpToken indent = {0};
  const char *script =
      keepScripts ? NULL : strstr(text, "\nmodule @" FP_SCRIPT_SYMBOL " ");
  const char *scriptEnd = script ? strstr(script, "\n}") : NULL;

  FP_EACH_TOKEN (token, text) {
    if (scriptEnd && token.text > script && token.text <= scriptEnd + 1)
      token.kind = token.kind == FpTokenNewline ? token.kind : FpTokenSpace;
    if (token.kind == FpTokenSpace) {
      indent = token;
      continue;
    }

    if (token.kind == FpTokenComment) {
      if (splitsAt(token, splitting))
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
  return inputs->count - before;
}

void fpInputsSplit(const char *path, const char *text, bool keepScripts,
                   FpInputs *inputs) {
  text = fpSkipByteOrderMark(text);
  Splitting splitting =
      strstr(text, "split-input-file") ? SplitAsMlirDoes : SplitAtBareMarkers;
  size_t parts = split(path, text, keepScripts, splitting, inputs);
  if (parts > 1 && splitting != SplitAsMlirDoes &&
      split(path, text, keepScripts, SplitNever, inputs))
    inputs->items[inputs->count - 1].isSpare = true;
}

static void releaseInput(FpInput *input) {
  fpFree(input->path);
  fpFree(input->label);
  fpFree(input->cause);
  fpTextRelease(&input->text);
}

void fpInputsRelease(FpInputs *inputs) {
  FP_EACH (input, *inputs)
    releaseInput(input);
  FP_RELEASE(*inputs);
}
