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

MlirFrozenRewritePatternSet createCanonicalPatterns(MlirContext handle) {
  MLIRContext *context = unwrap(handle);
  RewritePatternSet patterns(context);
  for (Dialect *dialect : context->getLoadedDialects())
    dialect->getCanonicalizationPatterns(patterns);
  for (RegisteredOperationName op : context->getRegisteredOperations())
    op.getCanonicalizationPatterns(patterns, context);
  return wrap(new FrozenRewritePatternSet(std::move(patterns)));
}
