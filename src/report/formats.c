#include "report/formats.h"

#include "report/json.h"

#include <stdlib.h>

void fpFormatJson(const FpReport *report, const FpFormatOptions *options,
                  FpText *out) {
  (void)options;
  json_t *json = fpReportToJson(report);
  char *text = json_dumps(json, JSON_INDENT(2));
  fpTextFormat(out, "%s\n", text);
  free(text);
  json_decref(json);
}
