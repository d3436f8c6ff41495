// `report`: merges saved reports, renders them, and gates on them if asked.
#include "cli/cli.h"
#include "cli/output.h"
#include "report/formats.h"
#include "report/json.h"
#include "support/file.h"

/// A finding with all its detail takes some 10 KB, so this is far above any
/// real report. Parsing takes several times the size, so more could cause
/// swapping.
static const size_t LargestReport = (size_t)256 << 20;

static json_t *parse(const FpText *text, FpText *cause) {
  const char *start = fpTextGet(text);
  size_t mark = fpStartsWith(start, "\xef\xbb\xbf") ? 3 : 0;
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

/// Merges the file into `report`. Prints the cause if it returns false.
static bool load(const char *path, FpReport *report) {
  FpText text = {0}, error = {0};
  json_t *json = NULL;
  bool good = fpFileRead(fpEqual(path, "-") ? "/dev/stdin" : path,
                         LargestReport, &text, &error);
  if (good) {
    FpText cause = {0};
    json = parse(&text, &cause);
    good = json && fpReportFromJson(json, report, &cause);
    fpTextFormat(&error, "cannot read the report '%s': %s", path,
                 fpTextGet(&cause));
    fpTextRelease(&cause);
  }
  if (!good) {
    char *shown = fpPrintable(fpTextGet(&error));
    fpError("%s", shown);
    fpFree(shown);
  }
  json_decref(json);
  fpTextRelease(&text);
  fpTextRelease(&error);
  return good;
}

/// Forgets the list of shards if none is missing from it.
static void countShards(FpStrings *shards) {
  char *ending = fpFormat("/%zu", shards->count);
  bool all = true;
  FP_EACH (shard, *shards)
    all &= fpEndsWith(*shard, ending);
  fpFree(ending);
  if (all)
    fpStringsRelease(shards);
}

typedef struct Gate {
  bool check, strict, allowUnwatched;
} Gate;

static int judge(const FpReport *report, const Gate *gate) {
  if (!gate->check && !gate->strict)
    return 0;
  int status = fpGateStatus(report, gate->strict);
  if (!status && report->shards.count) {
    FpText have = {0};
    fpStringsJoin(&report->shards, ", ", &have);
    status = fpError("some shards are missing; these reports hold only %s",
                     have.data);
    fpTextRelease(&have);
  }
  if (status || gate->allowUnwatched)
    return status;
  if (report->unwatched.count || fpCheckedNothing(report))
    return fpError("%s; pass --allow-unwatched to accept that",
                   report->unwatched.count
                       ? "a compiler could not be watched"
                       : "these reports watched no MLIR compiler");
  return 0;
}

static int render(const FpStrings *paths, FpOutputs *outputs,
                  const Gate *gate) {
  FpReport report = {0};
  bool good = fpOutputsPrepare(outputs);
  for (size_t i = 0; good && i < paths->count; ++i)
    good = load(paths->items[i], &report);
  if (good) {
    if (paths->count > 1)
      fpReportSort(&report);
    fpOutputsPrintText(outputs);
    countShards(&report.shards);
    good = fpOutputsWrite(outputs, &report,
                          !report.incomplete && !report.shards.count &&
                              !fpCheckedNothing(&report));
  }
  int status = good ? judge(&report, gate) : FpExitMisuse;
  fpReportRelease(&report);
  return status;
}

int fpCommandReport(int argc, char **argv) {
  FpCommandLine line = {
      .usage = "report [OPTIONS] REPORT.json...",
      .about =
          "Merges reports that --json saved, and shows each finding once, "
          "with\n"
          "the inputs that hit it. It prints text, unless another format is\n"
          "sent to stdout by naming '-' as its file. It exits with 0 whatever\n"
          "was found, unless --check or --strict is given.",
      .example = "  mlir-fixpoint report loop.json --html loop.html\n"
                 "  mlir-fixpoint report --check --sarif all.sarif "
                 "shard-*.json\n"};
  Gate gate = {0};
  const FpOption options[] = {
      {.name = "check",
       .help = "Exit with 70 for a loop, and 71 for a limit.",
       .flag = &gate.check},
      {.name = "strict",
       .help = "Like --check, and fail on warnings too.",
       .flag = &gate.strict},
      {.name = "allow-unwatched",
       .help = "Let --check pass though a compiler was not watched.",
       .flag = &gate.allowUnwatched},
  };
  fpCommandLineAdd(&line, options, FP_LENGTH(options));
  FpOutputs *outputs = fpOutputsCreate(&line);
  int status = 0;
  if (fpCommandLineParse(&line, argc, argv, &status)) {
    for (char **path = line.command; path && *path; ++path)
      fpStringsAdd(&line.operands, *path);
    status = line.operands.count
                 ? render(&line.operands, outputs, &gate)
                 : fpError("report needs a file that --json saved; see "
                           "'mlir-fixpoint report --help'");
  }
  fpOutputsDestroy(outputs);
  fpCommandLineRelease(&line);
  return status;
}
