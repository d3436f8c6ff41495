// Each op carries the names of the guards in every.guards that decline on it.
"t.function"() ({
^bb0(%x: tensor<3xf32>):
  %0 = "t.a"(%x) {flag, flagged, argument, raises, shared, oneUser, leading} : (tensor<3xf32>) -> tensor<1x3xf32>
  %1 = "t.a"(%x) {argument, raises, allUsers, leading} : (tensor<3xf32>) -> tensor<1x3xf32>
  %2 = "t.b"(%0, %1) {dim = 0, unit, type, allA, oneOperand, soleUse, sibling} : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %3 = "t.b"(%0) {dim = 1, valued, lowers, rank, dynamic, element, allA, sibling} : (tensor<1x3xf32>) -> memref<?xi8, 3>
  %4 = "t.c"(%0, %2, %2) {"odd name" = "\" # \n", quoted, three, notA, element} : (tensor<1x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> i8
  "t.br"() [^bb1] {name, jumps} : () -> ()
^bb1:
  "t.sink"(%4, %4) {name, twice} : (i8, i8) -> ()
}) : () -> ()

"t.graph"() ({
  %0 = "t.b"(%1) {itself, inside} : (i32) -> i32
  %1 = "t.d"(%0) {itself, allUsers} : (i32) -> i32
  %2 = "t.d"() {scalable} : () -> vector<2x[4]xi1>
}) : () -> ()
