#include "sweep/examine.h"

#include "report/json.h"
#include "sweep/pool.h"
#include "sweep/save.h"

/// A confirmed finding, and where it happens.
typedef struct Case {
  FpId id;
  FpStage stage;
  size_t input;
  FpSubset choice;
} Case;

typedef struct Examiner {
  FpHunt *hunt;
  FpReport *report;
  double deadline;
  FP_VECTOR(FpLedgerEntry *) entries; ///< Null once one is dealt with.
  FP_VECTOR(Case) cases;
} Examiner;

static FpSuspect suspectOf(const Examiner *examiner, FpStage stage,
                           size_t input, const FpSubset *choice,
                           FpFinding *finding) {
  return (FpSuspect){.host = examiner->hunt->host,
                     .atlas = &examiner->hunt->atlas,
                     .input = input,
                     .choice = fpSubsetFromMarks(fpTextGet(&choice->marks)),
                     .finding = finding,
                     // `run` meets the same id, and shares the baseline.
                     .exact = stage == FpStageWhole};
}

static json_t *confirm(size_t job, void *user) {
  Examiner *examiner = user;
  const FpLedgerEntry *entry = examiner->entries.items[job];
  json_t *result = NULL;
  for (size_t i = 0; !result && i < entry->examples.count; ++i) {
    const FpExample *example = &entry->examples.items[i];
    FpSuspect suspect = suspectOf(examiner, example->stage, example->input,
                                  &example->choice, example->finding);
    if (fpSuspectConfirm(&suspect))
      result = json_pack("{s:I, s:I, s:s, s:o}", "example", (json_int_t)i,
                         "input", (json_int_t)suspect.input, "choice",
                         fpTextGet(&suspect.choice.marks), "finding",
                         fpFindingToJson(suspect.finding));
    fpSubsetRelease(&suspect.choice);
  }
  return result || fpHostHalted(examiner->hunt->host) ? result : json_object();
}

static FpFinding *addFinding(Examiner *examiner, const FpLedgerEntry *entry,
                             const FpExample *example, FpFinding *finding) {
  finding->hits = entry->hits;
  finding->rank = example->rank;
  fpStringsRelease(&finding->inputs);
  FP_EACH (label, entry->inputs)
    fpStringsAdd(&finding->inputs, *label);
  return fpReportAdd(examiner->report, finding);
}

/// It was seen, so it is told. It ranks after any confirmed duplicate.
static void addUnconfirmed(Examiner *examiner, FpLedgerEntry *entry,
                           bool latent, const char *note) {
  FpExample example = entry->examples.items[0];
  // The search's own step limit is no limit of the user's, and a file of many
  // inputs may just be slow.
  if (example.finding->kind == FpKindOverBudget ||
      example.finding->kind == FpKindTimeout)
    return;
  entry->examples.items[0].finding = NULL;
  example.rank |= FP_RANK_UNCONFIRMED;
  example.finding->latent = latent;
  fpStringsAdd(&example.finding->notes, note);
  addFinding(examiner, entry, &example, example.finding);
}

static void takeConfirmed(size_t job, json_t *result, void *user) {
  Examiner *examiner = user;
  FpLedgerEntry *entry = examiner->entries.items[job];
  examiner->entries.items[job] = NULL;
  if (!json_object_size(result)) {
    addUnconfirmed(examiner, entry, true,
                   "not confirmed: it was met in a file of several inputs, "
                   "but not with its input alone");
    return;
  }
  FpFinding *finding = fpObservedFinding(examiner->hunt->host, result);
  if (!finding)
    return;
  const FpExample *example =
      &entry->examples.items[fpMemberIndex(result, "example")];
  finding->latent = example->stage != FpStageWhole;
  finding = addFinding(examiner, entry, example, finding);
  if (finding->rank != example->rank)
    return;
  Case fresh = {fpFindingId(finding), example->stage,
                fpMemberIndex(result, "input"), fpObservedSubset(result)};
  FP_EACH (known, examiner->cases)
    if (fpEqual(known->id.text, fresh.id.text)) {
      fpSubsetRelease(&known->choice);
      *known = fresh;
      return;
    }
  FP_PUSH(examiner->cases, fresh);
}

