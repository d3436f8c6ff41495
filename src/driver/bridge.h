// What the library needs beside the driver, and MLIR's C API lacks.
#ifndef FP_DRIVER_BRIDGE_H
#define FP_DRIVER_BRIDGE_H

#include <mlir-c/IR.h>
#include <mlir-c/Rewrite.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The debug name of an mlir::Pattern, which is often empty.
MlirStringRef fpBridgePatternName(const void *pattern);

MlirOperation fpBridgeRegionOwner(MlirRegion region);

/// A detached copy of `op` without its operands, for the caller to destroy.
MlirOperation fpBridgeSave(MlirOperation op);

/// Gives `op` the attributes, properties and location of `saved`.
void fpBridgeRestoreHead(MlirOperation op, MlirOperation saved);

/// Replaces what `target` holds by a copy of `saved`. The listener of `config`,
/// if there is one, hears of each op and block that goes and that comes.
void fpBridgeRestoreRegion(MlirRegion target, MlirRegion saved,
                           MlirGreedyRewriteDriverConfig config);

void fpBridgeEmitWarning(MlirLocation location, const char *message);

#ifdef __cplusplus
}
#endif

#endif
