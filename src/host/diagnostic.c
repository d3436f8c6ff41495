#include "host/diagnostic.h"

const void *fpDiagnosticInFlight(const void *inFlight) {
  return fpWordAt(inFlight, 0) ? (const char *)inFlight + FpDiagnosticInFlight
                               : NULL;
}

bool fpDiagnosticIsError(const void *diagnostic) {
  return fpHalfWordAt(diagnostic, FpSeverityInDiagnostic) == FpSeverityOfError;
}

MlirLocation fpDiagnosticLocation(const void *diagnostic) {
  return (MlirLocation){fpWordAt(diagnostic, FpLocationInDiagnostic)};
}

void fpDiagnosticMessage(const void *diagnostic, FpText *out) {
  const char *part = fpWordAt(diagnostic, FpPartsInDiagnostic);
  uint32_t count = fpHalfWordAt(diagnostic, FpPartsInDiagnostic + sizeof part);
  for (; count--; part += FpDiagnosticPartSize) {
    uint32_t kind = fpHalfWordAt(part, 0);
    const char *value = fpWordAt(part, FpValueInDiagnosticPart);
    if (kind == FpDiagnosticString)
      fpTextAddBytes(
          out, value,
          fpKey(fpWordAt(part, FpValueInDiagnosticPart + sizeof value)));
    else if (kind == FpDiagnosticInteger || kind == FpDiagnosticUnsigned)
      fpTextFormat(out, "%ld", (long)fpKey(value));
  }
}

void fpDiagnosticSilence(void *inFlight) { fpSetWord(inFlight, 0, NULL); }
