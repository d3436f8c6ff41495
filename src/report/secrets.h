// Keeps what is private on a command line out of what others will read.
#ifndef FP_REPORT_SECRETS_H
#define FP_REPORT_SECRETS_H

#include "support/text.h"

/// Stands for a value that is left out.
#define FP_HIDDEN "..."

typedef enum FpAudience {
  /// The terminal, where a command must stay fit to paste. Hidden are only
  /// values whose name says that they are secret, and passwords in URLs.
  FpAudienceUser,
  /// A saved file. The value of every variable is hidden too.
  FpAudienceAnyone,
} FpAudience;

/// A copy of the command's `words`, with FP_HIDDEN for each private value, also
/// inside a shell's script. A value that names existing files is kept.
FpStrings fpHideSecrets(const FpStrings *words, FpAudience audience);

/// The same for a command that ends with null, as the result does. Free it with
/// fpCommandDestroy.
char **fpCommandHideSecrets(char *const *command, FpAudience audience);

/// Adds the command quoted for a shell, as anyone may read it.
void fpCommandQuoteForAnyone(char *const *command, FpText *out);

#endif
