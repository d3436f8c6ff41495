#!/usr/bin/env bash
# Runs the linters on all code, tests too. clang-tidy needs the build that
# `scripts/test.sh --lint` leaves.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${FIXPOINT_BUILD:-$root/build}
PATH=${FIXPOINT_HOSTS:-$root/.hosts}/tools/venv/bin:$PATH
cd "$root"

files() { git ls-files -z -- "$@"; }

files '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format-22 --dry-run -Werror
files '*.sh' .ci/run | xargs -0 shellcheck -x
files '*.py' scripts/{bench,history,false-alarms} | xargs -0 ruff check --quiet
files '*.py' scripts/{bench,history,false-alarms} | xargs -0 ruff format --quiet --check
mypy --strict --no-error-summary --scripts-are-modules scripts/{bench,history,false-alarms} src/reproduce/replay.py
mypy --strict --no-error-summary --python-executable /usr/bin/python3 --allow-untyped-decorators \
  python/mlir_fixpoint

# The examples are in no compile database, so they borrow flags and need the paths.
# At its usual depth, the analyzer would take a quarter of the time that CI has.
tidy() {
  xargs -0 -P "$(nproc)" -n 1 clang-tidy-22 --quiet -p "$build" \
    --extra-arg="-I$root/include" --extra-arg=-isystem/usr/lib/llvm-22/include \
    --extra-arg="-I$root/examples/tin/include" --extra-arg="-isystem$build/test/tin/build" \
    --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=40000} "$@"
}
files '*.c' '*.cpp' ':!*/aarch64.c' | tidy
files '*/aarch64.c' | tidy --extra-arg={--target=aarch64-linux-gnu,-isystem/usr/aarch64-linux-gnu/include}
