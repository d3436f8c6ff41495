#include "sweep/attempt.h"

#include "reproduce/replay.h"
#include "support/clock.h"
#include "support/command.h"
#include "support/file.h"
#include "support/hash.h"
#include "sweep/names.h"
#include "sweep/nesting.h"
#include "sweep/process_command.h"
#include "sweep/script.h"

#include <ctype.h>
#include <inttypes.h>

static char **copyCommand(char *const *command) {
  return fpCommandSubstitute(command, FP_INPUT_MARKER, FP_INPUT_MARKER);
}

FpAttempt fpAttemptOnText(const FpSweep *sweep, const char *text,
                          const FpStrings *leftOut) {
  FpStrings chosen = fpNamesWithout(&sweep->list.names, leftOut);
  FpText joined = {0};
  fpStringsJoin(&chosen, sweep->options->join, &joined);

  FpAttempt attempt = {.command = fpCommandSubstitute(sweep->options->command,
                                                      FP_PATTERNS_MARKER,
                                                      fpTextGet(&joined))};
  if (sweep->delivery == FpDeliverByScript)
    attempt.linesBefore = fpAddWithScript(text, &chosen, &attempt.input);
  else
    fpTextAdd(&attempt.input, text);
  if (sweep->delivery == FpDeliverByDecline && leftOut)
    fpStringsAddAll(&attempt.declined, leftOut);

  fpTextRelease(&joined);
  fpStringsRelease(&chosen);
  return attempt;
}

FpAttempt fpAttemptOnInput(const FpSweep *sweep, const FpInput *input,
                           const FpStrings *leftOut) {
  FpAttempt attempt = fpAttemptOnText(
      sweep, input->isBytecode ? "" : input->text.data, leftOut);
  attempt.isBytecode = input->isBytecode;
  if (input->isBytecode) {
    fpTextTruncate(&attempt.input, 0);
    fpTextAddBytes(&attempt.input, input->text.data, input->text.length);
  }
  return attempt;
}

static FpAttempt guess(char *const *command, const char *text) {
  FpAttempt attempt = {.command = copyCommand(command), .isGuess = true};
  fpTextAdd(&attempt.input, text);
  return attempt;
}

/// `text` holds the set's scripts.
static void addReplays(const FpSweep *sweep, const FpSweptSet *set,
                       const char *text, const FpPlacement *placement,
                       FpAttempts *attempts) {
  const FpSetRecord *record = &set->record;
  if (!record->pipeline)
    return;
  FpHit hit = {.finding = &(FpFinding){.host = record->host},
               .ir = (char *)text,
               .pipeline =
                   fpNestPass(text, placement->passOp, record->pipeline)};
  FpText reproducer = {0};
  fpAddReproducer(&hit, &reproducer);

  char **command = fpProcessCommand(record);
  FpReplays replays = {0};
  fpReplaysList(&hit, command, sweep->replayScript, &replays);
  FP_EACH (replay, replays) {
    if (replay->ownFile)
      continue;
    FP_PUSH(*attempts, guess(replay->command, reproducer.data));
    attempts->items[attempts->count - 1].usesScript = replay->usesScript;
  }

  fpReplaysRelease(&replays);
  fpCommandDestroy(command);
  fpTextRelease(&reproducer);
  fpFree(hit.pipeline);
}

/// The command that reached the set, on another input.
static void addOwn(const FpSweep *sweep, const FpSweptSet *set,
                   const char *text, const FpStrings *leftOut,
                   FpAttempts *attempts) {
  if (sweep->inputs.count) {
    FP_PUSH(*attempts, fpAttemptOnText(sweep, text, leftOut));
    return;
  }
  char **command = fpProcessCommandOnOtherInput(&set->record);
  if (command) {
    FpAttempt attempt = guess(command, text);
    attempt.mayIgnoreInput = !fpIsOptTool(set->record.arguments.items[0]);
    FP_PUSH(*attempts, attempt);
  }
  fpCommandDestroy(command);
}

static char *withScripts(const FpSweptSet *set, const char *text) {
  return set->record.scripts ? fpAppendToModule(text, set->record.scripts)
                             : fpCopy(text);
}

