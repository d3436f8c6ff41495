// Any word of a frame may be the pointer, so each is tried: what it points to
// must have the object's layout. If several do, the one wins whose virtual
// function is on the stack, or else the one that the frame holds most often.
#include "watch/pass_on_stack.h"

#include "finding/name.h"
#include "host/remote_objects.h"
#include "host/symbols.h"
#include "support/map.h"

enum { MostFrameWords = 512 };

/// One frame of MLIR's, and the calls inside it.
typedef struct Site {
  pid_t process;
  const FpFrames *frames;
  size_t index;
  uint64_t low, high; ///< The frame's part of the stack.
} Site;

/// MLIR reaches a pass or a pattern through a few calls at most.
static size_t nearCalls(const Site *site) { return FP_MIN(site->index, 4); }

static FpNativeFunction *callInside(const Site *site, size_t depth) {
  return site->frames->items[site->index - depth].function;
}

/// Whether a virtual function of the object is among the site's next calls.
static bool isCalled(const Site *site, uint64_t object) {
  for (size_t depth = 1; depth <= nearCalls(site); ++depth)
    if (fpRemoteHasMethod(site->process, object,
                          callInside(site, depth)->address))
      return true;
  return false;
}

typedef enum Fit { FitNone, FitLayout, FitCalled } Fit;

static Fit fitPass(const Site *site, uint64_t pass) {
  if (!fpRemoteIsPass(site->process, pass, site->low, site->high))
    return FitNone;
  return isCalled(site, pass) ? FitCalled : FitLayout;
}

static Fit fitPattern(const Site *site, uint64_t pattern) {
  if (!fpRemoteIsPattern(site->process, pattern))
    return FitNone;
  return isCalled(site, fpWholePattern(pattern)) ? FitCalled : FitLayout;
}

static Fit fitOp(const Site *site, uint64_t op) {
  char *name = fpRemoteOpName(site->process, op);
  Fit fit = name ? FitLayout : FitNone;
  fpFree(name);
  return fit;
}

/// Returns 0 if no word fits.
static uint64_t findObject(const Site *site,
                           Fit (*fitOf)(const Site *, uint64_t)) {
  uint64_t words[FpMostSavedRegisters + MostFrameWords];
  size_t count = fpProcessor.savedCount;
  memcpy(words, site->frames->items[site->index].saved, count * sizeof *words);
  count += fpRemoteRead(site->process, site->low, words + count,
                        site->high - site->low) /
           sizeof *words;

  FpMap votes = {0};
  for (size_t i = 0; i < count; ++i)
    ++*fpMapAt(&votes, words[i]);
  uint64_t best = 0, bestScore = 0;
  for (size_t i = 0; i < count; ++i) {
    uint64_t score = *fpMapAt(&votes, words[i]);
    *fpMapAt(&votes, words[i]) = 0;
    bool mayBePointer = score && words[i] && words[i] % sizeof *words == 0;
    Fit fit = mayBePointer ? fitOf(site, words[i]) : FitNone;
    if (fit == FitNone)
      continue;
    score += fit == FitCalled ? count : 0;
    if (score > bestScore) {
      best = words[i];
      bestScore = score;
    }
  }
  fpMapRelease(&votes);
  return best;
}

/// A new string: the class of the nearest call inside the site that is named
/// `method`, or null.
static char *nameByMethod(const Site *site, const char *method) {
  for (size_t depth = 1; depth <= nearCalls(site); ++depth) {
    const char *name = fpFunctionName(callInside(site, depth));
    if (name && fpEndsWith(name, method))
      return fpCopyBytes(name, strlen(name) - strlen(method));
  }
  return NULL;
}

/// Its name is null for an adaptor, and for a pass that is not known.
static FpRunningPass readPass(const Site *site) {
  for (size_t depth = 1; depth <= nearCalls(site); ++depth) {
    const char *name = fpFunctionName(callInside(site, depth));
    if (name && fpEqual(name, FP_PASS_RUNNER))
      break;
    if (name && fpStartsWith(name, FP_PASS_ADAPTOR "::runOnOperation"))
      return (FpRunningPass){0};
  }

  uint64_t pass = findObject(site, fitPass);
  FpRunningPass running = {.name = fpRemotePassArgument(site->process, pass)};
  if (!running.name)
    running.name = nameByMethod(site, "::runOnOperation");
  if (!running.name)
    running.name = fpRemotePassName(site->process, pass);
  if (running.name && strstr(running.name, FP_PASS_ADAPTOR)) {
    fpFree(running.name);
    return (FpRunningPass){0};
  }
  if (running.name)
    running.op = fpRemotePassOp(site->process, pass);
  return running;
}

/// A pattern that wraps a plain function has no name but that function's.
static char *nameByFunction(const Site *site, uint64_t pattern) {
  uint64_t wrapped = fpRemotePatternFunction(site->process, pattern);
  for (size_t depth = 1; depth <= nearCalls(site); ++depth) {
    FpNativeFunction *function = callInside(site, depth);
    const char *name = fpFunctionName(function);
    if (name &&
        (function->address == wrapped || fpEndsWith(name, "::canonicalize")))
      return fpNameClean(name, strlen(name));
  }
  return NULL;
}

static char *namePattern(const Site *site) {
  if (!site->index)
    return NULL;
  // The interpreter also runs before any pattern has been chosen.
  for (size_t i = 0; i < site->index; ++i) {
    const char *name = fpFunctionName(site->frames->items[i].function);
    if (name && fpStartsWith(name, FP_PDL_FUNCTIONS))
      return fpCopy("<PDL patterns>");
  }
  uint64_t pattern = findObject(site, fitPattern);
  char *name = nameByFunction(site, pattern);
  if (!name)
    name = fpRemotePatternName(site->process, pattern);
  return name ? name : nameByMethod(site, "::matchAndRewrite");
}

static char *nameFold(const Site *site) {
  char *op = fpRemoteOpName(site->process, findObject(site, fitOp));
  char *name = op ? fpNameOfFold(op) : NULL;
  fpFree(op);
  return name;
}

FpStackObjects fpStackObjectsRead(pid_t process, const FpFrames *frames) {
  FpStackObjects objects = {0};
  Site match = {0}, fold = {0};
  for (size_t i = frames->count ? frames->count - 1 : 0; i--;) {
    const char *name = fpFunctionName(frames->items[i].function);
    Site site = {process, frames, i, frames->items[i].stackPointer,
                 frames->items[i + 1].stackPointer};
    site.high = FP_MIN(site.high, site.low + MostFrameWords * sizeof(void *));
    if (!name || site.high < site.low)
      continue;
    if (fpEqual(name, FP_PASS_RUNNER)) {
      FpRunningPass pass = readPass(&site);
      if (pass.name)
        FP_PUSH(objects.passes, pass);
    } else if (fpEqual(name, FP_MATCH_FUNCTION)) {
      match = site;
    } else if (fpEqual(name, FP_FOLD_FUNCTION)) {
      fold = site;
    }
  }
  if (match.frames)
    objects.pattern = namePattern(&match);
  else if (fold.frames)
    objects.pattern = nameFold(&fold);
  return objects;
}

void fpStackObjectsRelease(FpStackObjects *objects) {
  FP_EACH (pass, objects->passes) {
    fpFree(pass->name);
    fpFree(pass->op);
  }
  FP_RELEASE(objects->passes);
  fpFree(objects->pattern);
}
