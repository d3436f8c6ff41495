#include "patterns.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/Func.h>

#define STRING(text) mlirStringRefCreateFromCString(text)

/// The patterns leave larger tensors and longer stacks alone.
enum { MaxRank = 8, MaxOperands = 64 };

//===----------------------------------------------------------------------===//
// Reading and building IR
//===----------------------------------------------------------------------===//

static MlirValue resultOf(MlirOperation op) {
  return mlirOperationGetResult(op, 0);
}

static bool isNamed(MlirOperation op, const char *name) {
  return op.ptr &&
         mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)),
                            STRING(name));
}

/// The op that makes operand `index` of `op`, if it is named `name`; or null.
static MlirOperation feeder(MlirOperation op, intptr_t index,
                            const char *name) {
  MlirOperation none = {NULL};
  if (!op.ptr || index >= mlirOperationGetNumOperands(op))
    return none;
  MlirValue value = mlirOperationGetOperand(op, index);
  return mlirValueIsAOpResult(value) &&
                 isNamed(mlirOpResultGetOwner(value), name)
             ? mlirOpResultGetOwner(value)
             : none;
}

static bool isSmallTensor(MlirValue value) {
  MlirType type = mlirValueGetType(value);
  return mlirTypeIsARankedTensor(type) &&
         mlirShapedTypeGetRank(type) <= MaxRank;
}

/// The tensor type with the shape of one value and the elements of another.
static MlirType typeLike(MlirValue shape, MlirValue elements) {
  MlirType type = mlirValueGetType(shape);
  int64_t sizes[MaxRank], rank = mlirShapedTypeGetRank(type);
  for (int64_t i = 0; i < rank; ++i)
    sizes[i] = mlirShapedTypeGetDimSize(type, i);
  return mlirRankedTensorTypeGet(
      rank, sizes, mlirShapedTypeGetElementType(mlirValueGetType(elements)),
      mlirAttributeGetNull());
}

static MlirNamedAttribute named(const char *name, MlirAttribute value) {
  return mlirNamedAttributeGet(
      mlirIdentifierGet(mlirAttributeGetContext(value), STRING(name)), value);
}

/// Inserts an op like `model`, with other operands and another result type.
static MlirValue rebuild(MlirRewriterBase rewriter, MlirOperation model,
                         intptr_t count, const MlirValue *operands,
                         MlirType type) {
  MlirOperationState state =
      mlirOperationStateGet(mlirIdentifierStr(mlirOperationGetName(model)),
                            mlirOperationGetLocation(model));
  mlirOperationStateAddOperands(&state, count, operands);
  mlirOperationStateAddResults(&state, 1, &type);
  const char *names[] = {"dimension", "permutation"};
  for (int i = 0; i < 2; ++i) {
    MlirAttribute value =
        mlirOperationGetAttributeByName(model, STRING(names[i]));
    if (value.ptr) {
      MlirNamedAttribute attribute = named(names[i], value);
      mlirOperationStateAddAttributes(&state, 1, &attribute);
    }
  }
  return resultOf(
      mlirRewriterBaseInsert(rewriter, mlirOperationCreate(&state)));
}

/// MLIR cannot know that an unregistered op has no side effects, so each
/// pattern erases what it left without uses.
static void eraseIfUnused(MlirRewriterBase rewriter, MlirOperation op) {
  if (mlirOpOperandIsNull(mlirValueGetFirstUse(resultOf(op))))
    mlirRewriterBaseEraseOp(rewriter, op);
}

static bool hasOneUse(MlirOperation op) {
  return mlirOpOperandIsNull(
      mlirOpOperandGetNextUse(mlirValueGetFirstUse(resultOf(op))));
}

//===----------------------------------------------------------------------===//
// The patterns
//===----------------------------------------------------------------------===//

