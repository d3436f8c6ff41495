// Derives guards from the IR that a loop's steps are applied to.
//
// A rewrite destroys what it matched, so the shape of each visited op is read
// first, and kept if a step follows. Several steps of one pattern on one kind
// of op make one cut point, whose guards hold for all of them; only the
// narrowest is about the first step alone, which is enough to cut the lap.
#ifndef FP_GUARD_DERIVE_H
#define FP_GUARD_DERIVE_H

#include "ir/reader.h"

typedef struct FpDeriver FpDeriver;

/// `reader` must outlive the deriver.
FpDeriver *fpDeriverCreate(FpReader *reader);
void fpDeriverDestroy(FpDeriver *deriver);

/// Reads the shape around `op`. Its cost does not grow with the module.
void fpDeriverVisit(FpDeriver *deriver, MlirOperation op);

/// `pattern` was applied to the op visited last, which may be gone by now.
void fpDeriverStep(FpDeriver *deriver, const char *pattern);

/// A step made `op`. Only its name is read. This tells the ops that take part
/// in the loop from those that happen to feed it, which a guard leaves out.
void fpDeriverInserted(FpDeriver *deriver, MlirOperation op);

/// Adds a cut point for each pattern and root op, in order of first step.
void fpDeriverFinish(FpDeriver *deriver, FpCutPoints *cuts);

#endif
