// Hides a host's types and attributes from our parser, and puts them back.
//
// Allowing unregistered dialects is not enough. The parser refuses builtin
// types around unknown ones, as in `memref<4x!llvm.ptr>`, builtin types newer
// than itself, and other dialects' resources; and it loses aliases that only an
// unknown attribute mentions. So each is replaced by a numbered placeholder.
// The host gets back its own spelling, and large constants are never parsed.
#ifndef FP_REDUCE_MASK_H
#define FP_REDUCE_MASK_H

#include "support/text.h"

typedef struct FpMask FpMask;

/// Adds `ir` to `masked`, with every op at the line and column that it had.
/// The result borrows `ir`. It is null, with the cause in `error`, if the text
/// nests too deeply for the parser.
FpMask *fpMaskCreate(const char *ir, FpText *masked, FpText *error);
void fpMaskDestroy(FpMask *mask);

/// Adds `masked` to `out`, with the placeholders filled in.
void fpMaskExpand(const FpMask *mask, const char *masked, FpText *out);

/// The same as a whole file, with the aliases and resources that it needs.
void fpMaskExpandFile(const FpMask *mask, const char *masked, FpText *out);

#endif