/// convert(concatenate(a, b)) -> concatenate(convert(a), convert(b))
static bool convertConcat(MlirOperation convert, MlirRewriterBase rewriter) {
  MlirOperation concat = feeder(convert, 0, "stablehlo.concatenate");
  if (!concat.ptr || !isSmallTensor(resultOf(concat)) ||
      mlirOperationGetNumOperands(concat) > MaxOperands)
    return false;
  MlirValue parts[MaxOperands];
  intptr_t count = mlirOperationGetNumOperands(concat);
  for (intptr_t i = 0; i < count; ++i) {
    MlirValue part = mlirOperationGetOperand(concat, i);
    parts[i] =
        rebuild(rewriter, convert, 1, &part, typeLike(part, resultOf(convert)));
  }
  MlirValue joined = rebuild(rewriter, concat, count, parts,
                             mlirValueGetType(resultOf(convert)));
  mlirRewriterBaseReplaceOpWithValues(rewriter, convert, 1, &joined);
  eraseIfUnused(rewriter, concat);
  return true;
}

/// convert(shape(a)) -> shape(convert(a)), for the op named `shapeName`
static bool convertBefore(const char *shapeName, MlirOperation convert,
                          MlirRewriterBase rewriter) {
  MlirOperation shape = feeder(convert, 0, shapeName);
  if (!shape.ptr || !isSmallTensor(mlirOperationGetOperand(shape, 0)))
    return false;
  MlirValue input = mlirOperationGetOperand(shape, 0);
  MlirValue cast =
      rebuild(rewriter, convert, 1, &input, typeLike(input, resultOf(convert)));
  MlirValue shaped =
      rebuild(rewriter, shape, 1, &cast, mlirValueGetType(resultOf(convert)));
  mlirRewriterBaseReplaceOpWithValues(rewriter, convert, 1, &shaped);
  eraseIfUnused(rewriter, shape);
  return true;
}

static bool elementwiseReshapeLike(MlirOperation convert,
                                   MlirRewriterBase rewriter) {
  return convertBefore("stablehlo.reshape", convert, rewriter);
}

static bool reorderElementwiseAndShapeOp(MlirOperation convert,
                                         MlirRewriterBase rewriter) {
  return convertBefore("stablehlo.transpose", convert, rewriter) ||
         convertBefore("stablehlo.reshape", convert, rewriter);
}

/// Adds a function with a fresh name, which does what `convert` does.
static void outline(MlirOperation convert, MlirRewriterBase rewriter) {
  MlirContext context = mlirOperationGetContext(convert);
  MlirLocation location = mlirOperationGetLocation(convert);
  MlirOperation module = convert;
  while (!isNamed(module, "builtin.module"))
    module = mlirOperationGetParentOperation(module);

  char name[64];
  MlirSymbolTable symbols = mlirSymbolTableCreate(module);
  int number = 0;
  do
    (void)snprintf(name, sizeof name,
                   "enzymexla_unbatched_ConcatInsertDimToBatch_%d", ++number);
  while (mlirSymbolTableLookup(symbols, STRING(name)).ptr);
  mlirSymbolTableDestroy(symbols);

  MlirType from = mlirValueGetType(mlirOperationGetOperand(convert, 0));
  MlirType to = mlirValueGetType(resultOf(convert));
  MlirNamedAttribute attributes[] = {
      named("sym_name", mlirStringAttrGet(context, STRING(name))),
      named("sym_visibility", mlirStringAttrGet(context, STRING("private"))),
      named("function_type",
            mlirTypeAttrGet(mlirFunctionTypeGet(context, 1, &from, 1, &to)))};
  MlirBlock body = mlirBlockCreate(1, &from, &location);
  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, body);
  MlirOperationState state =
      mlirOperationStateGet(STRING("func.func"), location);
  mlirOperationStateAddAttributes(&state, 3, attributes);
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  mlirRewriterBaseSetInsertionPointToEnd(
      rewriter, mlirModuleGetBody(mlirModuleFromOperation(module)));
  mlirRewriterBaseInsert(rewriter, mlirOperationCreate(&state));

  mlirRewriterBaseSetInsertionPointToEnd(rewriter, body);
  MlirValue argument = mlirBlockGetArgument(body, 0);
  MlirValue cast = rebuild(rewriter, convert, 1, &argument, to);
  state = mlirOperationStateGet(STRING("func.return"), location);
  mlirOperationStateAddOperands(&state, 1, &cast);
  mlirRewriterBaseInsert(rewriter, mlirOperationCreate(&state));
}

