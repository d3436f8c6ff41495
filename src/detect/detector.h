// The detector: the events of one driver run go in, a verdict comes out.
//
// It serves one thread. It reads IR only inside fpDetectorVisit,
// fpDetectorIteration and fpDetectorFinish, when no rewrite is under way. What
// happens inside a pattern, such as a nested fold or driver, is not an event.
#ifndef FP_DETECT_DETECTOR_H
#define FP_DETECT_DETECTOR_H

#include "ir/reader.h"

typedef struct FpDetector FpDetector;

/// The driver has no such cap.
#define FP_NO_CAP INT64_C(-1)

/// What the detector has to say while a run goes on. None of it is a verdict.
typedef enum FpNews {
  FpNewsAccount,   ///< What fpDetectorAskForAccount asked for.
  FpNewsSuspicion, ///< A suspected loop outlasted the patience, and gets
                   ///< longer.
  FpNewsAllClear,  ///< That loop has ended by itself.
} FpNews;

typedef struct FpDetectorOptions {
  const FpIrGetters *getters;
  /// The region being rewritten. Null for the driver that takes a list of ops.
  MlirRegion region;
  MlirOperation anchor; ///< For that driver: the op of the pass, or null.
  /// The driver's own caps. A loop that they will end is only a warning.
  int64_t maxIterations, maxRewrites;
  uint64_t maxSteps; ///< Steps until `over-budget`; 0 for no limit.
  /// Seconds of this thread's processor time, without the detector's own, that
  /// a suspected loop is given to end by itself. 0 believes the snapshots.
  double patience;
  /// May be null. A loop in a function of which it holds gets no patience. A
  /// wait for any other lifts `maxSteps`.
  bool (*isHasty)(const char *function);
  /// Ids of suspected loops that do end, and so are left alone until a limit.
  /// Borrowed; may be null.
  const FpStrings *knownToEnd;
  bool everyStep; ///< Fingerprint after each step, not just when in doubt.
  /// Returns a new string. Called late and seldom, but before fpDetectorFinish
  /// returns, for patterns that were passed as events.
  char *(*namePattern)(void *user, const void *pattern, const char *root);
  /// May be null. `finding` lives only during the call, which may change it.
  void (*tell)(void *user, FpNews news, FpFinding *finding);
  void *user;
} FpDetectorOptions;

FpDetector *fpDetectorCreate(const FpDetectorOptions *options);
void fpDetectorDestroy(FpDetector *detector);

/// The driver starts an outer iteration, the first included.
void fpDetectorIteration(FpDetector *detector);

/// The driver is about to fold `op` or to try patterns on it; calling for both
/// is fine. Returns true once the run should be stopped: then decline every
/// pattern and fold from here on.
bool fpDetectorVisit(FpDetector *detector, MlirOperation op);

/// Whether a visit could do more than take note of the op. Only a step, an
/// iteration or a limit makes that so.
bool fpDetectorIsDue(const FpDetector *detector);

/// A visit while nothing is due, given the op's name and location. For a fold
/// it may come afterwards, and is needed only if the fold succeeded.
void fpDetectorVisitRoutinely(FpDetector *detector, MlirOperation op,
                              MlirIdentifier name, MlirLocation location);

/// `pattern` succeeded on the visited op. Null stands for the op's fold, which
/// counts once the driver has taken its result.
void fpDetectorSucceeded(FpDetector *detector, const void *pattern);

/// `pattern` failed on the visited op. It is a step if it changed the IR.
void fpDetectorFailed(FpDetector *detector, const void *pattern);

/// What the rewriter's listener heard, at any time. `op` is new to the IR, not
/// just moved; fpDetectorChanged covers moves and changes in place.
void fpDetectorInserted(FpDetector *detector, MlirOperation op);
void fpDetectorErased(FpDetector *detector);
void fpDetectorChanged(FpDetector *detector);

/// Whether any of those came since the visit or the last attempt.
bool fpDetectorHeard(const FpDetector *detector);

/// A limit kept by the caller was passed.
/// The detector stops the run: at once if it suspects a loop, which is then the
/// verdict, or else after one short last search. A second call ends that.
void fpDetectorLimit(FpDetector *detector, FpLimit limit);

/// The run is taking long. After one search at any cost, the detector either
/// has a verdict or tells what the run is doing, and lets it go on. A second
/// call cuts that search short.
void fpDetectorAskForAccount(FpDetector *detector);

/// Successful patterns and folds so far.
uint64_t fpDetectorSteps(const FpDetector *detector);

/// Hands over the finding, or null. Call it after fpDetectorVisit said to
/// stop, or after the driver returned, with what it returned. The caller fills
/// in the pass and the host.
FpFinding *fpDetectorFinish(FpDetector *detector, bool converged);

/// Takes back the order to stop, after fpDetectorFinish gave its finding and
/// the caller has dealt with the cause. The search and the limits start afresh.
void fpDetectorResume(FpDetector *detector);

/// The name of the op that was visited last, which may be gone.
const char *fpDetectorRoot(const FpDetector *detector);

#endif
