// Shrinks IR in two phases.
//
// 1. Keep only a slice around the lap, doubling it until the loop is in it.
//    That takes a few tries, however large the input is.
// 2. Go through the kinds of edit, making as many of each as keep the loop,
//    until none helps. Only a lighter candidate is tried, so this ends.
#include "reduce/bisect.h"
#include "reduce/slice.h"
#include "support/clock.h"
#include "support/hash.h"

/// Most commands take a function with another signature, but some do not. Until
/// one is kept, each that is lost is tried again with the signatures left
/// alone. After this many that were then kept, signatures are no longer
/// changed.
enum { MostReshapeFailures = 3 };

/// One kind of edit may fail on each of a thousand ops that another removes at
/// once. So at first a pass is left after this many failures in a row,
/// which is more than one bisection has.
enum { FirstFailureLimit = 24, FailureLimitGrowth = 8 };

typedef struct Shrinker {
  const FpShrinkOptions *options;
  FpShrinkResult *result;
  FpDocument document; ///< Its root is the best at the start of this pass.
  FpOutline outline;
  FpMap places, lost; ///< `lost` has hashes of texts.
  double deadline;

  MlirOperation best; ///< Null unless this pass has found a better one.
  uint64_t weight;
  bool reshapeKept;
  unsigned reshapeFailures;

  const FpEditKind *kind;
  FpEdits edits;
  size_t failures, failureLimit; ///< Of this pass, in a row.
} Shrinker;

/// How much there is to read. Also counts the ops inside `root`.
static uint64_t weigh(MlirOperation root, uint64_t *count) {
  enum { OpWeight = 4 };
  FpOps ops = {0};
  FpBlocks blocks = {0};
  fpOpsCollect(root, &ops);
  uint64_t weight = 0;
  FP_EACH (op, ops) {
    weight += OpWeight + mlirOperationGetNumOperands(*op) +
              mlirOperationGetNumResults(*op) +
              mlirOperationGetNumSuccessors(*op) +
              mlirOperationGetNumDiscardableAttributes(*op);
    fpBlocksCollect(*op, &blocks);
  }
  FP_EACH (block, blocks)
    weight += 1 + mlirBlockGetNumArguments(*block);
  *count = ops.count - 1;
  FP_RELEASE(blocks);
  FP_RELEASE(ops);
  return weight;
}

/// Asks the test about `text`, and takes it.
static FpShrinkAnswer ask(Shrinker *shrinker, char *text, uint64_t ops) {
  const FpShrinkOptions *options = shrinker->options;
  FpShrinkResult *result = shrinker->result;
  FpShrinkAnswer answer;
  if (fpMapFind(&shrinker->lost, fpHashString(text))) {
    answer = FpShrinkLost;
  } else if ((options->maxTries &&
              result->progress.tries >= options->maxTries) ||
             (options->maxSeconds > 0 && fpNow() > shrinker->deadline)) {
    answer = FpShrinkStop;
  } else {
    answer = options->test(text, options->user);
    ++result->progress.tries;
    if (answer == FpShrinkKept)
      result->progress.ops = ops;
    else
      fpMapAt(&shrinker->lost, fpHashString(text));
    if (options->progress)
      options->progress(&result->progress, answer == FpShrinkKept ? text : NULL,
                        options->user);
  }
  fpFree(answer == FpShrinkKept ? result->text : text);
  if (answer == FpShrinkKept)
    result->text = text;
  return answer;
}

/// Takes `root`, and makes it the best if it is lighter and has the loop.
static FpShrinkAnswer tryCandidate(Shrinker *shrinker, MlirOperation root) {
  uint64_t ops, weight = weigh(root, &ops);
  FpShrinkAnswer answer = FpShrinkLost;
  if (weight <= shrinker->weight) {
    char *text = fpDocumentPrint(&shrinker->document, root);
    if (weight < shrinker->weight) {
      answer = ask(shrinker, text, ops);
    } else {
      // Edits inside what is already gone must not break a run of drops.
      if (shrinker->best.ptr && fpEqual(text, shrinker->result->text))
        answer = FpShrinkKept;
      fpFree(text);
    }
  }
  MlirOperation loser = root;
  if (answer == FpShrinkKept) {
    loser = shrinker->best;
    shrinker->best = root;
    shrinker->weight = weight;
  }
  if (loser.ptr)
    mlirOperationDestroy(loser);
  return answer;
}

static FpShrinkAnswer tryEdited(Shrinker *shrinker, const FpEdits *edits,
                                bool *reshape) {
  FpEditor editor;
  fpEditorStart(&editor, &shrinker->outline);
  shrinker->kind->make(&editor, edits);
  return tryCandidate(shrinker, fpEditorFinish(&editor, reshape));
}

