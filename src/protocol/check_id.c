// Tells one check from another, so that only the check that met a baseline's
// entry can drop it. Baselines store these ids.
#include "protocol/options.h"

#include "report/secrets.h"
#include "support/command.h"
#include "support/file.h"
#include "support/hash.h"

#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

/// A new string: the nearest git checkout around `folder`, or null.
static char *findCheckout(const char *folder) {
  char *at = fpCopy(folder);
  for (char *slash = strchr(at, '\0'); slash; slash = strrchr(at, '/')) {
    *slash = '\0';
    char *mark = fpFormat("%s/.git", at);
    bool found = !fpIsAbsent(mark);
    fpFree(mark);
    if (found)
      return at;
  }
  fpFree(at);
  return NULL;
}

/// A new string: the folder from which `folder` counts.
static char *findTop(const char *folder, const char *baselinePath) {
  char *checkout = findCheckout(folder);
  if (checkout)
    return checkout;

  char *copy = fpCopy(baselinePath ? baselinePath : "");
  char *real = realpath(dirname(copy), NULL);
  char *top = fpCopy(real ? real : folder);
  free(real);
  fpFree(copy);
  return top;
}

static uint64_t hashFolder(const char *folder, const char *baselinePath) {
  char *top = findTop(folder, baselinePath);
  uint64_t hash =
      fpHashString(folder + (fpStartsWith(folder, top) ? strlen(top) : 0));
  fpFree(top);
  return hash;
}

/// Paths count from `here`.
static uint64_t hashWord(uint64_t hash, const char *word, const char *here) {
  char *relative = fpReplaceAll(word, here, "");
  const char *start = relative + (fpStartsWith(relative, "./") ? 2 : 0);
  hash = fpHashMix(hash, fpHashString(start));
  fpFree(relative);
  return hash;
}

char *fpCheckId(const FpWatchOptions *options, char *const *command,
                const char *input) {
  char *current = getcwd(NULL, 0);
  const char *folder = current ? current : "?";
  char *here = fpFormat("%s/", folder);
  // A token may differ from one run to the next.
  char **shown = fpCommandHideSecrets(command, FpAudienceUser);

  uint64_t hash = hashFolder(folder, options->baselinePath);
  hash = hashWord(hash, input ? input : "", here);
  for (char *const *word = shown; *word; ++word)
    hash = hashWord(hash, *word, here);
  if (options->given)
    FP_EACH (option, *options->given)
      hash = hashWord(hash, *option, here);

  fpCommandDestroy(shown);
  fpFree(here);
  free(current);
  return fpFormat("%016" PRIx64, hash);
}
