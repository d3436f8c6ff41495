// The guard convert-concat declines on the ops that are marked.
"t.function"() ({
^bb0(%x: tensor<3x5xf32>):
  %0 = "stablehlo.reshape"(%x) : (tensor<3x5xf32>) -> tensor<1x3x5xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1x3x5xf32>, tensor<1x3x5xf32>) -> tensor<2x3x5xf32>
  %2 = "stablehlo.convert"(%1) {"convert-concat"} : (tensor<2x3x5xf32>) -> tensor<2x3x5xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<3x5xf32>):
  %0 = "stablehlo.reshape"(%x) : (tensor<3x5xf32>) -> tensor<3x1x5xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 1} : (tensor<3x1x5xf32>, tensor<3x1x5xf32>) -> tensor<3x2x5xf32>
  %2 = "stablehlo.convert"(%1) {"convert-concat"} : (tensor<3x2x5xf32>) -> tensor<3x2x5xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<3x5xf32>):
  %0 = "stablehlo.reshape"(%x) : (tensor<3x5xf32>) -> tensor<1x3x1x5xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 2} : (tensor<1x3x1x5xf32>, tensor<1x3x1x5xf32>) -> tensor<1x3x2x5xf32>
  %2 = "stablehlo.convert"(%1) {"convert-concat"} : (tensor<1x3x2x5xf32>) -> tensor<1x3x2x5xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<f32>):
  %0 = "stablehlo.reshape"(%x) : (tensor<f32>) -> tensor<1xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %2 = "stablehlo.convert"(%1) {"convert-concat"} : (tensor<2xf32>) -> tensor<2xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<1x3xf32>):
  %0 = "stablehlo.reshape"(%x) : (tensor<1x3xf32>) -> tensor<1x1x3xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 1} : (tensor<1x1x3xf32>, tensor<1x1x3xf32>) -> tensor<1x2x3xf32>
  %2 = "stablehlo.convert"(%1) {"convert-concat"} : (tensor<1x2x3xf32>) -> tensor<1x2x3xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<1x3xf32>):
  %0 = "stablehlo.reshape"(%x) : (tensor<1x3xf32>) -> tensor<1x1x3xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1x1x3xf32>, tensor<1x1x3xf32>) -> tensor<2x1x3xf32>
  %2 = "stablehlo.convert"(%1) : (tensor<2x1x3xf32>) -> tensor<2x1x3xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<3x5xf32>):
  %0 = "stablehlo.reshape"(%x) : (tensor<3x5xf32>) -> tensor<1x3x5xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 1} : (tensor<1x3x5xf32>, tensor<1x3x5xf32>) -> tensor<1x6x5xf32>
  %2 = "stablehlo.convert"(%1) : (tensor<1x6x5xf32>) -> tensor<1x6x5xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<3x5xf32>):
  %0 = "stablehlo.reshape"(%x) : (tensor<3x5xf32>) -> tensor<1x5x3xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1x5x3xf32>, tensor<1x5x3xf32>) -> tensor<2x5x3xf32>
  %2 = "stablehlo.convert"(%1) : (tensor<2x5x3xf32>) -> tensor<2x5x3xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<15xf32>):
  %0 = "stablehlo.reshape"(%x) : (tensor<15xf32>) -> tensor<1x3x5xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1x3x5xf32>, tensor<1x3x5xf32>) -> tensor<2x3x5xf32>
  %2 = "stablehlo.convert"(%1) : (tensor<2x3x5xf32>) -> tensor<2x3x5xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<3x1xf32>):
  %0 = "stablehlo.reshape"(%x) : (tensor<3x1xf32>) -> tensor<1x3xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %2 = "stablehlo.convert"(%1) : (tensor<2x3xf32>) -> tensor<2x3xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<3x5xf32>):
  %0 = "stablehlo.broadcast_in_dim"(%x) {broadcast_dimensions = array<i64: 1, 2>} : (tensor<3x5xf32>) -> tensor<1x3x5xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1x3x5xf32>, tensor<1x3x5xf32>) -> tensor<2x3x5xf32>
  %2 = "stablehlo.convert"(%1) {"convert-concat"} : (tensor<2x3x5xf32>) -> tensor<2x3x5xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<f32>):
  %0 = "stablehlo.broadcast_in_dim"(%x) {broadcast_dimensions = array<i64>} : (tensor<f32>) -> tensor<1xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %2 = "stablehlo.convert"(%1) {"convert-concat"} : (tensor<2xf32>) -> tensor<2xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<3x5xf32>):
  %0 = "stablehlo.broadcast_in_dim"(%x) {broadcast_dimensions = array<i64: 1, 2>} : (tensor<3x5xf32>) -> tensor<2x3x5xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<2x3x5xf32>, tensor<2x3x5xf32>) -> tensor<4x3x5xf32>
  %2 = "stablehlo.convert"(%1) : (tensor<4x3x5xf32>) -> tensor<4x3x5xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<3x5xf32>):
  %0 = "stablehlo.broadcast_in_dim"(%x) {broadcast_dimensions = array<i64: 2, 1>} : (tensor<3x5xf32>) -> tensor<1x5x3xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1x5x3xf32>, tensor<1x5x3xf32>) -> tensor<2x5x3xf32>
  %2 = "stablehlo.convert"(%1) : (tensor<2x5x3xf32>) -> tensor<2x5x3xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<1x5xf32>):
  %0 = "stablehlo.broadcast_in_dim"(%x) {broadcast_dimensions = array<i64: 0, 1>} : (tensor<1x5xf32>) -> tensor<1x5x1xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1x5x1xf32>, tensor<1x5x1xf32>) -> tensor<2x5x1xf32>
  %2 = "stablehlo.convert"(%1) : (tensor<2x5x1xf32>) -> tensor<2x5x1xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<3x1xf32>):
  %0 = "stablehlo.broadcast_in_dim"(%x) {broadcast_dimensions = array<i64: 1, 2>} : (tensor<3x1xf32>) -> tensor<1x3x5xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1x3x5xf32>, tensor<1x3x5xf32>) -> tensor<2x3x5xf32>
  %2 = "stablehlo.convert"(%1) : (tensor<2x3x5xf32>) -> tensor<2x3x5xf16>
}) : () -> ()
"t.function"() ({
^bb0(%x: tensor<3x1xf32>):
  %0 = "stablehlo.transpose"(%x) : (tensor<3x1xf32>) -> tensor<1x3xf32>
  %1 = "stablehlo.concatenate"(%0, %0) {dimension = 0} : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %2 = "stablehlo.convert"(%1) : (tensor<2x3xf32>) -> tensor<2x3xf16>
}) : () -> ()
