#include "library/canonical.h"

#include <mlir/CAPI/IR.h>
#include <mlir/CAPI/Rewrite.h>
#include <mlir/InitAllDialects.h>

using namespace mlir;

MlirContext createFullContext() {
  DialectRegistry registry;
  registerAllDialects(registry);
  auto *context = new MLIRContext(registry);
  context->allowUnregisteredDialects();
  return wrap(context);
}

MlirFrozenRewritePatternSet createCanonicalPatterns(MlirContext context) {
  RewritePatternSet patterns(unwrap(context));
  for (Dialect *dialect : unwrap(context)->getLoadedDialects())
    dialect->getCanonicalizationPatterns(patterns);
  for (RegisteredOperationName op : unwrap(context)->getRegisteredOperations())
    op.getCanonicalizationPatterns(patterns, unwrap(context));
  return wrap(new FrozenRewritePatternSet(std::move(patterns)));
}
