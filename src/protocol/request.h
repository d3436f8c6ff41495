// What the watcher asks of a driver run, through the shared memory.
#ifndef FP_PROTOCOL_REQUEST_H
#define FP_PROTOCOL_REQUEST_H

/// Bits, which the watcher sets and the agent takes. A request that comes again
/// is to be met at once.
typedef enum FpRequest {
  FpRequestNone = 0,
  // To stop, for one of these causes:
  FpRequestTime = 1,
  FpRequestMemory = 2,
  FpRequestProcessorTime = 4,
  FpRequestShortage = 8,
  /// To say what it is doing, and go on.
  FpRequestAccount = 16,
} FpRequest;

#endif
