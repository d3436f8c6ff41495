// Two tensors are stacked, then cast. The stablehlo ops are in generic form, so
// no StableHLO is needed to read them.
func.func @main(%even: tensor<16x64xf32>, %odd: tensor<16x64xf32>) -> tensor<2x16x64xbf16> {
  %top = "stablehlo.reshape"(%even) : (tensor<16x64xf32>) -> tensor<1x16x64xf32>
  %bottom = "stablehlo.reshape"(%odd) : (tensor<16x64xf32>) -> tensor<1x16x64xf32>
  %stack = "stablehlo.concatenate"(%top, %bottom) <{dimension = 0 : i64}> : (tensor<1x16x64xf32>, tensor<1x16x64xf32>) -> tensor<2x16x64xf32>
  %cast = "stablehlo.convert"(%stack) : (tensor<2x16x64xf32>) -> tensor<2x16x64xbf16>
  return %cast : tensor<2x16x64xbf16>
}
