// Getters into the MLIR that this program is linked with.
#include "ir/reader.h"

#include "ir/bridge.h"

#include <mlir-c/BuiltinAttributes.h>

/// Defines the getter `name` as a call of `getter`.
#define GETTER(Result, name, Handle, getter)                                   \
  static Result name(const FpIrGetters *getters, Handle handle) {              \
    (void)getters;                                                             \
    return getter(handle);                                                     \
  }

GETTER(MlirBlock, firstBlock, MlirRegion, mlirRegionGetFirstBlock)
GETTER(MlirBlock, nextBlock, MlirBlock, mlirBlockGetNextInRegion)
GETTER(MlirOperation, firstOp, MlirBlock, mlirBlockGetFirstOperation)
GETTER(MlirOperation, nextOp, MlirOperation, mlirOperationGetNextInBlock)
GETTER(intptr_t, argumentCount, MlirBlock, mlirBlockGetNumArguments)
GETTER(MlirAttribute, storedAttributes, MlirOperation, fpBridgeStoredAttributes)
GETTER(uint64_t, hashProperties, MlirOperation, fpBridgeHashProperties)
GETTER(MlirAttribute, properties, MlirOperation, fpBridgeProperties)
GETTER(MlirAttribute, symbolRoot, MlirAttribute, fpBridgeSymbolRoot)

static bool isInherent(const FpIrGetters *getters, MlirOperation op,
                       MlirStringRef name) {
  (void)getters;
  return fpBridgeIsInherent(op, name);
}

static MlirRegion region(const FpIrGetters *getters, MlirOperation op,
                         intptr_t index) {
  (void)getters;
  return mlirOperationGetRegion(op, index);
}

static MlirValue argument(const FpIrGetters *getters, MlirBlock block,
                          intptr_t index) {
  (void)getters;
  return mlirBlockGetArgument(block, index);
}

static FpAttributeKind attributeKind(const FpIrGetters *getters,
                                     MlirAttribute attribute) {
  (void)getters;
  if (mlirAttributeIsAString(attribute))
    return FpAttributeString;
  if (mlirAttributeIsASymbolRef(attribute))
    return FpAttributeSymbolRef;
  if (mlirAttributeIsAArray(attribute))
    return FpAttributeArray;
  if (mlirAttributeIsADictionary(attribute))
    return FpAttributeDictionary;
  if (mlirAttributeIsADenseElements(attribute) ||
      mlirAttributeIsASparseElements(attribute) ||
      mlirAttributeIsADenseResourceElements(attribute))
    return FpAttributeElements;
  if (fpBridgeIsFileLocation(attribute))
    return FpAttributeFileLocation;
  return FpAttributeOther;
}

static MlirAttribute innerLocation(const FpIrGetters *getters,
                                   MlirAttribute location, intptr_t index) {
  (void)getters;
  return fpBridgeInnerLocation(location, index);
}

static void visitParts(const FpIrGetters *getters, FpPart whole,
                       FpPartVisitor *visit, void *user) {
  (void)getters;
  fpBridgeVisitParts(whole.ptr, whole.isType, visit, user);
}

static void append(MlirStringRef piece, void *text) {
  fpTextAddBytes(text, piece.data, piece.length);
}

static void printType(const FpIrGetters *getters, MlirType type, FpText *out) {
  (void)getters;
  mlirTypePrint(type, append, out);
}

static void printAttribute(const FpIrGetters *getters, MlirAttribute attribute,
                           FpText *out) {
  (void)getters;
  mlirAttributePrint(attribute, append, out);
}

const FpIrGetters *fpLinkedGetters(void) {
  static const FpIrGetters getters = {
      .region = region,
      .firstBlock = firstBlock,
      .nextBlock = nextBlock,
      .firstOp = firstOp,
      .nextOp = nextOp,
      .argumentCount = argumentCount,
      .argument = argument,
      .storedAttributes = storedAttributes,
      .hashProperties = hashProperties,
      .isInherent = isInherent,
      .properties = properties,
      .attributeKind = attributeKind,
      .symbolRoot = symbolRoot,
      .innerLocation = innerLocation,
      .visitParts = visitParts,
      .printType = printType,
      .printAttribute = printAttribute,
  };
  return &getters;
}
