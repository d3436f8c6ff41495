// The JSON form of findings and reports, as tables that both the writer and the
// reader follow, so that the two cannot drift apart.
#ifndef FP_REPORT_FIELDS_H
#define FP_REPORT_FIELDS_H

#include "finding/finding.h"

/// Raised only for a change that older readers would misread. They skip fields
/// that they do not know, so adding one is no such change.
#define FP_REPORT_VERSION 1

/// Holds once more, exactly, the fields beside it whose text is not UTF-8: each
/// byte of their strings is one character, as in Latin-1.
#define FP_BYTES_KEY "bytes"

typedef enum FpShape {
  FpShapeString,
  FpShapeFlag,
  FpShapeUint32,
  FpShapeUint64,
  FpShapeWord,    ///< An enum, by its name.
  FpShapeCounts,  ///< FpCounts, as an object.
  FpShapeRecord,  ///< A struct, as an object.
  FpShapeList,    ///< An FP_VECTOR, as an array.
  FpShapeFinding, ///< A pointer to one.
} FpShape;

typedef struct FpType FpType;

typedef struct FpField {
  const char *name;
  size_t offset;
  const FpType *type;
  bool always; ///< Written even when it is empty or zero.
} FpField;

struct FpType {
  FpShape shape;
  size_t size;
  const FpField *fields; ///< Of a record, ending with a null name.
  const FpType *item;    ///< Of a list.
  /// Of an enum: the name of `value`, or null past the last.
  const char *(*word)(unsigned value);
};

/// The layout of every FP_VECTOR. Copy to and from it with memcpy.
typedef FP_VECTOR(char) FpAnyList;

extern const FpType fpFindingType, fpReportType;

#endif
