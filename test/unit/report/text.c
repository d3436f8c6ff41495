#include "report/text.h"
#include "report/printable.h"
#include "report/random_finding.h"

#include <locale.h>
#include <setjmp.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include <cmocka.h>

static void assertShown(const char *text, size_t width, const char *expected) {
  FpText out = {0};
  fpAddPrintable(&out, text, width);
  assert_string_equal(fpTextGet(&out), expected);
  fpTextRelease(&out);
}

static void escapesOnlyWhatIsNotText(void **state) {
  (void)state;
  const char *plain = "caf\xc3\xa9 \xe6\x97\xa5 \xf0\x9f\x94\x81 <a> 100% \\";
  assertShown(plain, FP_WHOLE, plain);
  assertShown("a\nb\r\033[2J\x7f", FP_WHOLE, "a\\nb\\x0d\\x1b[2J\\x7f");
  assertShown("\xc2\x9b\xe2\x80\xae\xef\xbf\xbf", FP_WHOLE,
              "\\u009b\\u202e\\uffff");
  assertShown("\xc0\xaf", FP_WHOLE, "\\xc0\\xaf");
  assertShown("\xed\xa0\x80", FP_WHOLE, "\\xed\\xa0\\x80");
  assertShown("\xf4\x90\x80\x80", FP_WHOLE, "\\xf4\\x90\\x80\\x80");
  assertShown("\xe6\x97", FP_WHOLE, "\\xe6\\x97");
}

static void cutsBetweenCharacters(void **state) {
  (void)state;
  assertShown("\xc3\xa9\xc3\xa9\xc3\xa9", 2, "\xc3\xa9\xc3\xa9...");
  assertShown("\xc3\xa9\xc3\xa9", 2, "\xc3\xa9\xc3\xa9");
}

/// Renders and destroys `finding`.
static char *render(FpFinding *finding, FpTextStyle style) {
  FpText out = {0};
  fpRenderText(finding, &style, &out);
  fpFindingDestroy(finding);
  return fpTextTake(&out);
}

static size_t countLines(const char *text) {
  size_t lines = 0;
  for (; *text; ++text)
    lines += *text == '\n';
  return lines;
}

/// libc is the judge of what is UTF-8, and of what is a control character.
static void assertHarmless(const char *text) {
  mbstate_t shift = {0};
  for (const char *at = text, *end = at + strlen(at); at < end;) {
    wchar_t character;
    size_t size = mbrtowc(&character, at, (size_t)(end - at), &shift);
    assert_in_range(size, 1, 4);
    assert_true(character == '\n' || !iswcntrl((wint_t)character));
    if (at == text || at[-1] == '\n')
      assert_false(fpStartsWith(at + strspn(at, " "), "::"));
    at += size;
  }
}

static void anyFindingIsHarmlessText(void **state) {
  (void)state;
  assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
  for (uint64_t seed = 0; seed < 500; ++seed) {
    FpFinding *finding = randomFinding(seed, 12);
    char *text = render(finding, (FpTextStyle){.diffs = seed % 2,
                                               .library = seed % 3 == 0,
                                               .sourceLine = finding->host});
    assertHarmless(text);
    assert_true(fpEndsWith(text, "\n"));
    fpFree(text);
  }
}

static void noListMakesItLong(void **state) {
  (void)state;
  // These have every part at once: a lap, a stack and each kind of note.
  for (uint64_t seed = 0; seed < 30; ++seed) {
    char *text = render(randomFinding(seed, 400), (FpTextStyle){0});
    assert_in_range(countLines(text), 3, 90);
    fpFree(text);
  }
}

static FpFinding *lapOf(size_t steps, size_t alike) {
  FpFinding *finding = fpFindingCreate(FpKindCycle);
  for (size_t i = 0; i < steps; ++i) {
    char *name = fpFormat("P%zu", i / alike);
    fpStringsAddOnce(&finding->patterns, name);
    FP_PUSH(finding->lap, (FpLapStep){.pattern = name,
                                      .root = fpCopy("toy.op"),
                                      .before = fpFormat("f(%5000d)", 1),
                                      .after = fpCopy("g(a)")});
  }
  return finding;
}

