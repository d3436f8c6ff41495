// The `report` command: merges saved reports, shows them, and gates on them.
#include "report/outputs.h"

#include "report/console.h"
#include "report/json.h"
#include "support/file.h"

#include <inttypes.h>
#include <string.h>

static json_t *parse(const FpText *text, FpText *cause) {
  const char *start = fpTextGet(text);
  size_t mark = (size_t)(fpSkipByteOrderMark(start) - start);
  json_error_t error;
  json_t *json =
      json_loadb(start + mark, text->length - mark, JSON_DECODE_ANY, &error);
  if (json)
    return json;
  if (!text->length)
    fpTextAdd(cause, "it is empty");
  else if (json_error_code(&error) == json_error_premature_end_of_input ||
           (start[mark] == '{' &&
            (size_t)error.position + mark >= text->length &&
            json_error_code(&error) != json_error_end_of_input_expected))
    fpTextFormat(cause, "it is truncated: the JSON ends early, at line %d",
                 error.line);
  else
    fpTextFormat(cause, "it is not valid JSON: line %d, column %d: %s",
                 error.line, error.column, error.text);
  return NULL;
}

bool fpReportLoad(const char *path, FpReport *report) {
  FpText text = {0}, error = {0};
  json_t *json = NULL;
  bool good = fpFileRead(fpEqual(path, "-") ? "/dev/stdin" : path,
                         FP_LARGEST_FILE, &text, &error);
  if (good) {
    FpText cause = {0};
    json = parse(&text, &cause);
    good = json && fpReportFromJson(json, report, &cause);
    fpTextFormat(&error, "cannot read the report '%s': %s", path,
                 fpTextGet(&cause));
    fpTextRelease(&cause);
  }
  if (!good)
    fpError("%s", fpTextGet(&error));
  json_decref(json);
  fpTextRelease(&text);
  fpTextRelease(&error);
  return good;
}

/// Whether each entry, "I/N" or "HASH I/N", has all N of its sweep beside it.
static bool holdsAll(const FpStrings *shards) {
  FpCounts sweeps = {0};
  FP_EACH (shard, *shards) {
    const char *space = strchr(*shard, ' '), *total = strrchr(*shard, '/');
    char *sweep = fpFormat("%.*s%s", space ? (int)(space - *shard) : 0, *shard,
                           total ? total : "");
    fpCountsAdd(&sweeps, sweep, 1);
    fpFree(sweep);
  }
  bool all = true;
  FP_EACH (sweep, sweeps) {
    char *total = fpFormat("/%" PRId64, sweep->count);
    all &= fpEndsWith(sweep->name, total);
    fpFree(total);
  }
  fpCountsRelease(&sweeps);
  return all;
}

/// Forgets the lists of shards if none is missing from them.
static void countShards(FpReport *report) {
  if (!holdsAll(&report->shards) || !holdsAll(&report->shardsOf))
    return;
  fpStringsRelease(&report->shards);
  fpStringsRelease(&report->shardsOf);
}

static int judge(const FpReport *report, FpGate gate) {
  int status = fpJudgeGate(report, gate);
  if (!report->shards.count || (status && status != FpExitMisuse))
    return status;
  if (holdsAll(&report->shards))
    return fpError("these are shards of different sweeps; all need the same "
                   "inputs, options and seed");
  FpText have = {0};
  fpStringsJoin(&report->shards, ", ", &have);
  fpError("some shards are missing; these reports hold only %s",
          fpTextGet(&have));
  fpTextRelease(&have);
  return FpExitMisuse;
}

int fpShowSavedReports(const FpStrings *paths, FpOutputs *outputs,
                       const FpGate *gate) {
  FpReport report = {0};
  bool good = fpOutputsPrepare(outputs);
  for (size_t i = 0; good && i < paths->count; ++i)
    good = fpReportLoad(paths->items[i], &report);
  if (good) {
    if (paths->count > 1)
      fpReportSort(&report);
    countShards(&report);
    fpReportMarkFocus(&report);
    good = fpOutputsWrite(outputs, &report);
  }
  int status = !good ? FpExitMisuse : gate ? judge(&report, *gate) : 0;
  fpReportRelease(&report);
  return status;
}
