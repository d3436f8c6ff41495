func.func @main() {
  %0 = "t.source"() : () -> i32
  "t.drain"(%0) : (i32) -> ()
  return
}
