#include "generate/neighbours.h"

#include "generate/attributes.h"
#include "generate/retype.h"
#include "support/hash.h"
#include "support/indices.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Writer {
  FpPool pool;
  FpOps ops;           ///< Of the original's payload.
  FpLiterals literals; ///< Of those ops.
  FpMap seen;          ///< Hashes of texts, and of changes that were tried.
  size_t limit;
  FpNeighbours *list; ///< For the kind at hand.
  FpGuesses guesses;  ///< Nobody reads them.
} Writer;

/// Writes the `round`th neighbours of one kind for the op at `index`. Every op
/// gets its first before any gets its second.
typedef void Kind(Writer *writer, size_t index, size_t round);
enum { Rounds = 4 };

typedef struct Copy {
  MlirOperation root, op;
} Copy;

static Copy copyAt(const Writer *writer, size_t index) {
  FpOps ops = {0};
  fpPayloadCollect(mlirOperationClone(writer->pool.document.root), &ops);
  Copy copy = {ops.items[0], ops.items[index]};
  FP_RELEASE(ops);
  return copy;
}

/// Takes `copy` and `change`.
static void offer(Writer *writer, Copy copy, bool possible, char *change) {
  char *text =
      possible ? fpDocumentPrint(&writer->pool.document, copy.root) : NULL;
  if (text && !(*fpMapAt(&writer->seen, fpHashString(text)))++) {
    FP_PUSH(*writer->list, (FpNeighbour){text, change});
  } else {
    fpFree(text);
    fpFree(change);
  }
  mlirOperationDestroy(copy.root);
}

static bool isUntried(Writer *writer, uint64_t what, size_t round) {
  return !(*fpMapAt(&writer->seen, fpHashMix(what, round)))++;
}

static void changeConstant(Writer *writer, size_t index, size_t round) {
  MlirOperation op = writer->ops.items[index];
  FpConstant constant;
  if (!fpConstantRead(&writer->pool, op, &constant))
    return;
  double old = constant.values[0];
  const double values[Rounds] = {old == 2 ? 3 : 2, old == 1 ? 5 : 1,
                                 old == 0 ? 4 : 0, old == -1 ? -2 : -1};
  constant.count = 1;
  constant.values[0] = values[round];
  Copy copy = copyAt(writer, index);
  offer(
      writer, copy,
      fpConstantWrite(&writer->pool, copy.op, &constant,
                      fpPortsOf(&writer->pool, op).types[0]),
      fpFormat("the value %g for %g in %s", values[round], old, fpOpName(op)));
}

static bool sameText(FpToken a, FpToken b) {
  return a.length == b.length && !memcmp(a.text, b.text, a.length);
}

/// The `round`th other string that the file has under the same name, or null.
static char *otherString(const Writer *writer, const FpLiteral *literal,
                         size_t round) {
  FP_EACH (other, writer->literals)
    if (other->token.kind == FpTokenString &&
        sameText(other->key, literal->key) &&
        !sameText(other->token, literal->token) && !round--)
      return fpCopyBytes(other->token.text, other->token.length);
  return NULL;
}

/// A new string, or null.
static char *otherValue(const Writer *writer, const FpLiteral *literal,
                        size_t round) {
  if (literal->token.kind == FpTokenString)
    return otherString(writer, literal, round);
  if (literal->token.kind == FpTokenWord)
    return fpCopy(fpTokenIs(literal->token, "true") ? "false" : "true");
  const size_t mostDigits = 15;
  if (!fpLiteralIsInteger(literal) || literal->token.length > mostDigits)
    return NULL;
  long long old = strtoll(literal->token.text, NULL, 10);
  const long long values[Rounds] = {old + 1, old ? old - 1 : 2, 0, 2 * old};
  return fpFormat("%lld", values[round]);
}

static void changeAttributes(Writer *writer, size_t index, size_t round) {
  MlirOperation op = writer->ops.items[index];
  FpLiterals literals = fpListLiterals(&writer->pool, op, true);
  size_t listed = 0;
  FP_EACH (literal, literals) {
    // One item of a list a round, or a long list would take all the turns.
    if (literal->listed && listed++ != round * literals.count / Rounds)
      continue;
    char *value = otherValue(writer, literal, round);
    if (!value)
      continue;
    Copy copy = copyAt(writer, index);
    fpLiteralReplace(&writer->pool, copy.op, literal, value);
    offer(writer, copy, true,
          fpFormat("%.*s %s %s for %.*s in %s", (int)literal->key.length,
                   literal->key.text, literal->listed ? "with" : "=", value,
                   (int)literal->token.length, literal->token.text,
                   fpOpName(op)));
    fpFree(value);
  }
  FP_RELEASE(literals);
}

static void changeElements(Writer *writer, size_t index, size_t round) {
  static const char *const others[][Rounds] = {
      [FpElementFloat] = {"f64", "f16", "f32", "i32"},
      [FpElementInteger] = {"i32", "i64", "i8", "i16"},
      [FpElementUnsigned] = {"ui32", "ui64", "ui8", "i32"},
      [FpElementIndex] = {"i64"},
      [FpElementComplex] = {"complex<f32>", "complex<f64>"},
  };
  FpPorts ports = fpPortsOf(&writer->pool, writer->ops.items[index]);
  for (size_t port = 0; port < ports.count; ++port) {
    const FpValueType *type = ports.types[port];
    const char *other = others[fpElementKind(type->element)][round];
    if (!other || !isUntried(writer, fpKey(type->element), round))
      continue;
    char *name = fpFormat("%s%s", *type->element == 's' ? "s" : "", other);
    FpTypeChange change = {.oldElement = type->element,
                           .newElement =
                               fpPoolString(&writer->pool, name, strlen(name))};
    Copy copy = copyAt(writer, index);
    offer(writer, copy,
          fpRetype(&writer->pool, copy.root, &change, &writer->guesses),
          fpFormat("%s for %s everywhere", name, type->element));
    fpFree(name);
  }
}

