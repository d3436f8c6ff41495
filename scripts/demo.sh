#!/usr/bin/env bash
# Shows a rewrite loop being caught and ended, first through the library, then
# in a real compiler. It installs what is missing, unless it is given a build.
#
# FIXPOINT_BUILD is the build folder, and FIXPOINT_HOSTS holds the wheels.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(realpath -m "${FIXPOINT_BUILD:-$root/build}")
wheel=$(realpath -m "${FIXPOINT_HOSTS:-$root/.hosts}")/enzyme-ad-0.0.15
scratch=$build/demo
cd "$root"
[ -n "${FIXPOINT_BUILD:-}" ] || scripts/setup.sh --host enzyme-ad

say() { printf '\n== %s\n' "$*"; }

# Runs a step of the build, and shows its output only if it fails.
quietly() {
  "$@" >"$scratch/log" 2>&1 && return
  cat "$scratch/log" >&2
  echo "demo.sh: error: the build failed; scripts/setup.sh installs what it needs" >&2
  exit 1
}

# show STATUS COMMAND...: shows a command and runs it. Any other status is an error.
show() {
  local expected=$1 status=0
  shift
  printf '$ %s\n' "$*"
  "$@" 2>&1 || status=$?
  printf '[exit status %d]\n' "$status"
  if [ "$status" != "$expected" ]; then
    echo "demo.sh: error: expected exit status $expected" >&2
    exit 1
  fi
}

echo "Building in $build; the first time takes a minute or two."
mkdir -p "$scratch"
[ -f "$build/cmake_install.cmake" ] || quietly cmake -S . -B "$build"
quietly cmake --build "$build" --parallel "$(nproc)"
quietly cmake --install "$build" --prefix "$scratch/prefix"
quietly cmake -S examples -B "$scratch/examples" -DCMAKE_PREFIX_PATH="$scratch/prefix"
quietly cmake --build "$scratch/examples" --target founding-loop
PATH=$scratch/prefix/bin:$scratch/examples:$PATH

stack=examples/founding_loop/stack.mlir
say "Three sound patterns, in C. Under MLIR's own driver the functions pile up for ever."
show 1 founding-loop stock reshape $stack
say "libfixpoint's driver returns, and names the three."
show 1 founding-loop check reshape $stack
say "With the fix option it goes back, applies the guard and reaches a fixed point."
show 0 founding-loop fix reshape $stack

enzyme=(python3 test/cases/runners/enzyme_opt.py)
pipeline=transform-interpreter,enzyme-hlo-remove-transform
export PYTHONPATH=$wheel
if [ -d "$wheel" ] &&
  "${enzyme[@]}" test/cases/enzyme/near_plain_operand.mlir canonicalize &>/dev/null; then
  compile=("${enzyme[@]}" test/cases/enzyme/cast_of_stack.mlir "$pipeline")
  say "The same loop in the real Enzyme-JAX, the unmodified enzyme-ad 0.0.15 wheel. It hangs."
  show 124 timeout 2 "${compile[@]}"
  say "Behind mlir-fixpoint it stops at once."
  show 70 mlir-fixpoint run -- "${compile[@]}"
  say "With the guard it reaches a fixed point."
  show 0 mlir-fixpoint run --guards convert-concat -- "${compile[@]}"
else
  say "No working enzyme-ad 0.0.15 wheel is in $wheel."
  echo "scripts/setup.sh --host enzyme-ad installs it, for Python 3.11 on x86-64. Here is a loop in stock mlir-opt."
  compile=("$(sed -n 's/^MLIR_OPT:FILEPATH=//p' "$scratch/examples/CMakeCache.txt")"
    --canonicalize test/cases/mlir/dead_loop_addi.mlir)
  show 70 mlir-fixpoint run -- "${compile[@]}"
  say "mlir-fixpoint finds a guard for it."
  show 0 mlir-fixpoint fix -o "$scratch/loop.guards" -- "${compile[@]}"
  say "With the guard it reaches a fixed point."
  show 0 mlir-fixpoint run --guards "$scratch/loop.guards" -- "${compile[@]}"
fi
