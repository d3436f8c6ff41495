firrtl.circuit "Top" {
  firrtl.module @Top(in %k: !firrtl.const.uint<8>, out %o: !firrtl.const.uint<8>) {
    firrtl.matchingconnect %o, %k : !firrtl.const.uint<8>
  }
  firrtl.module @Mask(in %a: !firrtl.uint<3>, in %b: !firrtl.uint<3>, out %o: !firrtl.uint<3>) {
    %both = firrtl.and %a, %b : (!firrtl.uint<3>, !firrtl.uint<3>) -> !firrtl.uint<3>
    firrtl.matchingconnect %o, %both : !firrtl.uint<3>
  }
}
