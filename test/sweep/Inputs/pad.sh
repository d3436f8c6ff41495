#!/usr/bin/env bash
# usage: pad.sh FOLDER COUNT
# Writes plain inputs.
mkdir -p "$1"
for n in $(seq "$2"); do
  printf 'func.func @f%d(%%a: i32) -> i32 {\n  return %%a : i32\n}\n// -----\n' "$n"
done >"$1/plain.mlir"
