#include "program/op_storage.h"

#include <mlir/CAPI/IR.h>

MlirAttribute fpOpProperties(MlirOperation op) {
  return wrap(unwrap(op)->getPropertiesAsAttribute());
}

void fpOpCopyProperties(MlirOperation op, MlirOperation from) {
  unwrap(op)->copyProperties(unwrap(from)->getPropertiesStorage());
}

MlirOperation fpOpCloneBare(MlirOperation op) {
  return wrap(unwrap(op)->cloneWithoutRegions());
}
