#include "detect/type_depth.h"

#include "ir/extent.h"

#include <ctype.h>

/// Sizes are no parts of a type, so they are counted in its text: by the commas
/// of `[2,3]`, and by each "x" of `2x?x[4]xf32`.
static uint64_t countSeparators(const char *text) {
  uint64_t count = 0;
  for (const char *at = text; *at; ++at) {
    bool followsSize =
        at != text && (isdigit((unsigned char)at[-1]) || strchr("?]", at[-1]));
    count += *at == ',' || (*at == 'x' && followsSize);
  }
  return count;
}

static FpTypeDepth depthOf(FpReader *reader, MlirType type) {
  FpExtent extent = fpReadExtent(reader, (FpPart){type.ptr, true});
  return (FpTypeDepth){extent.nesting +
                           countSeparators(fpReadType(reader, type)),
                       extent.nesting};
}

FpTypeDepth fpDeepestNewType(FpReader *reader, const FpSnapshot *older,
                             const FpSnapshot *newer) {
  FpMap seen = {0};
  FP_EACH (type, older->types)
    *fpMapAt(&seen, fpKey(type->ptr)) = 1;

  FpTypeDepth deepest = {0};
  FP_EACH (type, newer->types)
    if (type->ptr && !(*fpMapAt(&seen, fpKey(type->ptr)))++) {
      FpTypeDepth depth = depthOf(reader, *type);
      if (depth.total > deepest.total)
        deepest = depth;
    }
  fpMapRelease(&seen);
  return deepest;
}
