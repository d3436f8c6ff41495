#include "sweep/upstream.h"

#include "finding/name.h"
#include "support/hash.h"
#include "support/map.h"
#include "support/text.h"

/// The build writes these with list_upstream.sh. Each ends with null.
extern const char *const fpUpstreamClasses[], *const fpUpstreamDialects[];

static uint64_t hashClass(const char *name) {
  char *clean = fpNameClean(name, strlen(name));
  uint64_t hash = XXH3_64bits(clean, strcspn(clean, "<"));
  fpFree(clean);
  return hash;
}

static bool isUpstreamClass(const char *name) {
  static FpMap classes;
  if (!classes.count)
    for (const char *const *known = fpUpstreamClasses; *known; ++known)
      fpMapAt(&classes, hashClass(*known));
  return fpMapFind(&classes, hashClass(name));
}

static bool isUpstreamOp(const char *op) {
  size_t length = strcspn(op, ".");
  for (const char *const *dialect = fpUpstreamDialects; *dialect; ++dialect)
    if (strlen(*dialect) == length && fpStartsWith(op, *dialect))
      return true;
  return false;
}

bool fpIsUpstream(const char *pattern, const char *root) {
  if (fpStartsWith(pattern, FP_FOLD_PREFIX))
    return isUpstreamOp(pattern + strlen(FP_FOLD_PREFIX));
  if (root && !isUpstreamOp(root))
    return false;
  if (fpIsNameByPlace(pattern) || fpEndsWith(pattern, "::canonicalize"))
    return root;
  return isUpstreamClass(pattern);
}

bool fpIsOwn(const char *pattern, const char *root) {
  return !fpIsUpstream(pattern, root);
}
