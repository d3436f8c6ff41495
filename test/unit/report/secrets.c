// What is hidden of a command line, by example and on random commands.
#include "report/secrets.h"
#include "support/command.h"
#include "support/random.h"
#include "unit.h"

#include <string.h>

#define WORDS(...) ((char *const[]){__VA_ARGS__, NULL})

static void expect(FpAudience audience, char *const *command,
                   const char *wanted) {
  char **shown = fpCommandHideSecrets(command, audience);
  FpText text = {0};
  for (char **word = shown; *word; ++word)
    fpTextFormat(&text, "%s%s", word == shown ? "" : "~", *word);
  assert_string_equal(fpTextGet(&text), wanted);
  fpTextRelease(&text);
  fpCommandDestroy(shown);
}

static void hidesVariablesOnlyFromOthers(void **state) {
  (void)state;
  char *const *command =
      WORDS("env", "-i", "level=a b", "HF_TOKEN=x", "opt", "n=1");
  expect(FpAudienceAnyone, command, "env~-i~level=...~HF_TOKEN=...~opt~n=1");
  expect(FpAudienceUser, command, "env~-i~level=a b~HF_TOKEN=...~opt~n=1");
  expect(FpAudienceAnyone, WORDS("make", "MODE=fast"), "make~MODE=...");
}

static void looksInsideScripts(void **state) {
  (void)state;
  expect(FpAudienceAnyone,
         WORDS("sh", "-c", "A='b c' B=d opt f;export C=\"e\""),
         "sh~-c~A=... B=... opt f;export C=...");
  expect(FpAudienceAnyone, WORDS("sh", "-c", "sh -c 'A=b opt' && low=c opt"),
         "sh~-c~sh -c 'A=... opt' && low=... opt");
  expect(FpAudienceUser, WORDS("sh", "-c", "job --api-key k1 --password=k2 -v"),
         "sh~-c~job --api-key ... --password=... -v");
}

static void hidesOptionsAndLogins(void **state) {
  (void)state;
  expect(FpAudienceUser, WORDS("job", "--hf-token", "x", "--secret=y z", "-v"),
         "job~--hf-token~...~--secret=...~-v");
  expect(FpAudienceUser, WORDS("job", "https://me:pw@host/a@b?token=x&n=1"),
         "job~https://...@host/a@b?token=...&n=1");
  expect(FpAudienceUser, WORDS("job", "-H", "Authorization: Bearer x"),
         "job~-H~Authorization:...");
}

static void hidesKeys(void **state) {
  (void)state;
  expect(FpAudienceUser, WORDS("job", "--wandb-key", "A1", "--my_key=b2"),
         "job~--wandb-key~...~--my_key=...");
  expect(FpAudienceUser, WORDS("job", "{\"api_key\": \"x y\", \"n\": \"z\"}"),
         "job~{\"api_key\": \"...\", \"n\": \"z\"}");
  expect(FpAudienceUser, WORDS("python", "-c", "env['HF_TOKEN'] = 'x'; f()"),
         "python~-c~env['HF_TOKEN'] = '...'; f()");
}

static void keepsWhatAScriptNeeds(void **state) {
  (void)state;
  expect(FpAudienceAnyone, WORDS("sh", "-c", "n=3; opt --p=\"N=4 m=5 k\" $n"),
         "sh~-c~n=3; opt --p=\"N=4 m=5 k\" $n");
}

static void keepsWhatACompileNeeds(void **state) {
  (void)state;
  expect(FpAudienceAnyone,
         WORDS("env", "PYTHONPATH=/:/tmp", "EMPTY=", "opt", "--sort-key=a",
               "--max-tokens=9", "--pipeline=f(p{N=4 top-down=true})",
               "--lower-token", "{}", "--unroll=N=2"),
         "env~PYTHONPATH=/:/tmp~EMPTY=~opt~--sort-key=a~--max-tokens=9~"
         "--pipeline=f(p{N=4 top-down=true})~--lower-token~{}~--unroll=N=2");
}

/// Whatever stands around it, the value of a variable after `env` is gone.
static void neverShowsASetting(void **state) {
  (void)state;
  static const char *const pieces[] = {"'", "\"", " ", "=", "-c", "\\",  "{",
                                       "}", "a",  ":", "/", "$",  "KEY", "://"};
  FpRandom random = 21;
  for (int round = 0; round < 5000; ++round) {
    FpText noise = {0};
    for (size_t n = fpRandomBelow(&random, 8); n; --n)
      fpTextAdd(&noise, pieces[fpRandomBelow(&random, FP_LENGTH(pieces))]);
    char *setting =
        fpFormat("name=%shunter2%s", fpTextGet(&noise), fpTextGet(&noise));
    char **shown = fpCommandHideSecrets(
        WORDS("env", setting, "opt", (char *)fpTextGet(&noise)),
        FpAudienceAnyone);
    assert_false(fpCommandHas(shown, "hunter2"));
    assert_string_equal(shown[2], "opt");
    fpCommandDestroy(shown);
    fpFree(setting);
    fpTextRelease(&noise);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(hidesVariablesOnlyFromOthers),
      cmocka_unit_test(looksInsideScripts),
      cmocka_unit_test(hidesOptionsAndLogins),
      cmocka_unit_test(hidesKeys),
      cmocka_unit_test(keepsWhatAScriptNeeds),
      cmocka_unit_test(keepsWhatACompileNeeds),
      cmocka_unit_test(neverShowsASetting)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
