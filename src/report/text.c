// Lays out the sentences of wording.h, the source line, the lap and the stack.
#include "report/text.h"

#include "finding/exit_status.h"
#include "finding/name.h"
#include "report/printable.h"
#include "report/wording.h"

#include <inttypes.h>
#include <string.h>

// Together these keep a report on one screen, whatever was found.
enum {
  CodeWidth = 110,    ///< An expression or a line of source.
  DetailWidth = 200,  ///< A line of a diff, or a frame of a stack.
  LongestWhole = 8,   ///< A longer lap is folded.
  FoldedDetailed = 4, ///< Rows of a folded lap that show their expressions.
  FoldedRows = 10,
  MostFrames = 16,
  MostDiffLines = 24,
  MostProgramLines = 30,
};

static const char Bold[] = "1", Red[] = "1;31", Magenta[] = "1;35",
                  Cyan[] = "1;36", Green[] = "1;32", Removed[] = "31",
                  Added[] = "32", Plain[] = "0";

typedef struct Page {
  const FpFinding *finding;
  const FpTextStyle *style;
  FpText *out;
  FpLap lap;
} Page;

static void paint(const Page *page, const char *colour) {
  if (page->style->colour)
    fpTextFormat(page->out, "\033[%sm", colour);
}

static void addPainted(const Page *page, const char *colour, const char *text) {
  paint(page, colour);
  fpTextAdd(page->out, text);
  paint(page, Plain);
}

static void addNote(const Page *page, const char *sentence) {
  addPainted(page, Cyan, "note:");
  fpTextFormat(page->out, " %s\n", sentence);
}

static void addPlace(const Page *page) {
  const FpFinding *finding = page->finding;
  const FpPlace *place = fpPlaceToAnnotate(finding);
  const char *file = place->file;
  paint(page, Bold);
  if (file && *file) {
    // A CI runner would obey a line that starts with "::".
    if (file[strspn(file, " ")] == ':')
      fpTextAdd(page->out, "./");
    fpWordPlace(place, page->out);
  } else {
    fpTextAdd(page->out, "mlir-fixpoint");
  }
  fpTextAdd(page->out, ": ");
}

/// For what is left to run: "X is still running".
static void addRunningSubject(const FpFinding *finding, FpText *out) {
  if (fpKindIsLoop(finding->kind)) {
    fpTextAdd(out, "suspected rewrite loop: ");
    fpWordLoop(finding, out);
    return;
  }
  if (finding->kind == FpKindStuck && finding->patterns.count)
    fpWordList(&finding->patterns, ", ", fpWordName, out);
  else if (finding->pass || finding->passAtFault)
    fpWordPass(finding, out);
  else
    fpTextAdd(out, "the rewrite driver");
  fpTextAdd(out, " is still running, and may be endless or just slow");
}

static void addNoticeHeading(const Page *page) {
  addPlace(page);
  addPainted(page, Cyan, "note: ");
  paint(page, Bold);
  if (page->style->notice == FpNoticeOutsideMlir) {
    fpTextAdd(page->out,
              "the compiler has been busy outside MLIR's passes for ");
    fpWordSeconds(page->finding->account.seconds, page->out);
  } else {
    addRunningSubject(page->finding, page->out);
  }
  paint(page, Plain);
  fpTextAdd(page->out, "\n");
}

static void addBlame(const Page *page) {
  FpText sentence = {0};
  fpWordBlame(page->finding, &sentence);
  if (sentence.length && !page->style->noAdvice)
    fpTextFormat(page->out, "mlir-fixpoint: %s\n", sentence.data);
  fpTextRelease(&sentence);
}

static void addHeading(const Page *page) {
  const FpFinding *finding = page->finding;
  addPlace(page);
  if (finding->kind == FpKindInspection)
    addPainted(page, Cyan, "note: ");
  else if (page->style->fixed || fpFindingSeverity(finding) != FpSeverityError)
    addPainted(page, Magenta, "warning: ");
  else
    addPainted(page, Red, "error: ");
  paint(page, Bold);
  fpRenderHeadline(finding, page->out);
  fpTextFormat(page->out, " [%s]", fpKindName(finding->kind));
  paint(page, Plain);
  fpTextAdd(page->out, "\n");
}

