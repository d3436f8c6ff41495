hw.module @Add(in %a : i12, out sum : i12) {
  %step = hw.constant 7 : i12
  %sum = comb.add %a, %step : i12
  hw.output %sum : i12
}
