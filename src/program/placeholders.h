// Hides a host's types and attributes from our parser, and puts them back.
//
// Allowing unregistered dialects is not enough. The parser refuses builtin
// types around unknown ones, as in `memref<4x!llvm.ptr>`, builtin types newer
// than itself, and other dialects' resources; and it loses aliases that only an
// unknown attribute mentions. So each is replaced by a numbered placeholder.
// The host gets back its own spelling, and large constants are never parsed.
#ifndef FP_PROGRAM_PLACEHOLDERS_H
#define FP_PROGRAM_PLACEHOLDERS_H

#include "support/text.h"

typedef struct FpPlaceholders FpPlaceholders;

/// A placeholder is an opaque type of this dialect: the prefix and a number.
#define FP_PLACEHOLDER_DIALECT "hidden"
#define FP_PLACEHOLDER_PREFIX "n"

FpPlaceholders *fpPlaceholdersCreate(void);
void fpPlaceholdersDestroy(FpPlaceholders *placeholders);

/// Adds `ir` to `parsable`, with every op at the line and column that it had.
/// Borrows `ir`. Returns false, with the cause in `error`, if the text nests
/// too deeply for the parser.
bool fpPlaceholdersHide(FpPlaceholders *placeholders, const char *ir,
                        FpText *parsable, FpText *error);

/// The number of the placeholder for one type or attribute, which it borrows.
size_t fpPlaceholdersNumber(FpPlaceholders *placeholders, const char *text,
                            size_t length);

/// Adds `parsable` to `out`, with the placeholders filled in.
void fpPlaceholdersExpand(const FpPlaceholders *placeholders,
                          const char *parsable, FpText *out);

/// The same with each alias replaced by its value. Returns false, and leaves a
/// part in `out`, if that takes more than `limit` bytes.
bool fpPlaceholdersExpandInline(const FpPlaceholders *placeholders,
                                const char *parsable, size_t limit,
                                FpText *out);

/// The same as a whole file, with the aliases and resources that it needs.
void fpPlaceholdersExpandFile(const FpPlaceholders *placeholders,
                              const char *parsable, FpText *out);

/// Adds the external resources of `file`, which may be in custom form. They are
/// for the tool, as a reproducer's pipeline is, so a host does not print them.
void fpIrAddExternalResources(const char *file, FpText *out);

#endif
