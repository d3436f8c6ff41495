#include "attach/seed.h"

#include "attach/agent.h"
#include "host/print.h"
#include "ir/scope.h"
#include "support/hash.h"

#include <ctype.h>
#include <string.h>

enum {
  MostOps = 30000,
  LargestSeed = 4 << 20,
  MostSiblingBytes = 256 << 10,
  LongestChainOfCalls = 4
};

#define HOLE "({...})"

static bool isModule(MlirOperation op) {
  return fpEqual(fpOpName(op), "builtin.module");
}

/// Null unless it has just one region, of one block without arguments.
static MlirBlock plainBody(const FpIrGetters *getters, MlirOperation op) {
  MlirBlock body = {NULL};
  if (mlirOperationGetNumRegions(op) == 1 && !mlirOperationGetNumOperands(op))
    body = getters->firstBlock(getters, getters->region(getters, op, 0));
  if (!body.ptr || getters->nextBlock(getters, body).ptr ||
      getters->argumentCount(getters, body))
    return (MlirBlock){NULL};
  return body;
}

static MlirOperation firstChild(const FpIrGetters *getters, MlirOperation op) {
  MlirBlock body = plainBody(getters, op);
  return body.ptr ? getters->firstOp(getters, body) : (MlirOperation){NULL};
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `child`.
#define EACH_CHILD(child, getters, op)                                         \
  for (MlirOperation child = firstChild(getters, op); child.ptr;               \
       child = (getters)->nextOp(getters, child))
// NOLINTEND(bugprone-macro-parentheses)

/// A script chooses patterns. It is not their input, and is slow to parse.
static bool isScript(const FpIrGetters *getters, MlirOperation op) {
  MlirOperation first = isModule(op) ? firstChild(getters, op) : op;
  return first.ptr && (fpStartsWith(fpOpName(first), "transform.") ||
                       fpStartsWith(fpOpName(first), "pdl."));
}

static void printLines(const FpHost *host, MlirOperation op, FpText *out) {
  size_t start = out->length;
  fpHostPrintOp(host, op, FpPrintPlain, out);
  // A location in an attribute may have to agree with that of an argument.
  if (strstr(fpTextGet(out) + start, "[loc(")) {
    fpTextTruncate(out, start);
    fpHostPrintOp(host, op, FpPrintPlaced, out);
  }
  if (out->length && out->data[out->length - 1] != '\n')
    fpTextAdd(out, "\n");
}

/// A new string. The printer visits all that `op` holds even for this, so the
/// last ones are remembered.
static char *printShell(const FpHost *host, MlirOperation op) {
  static struct {
    uint64_t key;
    char *text;
  } known[8];
  const FpIrGetters *getters = &host->getters;
  uint64_t key = fpHashMix(fpKey(op.ptr),
                           fpKey(getters->storedAttributes(getters, op).ptr));
  key = fpHashMix(key ^ fpKey(fpOpName(op)),
                  getters->hashProperties(getters, op));

  fpAgentLock();
  __typeof__(*known) *entry = &known[key % FP_LENGTH(known)];
  if (entry->key != key || !entry->text) {
    FpText text = {0};
    fpHostPrintOp(host, op, FpPrintShell, &text);
    fpFree(entry->text);
    entry->key = key;
    entry->text = fpTextTake(&text);
  }
  char *shell = fpCopy(entry->text);
  fpAgentUnlock();
  return shell;
}

/// Puts `text` into the region of `shell`.
static void wrap(const char *shell, FpText *text) {
  const char *hole = strstr(shell, HOLE);
  if (!hole)
    return;
  const char *rest = hole + strlen(HOLE);
  FpText whole = {0};
  fpTextFormat(&whole, "%.*s({\n%s})%.*s\n", (int)(hole - shell), shell,
               text->length ? text->data : "^bb0:\n", (int)strcspn(rest, "\n"),
               rest);
  fpTextRelease(text);
  *text = whole;
}

static void printUnit(const FpHost *host, MlirOperation unit, FpText *out) {
  const FpIrGetters *getters = &host->getters;
  bool holdsScript = false;
  EACH_CHILD(child, getters, unit)
  holdsScript |= isModule(unit) && isScript(getters, child);
  if (!holdsScript) {
    printLines(host, unit, out);
    return;
  }

  EACH_CHILD(child, getters, unit)
  if (!isScript(getters, child))
    printLines(host, child, out);
  char *shell = printShell(host, unit);
  wrap(shell, out);
  fpFree(shell);
}

/// Notes each name that follows one of `leads`.
static void noteMentions(const char *text, const char *leads, FpMap *mentions) {
  for (const char *at = text; (at = strpbrk(at, leads));) {
    at += strspn(at, "@\"");
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) ||
           (at[length] && strchr("_$.-", at[length])))
      ++length;
    fpMapAt(mentions, XXH3_64bits(at, length));
  }
}

