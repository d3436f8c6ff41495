// Each hook takes the arguments of the function that it stands for, padded so
// that the host comes in r9. An exception may pass through any of them.
#include "attach/hooks.h"

#include "attach/agent.h"
#include "attach/layout.h"
#include "attach/outside.h"
#include "attach/pass.h"
#include "attach/pattern.h"
#include "attach/run.h"

#define UNUSED __attribute__((unused))

/// The innermost run, if the call comes straight from its driver.
static inline FpRun *callingRun(void) {
  FpRun *run = fpCurrentRun;
  return run && !run->busy ? run : NULL;
}

static inline bool isSound(FpHost *host, MlirOperation op) {
  return host->state == FpHostSound || fpLayoutCheckOp(host, op);
}

static bool onRegionDriver(MlirRegion region, void *patterns,
                           FpDriverConfig config, bool *changed,
                           UNUSED void *rcx, UNUSED void *r8, FpHost *host) {
  typedef bool Driver(MlirRegion, void *, FpDriverConfig, bool *);
  Driver *driver = (Driver *)host->code[FpSymbolRegionDriver];
  int64_t maxIterations, maxRewrites;
  bool watched = fpLayoutCheckRegion(host, region) &&
                 fpLayoutReadCaps(host, &config, &maxIterations, &maxRewrites);
  // A region without ops leaves the host unchecked, and cannot loop.
  if (host->state != FpHostRefused)
    ++fpAgent.board->runs;
  if (!watched)
    return driver(region, patterns, config, changed);
  __attribute__((cleanup(fpRunRelease))) FpRun run;
  fpRunBegin(&run, host, region, (MlirOperation){NULL}, maxIterations,
             maxRewrites);
  return fpRunEnd(&run, driver(region, patterns, config, changed));
}

static bool onListDriver(const MlirOperation *ops, size_t count, void *patterns,
                         FpDriverConfig config, bool *changed, bool *allErased,
                         FpHost *host) {
  typedef bool Driver(const MlirOperation *, size_t, void *, FpDriverConfig,
                      bool *, bool *);
  Driver *driver = (Driver *)host->code[FpSymbolListDriver];
  int64_t maxIterations, maxRewrites;
  if (!count || !isSound(host, ops[0]) ||
      !fpLayoutReadCaps(host, &config, &maxIterations, &maxRewrites))
    return driver(ops, count, patterns, config, changed, allErased);
  ++fpAgent.board->runs;
  __attribute__((cleanup(fpRunRelease))) FpRun run;
  fpRunBegin(&run, host, (MlirRegion){NULL}, ops[0], FP_NO_CAP, maxRewrites);
  return fpRunEnd(&run,
                  driver(ops, count, patterns, config, changed, allErased));
}

static bool onMatch(void *applicator, MlirOperation op, void *rewriter,
                    FpCallback canApply, FpCallback onFailure,
                    FpCallback onSuccess, FpHost *host) {
  FpMatchCall call = {(FpMatch *)host->code[FpSymbolMatch],
                      applicator,
                      op,
                      rewriter,
                      canApply,
                      onFailure,
                      onSuccess};
  if (!isSound(host, op))
    return fpMatchWith(&call, canApply.call, canApply.user);
  FpRun *run = callingRun();
  return run ? fpRunMatch(run, &call) : fpOutsideMatch(host, &call);
}

static bool onFold(MlirOperation op, void *results, UNUSED void *rdx,
                   UNUSED void *rcx, UNUSED void *r8, FpHost *host) {
  FpFold *fold = (FpFold *)host->code[FpSymbolFold];
  if (!isSound(host, op))
    return fold(op, results);
  FpRun *run = callingRun();
  return run ? fpRunFold(run, fold, op, results)
             : fpOutsideFold(host, fold, op, results);
}

/// The driver runs each outer iteration as an Action, and asks this first.
/// Nothing else marks an iteration in every build.
static bool onHasActionHandler(void *context, UNUSED void *rsi,
                               UNUSED void *rdx, UNUSED void *rcx,
                               UNUSED void *r8, FpHost *host) {
  FpRun *run = callingRun();
  if (run && run->region.ptr && host->state == FpHostSound)
    fpRunIteration(run);
  return ((bool (*)(void *))host->code[FpSymbolHasActionHandler])(context);
}

static bool onTryFold(void *builder, MlirOperation op, void *results,
                      void *constants, UNUSED void *r8, FpHost *host) {
  typedef bool TryFold(void *, MlirOperation, void *, void *);
  __attribute__((cleanup(fpFoldingLeave))) FpFolding folding;
  fpFoldingEnter(&folding, op);
  return ((TryFold *)host->code[FpSymbolTryFold])(builder, op, results,
                                                  constants);
}

