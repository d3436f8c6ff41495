// Getters that MLIR's C API lacks. Each forwards to one C++ call.
#ifndef FP_IR_BRIDGE_H
#define FP_IR_BRIDGE_H

#include <mlir-c/IR.h>

#ifdef __cplusplus
extern "C" {
#endif

MlirAttribute fpBridgeStoredAttributes(MlirOperation op);
bool fpBridgeIsInherent(MlirOperation op, MlirStringRef name);
MlirAttribute fpBridgeProperties(MlirOperation op);
MlirAttribute fpBridgeSymbolRoot(MlirAttribute reference);
uint64_t fpBridgeHashProperties(MlirOperation op);
bool fpBridgeIsFileLocation(MlirAttribute attribute);
MlirAttribute fpBridgeInnerLocation(MlirAttribute location, intptr_t index);

typedef void FpBridgeVisitor(const void *part, bool isType, void *user);
void fpBridgeVisitParts(const void *whole, bool isType, FpBridgeVisitor *visit,
                        void *user);

#ifdef __cplusplus
}
#endif

#endif
