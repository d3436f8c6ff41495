// A cap can be any number, so only the flags and the scope tell layouts apart.
// Where several fit, the host's symbols date it.
#include "host/driver_config.h"

#include "host/layout_check.h"
#include "host/safe_read.h"

/// Those that every layout has.
enum { CommonWords = 4 };

/// A bool, padding, and one of the three levels of region simplification.
static bool areFlags(int64_t word) {
  return (uint8_t)word <= 1 && (uint64_t)word >> 32 <= 2;
}

static bool isScope(int64_t word) {
  return !word || fpLooksLikeRegion((const void *)(uintptr_t)word);
}

/// The first config that fits just one order of fields settles it for the host.
static const FpConfigLayout *findLayout(FpHost *host,
                                        const FpDriverConfig *config) {
  // The copy makes the padding a defined value for valgrind.
  int64_t words[CommonWords];
  if (!fpPeek(words, config->words, sizeof words))
    memcpy(words, config->words, sizeof words);

  const FpConfigLayout *best = NULL;
  bool isOnlyOrder = true;
  for (const FpConfigLayout *layout = fpConfigLayouts; layout->since;
       ++layout) {
    if (!areFlags(words[layout->flags]) || !isScope(words[layout->scope]))
      continue;
    isOnlyOrder &= !best || best->scope == layout->scope;
    if (!best || !host->until || layout->since <= host->until)
      best = layout;
  }

  if (isOnlyOrder)
    host->config = best;
  return best;
}

static int64_t asDriverReads(int64_t cap) { return cap < -1 ? 0 : cap; }

/// A newer MLIR may have moved the flag, so what precedes it must look right.
static bool surelyFolds(const FpConfigLayout *layout, const int64_t *words) {
  const uint32_t strictnessLevels = 3;
  if (!layout->fold)
    return true;
  return (uint32_t)words[layout->strictness] < strictnessLevels &&
         !words[layout->listener] && (uint8_t)words[layout->fold] == 1;
}

bool fpReadDriverConfig(FpHost *host, const FpDriverConfig *config,
                        FpDriverSettings *settings) {
  const FpConfigLayout *layout = host->config;
  if (!layout)
    layout = findLayout(host, config);
  if (!layout)
    return fpHostRefuseLayout(host, "the driver's configuration");

  const int64_t *words = config->words;
  *settings = (FpDriverSettings){
      .maxIterations = asDriverReads(words[layout->maxIterations]),
      .maxRewrites = asDriverReads(words[layout->maxRewrites]),
      .scope = {(void *)(uintptr_t)words[layout->scope]},
      .surelyFolds = surelyFolds(layout, words),
      .hasListener = words[layout->listener]};
  return true;
}

FpDriverConfig fpConfigForOtherIr(FpHost *host, const FpDriverConfig *config) {
  const FpConfigLayout *layout = host->config;
  if (!layout)
    layout = findLayout(host, config);

  FpDriverConfig copy = *config;
  copy.words[layout->scope] = copy.words[layout->listener] = 0;
  return copy;
}
