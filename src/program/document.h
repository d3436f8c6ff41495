// A host's IR in generic form, read into a context that knows no dialects.
#ifndef FP_PROGRAM_DOCUMENT_H
#define FP_PROGRAM_DOCUMENT_H

#include "program/placeholders.h"

#include <mlir-c/IR.h>

typedef struct FpDocument {
  MlirContext context;
  MlirOperation root; ///< A builtin.module, which the document owns.
  FpPlaceholders *placeholders;
  bool locations; ///< Set it to have them printed.
  /// An attribute lists locations. Those of block arguments may have to agree
  /// with them, and so are always printed.
  bool listsLocations;
} FpDocument;

/// Borrows `ir`. An op without a location is placed in the file "-". Release
/// the document even if this returns false, with the cause in `error`.
bool fpDocumentRead(FpDocument *document, const char *ir, FpText *error);
void fpDocumentRelease(FpDocument *document);

/// Reads one more file into the document's context, and borrows it. Returns a
/// module for the caller to destroy, or null with the cause in `error`.
MlirOperation fpDocumentParse(FpDocument *document, const char *ir,
                              FpText *error);

/// A type that is printed as `text`, which it borrows. That may be any of the
/// host's types or attributes.
MlirType fpDocumentHide(FpDocument *document, const char *text);

/// Flags for generic form without aliases or locations, to be destroyed.
MlirOpPrintingFlags fpDocumentFlags(void);

/// A new string: `root`, a module in the document's context, as a whole file.
char *fpDocumentPrint(const FpDocument *document, MlirOperation root);

/// A new string: all of `ir`, as fpDocumentPrint gives it. Null, with the
/// cause in `error`, if it cannot be parsed.
char *fpIrReprint(const char *ir, bool locations, FpText *error);

#endif
