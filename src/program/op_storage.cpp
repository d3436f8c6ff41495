#include "program/op_storage.h"

#include <mlir/CAPI/IR.h>

MlirAttribute fpOpProperties(MlirOperation op) {
  return wrap(unwrap(op)->getPropertiesAsAttribute());
}

MlirOperation fpOpCloneBare(MlirOperation op) {
  return wrap(unwrap(op)->cloneWithoutRegions());
}
