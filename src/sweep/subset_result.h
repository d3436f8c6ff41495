// What one subset of the patterns did on some inputs.
#ifndef FP_SWEEP_SUBSET_RESULT_H
#define FP_SWEEP_SUBSET_RESULT_H

#include "report/json.h"
#include "sweep/combined_file.h"
#include "sweep/subset.h"

typedef enum FpInputEnd {
  FpInputRejected, ///< No driver ran on it.
  FpInputFailed,   ///< A driver ran, and then the command failed or crashed.
  FpInputThrough,  ///< The command finished it, or a driver run on it looped.
} FpInputEnd;

typedef struct FpInputResult {
  size_t input;
  FpInputEnd end;
  char *cause;     ///< Of a rejection or a failure.
  uint32_t line;   ///< Of that error, in the input's text; or 0.
  FpLayout layout; ///< How it was put into the file that gave this result.
  size_t runs;     ///< Driver runs that came to it.
  /// Keys of the patterns that fired on it: see fpPatternKey.
  FpStrings fired;
  FP_VECTOR(FpFeed) feeds; ///< Between those. Only with `disposable`.
  FpStrings
      reached; ///< The passes whose drivers came to it: see reached_passes.h.
} FpInputResult;

typedef struct FpInputHit {
  size_t input;
  FpFinding *finding; ///< Its places are the input's own.
} FpInputHit;

typedef struct FpSubsetResult {
  FpSubset subset;
  uint64_t runs;           ///< Driver runs.
  FpStrings tried;         ///< Keys, each once.
  FP_VECTOR(FpFeed) feeds; ///< Between keys.
  /// In no order. An input is missing if the time ran out before its result.
  FP_VECTOR(FpInputResult) inputs;
  FP_VECTOR(FpInputHit) hits;
} FpSubsetResult;

/// A record, so that a job can give it back.
typedef struct FpSubsetResults {
  FP_VECTOR(FpSubsetResult) list;
} FpSubsetResults;

/// Release these with fpRecordRelease.
extern const FpSchema fpSubsetResultSchema, fpSubsetResultsSchema,
    fpSubsetSchema, fpIndicesSchema;

#endif
