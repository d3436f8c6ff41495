// Types that a parser without their dialects refuses, an alias and a resource.
#layout = affine_map<(d0, d1) -> (d0 * 8 + d1)>

func.func @load(%a: memref<8x8xf32, #gpu.address_space<workgroup>>, %p: vector<4x!llvm.ptr>, %i: index)
    -> (f32, tensor<1xi8>, vector<4x!llvm.ptr>) attributes {layout = #layout} {
  %blob = arith.constant dense_resource<blob> : tensor<1xi8>
  %r = memref.load %a[%i, %i] : memref<8x8xf32, #gpu.address_space<workgroup>>
  return %r, %blob, %p : f32, tensor<1xi8>, vector<4x!llvm.ptr>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.extract_address_computations
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}

{-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}