FpAttempts fpListAttempts(const FpSweep *sweep, const FpSweptSet *set,
                          const char *text, const FpPlacement *placement,
                          const FpStrings *leftOut) {
  FpAttempts attempts = {0};
  char *scripted = withScripts(set, text);
  // A script may go on to train a model.
  const FpStrings *words = &set->record.arguments;
  bool replaysFirst =
      !sweep->inputs.count && words->count && fpIsInterpreter(words->items[0]);

  if (replaysFirst)
    addReplays(sweep, set, scripted, placement, &attempts);
  // The transform script may be part of the input, or be made by an earlier
  // pass.
  addOwn(sweep, set, text, leftOut, &attempts);
  if (set->record.scripts && sweep->delivery == FpDeliverByDecline)
    addOwn(sweep, set, scripted, leftOut, &attempts);
  if (!replaysFirst)
    addReplays(sweep, set, scripted, placement, &attempts);

  FP_EACH (attempt, attempts)
    if (attempt->isGuess && leftOut)
      attempt->declined = fpPatternsLostWithout(sweep, set, leftOut);
  fpFree(scripted);
  return attempts;
}

void fpAttemptLoadDialects(FpAttempt *attempt, const FpStrings *dialects) {
  if (!dialects->count || attempt->isBytecode)
    return;
  // The parser loads the dialect that an attribute's name starts with.
  FpText alias = {0};
  fpTextAdd(&alias, "\n#fixpoint_loads = {");
  fpStringsJoin(dialects, ".load, ", &alias);
  fpTextAdd(&alias, ".load}\n");
  fpTextAdd(&attempt->input, alias.data);

  fpTextAdd(&alias, "// -----\n");
  char *inEachPart =
      fpReplaceAll(attempt->input.data, "\n// -----\n", alias.data);
  fpTextTruncate(&attempt->input, 0);
  fpTextAdd(&attempt->input, inEachPart);
  fpFree(inEachPart);
  fpTextRelease(&alias);
}

static void addStartOnSameFile(const FpSweep *sweep, const FpSweptSet *set,
                               FpAttempts *attempts) {
  if (set->input) {
    FP_PUSH(*attempts, fpAttemptOnInput(
                           sweep, &sweep->inputs.items[set->input - 1], NULL));
    return;
  }
  char **command = fpProcessCommand(&set->record);
  size_t input = fpCommandParse(command, NULL).input;
  FpText text = {0}, error = {0};
  if (input && fpFileRead(command[input], FP_LARGEST_FILE, &text, &error) &&
      strlen(fpTextGet(&text)) == text.length)
    addOwn(sweep, set, fpTextGet(&text), NULL, attempts);
  fpTextRelease(&text);
  fpTextRelease(&error);
  fpCommandDestroy(command);
}

FpAttempts fpListStarts(const FpSweep *sweep, const FpSweptSet *set) {
  FpAttempts attempts = {0};
  addStartOnSameFile(sweep, set, &attempts);
  if (set->seeds.count) {
    const FpSeed *seed = set->seeds.items;
    FpAttempts others =
        fpListAttempts(sweep, set, seed->text, &seed->placement, NULL);
    FP_EACH (other, others)
      FP_PUSH(attempts, *other);
    FP_RELEASE(others);
  }
  FP_EACH (attempt, attempts)
    fpAttemptLoadDialects(attempt, &set->dialects);

  // It may need no input.
  if (!set->input && !set->dialects.count) {
    char **command = fpProcessCommand(&set->record);
    FP_PUSH(attempts, guess(command, ""));
    fpCommandDestroy(command);
  }
  return attempts;
}

/// What tells a crash or timeout in no known code from others: the text of a
/// failed assertion, without its numbers, or else the input.
static char *signatureOf(const FpFinding *finding, const FpText *input,
                         const FpText *log) {
  FpText text = {0};
  fpTextFormat(&text, "%s ",
               finding->kind == FpKindCrash ? finding->limit : "timeout");
  static const char *const leads[] = {"Assertion ", "LLVM ERROR: "};
  const char *message = NULL;
  for (size_t i = 0; !message && i < FP_LENGTH(leads); ++i)
    message = strstr(fpTextGet(log), leads[i]);
  if (!message)
    fpTextFormat(&text, "on input %016" PRIx64,
                 XXH3_64bits(input->data, input->length));
  for (; message && !strchr("\r\n", *message); ++message)
    if (!isdigit((unsigned char)*message))
      fpTextAddBytes(&text, message, 1);
  return fpTextTake(&text);
}

