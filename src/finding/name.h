// Pattern names: one spelling for all compilers, and shorter forms of it.
//
// Each function that returns a string returns a new one.
#ifndef FP_FINDING_NAME_H
#define FP_FINDING_NAME_H

#include "support/text.h"

#include <stdint.h>

/// A fold is named by this and its op: "fold:arith.addi".
#define FP_FOLD_PREFIX "fold:"

/// The debug name of the one pattern that libfixpoint gives the stock driver.
#define FP_LIBRARY_PATTERN "fixpoint::CheckedRewrite"

/// The name that reports hold: `raw` without anonymous namespaces.
char *fpNameClean(const char *raw, size_t length);

char *fpNameOfFold(const char *op);

/// For a pattern that has no name. `index` are tried before it on `root`.
char *fpNameByPlace(const char *root, uint64_t index);
bool fpIsNameByPlace(const char *name);

/// Whether it is one by place, or TableGen's for a rule that has none.
bool fpNameIsMadeUp(const char *name);

/// For text: long template arguments become "<First, ...>".
char *fpNameShort(const char *name);

/// Without spaces and namespaces, on which gcc and clang disagree.
char *fpNamePortable(const char *name);

/// Whether a user who wrote `wanted` meant the pattern `name`. Leading
/// namespaces may be left out, and so may all template arguments.
bool fpNameMatches(const char *wanted, const char *name);

/// A set of patterns is a transform op, whose name may be written without this.
#define FP_SET_PREFIX "transform.apply_patterns."

/// Like fpNameMatches, for the name of a set.
bool fpSetNameMatches(const char *wanted, const char *set);

#endif
