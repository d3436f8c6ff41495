// Puts ops of one program into another. After a failure, the draft is only fit
// to be discarded.
#ifndef FP_GENERATE_SPLICE_H
#define FP_GENERATE_SPLICE_H

#include "generate/cut.h"

/// Puts the op of `port` before `before`, with some ops that feed it and with
/// types to suit, so that this port is of `value`'s type. An operand becomes
/// `value` itself. Returns the op, or null if `port` is or if it fails.
MlirOperation fpSplice(FpDraft *draft, MlirOperation before, const FpPort *port,
                       MlirValue value);

/// The same, at a place where the op can use `value`, which is a result.
MlirOperation fpSpliceUser(FpDraft *draft, const FpPort *port, MlirValue value);
/// The same, with the op's result in place of an operand of `user`. The op
/// stays outside the regions that the old value came into.
bool fpSpliceProducer(FpDraft *draft, const FpPort *port, MlirOperation user,
                      intptr_t operand);

/// Makes one of the two programs feed the other.
bool fpSpliceJoin(FpDraft *draft, const FpProgram *mate);

/// Finds an op that both programs have, and gives the draft's the user or the
/// producer that the mate's has. Two patterns meet where what they match
/// overlaps.
bool fpSpliceOverlap(FpDraft *draft, const FpProgram *mate);

#endif
