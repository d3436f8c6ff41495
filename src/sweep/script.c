#include "sweep/script.h"

#include "finding/name.h"
#include "program/lexer.h"

#include <string.h>

#define TARGET "fixpoint.input"

/// If an alias definition starts at `token`, the token that follows it.
/// Otherwise `token` itself. Ask only outside brackets.
static FpToken skipAliasDefinition(FpToken token) {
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

static bool namesFunctionOp(FpToken token) {
  static const char suffix[] = ".func";
  size_t length = token.length - (token.kind == FpTokenString);
  return length > strlen(suffix) &&
         fpStartsWith(token.text + length - strlen(suffix), suffix);
}

static bool hasOnlyStandardFunctions(const char *text) {
  bool any = false;
  FP_EACH_TOKEN (token, text) {
    if (fpTokenIs(token, "func.func") || fpTokenIs(token, "\"func.func\""))
      any = true;
    else if ((token.kind == FpTokenWord || token.kind == FpTokenString) &&
             namesFunctionOp(token))
      return false;
  }
  return any;
}

/// Aliases and resources can stand only at the top level, so they go to `head`.
/// Each op keeps its line in `body`.
static void takeApart(const char *text, FpText *head, FpText *body) {
  const char *aliasEnd = text;
  long depth = 0;
  FP_EACH_TOKEN (token, text) {
    if (!depth && token.text >= aliasEnd)
      aliasEnd = skipAliasDefinition(token).text;
    depth += (token.kind == FpTokenOpen) - (token.kind == FpTokenClose);
    if (token.text >= aliasEnd && token.kind != FpTokenMetadata) {
      fpTextAddBytes(body, token.text, token.length);
      continue;
    }

    fpTextAddBytes(head, token.text, token.length);
    if (token.text + token.length >= aliasEnd)
      fpTextAdd(head, "\n");
    for (size_t i = 0; i < token.length; ++i)
      fpTextAdd(body, token.text[i] == '\n' ? "\n" : "");
  }
}

static uint32_t addAsTarget(const char *text, FpText *out) {
  FpText head = {0}, body = {0};
  takeApart(text, &head, &body);
  fpTextAdd(&head, "module attributes {" TARGET "} {\n");
  fpTextFormat(out, "%s%s}\n", head.data, fpTextGet(&body));

  uint32_t lines = 0;
  for (const char *at = head.data; (at = strchr(at, '\n')); ++at)
    ++lines;
  fpTextRelease(&head);
  fpTextRelease(&body);
  return lines;
}

uint32_t fpAddWithScript(const char *text, const FpStrings *sets, FpText *out) {
  bool byFunction = hasOnlyStandardFunctions(text);
  uint32_t linesBefore = 0;
  if (byFunction || strstr(text, "{" TARGET "}"))
    fpTextAdd(out, text);
  else
    linesBefore = addAsTarget(text, out);

  fpTextFormat(out,
               "\nmodule @" FP_SCRIPT_SYMBOL
               " attributes {transform.with_named_sequence} {\n"
               "  transform.named_sequence @__transform_main(%%root: "
               "!transform.any_op {transform.readonly}) {\n"
               "    %%targets = transform.structured.match %s in %%root : "
               "(!transform.any_op) -> !transform.any_op\n"
               "    transform.apply_patterns to %%targets {\n",
               byFunction ? "ops{[\"func.func\"]}" : "attributes {" TARGET "}");
  FP_EACH (set, *sets) {
    bool isWhole = fpStartsWith(*set, "transform.") || **set == '"';
    fpTextFormat(out, "      %s%s\n", isWhole ? "" : FP_SET_PREFIX, *set);
  }
  fpTextAdd(out, "    } : !transform.any_op\n"
                 "    transform.yield\n"
                 "  }\n"
                 "}\n");
  return linesBefore;
}
