// The places in version1.json point here.
func.func @main(%a: i32) -> i32 {
  %twice = arith.addi %a, %a : i32
  return %twice : i32
}
