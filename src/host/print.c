#include "host/print.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

/// Writes to an llvm::raw_ostream of the host.
typedef void Writer(const FpHost *host, void *stream, const void *subject);

// A raw_fd_ostream is the one stream that can be made without knowing its
// layout or the host's std::string.
static void printWith(const FpHost *host, Writer *print, const void *subject,
                      FpText *out) {
  typedef void Open(void *, int file, bool close, bool unbuffered, int kind);
  int saved = errno, file = memfd_create("mlir-fixpoint", MFD_CLOEXEC);
  if (file >= 0) {
    max_align_t stream[32]; // Ten times what it takes today.
    ((Open *)host->code[FpSymbolStreamOpen])(stream, file, false, false, 0);
    print(host, stream, subject);
    ((void (*)(void *))host->code[FpSymbolStreamClose])(stream);
    char chunk[1 << 12];
    ssize_t got;
    for (off_t at = 0; (got = pread(file, chunk, sizeof chunk, at)) > 0;
         at += got)
      fpTextAddBytes(out, chunk, (size_t)got);
    close(file);
  }
  errno = saved;
}

static void writeType(const FpHost *host, void *stream, const void *type) {
  ((void (*)(const void *, void *))host->code[FpSymbolPrintType])(type, stream);
}

void fpHostPrintType(const FpHost *host, MlirType type, FpText *out) {
  printWith(host, writeType, &type, out);
}

static void writeAttribute(const FpHost *host, void *stream,
                           const void *attribute) {
  typedef void Print(const void *, void *, bool elideType);
  ((Print *)host->code[FpSymbolPrintAttribute])(attribute, stream, false);
}

void fpHostPrintAttribute(const FpHost *host, MlirAttribute attribute,
                          FpText *out) {
  printWith(host, writeAttribute, &attribute, out);
}

typedef struct Printing {
  MlirOperation op;
  FpPrintStyle style;
} Printing;

static void writeOp(const FpHost *host, void *stream, const void *subject) {
  typedef void Setter(void *flags, int64_t value, bool pretty);
  const int64_t mostElements = 4096;
  const Printing *printing = subject;
  FpCode *const *code = host->code;

  max_align_t flags[16]; // Five times what OpPrintingFlags takes today.
  ((void (*)(void *))code[FpSymbolFlagsCreate])(flags);
  if (printing->style != FpPrintCustom)
    ((Setter *)code[FpSymbolFlagsGeneric])(flags, true, false);
  if (code[FpSymbolFlagsLocations])
    ((Setter *)code[FpSymbolFlagsLocations])(
        flags,
        printing->style == FpPrintWhole || printing->style == FpPrintPlaced,
        false);
  if (printing->style != FpPrintWhole)
    ((Setter *)code[FpSymbolFlagsLocalScope])(flags, true, false);
  if (printing->style != FpPrintWhole && code[FpSymbolFlagsElide])
    ((Setter *)code[FpSymbolFlagsElide])(flags, mostElements, false);
  if (printing->style == FpPrintShell)
    ((Setter *)code[FpSymbolFlagsSkipRegions])(flags, true, false);

  ((void (*)(const void *, void *, void *))code[FpSymbolPrintOp])(
      printing->op.ptr, stream, flags);
}

bool fpHostPrintOp(const FpHost *host, MlirOperation op, FpPrintStyle style,
                   FpText *out) {
  FpCode *const *code = host->code;
  bool hasPrinter = style == FpPrintWhole
                        ? code[FpSymbolPrintOp] && code[FpSymbolFlagsCreate] &&
                              code[FpSymbolFlagsGeneric] &&
                              code[FpSymbolFlagsLocations]
                        : !fpFindMissingForSweep(code);
  if (hasPrinter)
    printWith(host, writeOp, &(Printing){op, style}, out);
  return hasPrinter;
}

static void writePass(const FpHost *host, void *stream, const void *pass) {
  typedef void Print(const void *, void *, bool pretty);
  ((Print *)host->code[FpSymbolPrintPass])(pass, stream, false);
}

bool fpHostPrintPass(const FpHost *host, const void *pass, FpText *out) {
  if (!host->code[FpSymbolPrintPass])
    return false;
  printWith(host, writePass, pass, out);
  return true;
}
