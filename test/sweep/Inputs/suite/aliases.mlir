// Each part gives the same names another meaning.
#map = affine_map<(d0) -> (d0 + 1)>
!t = index
func.func @f(%i: !t) -> !t {
  %r = affine.apply #map(%i) loc(#here)
  return %r : !t
}
#here = loc("model.py":1:1)

// -----
#map = affine_map<(d0, d1) -> (d0 + d1)>
!t = index
module {
  func.func @f(%i: !t) -> !t {
    %r = affine.apply #map(%i, %i)
    return %r : !t
  }
}

// -----
func.func @f() -> tensor<1xi32> {
  %r = arith.constant dense_resource<blob> : tensor<1xi32>
  return %r : tensor<1xi32>
}
{-# dialect_resources: {builtin: {blob: "0x0400000001000000"}} #-}
