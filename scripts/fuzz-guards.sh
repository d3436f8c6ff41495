#!/usr/bin/env bash
# usage: scripts/fuzz-guards.sh [SECONDS [FOLDER]]
# Fuzzes the guard parser with libFuzzer, ASan and UBSan. FOLDER keeps the
# corpus and any failing input. Needs clang-22 and libclang-rt-22-dev.
set -euo pipefail
seconds=${1:-600}
root=$(cd "$(dirname "$0")/.." && pwd)
folder=${2:-$root/build/fuzz}
mkdir -p "$folder/corpus"

"${CC:-clang-22}" -std=c11 -D_GNU_SOURCE -O1 -g -fsanitize=fuzzer,address,undefined \
  -fno-sanitize-recover=all -I"$root/src" -isystem "${LLVM_PREFIX:-/usr/lib/llvm-22}/include" \
  "$root"/test/unit/guard/fuzz.c "$root"/src/guard/{builtin,guard,lexer,parse,print,shape}.c \
  "$root"/src/finding/name.c "$root"/src/support/{alloc,text}.c -o "$folder/fuzz"

cp "$root"/test/run/guard/Inputs/*.guards "$folder/corpus"
exec "$folder/fuzz" -max_total_time="$seconds" -artifact_prefix="$folder/" "$folder/corpus"
