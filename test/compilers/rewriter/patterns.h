// Patterns with known behaviour, for a test compiler built on the real MLIR.
#ifndef FP_TEST_PATTERNS_H
#define FP_TEST_PATTERNS_H

#include <mlir/IR/PatternMatch.h>

/// Returns false if there is no pattern of that name.
bool addTestPattern(llvm::StringRef name, mlir::RewritePatternSet &set);

#endif
