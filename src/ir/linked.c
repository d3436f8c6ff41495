#include "ir/linked.h"

#include "ir/bridge.h"

#include <mlir-c/BuiltinAttributes.h>

/// Defines the door `name` as a call of `getter`.
#define DOOR(Result, name, Handle, getter)                                     \
  static Result name(const FpDoors *doors, Handle handle) {                    \
    (void)doors;                                                               \
    return getter(handle);                                                     \
  }

DOOR(MlirBlock, firstBlock, MlirRegion, mlirRegionGetFirstBlock)
DOOR(MlirBlock, nextBlock, MlirBlock, mlirBlockGetNextInRegion)
DOOR(MlirOperation, firstOp, MlirBlock, mlirBlockGetFirstOperation)
DOOR(MlirOperation, nextOp, MlirOperation, mlirOperationGetNextInBlock)
DOOR(intptr_t, argumentCount, MlirBlock, mlirBlockGetNumArguments)
DOOR(MlirAttribute, storedAttributes, MlirOperation, fpBridgeStoredAttributes)
DOOR(uint64_t, hashProperties, MlirOperation, fpBridgeHashProperties)
DOOR(MlirAttribute, allAttributes, MlirOperation, fpBridgeAllAttributes)
DOOR(MlirAttribute, properties, MlirOperation, fpBridgeProperties)
DOOR(MlirAttribute, symbolRoot, MlirAttribute, fpBridgeSymbolRoot)

static MlirRegion region(const FpDoors *doors, MlirOperation op,
                         intptr_t index) {
  (void)doors;
  return mlirOperationGetRegion(op, index);
}

static MlirValue argument(const FpDoors *doors, MlirBlock block,
                          intptr_t index) {
  (void)doors;
  return mlirBlockGetArgument(block, index);
}

static FpAttributeKind attributeKind(const FpDoors *doors,
                                     MlirAttribute attribute) {
  (void)doors;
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
  if (mlirAttributeIsALocation(attribute) &&
      mlirLocationIsAFileLineColRange(mlirLocationFromAttribute(attribute)))
    return FpAttributeFileLocation;
  return FpAttributeOther;
}

static MlirAttribute innerLocation(const FpDoors *doors,
                                   MlirAttribute attribute, intptr_t index) {
  (void)doors;
  MlirLocation outer = mlirLocationFromAttribute(attribute), inner = {NULL};
  if (mlirLocationIsAFused(outer) &&
      index < mlirLocationFusedGetNumLocations(outer))
    inner = fpBridgeFusedLocation(outer, index);
  else if (mlirLocationIsACallSite(outer) && index < 2)
    inner = index ? mlirLocationCallSiteGetCaller(outer)
                  : mlirLocationCallSiteGetCallee(outer);
  else if (mlirLocationIsAName(outer) && !index)
    inner = mlirLocationNameGetChildLoc(outer);
  else if (fpBridgeIsOpaqueLocation(outer) && !index)
    inner = fpBridgeOpaqueFallback(outer);
  return (MlirAttribute){inner.ptr};
}

static void append(MlirStringRef piece, void *text) {
  fpTextAddBytes(text, piece.data, piece.length);
}

static void printType(const FpDoors *doors, MlirType type, FpText *out) {
  (void)doors;
  mlirTypePrint(type, append, out);
}

static void printAttribute(const FpDoors *doors, MlirAttribute attribute,
                           FpText *out) {
  (void)doors;
  mlirAttributePrint(attribute, append, out);
}

const FpDoors *fpLinkedDoors(void) {
  static const FpDoors doors = {
      .region = region,
      .firstBlock = firstBlock,
      .nextBlock = nextBlock,
      .firstOp = firstOp,
      .nextOp = nextOp,
      .argumentCount = argumentCount,
      .argument = argument,
      .storedAttributes = storedAttributes,
      .hashProperties = hashProperties,
      .allAttributes = allAttributes,
      .properties = properties,
      .attributeKind = attributeKind,
      .symbolRoot = symbolRoot,
      .innerLocation = innerLocation,
      .printType = printType,
      .printAttribute = printAttribute,
  };
  return &doors;
}
