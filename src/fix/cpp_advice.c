#include "fix/cpp_advice.h"

#include "finding/name.h"
#include "fix/print_ranking.h"
#include "program/lexer.h"
#include "report/sentence_parts.h"
#include "support/file.h"
#include "watch/op_classes.h"
#include "watch/pattern_source.h"

#include <inttypes.h>

/// "Pattern's matchAndRewrite (file:line)".
static void addFunction(const char *pattern, const FpCompilerFiles *files,
                        bool withFolder, FpText *out) {
  bool fold = fpStartsWith(pattern, FP_FOLD_PREFIX);
  fpAddPatternName(pattern + (fold ? strlen(FP_FOLD_PREFIX) : 0), out);
  // A canonicalizer that is a plain function is named by that.
  if (!fpEndsWith(pattern, "::canonicalize"))
    fpTextAdd(out, fold ? "'s fold" : "'s matchAndRewrite");
  FpPlace place = fpFindPatternSource(files->paths, &files->opClasses, pattern);
  if (!place.file)
    return;
  fpTextAdd(out, " (");
  fpAddPrintable(out, withFolder ? place.file : fpBaseName(place.file),
                 FP_WHOLE);
  fpTextFormat(out, ":%" PRIu32 ")", place.line);
  fpFree(place.file);
}

/// The pattern of a lap that only changes the IR and then fails, or null.
static const char *findHasty(const FpFinding *loop) {
  FP_EACH (step, loop->lap)
    if (step->outcome != FpOutcomeFailedDirty)
      return NULL;
  return loop->lap.count ? loop->lap.items->pattern : NULL;
}

static void adviseChecking(const FpFinding *loop, const FpCompilerFiles *files,
                           bool withFolder, FpText *out) {
  fpTextAdd(out, "The fix is to check before changing the IR.\n");
  addFunction(findHasty(loop), files, withFolder, out);
  fpTextAdd(out, loop->made.count ? " creates " : " changes the IR");
  FP_EACH (made, loop->made) {
    fpTextFormat(out, "%s%" PRId64 " ", made == loop->made.items ? "" : ", ",
                 made->count);
    fpAddPrintable(out, made->name, FP_WHOLE);
  }
  fpTextAdd(out, ", and only then fails.\nMove every check that can fail above "
                 "the first change.\n");
}

/// Whether the guard names its root and nothing else.
static bool declinesAll(const FpGuard *guard) {
  return !guard->shape.children.count && guard->shape.conditions.count == 1;
}

static void adviseRemoving(const FpChoice *choice, const FpGuard *guard,
                           FpText *out) {
  fpTextAdd(out, "This guard turns ");
  fpAddPatternName(guard->pattern, out);
  fpTextAdd(out, " off for every ");
  fpAddPrintable(out, choice->point->root, FP_WHOLE);
  fpTextAdd(
      out,
      ", as no narrower one did better.\nFor a permanent fix, keep the loop's "
      "patterns out of the same set, or find what tells their cases apart.\n");
}

/// In a long lap, some patterns only tidy up, so none is named.
static char *giveReason(const FpFinding *loop, const char *pattern) {
  const size_t mostNamed = 3;
  FpText reason = {0};
  FP_EACH (member, loop->patterns)
    if (!fpEqual(*member, pattern) && loop->patterns.count <= mostNamed) {
      fpTextAdd(&reason, reason.length ? " and " : "would loop with ");
      fpAddPatternName(*member, &reason);
    }
  return reason.length ? fpTextTake(&reason) : fpCopy("would loop on this op");
}

static void adviseStages(const FpStages *stages, FpText *out) {
  fpTextAdd(out,
            "Two stages end this loop and keep both patterns: run the driver "
            "first without ");
  fpAddPatternName(stages->second, out);
  fpTextAdd(out, ",\nand then again without ");
  fpAddPatternName(stages->first, out);
  fpTextFormat(out,
               ". That was tried on the loop's function, and left %" PRIu64
               " op%s.\n",
               stages->opsLeft, fpPlural(stages->opsLeft));
}

static void describeProbe(const FpProbe *probe, const char *pattern,
                          FpText *out) {
  if (!probe->useful) {
    fpTextAdd(out, "The guard was not tried on any program on which ");
    fpAddPatternName(pattern, out);
    fpTextAdd(out, " fires and ends, so it may just turn that off.\n");
    return;
  }
  fpTextFormat(out, "Of %" PRIu64 " program%s on which ", probe->useful,
               fpPlural(probe->useful));
  fpAddPatternName(pattern, out);
  fpTextFormat(out, " fires and ends, the guard turns it off on %" PRIu64 ".\n",
               probe->lost);
}

static const char *titleOf(const FpFinding *loop, const FpGuard *guard,
                           const FpProbe *probe) {
  if (findHasty(loop) || declinesAll(guard) || fpTurnsPatternOff(probe))
    return "Only as a stopgap";
  return probe->useful ? "For a permanent fix" : "To end the loop";
}

void fpRenderPatch(const FpFinding *loop, const FpChoice *choice,
                   const FpProbe *probe, const FpCompilerFiles *files,
                   bool asSource, FpText *out) {
  FP_EACH (guard, choice->guards->list) {
    FpText advice = {0};
    if (probe->stages.first && guard == choice->guards->list.items)
      adviseStages(&probe->stages, &advice);
    if (findHasty(loop) && guard == choice->guards->list.items)
      adviseChecking(loop, files, !asSource, &advice);
    else if (!findHasty(loop) && declinesAll(guard))
      adviseRemoving(choice, guard, &advice);
    if (!fpStringsContain(&loop->patterns, guard->pattern)) {
      fpAddPatternName(guard->pattern, &advice);
      fpTextAdd(&advice, " is not in the loop, but the command ends once it "
                         "leaves this IR alone.\n");
    }
    if (guard == choice->guards->list.items && !declinesAll(guard))
      describeProbe(probe, choice->point->pattern, &advice);
    fpTextAdd(&advice, titleOf(loop, guard, probe));
    fpTextAdd(&advice, ", put this at the top of ");
    addFunction(guard->pattern, files, !asSource, &advice);
    fpTextAdd(&advice, fpStartsWith(guard->pattern, FP_FOLD_PREFIX)
                           ? ":\n"
                           : ", whose op is `op`:\n");
    if (asSource)
      fpAddComment(advice.data, out);
    else
      fpTextAdd(out, advice.data);
    char *reason = giveReason(loop, guard->pattern);
    fpTextAdd(out, "\n");
    fpRenderSnippet(guard, &files->opClasses, reason, out);
    fpTextAdd(out, "\n");
    fpFree(reason);
    fpTextRelease(&advice);
  }
}