/// A symbol that is mentioned, or a bare op such as a terminator.
static bool isNeeded(const FpHost *host, MlirOperation op,
                     const FpMap *mentions) {
  MlirStringRef symbol = fpQuickSymbolName(host, op);
  if (symbol.length)
    return fpMapFind(mentions, XXH3_64bits(symbol.data, symbol.length)) &&
           !isScript(&host->getters, op);
  return !mlirOperationGetNumRegions(op) && !mlirOperationGetNumOperands(op) &&
         !mlirOperationGetNumResults(op);
}

/// `text` is that of `inner`. Puts it into `parent`, with the siblings that it
/// needs.
static void addParent(const FpHost *host, MlirOperation parent,
                      MlirOperation inner, FpMap *mentions, FpText *text) {
  char *shell = printShell(host, parent);
  noteMentions(shell, "@\"", mentions);

  FP_VECTOR(FpText) children = {0};
  EACH_CHILD(child, &host->getters, parent)
  FP_PUSH(children, child.ptr == inner.ptr ? *text : (FpText){0});
  size_t bytes = 0, known = 0;
  for (int turn = 0; turn < LongestChainOfCalls && known != mentions->count;
       ++turn) {
    known = mentions->count;
    FpText *printed = children.items;
    EACH_CHILD(child, &host->getters, parent) {
      if (printed && !printed->length && bytes < MostSiblingBytes &&
          isNeeded(host, child, mentions)) {
        printLines(host, child, printed);
        noteMentions(fpTextGet(printed), "@", mentions);
        bytes += printed->length;
      }
      ++printed;
    }
  }

  *text = (FpText){0};
  FP_EACH (child, children) {
    fpTextAdd(text, fpTextGet(child));
    fpTextRelease(child);
  }
  FP_RELEASE(children);
  wrap(shell, text);
  fpFree(shell);
}

MlirOperation fpUnitAround(const FpHost *host, MlirOperation op) {
  while (mlirOperationGetParentOperation(op).ptr && !isModule(op) &&
         !fpQuickSymbolName(host, op).length)
    op = mlirOperationGetParentOperation(op);
  return op;
}

static bool isTooLarge(const FpIrGetters *getters, MlirOperation op) {
  FpIrSize size = {0};
  return mlirOperationGetNumRegions(op) &&
         !fpScopeMeasure(getters,
                         &(FpScope){.region = getters->region(getters, op, 0)},
                         MostOps, &size);
}

char *fpPrintSeed(const FpHost *host, MlirOperation unit, bool mayReadAround) {
  if (isTooLarge(&host->getters, unit))
    return NULL;
  FpText text = {0};
  FpMap mentions = {0};
  printUnit(host, unit, &text);
  noteMentions(fpTextGet(&text), "@", &mentions);

  MlirOperation top = unit;
  while (mayReadAround) {
    MlirOperation parent = mlirOperationGetParentOperation(top);
    if (!parent.ptr || !plainBody(&host->getters, parent).ptr)
      break;
    addParent(host, parent, top, &mentions, &text);
    top = parent;
  }
  if (!isModule(top))
    wrap("\"builtin.module\"() " HOLE " : () -> ()", &text);

  fpMapRelease(&mentions);
  if (text.length > LargestSeed)
    fpTextRelease(&text);
  return text.data;
}

char *fpPrintScripts(const FpHost *host, MlirOperation op) {
  while (mlirOperationGetParentOperation(op).ptr)
    op = mlirOperationGetParentOperation(op);
  FpText text = {0};
  EACH_CHILD(child, &host->getters, op)
  if (isScript(&host->getters, child))
    printLines(host, child, &text);
  return text.data;
}
