// The host's functions that we hook, as C sees them. A LogicalResult is a bool.
#ifndef FP_HOST_CALLS_H
#define FP_HOST_CALLS_H

#include "host/driver_config.h"

typedef bool FpRegionDriver(MlirRegion region, void *patterns,
                            FpDriverConfig config, bool *changed);
typedef bool FpListDriver(const MlirOperation *ops, size_t count,
                          void *patterns, FpDriverConfig config, bool *changed,
                          bool *allErased);

/// PDLByteCodePattern::create
typedef void *FpCreatePdlPattern(void *pattern, MlirOperation recordMatch,
                                 void *configs, void *address);

/// Any other. It ignores the arguments that it does not have, and a bool is the
/// low byte of the result.
enum { FpMostPlainArguments = 6 };
typedef uintptr_t FpPlainFunction(void *, void *, void *, void *, void *,
                                  void *);

/// llvm::function_ref<bool(const Pattern &)>, and the others of its size.
typedef struct FpCallback {
  bool (*call)(void *user, const void *pattern);
  void *user;
} FpCallback;

/// PatternApplicator::matchAndRewrite
typedef bool FpMatch(void *applicator, MlirOperation op, void *rewriter,
                     FpCallback canApply, FpCallback onFailure,
                     FpCallback onSuccess);

typedef struct FpMatchCall {
  FpMatch *original;
  void *applicator;
  MlirOperation op;
  void *rewriter;
  FpCallback canApply, onFailure, onSuccess;
} FpMatchCall;

/// What the caller's own canApply says.
static inline bool fpMayApply(const FpMatchCall *call, const void *pattern) {
  return !call->canApply.call ||
         call->canApply.call(call->canApply.user, pattern);
}

/// Makes the call with another canApply.
static inline bool fpMatchWith(const FpMatchCall *call,
                               bool (*canApply)(void *, const void *),
                               void *user) {
  return call->original(call->applicator, call->op, call->rewriter,
                        (FpCallback){canApply, user}, call->onFailure,
                        call->onSuccess);
}

/// Operation::fold(SmallVectorImpl<OpFoldResult> &)
typedef bool FpFold(MlirOperation op, void *results);

/// A call of either form of Operation::fold.
typedef struct FpFoldCall {
  FpHost *host;
  FpSymbol entry;
  MlirOperation op;
  void *results; ///< Of either type, which both start as a SmallVector.
  bool wasMade;
} FpFoldCall;

/// Returns whether the fold succeeded.
bool fpFoldMake(FpFoldCall *call);

/// Whether the call comes from the other form of fold, on the same op, so that
/// it is no fold of its own.
bool fpFoldIsForwarded(const FpFoldCall *call);

/// Gives the caller a failure, unless the call was made.
void fpFoldFinish(const FpFoldCall *call);

/// A fold that succeeds without results has changed its op in place.
static inline bool fpFoldedInPlace(const FpFoldCall *call) {
  return !fpHalfWordAt(call->results, FpCountInSmallVector);
}

/// As a command line names it, or else by its class.
MlirStringRef fpHostPassName(const void *pass);

#endif
