func.func @plain(%a: i32) -> i32 {
  return %a : i32
}

// -----

func.func @pack(%a: f32, %b: f32, %c: f32, %d: f32) -> vector<2x2xf32> {
  %r = vector.from_elements %a, %b, %c, %d : vector<2x2xf32>
  return %r : vector<2x2xf32>
}
