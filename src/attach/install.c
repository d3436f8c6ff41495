#include "attach/install.h"

#include "attach/agent.h"
#include "attach/hooks.h"
#include "host/patch.h"

static char *describeMissing(const FpDefinition *definitions) {
  bool has[FpSymbolCount];
  for (FpSymbol symbol = 0; symbol < FpSymbolCount; ++symbol)
    has[symbol] = definitions[symbol].symbol;

  const char *missing = fpFindMissingSymbol(has);
  if (!missing)
    return NULL;
  return fpFormat("it has no symbol for %s; build it with symbols and without "
                  "link-time optimization, or use the library instead",
                  missing);
}

static json_int_t getInteger(const json_t *facts, const char *name) {
  return json_integer_value(json_object_get(facts, name));
}

/// Returns the cause of a failure, or null.
static const char *install(FpHost *host, const FpDefinition *definitions,
                           bool running) {
  FpPatch patches[FpHookCount];
  size_t count = 0;
  host->isRecorded = fpAgent.options.records;
  for (FpSymbol symbol = 0; symbol < FpSymbolCount; ++symbol) {
    const json_t *facts = definitions[symbol].symbol;
    if (!facts)
      continue;
    int until = (int)getInteger(facts, "until");
    if (until && (!host->until || until < host->until))
      host->until = until;

    uintptr_t address =
        definitions[symbol].base + (uintptr_t)getInteger(facts, "address");
    if (symbol >= FpHookCount) {
      host->code[symbol] = (FpCode *)address;
      continue;
    }

    bool canMove = json_object_get(facts, "prologue");
    if (!canMove && fpIsHookOfDriver(symbol))
      return "the first instructions of its driver cannot be moved; use the "
             "library instead";
    // Two drivers can share one library of the rest, which is patched once.
    bool isShared = definitions[symbol].base != host->base &&
                    fpIsPatched((uint8_t *)address);
    if (canMove && !isShared)
      patches[count++] =
          (FpPatch){(uint8_t *)address,  facts,
                    fpHooks[symbol],     host,
                    &host->code[symbol], fpReturnsObject(symbol)};
  }

  const char *cause = fpPatchAll(patches, count, running);
  host->patchedEntry = count && !cause ? patches[0].entry : NULL;
  return cause;
}

bool fpInstallHooks(FpHost *host, const FpDefinition definitions[FpSymbolCount],
                    bool running) {
  char *cause = describeMissing(definitions);
  if (!cause)
    cause = fpCopy(install(host, definitions, running));
  bool installed = !cause;
  if (cause)
    host->refuse(host, cause);
  fpFree(cause);
  return installed;
}
