#include "report/random_finding.h"

#include "support/hash.h"

typedef struct Dice {
  uint64_t state;
  size_t longest;
} Dice;

static uint64_t below(Dice *dice, uint64_t bound) {
  dice->state = fpHashMix(dice->state, 1);
  return dice->state % bound;
}

static char *string(Dice *dice) {
  static const char *const pieces[] = {
      "Pattern", "::",       "<script>",     "\"",       "\n",
      "\r",      "%s%n",     "\033[2J",      "\xc2\x9b", "\xff",
      "\xc3",    "\xc3\xa9", "\xe2\x80\xae", "\t",       "\xed\xa0\x80",
      "<",       ">",        "\xef\xbf\xbd", "\x7f",     "\xf0\x9f\x94\x81"};
  FpText text = {0};
  for (uint64_t n = below(dice, below(dice, 50) ? 6 : 600); n; --n)
    fpTextAdd(&text, pieces[below(dice, FP_LENGTH(pieces))]);
  return fpTextTake(&text);
}

static char *maybe(Dice *dice) { return below(dice, 4) ? string(dice) : NULL; }

static size_t length(Dice *dice) {
  return below(dice, 3) ? below(dice, dice->longest + 1) : 0;
}

static FpStrings strings(Dice *dice) {
  FpStrings list = {0};
  for (size_t n = length(dice); n; --n)
    FP_PUSH(list, string(dice));
  return list;
}

static FpCounts counts(Dice *dice) {
  FpCounts list = {0};
  for (size_t n = length(dice); n; --n) {
    char *name = string(dice);
    fpCountsAdd(&list, name, (int64_t)below(dice, 1000) - 10);
    fpFree(name);
  }
  return list;
}

static FpPlace place(Dice *dice) {
  return (FpPlace){maybe(dice), (uint32_t)below(dice, UINT32_MAX),
                   (uint32_t)below(dice, 40)};
}

FpFinding *randomFinding(uint64_t seed, size_t longest) {
  Dice *dice = &(Dice){seed, longest};
  FpFinding *f = fpFindingCreate((FpKind)below(dice, FpKindCount));
  for (size_t n = length(dice); n; --n)
    FP_PUSH(f->lap,
            (FpLapStep){maybe(dice), maybe(dice), (FpOutcome)below(dice, 3),
                        maybe(dice), maybe(dice), maybe(dice), true});
  for (size_t n = below(dice, 3); n; --n)
    FP_PUSH(f->cutPoints,
            (FpCutPoint){maybe(dice), maybe(dice), maybe(dice), strings(dice)});
  for (size_t n = length(dice); n; --n)
    FP_PUSH(f->touched, place(dice));
  for (size_t n = length(dice); n; --n)
    FP_PUSH(f->samples, (FpIrSize){below(dice, INT64_MAX), below(dice, 1000),
                                   below(dice, 3)});
  FpStrings *lists[] = {&f->patterns, &f->stack,       &f->inputs, &f->hiddenBy,
                        &f->files,    &f->smallestSet, &f->notes,  &f->core,
                        &f->passes,   &f->passDiffs,   &f->command};
  for (size_t i = 0; i < FP_LENGTH(lists); ++i)
    *lists[i] = strings(dice);
  char **texts[] = {&f->pass,
                    &f->function,
                    &f->root,
                    &f->host,
                    &f->limit,
                    &f->signature,
                    &f->cut.pattern,
                    &f->cut.root,
                    &f->cut.builtin,
                    &f->cut.guard,
                    &f->account.sharedFrame,
                    &f->account.blockedIn};
  for (size_t i = 0; i < FP_LENGTH(texts); ++i)
    *texts[i] = maybe(dice);
  f->growth = counts(dice);
  f->made = counts(dice);
  f->busiest = counts(dice);
  f->place = place(dice);
  f->lapsPerRepeat = below(dice, 3);
  f->steps = below(dice, INT64_MAX);
  f->rank = below(dice, 3);
  f->hits = below(dice, 3);
  f->direction = (FpDirection)below(dice, 3);
  for (size_t n = length(dice); n; --n)
    FP_PUSH(f->account.nesting,
            (FpRunningPass){maybe(dice), maybe(dice), maybe(dice)});
  f->account.timeIn = counts(dice);
  f->account.seconds = (double)below(dice, 100) / 7;
  f->account.stackSamples = below(dice, 3);
  f->account.blockedSamples = below(dice, 3);
  f->cut.leftBehind = counts(dice);
  bool *flags[] = {&f->accepted, &f->latent,  &f->stopped, &f->passAtFault,
                   &f->caught,   &f->selfUse, &f->focused, &f->generated};
  for (size_t i = 0; i < FP_LENGTH(flags); ++i)
    *flags[i] = below(dice, 2);
  return f;
}
