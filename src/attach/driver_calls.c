// The calls that a driver makes for each op: they become the detector's events,
// are guarded and profiled, and show in the shared memory.
//
// Nearly all calls are of a fold or pattern that fails and changes nothing, and
// these make the cost of watching. Between the detector's checkpoints such a
// call is routine: it takes a few compares and stores, and a fold that fails is
// not even a visit. Which way a call goes may depend on addresses, so the
// general way must tell the detector just the same.
#include "attach/driver_run.h"

#include "attach/pattern_name.h"
#include "attach/profile.h"
#include "finding/name.h"
#include "host/layout_check.h"

#define OUT_OF_LINE __attribute__((noinline))
#define INLINE inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

static INLINE bool hasRequest(const FpDriverRun *run) {
  return atomic_load_explicit(&run->writer.activity->request,
                              memory_order_relaxed);
}

/// Whether it has no guards, tally or profile.
static INLINE bool isPlain(const FpDriverRun *run) {
  return !run->table && !run->profiled;
}

static INLINE bool mayBeRoutine(const FpDriverRun *run) {
  return isPlain(run) && !run->stopped && !run->foldPending &&
         run->hearing.isSettled && !fpDetectorIsDue(run->detector) &&
         run->host->state == FpHostSound;
}

static INLINE void leaveTo(FpDriverRun *run, FpRunState state) {
  run->writer.activity->doing = FpDoingNothing;
  run->state = state;
}

static void leave(FpDriverRun *run) {
  run->stateAfterCall = mayBeRoutine(run) ? FpRunRoutine : FpRunGeneral;
  leaveTo(run, run->stateAfterCall);
}

OUT_OF_LINE void fpDriverRunIteration(FpDriverRun *run) {
  run->iterated = true;
  run->unfolded.ptr = NULL;
  fpDriverRunSettleFold(run);
  run->state = FpRunBusy;
  if (!run->stopped)
    fpDetectorIteration(run->detector);
  run->state = FpRunGeneral;
}

/// Returns false once the run is stopped. Otherwise it is left busy.
static bool visit(FpDriverRun *run, MlirOperation op) {
  if (run->stopped)
    return false;
  run->state = FpRunBusy;
  run->op = op;
  if (hasRequest(run))
    fpDriverRunHeedRequest(run);
  if (fpDetectorVisit(run->detector, op))
    fpDriverRunHeedVerdict(run);
  if (run->stopped)
    run->state = FpRunGeneral;
  return !run->stopped;
}

static INLINE void visitRoutinely(FpDriverRun *run, MlirOperation op) {
  run->op = op;
  fpDetectorVisitRoutinely(run->detector, op, fpNameOfOp(op),
                           fpLocationOfOp(op));
}

bool fpRoutineFoldBegin(FpDriverRun *run, MlirOperation op) {
  if (RARELY(!fpShowKnownOp(&run->writer, fpNameOfOp(op), FpDoingFold)))
    return false;
  run->state = FpRunBusy;
  return true;
}

bool fpRoutineFoldEnd(FpDriverRun *run, MlirOperation op, bool folded) {
  if (!RARELY(folded)) {
    leaveTo(run, FpRunRoutine);
    return false;
  }
  visitRoutinely(run, op);
  run->foldPending = true;
  leaveTo(run, FpRunGeneral);
  return true;
}

static bool makeFold(FpDriverRun *run, FpFoldCall *fold) {
  if (run->table && fpPatternTableDeclines(run->table, NULL, 0, fold->op))
    return false;
  return run->profiled ? fpProfileFold(fold, &run->profile) : fpFoldMake(fold);
}

bool fpDriverRunFold(FpDriverRun *run, FpFoldCall *fold) {
  MlirOperation op = fold->op;
  run->unfolded.ptr = NULL;
  fpDriverRunSettleFold(run);
  bool routine = mayBeRoutine(run) && !hasRequest(run);
  if (!routine && !visit(run, op))
    return false;

  fpShowOp(&run->writer, op, FpDoingFold);
  if (routine) {
    run->state = FpRunBusy;
    run->stateAfterCall = FpRunRoutine;
    return fpRoutineFoldEnd(run, op, fpFoldMake(fold));
  }

  run->foldPending = makeFold(run, fold);
  run->unfolded = op;
  if (!run->hearing.isSettled)
    fpHearingFold(&run->hearing, run->host, op, run->foldPending);
  leaveTo(run, FpRunGeneral);
  return run->foldPending;
}

static void noteIndex(FpDriverRun *run) {
  if (fpPatternDebugName(run->pattern).length)
    return;
  const char *root = fpDetectorRoot(run->detector);
  *fpMapAt(&run->indexes, fpStepKey(run->pattern, root)) = run->tried - 1;
}

/// A pattern with a builder of its own tells no listener what it makes. That
/// mostly goes just before the op, so it shows in the op's link.
static void noteUnheard(FpDriverRun *run) {
  const int maxOps = 32;
  MlirOperation made = fpPreviousOp(run->host, run->op);
  for (int i = 0; i < maxOps && made.ptr && made.ptr != run->neighbour; ++i) {
    fpDetectorInserted(run->detector, made);
    made = fpPreviousOp(run->host, made);
  }
}

/// For a pattern that has failed. The op is read only if nothing was heard,
/// such as its erasure.
static INLINE bool mayHaveChangedIr(const FpDriverRun *run) {
  return fpDetectorHeard(run->detector) ||
         fpNodeBefore(run->op) != run->neighbour;
}

