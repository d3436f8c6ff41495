#include "driver/fix.h"

#include "driver/bridge.h"
#include "support/hash.h"

#include <string.h>

/// Each trial runs the whole job again. A lap has a few cuts with a few guards
/// each, so this is enough for some dozens of different loops in one input.
enum { MaxTrials = 256 };

/// A guard that might end the loop. Borrowed from a finding's cut.
typedef struct Candidate {
  const FpCut *cut;
  const char *source; ///< A built-in guard's name, or a guard file.
} Candidate;

/// How far a trial came, best first.
typedef enum Progress {
  ProgressConverged,
  ProgressOtherLoop,
  ProgressSameLoop, ///< Perhaps on another shape, which needs its own guard.
  ProgressNone,
} Progress;

typedef struct Score {
  Progress progress;
  uint64_t opsLeft, declined;
} Score;

typedef struct Fixer {
  const FpJob *job;
  MlirOperation saved;
  uint64_t surroundings;
  FpRules rules; ///< The caller's, then those of `chosen`.
  FP_VECTOR(FixpointGuards) chosen;
  FpStrings sources, notes; ///< One of each for each chosen guard.
  unsigned trials;
  bool escaped;
} Fixer;

/// Hashes which ops stand beside the root and its ancestors. That shows what
/// was added there without the rewriter, as SymbolTable::insert does. It reads
/// nothing inside them, where other threads may be at work.
static uint64_t hashSurroundings(MlirOperation root) {
  uint64_t hash = 0;
  for (MlirBlock block; root.ptr && (block = mlirOperationGetBlock(root)).ptr;
       root = mlirOperationGetParentOperation(root))
    for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr;
         op = mlirOperationGetNextInBlock(op))
      hash = fpHashMix(hash, fpKey(op.ptr));
  return hash;
}

static MlirWalkResult countOp(MlirOperation op, void *count) {
  (void)op;
  ++*(uint64_t *)count;
  return MlirWalkResultAdvance;
}

static void restore(const Fixer *fixer) {
  const FpJob *job = fixer->job;
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(job->root); ++i)
    if (fpJobRegion(job, i).ptr)
      fpBridgeRestoreRegion(fpJobRegion(job, i),
                            mlirOperationGetRegion(fixer->saved, i),
                            job->config);
  fpBridgeRestoreHead(job->root, fixer->saved);
}

/// Notes whether the run that just ended left something that cannot be undone.
static void checkEscape(Fixer *fixer, const FpRunEnd *end) {
  fixer->escaped |=
      end->escaped || hashSurroundings(fixer->job->root) != fixer->surroundings;
}

static FpRunEnd runAgain(Fixer *fixer) {
  restore(fixer);
  ++fixer->trials;
  // The cheap mode reaches the same verdicts.
  FpJob job = *fixer->job;
  job.options.cheap = true;
  FpRunEnd end = fpRunJob(&job, &fixer->rules);
  checkEscape(fixer, &end);
  return end;
}

static bool mayRunAgain(const Fixer *fixer) {
  return !fixer->escaped && fixer->trials < MaxTrials;
}

static bool isBuiltin(Candidate candidate) {
  return candidate.source == candidate.cut->builtin;
}

/// Adds the candidate to `guards`, which must be new, and to the rules.
static void addGuard(Fixer *fixer, FixpointGuards guards, Candidate candidate) {
  MlirStringRef source = mlirStringRefCreateFromCString(candidate.source);
  // A guard that cannot be read adds no rule, so its trial makes no progress.
  if (isBuiltin(candidate))
    (void)fixpointGuardsAddBuiltin(guards, source);
  else
    (void)fixpointGuardsAddText(
        guards, mlirStringRefCreateFromCString("derived"), source, NULL, NULL);
  fpRulesAdd(&fixer->rules, guards);
}

static Score tryCandidate(Fixer *fixer, const FpFinding *loop,
                          Candidate candidate) {
  Score score = {.progress = ProgressNone};
  if (!mayRunAgain(fixer) ||
      fpStringsContain(&fixer->sources, candidate.source))
    return score;
  size_t before = fixer->rules.count;
  FixpointGuards guards = fixpointGuardsCreate();
  addGuard(fixer, guards, candidate);
  FpRunEnd end = runAgain(fixer);
  for (size_t i = before; i < end.uses.count; ++i)
    score.declined += end.uses.items[i].declined;
  if (end.converged) {
    score.progress = ProgressConverged;
    mlirOperationWalk(fixer->job->root, countOp, &score.opsLeft,
                      MlirWalkPreOrder);
  } else if (score.declined && end.finding && end.finding->cuts.count) {
    bool same = fpEqual(fpFindingId(loop).text, fpFindingId(end.finding).text);
    score.progress = same ? ProgressSameLoop : ProgressOtherLoop;
  }
  fpRunEndRelease(&end);
  fixer->rules.count = before;
  fixpointGuardsDestroy(guards);
  return score;
}

static bool isBetter(Score a, Score b) {
  if (a.progress != b.progress)
    return a.progress < b.progress;
  if (a.opsLeft != b.opsLeft)
    return a.opsLeft < b.opsLeft;
  return a.progress == ProgressConverged && a.declined < b.declined;
}

