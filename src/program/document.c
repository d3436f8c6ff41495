#include "program/document.h"

#include "program/lexer.h"
#include "program/ops.h"

#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Diagnostics.h>

static MlirLogicalResult keepFirstError(MlirDiagnostic diagnostic, void *user) {
  FpText *cause = user;
  if (cause->length)
    return mlirLogicalResultSuccess();
  MlirLocation location = mlirDiagnosticGetLocation(diagnostic);
  if (mlirLocationIsAFileLineColRange(location))
    fpTextFormat(
        cause, "line %d: ", mlirLocationFileLineColRangeGetStartLine(location));
  mlirDiagnosticPrint(diagnostic, fpPrintToText, cause);
  return mlirLogicalResultSuccess();
}

MlirOperation fpDocumentParse(FpDocument *document, const char *ir,
                              FpText *error) {
  FpText parsable = {0}, cause = {0};
  MlirModule module = {NULL};
  document->listsLocations |= strstr(ir, "[loc(") != NULL;
  if (fpPlaceholdersHide(document->placeholders, ir, &parsable, error)) {
    MlirDiagnosticHandlerID handler = mlirContextAttachDiagnosticHandler(
        document->context, keepFirstError, &cause, NULL);
    module = mlirModuleCreateParse(
        document->context,
        mlirStringRefCreate(fpTextGet(&parsable), parsable.length));
    mlirContextDetachDiagnosticHandler(document->context, handler);
    if (!module.ptr)
      fpTextFormat(error, "it is not MLIR in generic form: %s",
                   fpTextGet(&cause));
  }
  fpTextRelease(&cause);
  fpTextRelease(&parsable);
  return module.ptr ? mlirModuleGetOperation(module) : (MlirOperation){NULL};
}

bool fpDocumentRead(FpDocument *document, const char *ir, FpText *error) {
  // Without threads, so that the caller may fork.
  *document = (FpDocument){.context = mlirContextCreateWithThreading(false),
                           .placeholders = fpPlaceholdersCreate()};
  mlirContextSetAllowUnregisteredDialects(document->context, true);
  document->root = fpDocumentParse(document, ir, error);
  return document->root.ptr;
}

MlirType fpDocumentHide(FpDocument *document, const char *text) {
  char *name = fpFormat(
      FP_PLACEHOLDER_PREFIX "%zu",
      fpPlaceholdersNumber(document->placeholders, text, strlen(text)));
  MlirType type = mlirOpaqueTypeGet(
      document->context, mlirStringRefCreateFromCString(FP_PLACEHOLDER_DIALECT),
      mlirStringRefCreateFromCString(name));
  fpFree(name);
  return type;
}

void fpDocumentRelease(FpDocument *document) {
  if (document->root.ptr)
    mlirOperationDestroy(document->root);
  if (document->context.ptr)
    mlirContextDestroy(document->context);
  fpPlaceholdersDestroy(document->placeholders);
  *document = (FpDocument){0};
}

MlirOpPrintingFlags fpDocumentFlags(void) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOpPrintingFlagsUseLocalScope(flags);
  return flags;
}

/// Those are the ones at the ends of lines.
static void dropOpLocations(FpText *text) {
  FpText rest = {0};
  const char *copied = text->data;
  for (const char *at = copied; (at = strstr(at, " loc("));) {
    const char *end = fpSkipGroup(at + strlen(" loc"));
    if (!*end || *end == '\n') {
      fpTextAddBytes(&rest, copied, (size_t)(at - copied));
      copied = end;
    }
    at = end;
  }
  fpTextAdd(&rest, copied);
  fpTextRelease(text);
  *text = rest;
}

char *fpDocumentPrint(const FpDocument *document, MlirOperation root) {
  FpText parsable = {0}, text = {0};
  MlirOpPrintingFlags flags = fpDocumentFlags();
  mlirOpPrintingFlagsEnableDebugInfo(
      flags, document->locations || document->listsLocations, false);
  mlirOperationPrintWithFlags(root, flags, fpPrintToText, &parsable);
  mlirOpPrintingFlagsDestroy(flags);
  if (document->listsLocations && !document->locations)
    dropOpLocations(&parsable);
  fpPlaceholdersExpandFile(document->placeholders, fpTextGet(&parsable), &text);
  fpTextRelease(&parsable);
  return fpTextTake(&text);
}

char *fpIrReprint(const char *ir, bool locations, FpText *error) {
  FpDocument document;
  char *text = NULL;
  if (fpDocumentRead(&document, ir, error)) {
    document.locations = locations;
    text = fpDocumentPrint(&document, document.root);
  }
  fpDocumentRelease(&document);
  return text;
}
