// An ordinary test. Should a pattern ever loop on it, it fails with a report
// instead of hanging.

// RUN: %fixpoint mlir-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func.func @add_twice
// CHECK: arith.constant 5
// CHECK-NEXT: arith.addi
// CHECK-NEXT: return
func.func @add_twice(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %a = arith.addi %x, %two : i32
  %b = arith.addi %a, %three : i32
  return %b : i32
}
