// The ladder of a cut point: its derived guards, from narrow to broad.
//
//   rung 0    fits only one step of the lap
//   ...       fit every step, with exact types and attributes, then with fewer
//   general   speaks only of what feeds the op, so it carries over to others
//   ...
//   top       names the root alone
//
// A search starts at the general rung.
#ifndef FP_GUARD_LADDER_H
#define FP_GUARD_LADDER_H

#include "guard/shape.h"

static inline size_t fpLadderHeight(const FpCutPoint *point) {
  return point->guards.count;
}

/// The guard on that rung, in a new set of its own.
FpGuards *fpLadderRung(const FpCutPoint *point, size_t rung);

/// The first rung that is general, as fpGuardIsGeneral has it; else the top.
size_t fpLadderGeneral(const FpCutPoint *point);

/// The rung that is `steps` above the general one, or the nearest that exists.
/// The ladder must not be empty.
size_t fpLadderFromGeneral(const FpCutPoint *point, ptrdiff_t steps);

/// The built-in guard for the point's pattern, or null. Even if it fits no step
/// of the lap, it may keep the run from getting there.
const FpBuiltin *fpLadderBuiltin(const FpCutPoint *point);

/// A lap that was not watched closely has no cut points. This gives it one for
/// each of its steps, with only the top rung.
void fpLadderAddTops(FpFinding *loop);

#endif