static FpShrinkAnswer tryEdits(Shrinker *shrinker, const FpEdits *edits) {
  bool reshape = shrinker->reshapeFailures < MostReshapeFailures;
  FpShrinkAnswer answer = tryEdited(shrinker, edits, &reshape);
  shrinker->reshapeKept |= reshape && answer == FpShrinkKept;
  if (reshape && answer == FpShrinkLost && !shrinker->reshapeKept) {
    answer = tryEdited(shrinker, edits, &(bool){false});
    shrinker->reshapeFailures += answer == FpShrinkKept;
  }
  return answer;
}

static FpShrinkAnswer tryMarked(const bool *marked, void *user) {
  Shrinker *shrinker = user;
  FpEdits edits = {0};
  for (size_t i = 0; i < shrinker->edits.count; ++i)
    if (marked[i])
      FP_PUSH(edits, shrinker->edits.items[i]);
  FpShrinkAnswer answer = tryEdits(shrinker, &edits);
  FP_RELEASE(edits);
  shrinker->failures = answer == FpShrinkLost ? shrinker->failures + 1 : 0;
  return shrinker->failures == shrinker->failureLimit ? FpShrinkStop : answer;
}

/// Makes the best of the pass that has ended the start of the next.
static void adoptBest(Shrinker *shrinker) {
  if (!shrinker->best.ptr)
    return;
  fpOutlineRelease(&shrinker->outline);
  mlirOperationDestroy(shrinker->document.root);
  shrinker->document.root = shrinker->best;
  shrinker->best = (MlirOperation){0};
  fpOutlineBuild(&shrinker->outline, &shrinker->document, &shrinker->places);
}

/// The last slice is the whole, so FpShrinkLost means that there is no loop.
static FpShrinkAnswer findSlice(Shrinker *shrinker) {
  const FpOutline *outline = &shrinker->outline;
  FpIndices ranking;
  FpShrinkAnswer answer = FpShrinkLost;
  shrinker->kind = &fpRemoveOps;
  for (size_t count = fpSliceRank(outline, &ranking);
       count && count < ranking.count && answer == FpShrinkLost; count *= 2) {
    shrinker->edits.count = 0;
    fpSliceList(outline, &ranking, count, &shrinker->edits);
    answer = tryEdits(shrinker, &shrinker->edits);
  }
  FP_RELEASE(ranking);
  adoptBest(shrinker);
  if (answer != FpShrinkLost)
    return answer;
  return ask(shrinker,
             fpDocumentPrint(&shrinker->document, shrinker->document.root),
             shrinker->result->progress.ops);
}

/// Returns false if it was stopped.
static bool makeEdits(Shrinker *shrinker) {
  static const FpEditKind *const kinds[] = {
      &fpRemoveOps,   &fpMergeBlocks,   &fpStraightenBranches,
      &fpInlineCalls, &fpUnwrapRegions, &fpRemoveResults,
      &fpBypassOps,   &fpRemoveLastOps, &fpRemoveAttributes};
  shrinker->failureLimit = FirstFailureLimit;
  bool leftEarly = false;
  for (size_t pass = 0, idle = 0; idle < FP_LENGTH(kinds); ++pass) {
    shrinker->kind = kinds[pass % FP_LENGTH(kinds)];
    shrinker->edits.count = shrinker->failures = 0;
    shrinker->kind->list(&shrinker->outline, &shrinker->edits);
    bool finished = fpBisect(shrinker->edits.count, tryMarked, shrinker);
    idle = shrinker->best.ptr ? 0 : idle + 1;
    leftEarly = idle && (leftEarly || !finished);
    adoptBest(shrinker);
    if (!finished && shrinker->failures < shrinker->failureLimit)
      return false;
    if (leftEarly && idle == FP_LENGTH(kinds)) {
      shrinker->failureLimit *= FailureLimitGrowth;
      idle = 0;
      leftEarly = false;
    }
  }
  return true;
}

bool fpShrinkIr(const char *ir, const char *name,
                const FpShrinkOptions *options, FpShrinkResult *result,
                FpText *error) {
  *result = (FpShrinkResult){0};
  Shrinker shrinker = {.options = options,
                       .result = result,
                       .deadline = fpNow() + options->maxSeconds};
  bool parsed = fpDocumentRead(&shrinker.document, ir, error);
  if (parsed) {
    shrinker.document.locations = options->locations;
    if (options->touched)
      fpPlacesIndex(options->touched, name, &shrinker.places);
    fpOutlineBuild(&shrinker.outline, &shrinker.document, &shrinker.places);
    shrinker.weight = weigh(shrinker.document.root, &result->progress.ops);
    result->progress.opsBefore = result->progress.ops;
    FpShrinkAnswer answer = findSlice(&shrinker);
    result->complete =
        answer == FpShrinkKept ? makeEdits(&shrinker) : answer == FpShrinkLost;
  }
  FP_RELEASE(shrinker.edits);
  fpMapRelease(&shrinker.lost);
  fpMapRelease(&shrinker.places);
  fpOutlineRelease(&shrinker.outline);
  fpDocumentRelease(&shrinker.document);
  return parsed;
}
