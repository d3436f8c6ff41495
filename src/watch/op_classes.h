// What a compiler's symbols say about its ops.
#ifndef FP_WATCH_OP_CLASSES_H
#define FP_WATCH_OP_CLASSES_H

#include "finding/finding.h"
#include "support/map.h"

/// Adds the C++ classes of the ops that the ELF `files` define, with their
/// namespaces.
void fpListOpClasses(const FpStrings *files, FpStrings *classes);

/// Of `classes`, the one that is named after the op, as `mlir::arith::AddIOp`
/// is after "arith.addi". Null if there is none, or several.
const char *fpFindOpClass(const FpStrings *classes, const char *op);

/// Notes the op classes in `files` that have a fold.
void fpListFolds(const FpStrings *files, FpMap *folds);
/// False also for an op whose class is not named after it.
bool fpOpHasFold(const FpMap *folds, const char *op);

#endif
