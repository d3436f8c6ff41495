// Findings, reports and any other struct with a schema, as JSON both ways. That
// serves saved reports, and whatever passes between our own processes.
#ifndef FP_REPORT_JSON_H
#define FP_REPORT_JSON_H

#include "finding/schema.h"

#include <jansson.h>

/// Raised only for a change that older readers would misread. They skip fields
/// that they do not know, so adding one is no such change.
#define FP_REPORT_VERSION 1

/// Holds once more, exactly, the fields beside it whose text is not UTF-8: each
/// byte of their strings is one character, as in Latin-1.
#define FP_BYTES_KEY "bytes"

/// `type` is that of a struct. Returns a new reference.
json_t *fpRecordToJson(const FpSchema *type, const void *record);

/// Fills a zeroed `record`. Returns false with the cause in `error`; release
/// the record either way.
bool fpRecordFromJson(const FpSchema *type, const json_t *json, void *record,
                      FpText *error);

/// A new JSON string. Bytes that are not UTF-8 become U+FFFD; null gives null.
json_t *fpJsonString(const char *bytes);

/// These return a new reference. Reading it back loses nothing, not even bytes
/// that are not UTF-8.
json_t *fpFindingToJson(const FpFinding *finding);
json_t *fpReportToJson(const FpReport *report);

/// These refuse what is not ours, with the cause in `error`: null, or false.
/// What was read is merged into `report`, which an error leaves untouched.
FpFinding *fpFindingFromJson(const json_t *json, FpText *error);
bool fpReportFromJson(const json_t *json, FpReport *report, FpText *error);

FpFinding *fpFindingCopy(const FpFinding *finding);

#endif
