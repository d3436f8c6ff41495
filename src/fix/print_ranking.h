// The result of a search, as text for people and as a guard file.
#ifndef FP_FIX_PRINT_RANKING_H
#define FP_FIX_PRINT_RANKING_H

#include "cut/search.h"
#include "report/printable.h"

/// The loop at `index`, and its cut points.
void fpRenderRanking(const FpLoopCuts *cuts, size_t index, FpText *out);

/// The chosen guards with their comments, to follow a file's version line.
void fpRenderGuards(const FpCutSearch *search, FpText *out);

/// What became of the command, as a phrase: "exits with status 1".
void fpRenderVerdict(const FpCutEffect *effect, FpText *out);

#endif