static void aLongLapFitsOneScreen(void **state) {
  (void)state;
  char *text = render(lapOf(300, 1), (FpTextStyle){0});
  assert_in_range(countLines(text), 10, 30);
  assert_in_range(strlen(text), 500, 30 * 80);
  assert_non_null(strstr(text, "P0 -> P1 -> P2 -> P3 -> P4 and 295 more"));
  assert_non_null(strstr(text, "takes 300 steps"));
  assert_non_null(strstr(text, "... 290 more steps: "));
  fpFree(text);

  text = render(lapOf(300, 150), (FpTextStyle){0});
  assert_non_null(strstr(text, "151. P1 on toy.op (150 times in a row)"));
  assert_null(strstr(text, "more steps"));
  fpFree(text);
}

static void theCaretFollowsTheColumn(void **state) {
  (void)state;
  char *lines[] = {fpCopy("\t\"\xc3\xa9\033\" X = op"),
                   fpFormat("%9000sX%9000s;", "\xc3\xa9", "")};
  for (size_t i = 0; i < FP_LENGTH(lines); ++i) {
    FpFinding *finding = lapOf(1, 1);
    finding->place = (FpPlace){fpCopy("a.mlir"), 1234567,
                               (uint32_t)strcspn(lines[i], "X") + 1};
    char *text = render(finding, (FpTextStyle){.sourceLine = lines[i]});
    const char *quoted = strchr(text, '\n') + 1;
    const char *under = strchr(quoted, '\n') + 1;
    // The accented letter takes two bytes and one column.
    assert_int_equal(strcspn(under, "^"), strcspn(quoted, "X") - 1);
    assert_in_range(under - quoted, 10, 132);
    fpFree(text);
    fpFree(lines[i]);
  }
}

static void colourIsAddedOnRequest(void **state) {
  (void)state;
  char *text = render(lapOf(2, 1), (FpTextStyle){.colour = true});
  assert_non_null(strstr(text, "\033[1;31merror: \033[0m"));
  fpFree(text);
}

static void theLibraryNamesNoCommand(void **state) {
  (void)state;
  for (int kind = 0; kind < FpKindInspection; ++kind) {
    FpFinding *finding = lapOf(2, 1);
    finding->kind = (FpKind)kind;
    char *text = render(finding, (FpTextStyle){.library = true});
    assert_non_null(strstr(text, "what to do next:\n  - "));
    assert_null(strstr(text, " --"));
    fpFree(text);
  }
}

static void aFixedLoopIsOnlyAWarning(void **state) {
  (void)state;
  for (int fixed = 0; fixed < 2; ++fixed) {
    FpFinding *finding = lapOf(2, 1);
    FP_PUSH(finding->cutPoints, (FpCutPoint){.pattern = fpCopy("P0")});
    char *text = render(
        finding,
        (FpTextStyle){.library = true, .fixTried = fixed, .fixed = fixed});
    assert_int_equal(!strstr(text, "set FixpointOptions.fix"), fixed);
    assert_non_null(strstr(text, fixed ? ": warning: " : ": error: "));
    fpFree(text);
  }
}

static void formattingKeepsEveryLength(void **state) {
  (void)state;
  for (int width = 1; width < 1100; ++width) {
    char *text = fpFormat("%*d", width, 7);
    assert_int_equal(strlen(text), width);
    assert_int_equal(text[width - 1], '7');
    fpFree(text);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(escapesOnlyWhatIsNotText),
      cmocka_unit_test(cutsBetweenCharacters),
      cmocka_unit_test(formattingKeepsEveryLength),
      cmocka_unit_test(anyFindingIsHarmlessText),
      cmocka_unit_test(noListMakesItLong),
      cmocka_unit_test(aLongLapFitsOneScreen),
      cmocka_unit_test(theCaretFollowsTheColumn),
      cmocka_unit_test(colourIsAddedOnRequest),
      cmocka_unit_test(theLibraryNamesNoCommand),
      cmocka_unit_test(aFixedLoopIsOnlyAWarning),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
