// usage: print-snippets GUARDS OUT
// Writes each guard as two C++ lambdas: without op classes, and with some.
#include "fix/cpp_advice.h"
#include "support/file.h"

#include <stdio.h>

int main(int argc, char **argv) {
  char *names[] = {"mlir::t::AOp", "mlir::t::BOp", "mlir::t::SinkOp"};
  const FpStrings classes[] = {{0}, {names, FP_LENGTH(names), 0}};
  FpText text = {0}, out = {0}, error = {0};
  FpGuards *guards = fpGuardsCreate();
  bool done = argc == 3 &&
              fpFileRead(argv[1], FP_GUARD_FILE_LIMIT, &text, &error) &&
              fpGuardsParse(guards, argv[1], text.data, text.length, &error);
  FP_EACH (guard, guards->list)
    for (size_t i = 0; i < FP_LENGTH(classes); ++i) {
      fpTextAdd(&out, "[](Operation *op, PatternRewriter &rewriter) {\n");
      fpRenderSnippet(guard, &classes[i], "loops", &out);
      fpTextAdd(&out, "  return success();\n},\n");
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
