func.func @main() {
  "t.count"() {count = 0} : () -> ()
  return
}
