#!/usr/bin/env bash
# mlir-opt --canonicalize, which then dies, hangs or fails without a word if the
# file has a function with such a name.
mlir-opt --canonicalize "$1"
status=$?
grep -q '@crashes' "$1" && kill -SEGV $$
grep -q '@hangs' "$1" && exec sleep 600
grep -q '@fails' "$1" && exit 3
exit $status
