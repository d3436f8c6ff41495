#include "ir/bridge.h"

#include <mlir/CAPI/IR.h>

MlirAttribute fpBridgeStoredAttributes(MlirOperation op) {
  return wrap(unwrap(op)->getRawDictionaryAttrs());
}

MlirAttribute fpBridgeAllAttributes(MlirOperation op) {
  return wrap(unwrap(op)->getAttrDictionary());
}

MlirAttribute fpBridgeProperties(MlirOperation op) {
  return wrap(unwrap(op)->getPropertiesAsAttribute());
}

MlirAttribute fpBridgeSymbolRoot(MlirAttribute reference) {
  return wrap(mlir::Attribute(
      llvm::cast<mlir::SymbolRefAttr>(unwrap(reference)).getRootReference()));
}

uint64_t fpBridgeHashProperties(MlirOperation op) {
  return unwrap(op)->hashProperties();
}

bool fpBridgeIsOpaqueLocation(MlirLocation location) {
  return llvm::isa<mlir::OpaqueLoc>(unwrap(location));
}

MlirLocation fpBridgeOpaqueFallback(MlirLocation location) {
  return wrap(
      llvm::cast<mlir::OpaqueLoc>(unwrap(location)).getFallbackLocation());
}

MlirLocation fpBridgeFusedLocation(MlirLocation location, intptr_t index) {
  return wrap(
      llvm::cast<mlir::FusedLoc>(unwrap(location)).getLocations()[index]);
}
