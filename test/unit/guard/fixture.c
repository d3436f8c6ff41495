#include "fixture.h"

#include "ir/reader.h"
#include "support/file.h"
#include "support/hash.h"

size_t randomBelow(uint64_t *state, size_t bound) {
  *state = fpHashMix(*state, 1);
  return *state % bound;
}

static MlirWalkResult collect(MlirOperation op, void *user) {
  Ir *ir = user;
  if (op.ptr != ir->module.ptr)
    FP_PUSH(ir->ops, op);
  return MlirWalkResultAdvance;
}

Ir irParse(const char *text) {
  Ir ir = {.context = mlirContextCreateWithThreading(false),
           .reader.getters = fpLinkedGetters()};
  mlirContextSetAllowUnregisteredDialects(ir.context, true);
  ir.module =
      mlirModuleCreateParse(ir.context, mlirStringRefCreateFromCString(text));
  assert_non_null(ir.module.ptr);
  mlirOperationWalk(mlirModuleGetOperation(ir.module), collect, &ir,
                    MlirWalkPreOrder);
  return ir;
}

Ir irRandom(uint64_t seed) {
  enum { Arguments = 2, Values = 14 };
  static const char *const names[] = {"t.a", "t.a", "t.b", "t.c"};
  static const char *const types[] = {
      "i32",           "tensor<3xf32>",  "tensor<1x3xf32>",  "tensor<?x1xi8>",
      "tensor<*xf32>", "vector<[4]xi8>", "memref<1xf32, 3>", "!t.x<\"a # b\">"};
  static const char *const attributes[] = {
      "",
      "{dim = 0}",
      "{dim = 1 : i32}",
      "{dim = -1, flag}",
      "{\"odd name\" = \"\\\" # \\0A\", to = @f}",
      "{dim = #t.y<1, 2>}"};
  const char *typeOf[Values];
  for (size_t i = 0; i < Values; ++i)
    typeOf[i] = RANDOM_OF(&seed, types);
  FpText text = {0};
  fpTextFormat(&text, "\"t.graph\"() ({\n^bb0(%%0: %s, %%1: %s):\n", typeOf[0],
               typeOf[1]);
  for (size_t i = Arguments; i < Values; ++i) {
    FpText signature = {0};
    fpTextFormat(&text, "%%%zu = \"%s\"(", i, RANDOM_OF(&seed, names));
    for (size_t n = randomBelow(&seed, 4); n--;) {
      size_t operand = randomBelow(&seed, Values);
      fpTextFormat(&text, "%%%zu%s", operand, n ? ", " : "");
      fpTextFormat(&signature, "%s%s", typeOf[operand], n ? ", " : "");
    }
    fpTextFormat(&text, ") %s : (%s) -> %s\n", RANDOM_OF(&seed, attributes),
                 fpTextGet(&signature), typeOf[i]);
    fpTextRelease(&signature);
  }
  fpTextAdd(&text, "}) : () -> ()\n");
  Ir ir = irParse(text.data);
  fpTextRelease(&text);
  return ir;
}

void irRelease(Ir *ir) {
  FP_RELEASE(ir->ops);
  fpReaderRelease(&ir->reader);
  mlirModuleDestroy(ir->module);
  mlirContextDestroy(ir->context);
}

bool irIsMarked(const Ir *ir, MlirOperation op, const char *mark) {
  return fpFindAttribute(ir->reader.getters, op, mark).ptr;
}

FpGuards *guardsParse(const char *text) {
  FpGuards *guards = fpGuardsCreate();
  FpText error = {0};
  if (!fpGuardsParse(guards, "test", text, strlen(text), &error))
    fail_msg("%s, in:\n%s", error.data, text);
  return guards;
}

char *readInput(const char *name) {
  FpText text = {0}, error = {0};
  char *path = fpFormat("%s/%s", GUARD_INPUTS, name);
  if (!fpFileRead(path, FP_GUARD_FILE_LIMIT, &text, &error))
    fail_msg("%s", error.data);
  fpFree(path);
  return fpTextTake(&text);
}
