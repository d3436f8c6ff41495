#include "ir/bridge.h"

#include <mlir/CAPI/IR.h>

MlirAttribute fpBridgeStoredAttributes(MlirOperation op) {
  return wrap(unwrap(op)->getRawDictionaryAttrs());
}

bool fpBridgeIsInherent(MlirOperation op, MlirStringRef name) {
  return unwrap(op)->getInherentAttr({name.data, name.length}).has_value();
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

bool fpBridgeIsFileLocation(MlirAttribute attribute) {
  // By its name, since MLIR 20 changed its class.
  return unwrap(attribute).getAbstractAttribute().getName().starts_with(
      "builtin.file_line_");
}

MlirAttribute fpBridgeInnerLocation(MlirAttribute location, intptr_t index) {
  mlir::Attribute outer = unwrap(location);
  mlir::LocationAttr inner;
  if (auto fused = llvm::dyn_cast<mlir::FusedLoc>(outer);
      fused && size_t(index) < fused.getLocations().size())
    inner = fused.getLocations()[index];
  else if (auto call = llvm::dyn_cast<mlir::CallSiteLoc>(outer);
           call && index < 2)
    inner = index ? call.getCaller() : call.getCallee();
  else if (auto name = llvm::dyn_cast<mlir::NameLoc>(outer); name && !index)
    inner = name.getChildLoc();
  else if (auto opaque = llvm::dyn_cast<mlir::OpaqueLoc>(outer);
           opaque && !index)
    inner = opaque.getFallbackLocation();
  return wrap(mlir::Attribute(inner));
}

void fpBridgeVisitParts(const void *whole, bool isType, FpBridgeVisitor *visit,
                        void *user) {
  auto onAttribute = [&](mlir::Attribute part) {
    visit(wrap(part).ptr, false, user);
  };
  auto onType = [&](mlir::Type part) { visit(wrap(part).ptr, true, user); };
  if (isType)
    unwrap(MlirType{whole}).walkImmediateSubElements(onAttribute, onType);
  else
    unwrap(MlirAttribute{whole}).walkImmediateSubElements(onAttribute, onType);
}
