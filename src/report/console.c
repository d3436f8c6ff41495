#include "report/console.h"

#include "report/printable.h"
#include "report/source_line.h"
#include "support/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool progressShown;

static void emit(FpText *text) {
  fpWriteAll(STDERR_FILENO, text->data, text->length);
  fpTextRelease(text);
}

bool fpPrintAll(int descriptor, const FpText *text) {
  return fpWriteAll(descriptor, fpTextGet(text), text->length) ||
         errno == EPIPE;
}

void fpProgressClear(void) {
  if (progressShown)
    fputs("\r\033[K", stderr);
  progressShown = false;
}

void fpProgress(const char *format, ...) {
  if (!isatty(STDERR_FILENO))
    return;
  FpText message = {0}, line = {0};
  va_list arguments;
  va_start(arguments, format);
  fpTextFormatList(&message, format, arguments);
  va_end(arguments);
  // A line that wrapped could not be taken back.
  struct winsize size = {0};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col)
    fpTextTruncate(&message, size.ws_col - 1U);
  fpTextAdd(&line, "\r\033[K");
  fpAddPrintable(&line, fpTextGet(&message), FP_WHOLE);
  emit(&line);
  fpTextRelease(&message);
  progressShown = true;
}

FP_PRINTF(3, 0)
static void say(const char *severity, const char *colour, const char *format,
                va_list arguments) {
  FpText message = {0}, line = {0};
  fpTextFormatList(&message, format, arguments);
  fpProgressClear();
  if (fpWantColour(STDERR_FILENO))
    fpTextFormat(&line, "mlir-fixpoint: \033[%sm%s:\033[0m ", colour, severity);
  else
    fpTextFormat(&line, "mlir-fixpoint: %s: ", severity);
  fpAddPrintable(&line, fpTextGet(&message), FP_WHOLE);
  fpTextAdd(&line, "\n");
  emit(&line);
  fpTextRelease(&message);
}

#define SAY(severity, colour)                                                  \
  va_list arguments;                                                           \
  va_start(arguments, format);                                                 \
  say(severity, colour, format, arguments);                                    \
  va_end(arguments)

int fpError(const char *format, ...) {
  SAY("error", "1;31");
  return FpExitMisuse;
}

void fpWarning(const char *format, ...) { SAY("warning", "1;35"); }

void fpNote(const char *format, ...) { SAY("note", "1;36"); }

int fpSpawnFailure(const char *command, int cause) {
  fpError("cannot run '%s': %s", command, strerror(cause));
  return cause == ENOENT ? FpExitNotFound : FpExitCannotRun;
}

void fpWarnNoDriverRan(void) {
  fpWarning("the command never ran the greedy driver, so nothing was checked");
}

bool fpComplainUnwatched(const FpReport *report, bool allowed) {
  FpStrings complaints = {0};
  FP_EACH (host, report->unwatched)
    FP_PUSH(complaints, fpFormat("cannot watch %s", *host));
  if (!report->hosts.count && !report->unwatched.count)
    fpStringsAdd(
        &complaints,
        "no process had MLIR's greedy driver in it, so nothing was "
        "checked; a program that is static or setuid, or that is started "
        "without LD_PRELOAD, cannot be watched");
  FP_EACH (complaint, complaints) {
    if (allowed)
      fpWarning("%s", *complaint);
    else
      fpError("%s", *complaint);
  }
  bool any = complaints.count != 0;
  fpStringsRelease(&complaints);
  return any;
}