static FpFinding **findingOf(const Examiner *examiner, size_t job) {
  FpFinding **finding = examiner->report->findings.items;
  while (
      !fpEqual(fpFindingId(*finding).text, examiner->cases.items[job].id.text))
    ++finding;
  return finding;
}

/// The whole set may have a latent loop after all, on the reduced input.
static void retryWhole(FpSuspect *suspect, const FpInput *reduced,
                       FpStage stage) {
  if (!fpWholeSetHas(suspect, reduced))
    return;
  FpFinding *finding = suspect->finding;
  if (stage == FpStagePastWhole) {
    // Nothing hid it but another loop, which stopped the driver first.
    finding->latent = false;
    fpStringsRelease(&finding->hiddenBy);
    fpStringsRelease(&finding->notes);
  } else {
    fpStringsAdd(&finding->notes,
                 "the whole set does have it on the reduced input: add that "
                 "to the inputs, and it will fail the sweep");
  }
}

static json_t *explain(size_t job, void *user) {
  Examiner *examiner = user;
  const Case *known = &examiner->cases.items[job];
  FpFinding *finding = *findingOf(examiner, job);
  FpSuspect suspect =
      suspectOf(examiner, known->stage, known->input, &known->choice, finding);
  FpSweepHost *host = suspect.host;
  if (finding->latent && !fpIsSlow(finding))
    fpSuspectFindHiders(&suspect);
  // Declining is only a way to search: what needs none is saved without.
  if (!finding->latent && host->mode == FpModeDecline)
    fpSubsetRelease(&suspect.choice);
  FpInput reduced = {0};
  bool accepted =
      fpStringsContain(&host->options->watch.accepted, known->id.text);
  // An accepted loop needs no files, but the next step may make it count.
  if (!accepted || known->stage == FpStagePastWhole)
    reduced = fpReduceInput(&suspect, examiner->deadline);
  if (reduced.text && finding->latent)
    retryWhole(&suspect, &reduced, known->stage);
  if (!accepted && !fpHostHalted(host))
    fpSaveFinding(&suspect,
                  reduced.text ? &reduced : &host->inputs.items[suspect.input]);
  fpInputRelease(&reduced);
  fpSubsetRelease(&suspect.choice);
  return json_pack("{s:o}", "finding", fpFindingToJson(finding));
}

static void takeExplained(size_t job, json_t *result, void *user) {
  Examiner *examiner = user;
  FpFinding *finding = fpObservedFinding(examiner->hunt->host, result);
  if (finding) {
    FpFinding **place = findingOf(examiner, job);
    fpFindingDestroy(*place);
    *place = finding;
  }
}

void fpExamine(FpHunt *hunt, double deadline, FpReport *report) {
  Examiner examiner = {.hunt = hunt, .report = report, .deadline = deadline};
  FP_EACH (entry, hunt->ledger.entries)
    if (entry->hits)
      FP_PUSH(examiner.entries, entry);
  fpJobsRun(hunt->host, &(FpJobs){.what = "confirming findings",
                                  .count = examiner.entries.count,
                                  .work = confirm,
                                  .take = takeConfirmed,
                                  .user = &examiner});
  FP_EACH (entry, examiner.entries)
    if (*entry)
      addUnconfirmed(&examiner, *entry,
                     (*entry)->examples.items[0].stage != FpStageWhole,
                     "not confirmed: the sweep was cut short");
  fpJobsRun(hunt->host, &(FpJobs){.what = "reducing and saving",
                                  .count = examiner.cases.count,
                                  .work = explain,
                                  .take = takeExplained,
                                  .user = &examiner});
  FP_EACH (known, examiner.cases)
    fpSubsetRelease(&known->choice);
  FP_RELEASE(examiner.cases);
  FP_RELEASE(examiner.entries);
}
