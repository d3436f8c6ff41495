// HOST: iree-base-compiler==3.3.0
// COMMAND: iree-opt %s '--pass-pipeline=builtin.module(util.func(iree-dispatch-creation-bubble-up-expand-shapes))'
// EXPECT: loop
// CULPRITS: FoldReshapeWithGenericOpByExpansion FoldWithProducerReshapeOpByExpansion ComposeReassociativeReshapeOps FoldEmptyTensorWithReshapeOp
// NOTE: the same four steps for ever, while the tensors gain unit dimensions
// ENDS-ON: 3.0.0 3.7.1 3.14.0
// ORIGIN: https://github.com/iree-org/iree/pull/19718 (the check landed as pull/20162)

#row = affine_map<(i) -> (i)>
util.func public @min_and_max(%a: tensor<6xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {
  %blank = tensor.empty() : tensor<6xf32>
  %pair:2 = linalg.generic {indexing_maps = [#row, #row, #row, #row], iterator_types = ["parallel"]}
      ins(%a, %b : tensor<6xf32>, tensor<6xf32>) outs(%blank, %blank : tensor<6xf32>, tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32, %o0: f32, %o1: f32):
    %lo = arith.minimumf %x, %y : f32
    %hi = arith.maximumf %x, %y : f32
    linalg.yield %lo, %hi : f32, f32
  } -> (tensor<6xf32>, tensor<6xf32>)
  %column = tensor.expand_shape %pair#0 [[0, 1]] output_shape [6, 1] : tensor<6xf32> into tensor<6x1xf32>
  %span = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%pair#1, %column : tensor<6xf32>, tensor<6x1xf32>) outs(%blank : tensor<6xf32>) {
  ^bb0(%hi: f32, %lo: f32, %o: f32):
    %d = arith.subf %hi, %lo : f32
    linalg.yield %d : f32
  } -> tensor<6xf32>
  util.return %span : tensor<6xf32>
}

// REQUIRES: iree-base-compiler-3.3.0
// RUN: %check-case %s