/// Quotes the source line; of a long one, the part around the column.
static void addSource(const Page *page) {
  const FpPlace *place = &page->finding->place;
  char *line = fpCopy(page->style->sourceLine);
  for (char *tab = line; (tab = strchr(tab, '\t'));)
    *tab = ' ';
  bool caret = place->column && place->column <= strlen(line);
  size_t column = caret ? place->column - 1 : 0;
  size_t start = column > CodeWidth / 2 && strlen(line) > CodeWidth
                     ? column - CodeWidth / 4
                     : 0;
  while (start && (line[start] & 0xc0) == 0x80)
    --start;

  size_t before = page->out->length;
  fpTextFormat(page->out, "%5" PRIu32, place->line);
  int margin = (int)(page->out->length - before);
  fpTextFormat(page->out, " | %s", start ? "..." : "");
  char *head = fpCopyBytes(line + start, column - start);
  size_t indent = fpAddPrintable(page->out, head, FP_WHOLE) + (start ? 3 : 0);
  fpAddPrintable(page->out, line + column,
                 CodeWidth - FP_MIN(indent, CodeWidth / 2));
  fpTextAdd(page->out, "\n");
  if (caret) {
    fpTextFormat(page->out, "%*s | %*s", margin, "", (int)indent, "");
    addPainted(page, Green, "^");
    fpTextAdd(page->out, "\n");
  }
  fpFree(head);
  fpFree(line);
}

static void addExpression(const Page *page, const char *label,
                          const char *expression) {
  if (!expression)
    return;
  fpTextFormat(page->out, "       %-7s ", label);
  fpAddPrintable(page->out, expression, CodeWidth);
  fpTextAdd(page->out, "\n");
}

/// Of a diff or a program.
static void addLines(const Page *page, const char *text, size_t most) {
  size_t lines = 0;
  for (const char *at = text; *at; at += *at == '\n') {
    size_t length = strcspn(at, "\n");
    if (++lines <= most) {
      char *line = fpCopyBytes(at, length);
      fpTextAdd(page->out, "       | ");
      paint(page, *at == '-' ? Removed : *at == '+' ? Added : Plain);
      fpAddPrintable(page->out, line, DetailWidth);
      paint(page, Plain);
      fpTextAdd(page->out, "\n");
      fpFree(line);
    }
    at += length;
  }
  if (lines > most)
    fpTextFormat(page->out, "       | ... %zu more line%s\n", lines - most,
                 fpPlural(lines - most));
}

/// One row of the lap: `times` steps that are alike, from `index` on.
static void addRow(const Page *page, size_t index, size_t times,
                   bool detailed) {
  const FpLapStep *step = &page->lap.items[index];
  fpTextFormat(page->out, "%3zu. ", index + 1);
  paint(page, Bold);
  fpWordStep(step, page->out);
  paint(page, Plain);
  if (times > 1)
    fpTextFormat(page->out, " (%zu times in a row)", times);
  fpTextAdd(page->out, "\n");
  if (detailed) {
    addExpression(page, "before:", step->before);
    addExpression(page, "after:", step->after);
  }
  // A pass has no expressions, so its diff is all there is to show.
  if (step->diff &&
      (page->style->diffs || (detailed && !page->finding->lap.count)))
    addLines(page, step->diff, MostDiffLines);
}

static size_t countAlike(const Page *page, size_t index) {
  const FpLapStep *steps = page->lap.items + index;
  size_t times = 1;
  while (index + times < page->lap.count &&
         fpEqual(steps[times].pattern, steps->pattern) &&
         fpEqual(steps[times].root, steps->root) &&
         steps[times].outcome == steps->outcome)
    ++times;
  return times;
}

/// Sums up the steps from `index` on.
static void addRest(const Page *page, size_t index) {
  // Counting is linear in the names, so a flood of them is counted as one.
  const size_t mostNames = 1000;
  FpCounts counts = {0};
  for (size_t i = index; i < page->lap.count; ++i) {
    const char *name = page->lap.items[i].pattern;
    fpCountsAdd(&counts, name && counts.count < mostNames ? name : "others", 1);
  }
  fpCountsSort(&counts);
  size_t rest = page->lap.count - index;
  fpTextFormat(page->out, "     ... %zu more step%s: ", rest, fpPlural(rest));
  fpWordStepCounts(&counts, page->out);
  fpTextAdd(page->out, "\n");
  fpCountsRelease(&counts);
}

static void addLap(const Page *page) {
  size_t count = page->lap.count, index = 0;
  addPainted(page, Cyan, "note:");
  fpTextAdd(page->out, " ");
  fpWordLapStart(page->finding, page->out);
  fpTextAdd(page->out, ":\n");
  bool whole = count <= LongestWhole;
  for (size_t row = 0; index < count && row < FoldedRows; ++row) {
    size_t times = whole ? 1 : countAlike(page, index);
    addRow(page, index, times, whole || row < FoldedDetailed);
    index += times;
  }
  if (index < count)
    addRest(page, index);
  fpTextAdd(page->out, "     ");
  fpWordLapEnd(page->finding, page->out);
  fpTextAdd(page->out, "\n");
}

