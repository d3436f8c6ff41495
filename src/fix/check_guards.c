#include "fix/check_guards.h"

static FpLoopCuts *cutsOf(const FpGuardCheck *check) {
  return &check->search->loops.items[check->index];
}

static bool hasDerived(const FpGuardCheck *check) {
  return check->derived.guards && check->derived.effect.verdict == FpCutEnds;
}

static void testNeighbours(FpGuardCheck *check) {
  FpLoopInput *loopInput = &check->loopInput;
  FpText *out = &check->neighbours, why = {0};
  FpNeighbourhood neighbourhood = {check->runner, &check->search->runs,
                                   .loopInput = loopInput};
  if (!check->options->neighbours)
    fpTextAdd(&why, "--neighbours is 0");
  else if (!loopInput->text)
    fpTextAdd(&why, fpTextGet(&loopInput->why));
  else if (fpNeighbourhoodStart(&neighbourhood, check->options->neighbours,
                                &why) &&
           !neighbourhood.programs.count)
    fpTextAdd(&why, "the input has nothing to vary");

  if (why.length) {
    fpTextFormat(out, "No neighbours were tested: %s.\n", why.data);
  } else {
    fpTextFormat(out,
                 "Neighbours, made from the %s with other constants, "
                 "attributes, types and sizes:\n",
                 loopInput->replay->ownFile ? "input" : "reproducer");
    fpAdjustChoice(&neighbourhood, check->search, check->index,
                   fpLoopCutsChosen(cutsOf(check)), out);
  }
  if (!why.length && hasDerived(check)) {
    fpTextAdd(out,
              "The same for the derived guard that the C++ is written from:\n");
    fpAdjustChoice(&neighbourhood, check->search, check->index, &check->derived,
                   out);
  }
  fpNeighbourhoodRelease(&neighbourhood);
  fpTextRelease(&why);
}

static const FpChoice *choiceForCpp(const FpGuardCheck *check) {
  return hasDerived(check) ? &check->derived : fpLoopCutsChosen(cutsOf(check));
}

static void probe(FpGuardCheck *check) {
  const FpLoopInput *loopInput = &check->loopInput;
  const FpChoice *choice = choiceForCpp(check);
  if (!loopInput->text || !check->options->neighbours)
    return;

  FpText guards = {0};
  fpGuardPrintVersion(&guards);
  fpGuardsPrint(choice->guards, &guards);
  check->probe =
      fpProbeCure(&check->runner->trials,
                  &(FpProbeRequest){loopInput->replay->command, loopInput->text,
                                    cutsOf(check)->loop, choice->point->pattern,
                                    guards.data, loopInput->guards});
  fpTextRelease(&guards);
}

void fpGuardCheckRun(FpGuardCheck *check) {
  const FpFixOptions *options = check->options;
  const FpLoopCuts *cuts = cutsOf(check);
  if (fpChoiceIsBuiltin(fpLoopCutsChosen(cuts)))
    check->derived = fpCutSearchDerive(check->search, check->index);
  if (options->neighbours || options->saveFolder)
    fpLoopInputFind(&check->loopInput, &check->runner->trials,
                    check->runner->command, cuts->loop,
                    fpCutSearchPrint(check->search, check->index),
                    options->saveFolder);
  testNeighbours(check);
  probe(check);
}

void fpGuardCheckRelease(FpGuardCheck *check) {
  fpLoopInputRelease(&check->loopInput);
  fpChoiceRelease(&check->derived);
  fpTextRelease(&check->neighbours);
}

void fpGuardCheckRenderPatch(const FpGuardCheck *check,
                             const FpCompilerFiles *files, bool asSource,
                             FpText *out) {
  const FpLoopCuts *cuts = cutsOf(check);
  const FpChoice *choice = choiceForCpp(check);
  if (hasDerived(check) && !asSource)
    fpTextAdd(out, "The built-in guard has no C++, so this is that of a "
                   "derived guard which ends the loop too.\n");
  if (!fpChoiceIsBuiltin(choice))
    fpRenderPatch(cuts->loop, choice, &check->probe, files, asSource, out);
  else if (!asSource)
    fpTextFormat(out,
                 "There is no C++ for loop %zu: no derived guard does what the "
                 "built-in one does.\n\n",
                 check->index + 1);
}