OUT_OF_LINE static void noteDirtyFailure(FpDriverRun *run) {
  if (!run->pattern)
    return;
  if (!fpDetectorHeard(run->detector))
    noteUnheard(run);
  if (fpDetectorHeard(run->detector)) {
    noteIndex(run);
    fpDetectorFailed(run->detector, run->pattern);
    if (run->table)
      fpPatternTableFailed(run->table, FpLeadChangedIr);
  }
}

/// Returns whether the run is ours to judge. libfixpoint gives the driver one
/// pattern, and runs the caller's inside it.
static bool meetFirstPattern(FpDriverRun *run, const void *pattern) {
  // Blind to iterations, we could stop a run that its cap would have ended.
  if (run->region.ptr && !run->iterated) {
    run->host->refuse(
        run->host, "its driver does not show its iterations; build it without "
                   "link-time optimization, or use the library instead");
    return false;
  }
  run->delegated = fpRefEquals(fpPatternGivenName(pattern), FP_LIBRARY_PATTERN);
  if (run->delegated)
    fpCurrentRun = run->outer;
  else
    fpListenerInsert(&run->listener, &run->listenerTable, run->rewriter);
  return !run->delegated;
}

static INLINE bool driverAllows(const FpDriverRun *run, const void *pattern) {
  return !run->canApply.call || run->canApply.call(run->canApply.user, pattern);
}

OUT_OF_LINE static bool tryInGeneral(void *user, const void *pattern) {
  FpDriverRun *run = user;
  run->stateAfterCall = FpRunGeneral;
  if (!run->host->namesChecked && !fpLayoutCheckPattern(run->host, pattern))
    return driverAllows(run, pattern);
  if (!run->listener.next && !meetFirstPattern(run, pattern))
    return driverAllows(run, pattern);
  if (run->listener.next)
    run->image = run->writer.image;
  if (mayHaveChangedIr(run))
    noteDirtyFailure(run);
  run->pattern = NULL;
  run->neighbour = fpNodeBefore(run->op);
  uint32_t index = run->tried++;
  if (run->table && fpPatternTableDeclines(run->table, pattern, index, run->op))
    return false;
  fpShowPattern(&run->writer, pattern, index);
  run->pattern = pattern;
  return driverAllows(run, pattern);
}

static INLINE bool startTry(FpDriverRun *run, const void *pattern) {
  ++run->tried;
  run->pattern = pattern;
  return driverAllows(run, pattern);
}

OUT_OF_LINE static bool tryByEntry(FpDriverRun *run, const void *pattern) {
  if (!run->listener.next ||
      (!run->host->namesChecked && !fpPatternHasEntry(&run->writer, pattern)))
    return tryInGeneral(run, pattern);
  run->writer.activity->doing =
      fpPatternEntry(&run->writer, pattern, run->tried);
  return startTry(run, pattern);
}

bool fpRoutineTry(void *user, const void *pattern) {
  FpDriverRun *run = user;
  if (RARELY(mayHaveChangedIr(run)))
    return tryInGeneral(run, pattern);
  if (RARELY(!fpShowPatternInFile(&run->writer, run->image, pattern)))
    return tryByEntry(run, pattern);
  return startTry(run, pattern);
}

static INLINE void enterMatch(FpDriverRun *run, void *rewriter,
                              FpCallback canApply) {
  run->state = FpRunBusy;
  run->rewriter = rewriter;
  run->canApply = canApply;
  run->pattern = NULL;
  run->tried = 0;
  run->neighbour = fpNodeBefore(run->op);
}

OUT_OF_LINE static bool leaveMatch(FpDriverRun *run, bool applied) {
  if (applied && run->pattern) {
    noteIndex(run);
    fpDriverRunStep(run, run->pattern);
  } else if (run->pattern && mayHaveChangedIr(run)) {
    noteDirtyFailure(run);
  }
  leave(run);
  return applied;
}

bool fpRoutineMatchBegin(FpDriverRun *run, MlirOperation op, void *rewriter,
                         FpCallback canApply) {
  if (RARELY(hasRequest(run) ||
             !fpShowKnownOp(&run->writer, fpNameOfOp(op), FpDoingMatch)))
    return false;
  visitRoutinely(run, op);
  enterMatch(run, rewriter, canApply);
  return true;
}

bool fpRoutineMatchEnd(FpDriverRun *run, bool applied) {
  if (RARELY(applied || (run->pattern && mayHaveChangedIr(run))))
    return leaveMatch(run, applied);
  leaveTo(run, run->stateAfterCall);
  return false;
}

bool fpDriverRunMatch(FpDriverRun *run, const FpMatchCall *call) {
  MlirOperation op = call->op;
  if (!run->hearing.isSettled && !run->stopped)
    fpHearingMatch(&run->hearing, run->host, op);
  if (run->host->state == FpHostRefused) {
    // Nothing that it has done so far is to be blamed.
    fpActivityForget(&run->writer);
    return fpMatchWith(call, call->canApply.call, call->canApply.user);
  }

  // After a fold that did nothing, the op needs no second visit.
  bool visited = op.ptr == run->unfolded.ptr && isPlain(run) &&
                 !run->foldPending && !fpDetectorHeard(run->detector);
  run->unfolded.ptr = NULL;
  // Patterns are tried on a folded op only if its result could not be used.
  run->foldPending &= op.ptr != run->op.ptr;
  fpDriverRunSettleFold(run);
  if (!visited && !visit(run, op))
    return false;
  fpShowOp(&run->writer, op, FpDoingMatch);
  enterMatch(run, call->rewriter, call->canApply);
  FpCallback try = {isPlain(run) ? fpRoutineTry : tryInGeneral, run};
  return leaveMatch(run, run->profiled
                             ? fpProfileMatch(run->host, call, try,
                                              run->detector, &run->profile)
                             : fpMatchWith(call, try.call, run));
}
