// What differs between the builds of MLIR that can be watched. Oldest first.
#include "host/layout.h"

const size_t fpOpListOffsets[] = {
    32, // Up to 23.
    40, // In 24.
    0,
};

const size_t fpRegionSizes[] = {
    24, // Up to 22.
    32, // From 23.
    0,
};

// clang-format off
const FpConfigLayout fpConfigLayouts[] = {
    {19, .flags = 0, .maxIterations = 1, .maxRewrites = 2, .scope = 3, .strictness = 4, .listener = 5},
    {20, .flags = 0, .maxIterations = 1, .maxRewrites = 2, .scope = 3, .strictness = 4, .listener = 5, .fold = 6},
    {21, .scope = 0, .flags = 1, .maxIterations = 2, .maxRewrites = 3, .strictness = 4, .listener = 5, .fold = 6},
    {0},
};
// clang-format on
