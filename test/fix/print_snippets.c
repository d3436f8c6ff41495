// usage: print-snippets GUARDS OUT
// Writes the guards, then convert-concat, as a list of C++ lambdas.
#include "fix/snippet.h"
#include "support/file.h"

#include <stdio.h>

int main(int argc, char **argv) {
  FpText text = {0}, out = {0}, error = {0};
  FpGuards *guards = fpGuardsCreate();
  bool done = argc == 3 &&
              fpFileRead(argv[1], FP_GUARD_FILE_LIMIT, &text, &error) &&
              fpGuardsParse(guards, argv[1], text.data, text.length, &error) &&
              fpGuardsAddBuiltin(guards, "convert-concat");
  FP_EACH (guard, guards->list) {
    fpTextAdd(&out, "[](mlir::Operation *op) {\n");
    fpRenderSnippet(guard, &out);
    fpTextAdd(&out, "  return mlir::success();\n},\n");
  }
  done = done && fpFileWrite(argv[2], out.data, out.length, &error);
  if (!done)
    fprintf(stderr, "%s\n", fpTextGet(&error));
  fpGuardsDestroy(guards);
  fpTextRelease(&text);
  fpTextRelease(&out);
  fpTextRelease(&error);
  return !done;
}
