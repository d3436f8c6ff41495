// What can be told of each op without knowing its dialect. These are guesses
// from shape and from MLIR's naming customs: a wrong one only wastes a try.
#ifndef FP_PROGRAM_OUTLINE_H
#define FP_PROGRAM_OUTLINE_H

#include "finding/finding.h"
#include "program/document.h"
#include "program/ops.h"
#include "support/indices.h"

typedef enum FpTerminator {
  FpTerminatorNo,
  FpTerminatorPerhaps, ///< It is last in its block, as all ops of its name are.
  FpTerminatorYes,
} FpTerminator;

typedef struct FpNode {
  MlirOperation op;
  size_t parent, depth;
  size_t end; ///< The ops in it come after it, up to this index.
  FpTerminator terminator;
  bool touched; ///< It is at one of the lap's places.
  bool symbol;
  bool captures;    ///< Its regions use values from outside it.
  bool script;      ///< Part of a transform script or of PDL: not payload.
  bool rule;        ///< Inside a PDL pattern, where any edit makes another one.
  bool holdsScript; ///< It is, or has in it, a script.
  FpIndices mentions, mentionedBy; ///< Through references to symbols.
} FpNode;

typedef struct FpOutline {
  FP_VECTOR(FpNode) nodes; ///< As fpOpsCollect orders them: the root is 0.
  FpMap indices;
} FpOutline;

/// The lap's places, as a set for fpOutlineBuild. A place in the file `name`
/// also stands for that place in the document's own text.
void fpPlacesIndex(const FpPlaces *places, const char *name, FpMap *set);

/// Valid until the document's root changes.
void fpOutlineBuild(FpOutline *outline, const FpDocument *document,
                    const FpMap *places);
void fpOutlineRelease(FpOutline *outline);

size_t fpOutlineFind(const FpOutline *outline, MlirOperation op);

#endif
