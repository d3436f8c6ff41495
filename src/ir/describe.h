// Ops in a few words, for people: as an expression, or as one line of IR.
//
// The host's printer is not used for whole ops. It numbers values afresh each
// time, prints regions whole, and may verify IR that is in the middle of a run.
#ifndef FP_IR_DESCRIBE_H
#define FP_IR_DESCRIBE_H

#include "ir/reader.h"

/// Keeps the names of values steady from one call to the next. Start with
/// `(FpDescriber){.reader = reader}`.
typedef struct FpDescriber {
  FpReader *reader;
  FpMap made; ///< Ops that expressions spell out. The rest are letters.
  FP_VECTOR(const void *) letters; ///< The values called a, b, c and so on.
  FpMap numbers; ///< From an op or block to its number, plus 1.
  uint64_t nextNumber;
  bool metRoot;    ///< Is set when an expression comes back to its own root.
  bool showsTypes; ///< Of results and of first operands.
} FpDescriber;

/// `op` is new, though it may have the address of one that was erased.
void fpDescriberMade(FpDescriber *describer, MlirOperation op);
void fpDescriberRelease(FpDescriber *describer);

/// Like `convert(concatenate(reshape(a), reshape(b)))`. A new string.
char *fpDescribeOp(FpDescriber *describer, MlirOperation op);
/// The same for an op that was made, and a letter for any other value.
char *fpDescribeValue(FpDescriber *describer, MlirValue value);
/// Like `%2 = arith.addi(%0, %arg1) : i32`. A new string.
char *fpDescribeLine(FpDescriber *describer, MlirOperation op);

/// A new string like "arith.addi(i32, i32) -> i32".
char *fpDescribeSignature(FpReader *reader, MlirOperation op);

#endif