/// The watcher reports only what happens inside a pass, pattern or fold.
static void explainBreak(const FpSweep *sweep, const FpText *input,
                         FpTrial *trial) {
  FpWatchResult *watch = &trial->watch;
  FpFinding *finding = NULL;
  FP_EACH (hit, watch->hits)
    if (hit->finding->kind != FpKindIterationLimit)
      finding = hit->finding;
  if (!finding) {
    finding = fpFindingCreate(trial->signal ? FpKindCrash : FpKindTimeout);
    FpLimit timeout = {FpEndedByTimeout, sweep->options->watch.timeout};
    fpFindingSetLimit(finding,
                      trial->signal ? fpLimitOfSignal(trial->signal) : timeout);
    finding = fpReportAdd(&watch->report, finding);
    FP_PUSH(watch->hits, (FpHit){.finding = finding});
  }
  if ((finding->kind == FpKindCrash || finding->kind == FpKindTimeout) &&
      !finding->patterns.count && !finding->stack.count &&
      !finding->signature && finding->limit)
    finding->signature = signatureOf(finding, input, &trial->log);
}

bool fpAttemptRun(FpSweep *sweep, const FpAttempt *attempt,
                  FpTrialOptions options, FpTrial *trial) {
  *trial = (FpTrial){0};
  if (fpSweepHalted(sweep))
    return false;

  const double leastTimeout = 0.001; // 0 would mean none.
  options.timeout =
      sweep->deadline ? FP_MAX(sweep->deadline - fpNow(), leastTimeout) : 0;
  options.command = attempt->command;
  options.input = &attempt->input;
  options.inputName = attempt->isBytecode ? "input.mlirbc" : NULL;
  options.isGuess = options.discardsWrites = attempt->isGuess;
  options.keepGoing = true;
  if (!options.declined.count)
    options.declined = attempt->declined;

  if (!fpTrialRun(&sweep->trials, &options, trial) ||
      (trial->end == FpTrialTimedOut && fpSweepHalted(sweep)))
    return false;
  if (trial->end == FpTrialCrashed || trial->end == FpTrialTimedOut)
    explainBreak(sweep, &attempt->input, trial);
  return true;
}

static void relocate(const FpAttempt *attempt, const char *from, const char *to,
                     uint32_t firstLine, FpPlace *place) {
  // A compiler that was handed the text as a string calls it "-".
  if (place->file && !fpEqual(place->file, from) &&
      !fpEqual(place->file, "-") && !fpEqual(place->file, "<stdin>"))
    return;
  fpFree(place->file);
  place->file = fpCopy(to);
  if (place->line > attempt->linesBefore)
    place->line += firstLine - 1 - attempt->linesBefore;
  else
    *place = (FpPlace){place->file, firstLine, 1};
}

void fpAttemptRelocate(const FpAttempt *attempt, const char *from,
                       const char *to, uint32_t firstLine, FpFinding *finding) {
  firstLine = FP_MAX(firstLine, 1);
  relocate(attempt, from, to, firstLine, &finding->place);
  FP_EACH (place, finding->touched)
    relocate(attempt, from, to, firstLine, place);
}

void fpAttemptRelease(FpAttempt *attempt) {
  fpCommandDestroy(attempt->command);
  fpTextRelease(&attempt->input);
  fpStringsRelease(&attempt->declined);
  *attempt = (FpAttempt){0};
}

void fpAttemptsRelease(FpAttempts *attempts) {
  FP_EACH (attempt, *attempts)
    fpAttemptRelease(attempt);
  FP_RELEASE(*attempts);
}

bool fpWentFurther(const FpTrial *trial, const FpFinding *wanted) {
  FP_EACH (tally, trial->watch.tallies) {
    if (!fpEqual(tally->pass, wanted->pass))
      continue;
    uint64_t steps = 0;
    FP_EACH (pattern, tally->patterns)
      steps += pattern->fired;
    // The server's limits are not the user's.
    if (fpKindIsLimit(wanted->kind) ||
        (fpKindIsLoop(wanted->kind) && steps >= wanted->steps))
      return true;
  }
  return false;
}