/// concatenate(reshape(convert(a)), reshape(convert(b))) ->
/// convert(concatenate(reshape(a), reshape(b)))
///
/// Batching works on functions, so the convert is outlined first. Its batched
/// form is put in place, and the function stays behind.
static bool concatToBatch(MlirOperation concat, MlirRewriterBase rewriter) {
  MlirOperation reshapes[MaxOperands], converts[MaxOperands];
  MlirValue parts[MaxOperands];
  intptr_t count = mlirOperationGetNumOperands(concat);
  if (count < 2 || count > MaxOperands || !isSmallTensor(resultOf(concat)))
    return false;
  for (intptr_t i = 0; i < count; ++i) {
    reshapes[i] = feeder(concat, i, "stablehlo.reshape");
    converts[i] = feeder(reshapes[i], 0, "stablehlo.convert");
    if (!converts[i].ptr || !hasOneUse(reshapes[i]))
      return false;
    parts[i] = mlirOperationGetOperand(converts[i], 0);
    if (!mlirTypeEqual(mlirValueGetType(parts[i]), mlirValueGetType(parts[0])))
      return false;
  }

  outline(converts[0], rewriter);
  mlirRewriterBaseSetInsertionPointBefore(rewriter, concat);
  for (intptr_t i = 0; i < count; ++i)
    parts[i] = rebuild(rewriter, reshapes[i], 1, &parts[i],
                       typeLike(resultOf(reshapes[i]), parts[i]));
  MlirValue batch = rebuild(rewriter, concat, count, parts,
                            typeLike(resultOf(concat), parts[0]));
  MlirValue cast = rebuild(rewriter, converts[0], 1, &batch,
                           mlirValueGetType(resultOf(concat)));
  mlirRewriterBaseReplaceOpWithValues(rewriter, concat, 1, &cast);
  for (intptr_t i = 0; i < count; ++i) {
    mlirRewriterBaseEraseOp(rewriter, reshapes[i]);
    eraseIfUnused(rewriter, converts[i]);
  }
  return true;
}

//===----------------------------------------------------------------------===//
// Setting up
//===----------------------------------------------------------------------===//

typedef struct Rule {
  const char *name, *root;
  bool (*rewrite)(MlirOperation, MlirRewriterBase);
} Rule;

/// In the order of their bits.
static Rule rules[] = {
    {"ConvertConcat", "stablehlo.convert", convertConcat},
    {"ElementwiseReshapeLike", "stablehlo.convert", elementwiseReshapeLike},
    {"ReorderElementwiseAndShapeOp", "stablehlo.convert",
     reorderElementwiseAndShapeOp},
    {"ConcatInsertDimElementwiseToBatch", "stablehlo.concatenate",
     concatToBatch},
};

static MlirLogicalResult applyRule(MlirRewritePattern pattern, MlirOperation op,
                                   MlirPatternRewriter rewriter, void *rule) {
  (void)pattern;
  return ((Rule *)rule)->rewrite(op, mlirPatternRewriterAsBase(rewriter))
             ? mlirLogicalResultSuccess()
             : mlirLogicalResultFailure();
}

MlirFrozenRewritePatternSet createPatterns(MlirContext context,
                                           unsigned chosen) {
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  MlirRewritePatternCallbacks callbacks = {.matchAndRewrite = applyRule};
  for (size_t i = 0; i < sizeof rules / sizeof *rules; ++i) {
    if (!(chosen & 1U << i))
      continue;
    MlirRewritePattern pattern = mlirOpRewritePatternCreate(
        STRING(rules[i].root), 1, context, callbacks, &rules[i], 0, NULL);
    mlirRewritePatternSetAdd(
        set, fixpointNamePattern(pattern, STRING(rules[i].name)));
  }
  MlirFrozenRewritePatternSet frozen = mlirFreezeRewritePattern(set);
  mlirRewritePatternSetDestroy(set);
  return frozen;
}

MlirContext createContext(void) {
  MlirContext context = mlirContextCreate();
  mlirContextSetAllowUnregisteredDialects(context, true);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__func__(), context);
  return context;
}

MlirModule parseFile(MlirContext context, const char *path) {
  return mlirModuleCreateParseFromFile(context, STRING(path));
}

int countFunctions(MlirModule module) {
  int count = 0;
  for (MlirOperation op = mlirBlockGetFirstOperation(mlirModuleGetBody(module));
       op.ptr; op = mlirOperationGetNextInBlock(op))
    count += isNamed(op, "func.func");
  return count;
}