static bool onRunPass(void *pass, MlirOperation op, void *analyses,
                      void *verify, void *generation, FpHost *host) {
  typedef bool RunPass(void *, MlirOperation, void *, void *, void *);
  __attribute__((cleanup(fpPassLeave))) FpPass frame;
  fpPassEnter(&frame, host, pass, op);
  return ((RunPass *)host->code[FpSymbolRunPass])(pass, op, analyses, verify,
                                                  generation);
}

static void *onCreatePdlPattern(void *result, MlirOperation recordMatch,
                                void *configs, void *address, UNUSED void *r8,
                                FpHost *host) {
  typedef void *Create(void *, MlirOperation, void *, void *);
  ((Create *)host->code[FpSymbolCreatePdlPattern])(result, recordMatch, configs,
                                                   address);
  if (isSound(host, recordMatch))
    fpPatternNamePdl(host, result, recordMatch);
  return result;
}

static FpCode *const hooks[FpHookCount] = {
    [FpSymbolRegionDriver] = (FpCode *)onRegionDriver,
    [FpSymbolListDriver] = (FpCode *)onListDriver,
    [FpSymbolMatch] = (FpCode *)onMatch,
    [FpSymbolFold] = (FpCode *)onFold,
    [FpSymbolHasActionHandler] = (FpCode *)onHasActionHandler,
    [FpSymbolTryFold] = (FpCode *)onTryFold,
    [FpSymbolRunPass] = (FpCode *)onRunPass,
    [FpSymbolCreatePdlPattern] = (FpCode *)onCreatePdlPattern,
};

/// Without any other, a report only says less.
static const struct {
  FpSymbol symbol;
  const char *name;
} essentials[] = {
    {FpSymbolMatch, "PatternApplicator::matchAndRewrite"},
    {FpSymbolFold, "Operation::fold"},
    {FpSymbolHasActionHandler, "MLIRContext::hasActionHandler"},
    {FpSymbolAllAttributes, "Operation::getAttrDictionary"},
    {FpSymbolHashProperties, "Operation::hashProperties"},
    {FpSymbolProperties, "Operation::getPropertiesAsAttribute"},
    {FpSymbolPrintType, "Type::print"},
    {FpSymbolPrintAttribute, "Attribute::print"},
    {FpSymbolStreamOpen, "raw_fd_ostream's constructor"},
    {FpSymbolStreamClose, "raw_fd_ostream's destructor"},
};

/// Returns a new string with the cause of a failure, or null.
static char *install(FpHost *host, const FpDefinition *definitions) {
  for (size_t i = 0; i < FP_LENGTH(essentials); ++i)
    if (!definitions[essentials[i].symbol].symbol)
      return fpFormat(
          "it has no symbol for %s; build it with symbols and without "
          "link-time optimization, or use the library instead",
          essentials[i].name);
  FpPatch patches[FpHookCount];
  size_t count = 0;
  for (FpSymbol symbol = 0; symbol < FpSymbolCount; ++symbol) {
    const json_t *facts = definitions[symbol].symbol;
    if (!facts)
      continue;
    uintptr_t address =
        definitions[symbol].base +
        (uintptr_t)json_integer_value(json_object_get(facts, "address"));
    host->oldDriverNames |= json_is_true(json_object_get(facts, "old"));
    if (symbol >= FpHookCount)
      host->code[symbol] = (FpCode *)address;
    else if (symbol <= FpSymbolHasActionHandler &&
             !json_object_get(facts, "prologue"))
      return fpCopy("the first instructions of its driver cannot be moved; use "
                    "the library instead");
    // Two drivers can share one library of the rest, which is patched once.
    else if (json_object_get(facts, "prologue") &&
             (definitions[symbol].base == host->base ||
              !fpIsPatched((uint8_t *)address)))
      patches[count++] = (FpPatch){(uint8_t *)address, facts, hooks[symbol],
                                   host, &host->code[symbol]};
  }
  host->patchedEntry = count ? patches[0].entry : NULL;
  return fpCopy(fpPatchAll(patches, count));
}

FpHost *fpHooksAttach(const char *path, uintptr_t base,
                      const FpDefinition definitions[FpSymbolCount]) {
  FpHost *host = FP_NEW(FpHost);
  host->base = base;
  fpHostOpenDoors(host);
  char *cause = install(host, definitions);
  if (cause) {
    fpAgentRefuse(path, cause);
    fpFree(cause);
    fpFree(host);
    return NULL;
  }
  host->path = fpCopy(path);
  json_t *reply = fpAsk(
      json_pack("{ss so}", "ask", "attached", "path", fpBytesToJson(path)));
  host->number = (uint32_t)json_integer_value(json_object_get(reply, "number"));
  json_decref(reply);
  return host;
}

bool fpHooksHold(const FpHost *host) { return fpIsPatched(host->patchedEntry); }
