#include "host/host.h"

#include "host/safe_read.h"

bool fpHostRefuseLayout(FpHost *host, const char *what) {
  char *cause =
      fpFormat("it failed the layout check on %s, so its MLIR is not "
               "one of " FP_KNOWN_VERSIONS "; use the library instead",
               what);
  host->refuse(host, cause);
  fpFree(cause);
  return false;
}

MlirOperation fpPreviousOp(const FpHost *host, MlirOperation op) {
  char *list = (char *)mlirOperationGetBlock(op).ptr + host->opListOffset;
  void *before = fpNodeBefore(op);
  return (MlirOperation){before == list ? NULL : before};
}

bool fpIsStillInBlock(MlirOperation op, MlirBlock block) {
  return fpPeekWord((char *)op.ptr + FpBlockInOp) == fpKey(block.ptr);
}
