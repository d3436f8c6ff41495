// A finding is one diagnostic, so `expected-error` alone accepts it.

// RUN: library-opt --checked-canonicalize --verify-diagnostics %s
// RUN: library-opt --checked-canonicalize=cheap --verify-diagnostics %s

module {
  %one = arith.constant 1 : i16
  // expected-error @below {{endless rewrite loop: fold:arith.muli}}
  %self = arith.muli %self, %one : i16
  vector.print %self : i16
}