/// The position of the cut's narrowest guard that holds at other sizes too.
static size_t firstGeneral(const FpCut *cut) {
  for (size_t i = 0; i < cut->guards.count; ++i) {
    const char *text = cut->guards.items[i];
    FpGuards *guards = fpGuardsCreate();
    FpText error = {0};
    bool general = fpGuardsParse(guards, "", text, strlen(text), &error) &&
                   fpGuardsCount(guards) && fpGuardIsGeneral(guards, 0);
    fpTextRelease(&error);
    fpGuardsDestroy(guards);
    if (general)
      return i;
  }
  return 0;
}

/// A built-in guard that cuts the loop wins. Otherwise each cut offers its
/// first derived guard that ends it, and the one that leaves the fewest ops
/// wins. The candidate has no source if nothing makes progress.
static Candidate choose(Fixer *fixer, const FpFinding *loop) {
  Candidate best = {0};
  Score bestScore = {.progress = ProgressNone};
  FP_EACH (cut, loop->cuts) {
    Candidate candidate = {cut, cut->builtin};
    if (cut->builtin &&
        tryCandidate(fixer, loop, candidate).progress <= ProgressOtherLoop)
      return candidate;
  }
  FP_EACH (cut, loop->cuts) {
    size_t count = cut->guards.count, first = firstGeneral(cut);
    for (size_t i = 0; i < count; ++i) {
      Candidate candidate = {cut, cut->guards.items[(first + i) % count]};
      Score score = tryCandidate(fixer, loop, candidate);
      if (isBetter(score, bestScore)) {
        best = candidate;
        bestScore = score;
      }
      if (score.progress == ProgressConverged)
        break;
    }
  }
  return best;
}

static char *describe(Candidate candidate) {
  FpText note = {0};
  fpTextFormat(&note, "fix declined %s on %s, with ", candidate.cut->pattern,
               candidate.cut->root);
  if (isBuiltin(candidate))
    fpTextFormat(&note, "the built-in guard '%s'", candidate.source);
  else
    fpTextFormat(&note, "this derived guard:\n%s", candidate.source);
  if (fpEndsWith(note.data, "\n"))
    fpTextTruncate(&note, note.length - 1);
  return fpTextTake(&note);
}

/// Adds one guard after another until the job converges or nothing helps.
/// Returns the last run with the guards chosen.
static FpRunEnd search(Fixer *fixer, const FpFinding *first) {
  FpRunEnd end = {0};
  for (const FpFinding *loop = first; loop && !end.converged;
       loop = end.finding) {
    Candidate candidate = choose(fixer, loop);
    if (!candidate.source || fixer->escaped)
      break;
    FixpointGuards guards = fixpointGuardsCreate();
    FP_PUSH(fixer->chosen, guards);
    addGuard(fixer, guards, candidate);
    fpStringsAdd(&fixer->sources, candidate.source);
    FP_PUSH(fixer->notes, describe(candidate));
    fpRunEndRelease(&end);
    end = runAgain(fixer);
  }
  return end;
}

static void fixLoop(Fixer *fixer, const FpRules *rules, FpResult *result) {
  FpRunEnd end = search(fixer, result->finding);
  if (end.converged && !fixer->escaped) {
    result->converged = true;
    result->changed = end.changed;
    fpResultSetGuards(result, rules, &end.uses);
    FP_EACH (source, fixer->sources)
      fpStringsAdd(&result->fixes, *source);
    FP_EACH (note, fixer->notes)
      fpStringsAdd(&result->notes, *note);
    FP_PUSH(result->notes,
            fpFormat("fixed: run again on the input, the patterns reached a "
                     "fixed point in %llu step%s",
                     (unsigned long long)end.steps, end.steps == 1 ? "" : "s"));
  } else if (fixer->escaped) {
    FP_PUSH(result->notes,
            fpFormat("fix refused: the patterns create or change IR outside "
                     "the root '%s', which cannot be undone; apply them to an "
                     "op that holds that IR too, such as the module",
                     fpOpName(fixer->job->root)));
  } else {
    restore(fixer);
    result->changed = false;
    FP_PUSH(result->notes,
            fpFormat("fix found no guards that end the loop in %u trials, and "
                     "put the input back",
                     fixer->trials));
  }
  fpRunEndRelease(&end);
}

void fpRunAndFix(const FpJob *job, const FpRules *rules, FpResult *result) {
  Fixer fixer = {.job = job,
                 .saved = fpBridgeSave(job->root),
                 .surroundings = hashSurroundings(job->root)};
  FpRunEnd first = fpRunJob(job, rules);
  fpResultTakeRun(result, &first);
  fpResultSetGuards(result, rules, &first.uses);

  const FpFinding *finding = result->converged ? NULL : result->finding;
  if (finding && (fpKindIsLoop(finding->kind) || finding->cuts.count)) {
    result->fixTried = true;
    checkEscape(&fixer, &first);
    FP_EACH (rule, *rules)
      FP_PUSH(fixer.rules, *rule);
    fixLoop(&fixer, rules, result);
  } else if (finding) {
    fpStringsAdd(&result->notes,
                 "fix did nothing, because there is no lap to cut");
  }

  fpRunEndRelease(&first);
  FP_EACH (guards, fixer.chosen)
    fixpointGuardsDestroy(*guards);
  FP_RELEASE(fixer.chosen);
  FP_RELEASE(fixer.rules);
  fpStringsRelease(&fixer.sources);
  fpStringsRelease(&fixer.notes);
  mlirOperationDestroy(fixer.saved);
}
