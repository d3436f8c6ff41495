func.func @unknown() {
  nonesuch.op
}

// -----
func.func @ill_typed(%a: i32) -> f32 {
  return %a : i32
}

// -----
func.func @unclosed() {
