// Doors into the MLIR that this program is linked with.
#ifndef FP_IR_LINKED_H
#define FP_IR_LINKED_H

#include "ir/reader.h"

const FpDoors *fpLinkedDoors(void);

#endif
