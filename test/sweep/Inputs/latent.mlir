func.func @store(%m: memref<1x1xf32>, %a: vector<1x1xf32>, %x: i32) -> i32 {
  %z = arith.constant 0 : index
  %square = arith.muli %x, %x : i32
  vector.transfer_write %a, %m[%z, %z] {in_bounds = [true, true]} : vector<1x1xf32>, memref<1x1xf32>
  return %square : i32
}