static void addProgram(const Page *page) {
  FpText sentence = {0};
  fpWordOnBase(page->finding, &sentence);
  fpTextAdd(&sentence, page->finding->program ? ":" : "");
  addNote(page, fpTextGet(&sentence));
  if (page->finding->program)
    addLines(page, page->finding->program, MostProgramLines);
  fpTextRelease(&sentence);
}

static void addStack(const Page *page) {
  const FpStrings *stack = &page->finding->stack;
  addNote(page, "where it was, innermost call first:");
  for (size_t i = 0; i < FP_MIN(stack->count, MostFrames); ++i) {
    fpTextFormat(page->out, "  #%-2zu ", i);
    char *frame = fpNameShort(stack->items[i]);
    fpAddPrintable(page->out, frame, DetailWidth);
    fpFree(frame);
    fpTextAdd(page->out, "\n");
  }
  if (stack->count > MostFrames)
    fpTextFormat(page->out, "  ... %zu more frame%s\n",
                 stack->count - MostFrames,
                 fpPlural(stack->count - MostFrames));
}

static void adviseBaseline(const FpFinding *finding, FpStrings *advice) {
  FpText text = {0};
  fpWordBaselineEntry(finding, &text);
  const char *quote = strchr(fpTextGet(&text), ' ') ? "'" : "";
  bool isAdvised = !finding->endsCompile && !finding->cut.pattern;
  if (isAdvised)
    FP_PUSH(*advice,
            fpFormat("to accept it as known: list %s%s%s in a --baseline file",
                     quote, fpTextGet(&text), quote));
  fpTextRelease(&text);
  if (fpFindingStatus(finding) == FpExitLoop || finding->cut.pattern)
    FP_PUSH(*advice,
            fpFormat("if you know that it ends: raise --patience, or "
                     "list '%s ends' %s",
                     fpFindingId(finding).text,
                     isAdvised ? "there instead" : "in a --baseline file"));
}

static void addAdvice(const Page *page) {
  const FpFinding *finding = page->finding;
  FpStrings advice = {0}, baseline = {0};
  fpWordAdvice(finding, page->style, &advice);
  if (!page->style->library && !finding->accepted && !finding->base &&
      fpFindingCanCount(finding))
    adviseBaseline(finding, &baseline);
  FP_EACH (line, baseline) {
    FpText text = {0};
    fpWordOptions(finding, *line, &text);
    fpEndLine(&text, &advice);
  }

  if (advice.count)
    addNote(page, "what to do next:");
  FP_EACH (line, advice)
    fpTextFormat(page->out, "  - %s\n", *line);
  fpStringsRelease(&baseline);
  fpStringsRelease(&advice);
}

/// Releases `notes`.
static void addNotes(const Page *page, FpStrings *notes) {
  FP_EACH (note, *notes)
    addNote(page, *note);
  fpStringsRelease(notes);
}

/// What a notice has in place of a verdict and its evidence.
static void wordNoticeNotes(const FpFinding *finding, FpStrings *notes) {
  FpText text = {0};
  if (finding->kind == FpKindOverBudget && finding->patterns.count) {
    fpTextAdd(&text, "the driver is running: ");
    fpWordList(&finding->patterns, ", ", fpWordName, &text);
    fpEndLine(&text, notes);
  }
  fpWordWork(finding, notes);
  FP_EACH (note, finding->notes) {
    fpWordSentence(*note, &text);
    fpEndLine(&text, notes);
  }
}

static void addEvidence(const Page *page) {
  const FpFinding *finding = page->finding;
  const FpTextStyle *style = page->style;
  if (finding->base)
    addProgram(page);
  else if (style->sourceLine)
    addSource(page);

  FpText context = {0};
  FpStrings notes = {0};
  fpWordStart(finding, &notes);
  // The heading and the account say where a pass is.
  if (!style->notice || !finding->passAtFault)
    fpWordContext(finding, &context);
  fpEndLine(&context, &notes);
  fpWordAccount(finding, &notes);
  addNotes(page, &notes);
  if (page->lap.count)
    addLap(page);
  if (finding->stack.count)
    addStack(page);

  (style->notice ? wordNoticeNotes : fpWordNotes)(finding, &notes);
  addNotes(page, &notes);
}

void fpRenderText(const FpFinding *finding, const FpTextStyle *style,
                  FpText *out) {
  Page page = {finding, style, out, fpLapToShow(finding)};
  if (style->notice) {
    addNoticeHeading(&page);
  } else {
    addBlame(&page);
    addHeading(&page);
  }

  if (finding->cut.pattern && !style->diffs) {
    FpStrings notes = {0};
    fpWordStart(finding, &notes);
    fpWordCut(finding, &notes);
    fpWordRemarks(finding, &notes);
    addNotes(&page, &notes);
  } else {
    addEvidence(&page);
  }
  if (!style->noAdvice && !style->notice)
    addAdvice(&page);
  FP_RELEASE(page.lap);
}
