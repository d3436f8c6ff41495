module attributes {transform.with_named_sequence} {
  func.func @stack(%a: tensor<1x6xf32>) -> tensor<2x6xf32> {
    %half = arith.constant dense<0.5> : tensor<1x6xf32>
    %b = arith.mulf %a, %half : tensor<1x6xf32>
    %c = tensor.concat dim(0) %a, %b : (tensor<1x6xf32>, tensor<1x6xf32>) -> tensor<2x6xf32>
    return %c : tensor<2x6xf32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.apply_patterns to %root {
      transform.apply_patterns.canonicalization
    } {max_iterations = 6 : i64} : !transform.any_op
    transform.yield
  }
}
