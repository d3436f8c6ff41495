#include "watch/guards.h"

#include <string.h>

FpGuards *fpGuardsFromSources(const FpGuardSources *sources) {
  FpGuards *guards = fpGuardsCreate();
  FpText error = {0};
  FP_EACH (source, *sources) {
    if (source->text)
      fpGuardsParse(guards, source->name, source->text, strlen(source->text),
                    &error);
    else
      fpGuardsAddBuiltin(guards, source->name);
  }
  fpTextRelease(&error);
  return guards;
}
