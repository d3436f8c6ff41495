// Builds a chain of N ops, and prints the seconds of one fingerprint or of one
// bare walk over the same ops and operands.
//
// usage: bench-fingerprint walk|fingerprint N
#include "ir/fingerprint.h"
#include "ir/linked.h"
#include "support/clock.h"

#include <stdio.h>
#include <stdlib.h>

static MlirWalkResult readOperands(MlirOperation op, void *sum) {
  for (intptr_t i = 0, n = mlirOperationGetNumOperands(op); i < n; ++i)
    *(uint64_t *)sum += fpKey(mlirOperationGetOperand(op, i).ptr);
  return MlirWalkResultAdvance;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  FpText text = {0};
  fpTextAdd(&text, "module { %v0 = \"t.start\"() : () -> i64\n");
  for (long i = 1, n = strtol(argv[2], NULL, 10); i < n; ++i)
    fpTextFormat(&text,
                 "%%v%ld = \"t.add\"(%%v%ld, %%v0) : (i64, i64) -> i64\n", i,
                 i - 1);
  fpTextAdd(&text, "}");
  MlirContext context = mlirContextCreateWithThreading(false);
  mlirContextSetAllowUnregisteredDialects(context, true);
  MlirOperation op = mlirOperationCreateParse(
      context, mlirStringRefCreate(text.data, text.length),
      mlirStringRefCreate("", 0));
  fpTextRelease(&text);
  if (!op.ptr)
    return 1;
  uint64_t sum = 0;
  double start = fpNow();
  if (fpEqual(argv[1], "walk"))
    mlirOperationWalk(op, readOperands, &sum, MlirWalkPreOrder);
  else
    sum = fpFingerprintOp(fpLinkedDoors(), op).low;
  printf("%.9f\n", fpNow() - start);
  return !sum;
}
