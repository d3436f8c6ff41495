// No function has both a broadcast and a conversion.
func.func @main(%a: tensor<10x3xf32>) -> tensor<1x3x10xf32> {
  %b = stablehlo.broadcast_in_dim %a, dims = [2, 1] : (tensor<10x3xf32>) -> tensor<1x3x10xf32>
  return %b : tensor<1x3x10xf32>
}

// -----

func.func @main(%a: tensor<7xf32>) -> tensor<7xf16> {
  %b = stablehlo.convert %a : (tensor<7xf32>) -> tensor<7xf16>
  return %b : tensor<7xf16>
}
