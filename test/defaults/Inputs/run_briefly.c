// `run`, with its last resort at 0.6 seconds in place of 20 minutes.
//
// usage: run-briefly COMMAND...
#include "run/run.h"

int main(int argc, char **argv) {
  FpRunOptions options = {.watch.limits = fpLimitsForCompile()};
  options.watch.limits.maxProcessorSeconds = 0.6;
  return argc > 1 && fpRunPrepare(&options) ? fpRun(&options, argv + 1) : 2;
}
