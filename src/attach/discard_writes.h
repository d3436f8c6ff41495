// Keeps a compiler that runs only for a sweep's sake from the user's files.
#ifndef FP_ATTACH_DISCARD_WRITES_H
#define FP_ATTACH_DISCARD_WRITES_H

/// From now on, this process and its children make, empty, move and remove no
/// file. Each such call seems to succeed. It guards against accidents, and is
/// no sandbox.
void fpDiscardWrites(void);

/// Flags with which the agent still opens a file to read and write. No other
/// program is likely to use just these.
#define FP_OPEN_FOR_REAL (O_RDWR | O_CLOEXEC | O_NOCTTY | O_DSYNC)

#endif