static void changeSizes(Writer *writer, size_t index, size_t round) {
  FpPorts ports = fpPortsOf(&writer->pool, writer->ops.items[index]);
  for (size_t port = 0; port < ports.count; ++port)
    for (size_t i = 0; i < ports.types[port]->sizeCount; ++i) {
      int64_t old = ports.types[port]->sizes[i];
      if (old < 0 || old > INT32_MAX ||
          !isUntried(writer, (uint64_t)old, round))
        continue;
      // Each size twice: with the lists in attributes following it, and not.
      int64_t size = round % 2 ? 2 * old : old == 1 ? 3 : 1;
      Copy copy = copyAt(writer, index);
      offer(writer, copy,
            fpResizeTypes(&writer->pool, copy.root, old, size,
                          (round < 2) == (old > 2), &writer->guesses),
            fpFormat("the size %" PRId64 " for %" PRId64 " everywhere", size,
                     old));
    }
}

/// One more, one fewer and two more, for an op whose last operands are alike.
static void changeOperands(Writer *writer, size_t index, size_t round) {
  FpPorts ports = fpPortsOf(&writer->pool, writer->ops.items[index]);
  size_t count = ports.operands;
  if (count < 2 || ports.count != count + 1 ||
      ports.types[count - 1]->form != ports.types[count - 2]->form)
    return;
  // One that looks like a binary operator gets a single try, after the others.
  bool binary = count == 2 && ports.types[count - 1] == ports.types[count];
  if (binary != (round == Rounds - 1))
    return;
  round = binary ? 0 : round;

  Copy copy = copyAt(writer, index);
  bool possible = true;
  for (size_t i = 0; i <= round / 2; ++i)
    possible =
        possible && fpChangeOperandCount(&writer->pool, copy.root, copy.op,
                                         round != 1, &writer->guesses);
  offer(writer, copy, possible,
        fpFormat("an operand count of %d for %zu in %s",
                 (int)mlirOperationGetNumOperands(copy.op), count,
                 fpOpName(copy.op)));
}

/// The places in `ops` of those that have operands or results.
static FpIndices listOps(Writer *writer) {
  FpIndices order = {0};
  fpPayloadCollect(writer->pool.document.root, &writer->ops);
  for (size_t i = 0; i < writer->ops.count; ++i) {
    if (!fpPortsOf(&writer->pool, writer->ops.items[i]).count)
      continue;
    FP_PUSH(order, i);
    FpLiterals literals =
        fpListLiterals(&writer->pool, writer->ops.items[i], false);
    FP_EACH (literal, literals)
      FP_PUSH(writer->literals, *literal);
    FP_RELEASE(literals);
  }
  return order;
}

static void writeAll(Writer *writer, FpNeighbours *out) {
  static Kind *const kinds[] = {changeSizes, changeElements, changeConstant,
                                changeAttributes, changeOperands};
  FpNeighbours lists[FP_LENGTH(kinds)] = {0};
  FpIndices order = listOps(writer);
  char *same =
      fpDocumentPrint(&writer->pool.document, writer->pool.document.root);
  ++*fpMapAt(&writer->seen, fpHashString(same));
  fpFree(same);
  for (size_t kind = 0; kind < FP_LENGTH(kinds); ++kind) {
    writer->list = &lists[kind];
    for (size_t round = 0; round < Rounds; ++round)
      FP_EACH (index, order)
        if (writer->list->count < writer->limit)
          kinds[kind](writer, *index, round);
  }
  size_t left = writer->limit;
  for (size_t i = 0; i < writer->limit; ++i)
    for (size_t kind = 0; left && kind < FP_LENGTH(kinds); ++kind)
      if (i < lists[kind].count) {
        FP_PUSH(*out, lists[kind].items[i]);
        lists[kind].items[i] = (FpNeighbour){0};
        --left;
      }
  for (size_t kind = 0; kind < FP_LENGTH(kinds); ++kind)
    fpNeighboursRelease(&lists[kind]);
  FP_RELEASE(order);
}

bool fpNeighboursWrite(const char *ir, size_t limit, FpNeighbours *out,
                       FpText *error) {
  Writer writer = {.limit = limit};
  bool read = fpPoolOpen(&writer.pool, ir, error);
  if (read)
    writeAll(&writer, out);
  FP_RELEASE(writer.ops);
  FP_RELEASE(writer.literals);
  FP_RELEASE(writer.guesses);
  fpMapRelease(&writer.seen);
  fpPoolClose(&writer.pool);
  return read;
}

void fpNeighboursRelease(FpNeighbours *neighbours) {
  FP_EACH (neighbour, *neighbours) {
    fpFree(neighbour->text);
    fpFree(neighbour->change);
  }
  FP_RELEASE(*neighbours);
}
