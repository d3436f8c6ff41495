// The result of a search, as text for people and as a guard file.
#ifndef FP_FIX_RENDER_H
#define FP_FIX_RENDER_H

#include "fix/search.h"

/// The ranking of each loop's cut points.
void fpRenderRankings(const FpSearch *search, FpText *out);

/// Each chosen guard as C++, with where to put it.
void fpRenderSnippets(const FpSearch *search, FpText *out);

/// The chosen guards with their comments, to follow a file's version line.
void fpRenderGuards(const FpSearch *search, FpText *out);

/// What became of the command, as a phrase: "exits with status 1".
void fpRenderVerdict(const FpTrial *trial, FpText *out);

#endif
