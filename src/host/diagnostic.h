// An mlir::Diagnostic that is about to be reported.
#ifndef FP_HOST_DIAGNOSTIC_H
#define FP_HOST_DIAGNOSTIC_H

#include "host/host.h"

/// That of an InFlightDiagnostic, or null if it goes to no handler.
const void *fpDiagnosticInFlight(const void *inFlight);
/// Keeps that from all handlers.
void fpDiagnosticSilence(void *inFlight);

bool fpDiagnosticIsError(const void *diagnostic);
MlirLocation fpDiagnosticLocation(const void *diagnostic);
/// Adds its words, without types and attributes.
void fpDiagnosticMessage(const void *diagnostic, FpText *out);

#endif
