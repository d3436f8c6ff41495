// MLIR 22 folds this op to itself for ever.

// RUN: not %fixpoint mlir-opt --canonicalize %s 2>&1 | FileCheck %s

// CHECK: loops.mlir:{{.*}} error: {{.*}}fold:arith.addi
module {
  %zero = arith.constant 0 : i32
  %self = arith.addi %self, %zero : i32
  vector.print %self : i32
}
