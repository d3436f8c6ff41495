#!/usr/bin/env bash
# Tests the Python package of a wheel: in a fresh venv, outside the checkout, with no build tree.
# It catches loops as exceptions, under pytest and in a Jupyter kernel. Run `setup.sh --tests` first.
#
# usage: test-python.sh [--all-hosts] [WHEEL]     (the default is what wheel.sh left in dist/)
#   --all-hosts   also with jax.jit and IREE's Python API
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export FIXPOINT_HOSTS=${FIXPOINT_HOSTS:-$root/.hosts}
all=false
if [ "${1:-}" = --all-hosts ]; then
  all=true && shift
  for host in jaxlib iree-base-compiler; do
    compgen -G "$FIXPOINT_HOSTS/$host-*" >/dev/null || "$root/scripts/setup.sh" --host $host
  done
fi
wheel=$(realpath "${1:-$(echo "$root"/dist/*x86_64.whl)}")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$root"/test/{python,cases,exits.sh} .
for test in founding notebook pytest jax iree; do
  /usr/lib/llvm-22/bin/split-file python/$test.test $test
done
/usr/bin/python3 -m venv venv
venv/bin/pip install --quiet --disable-pip-version-check "$wheel" pytest pytest-xdist ipykernel
export PYTHONPATH=$scratch/python/Inputs XDG_CACHE_HOME=$scratch JUPYTER_RUNTIME_DIR=$scratch IPYTHONDIR=$scratch

# expect STATUS PYTHON-ARGUMENT...
expect() {
  bash exits.sh "$1" venv/bin/python "${@:2}" >output 2>&1 || { cat output && false; }
  echo "test-python.sh: passed: ${*:2}"
}

expect 0 founding/after.py
expect 0 founding/before.py
expect 0 notebook/notebook.py
for workers in 0 2; do
  expect 1 -m pytest --fixpoint -n $workers pytest/test_loops.py::test_founding pytest/test_idle.py
  grep -q 'endless rewrite loop: .*ConvertConcat' output
  grep -q '1 failed, 1 passed' output
done
expect 125 -m pytest --fixpoint pytest/test_idle.py
if $all; then
  PYTHONPATH=$FIXPOINT_HOSTS/jaxlib-0.10.2 expect 0 jax/jit.py cases/hosts/jaxlib_dead_loop_addi.mlir
  PYTHONPATH=$FIXPOINT_HOSTS/iree-base-compiler-3.14.0 expect 0 iree/compile.py cases/hosts/iree_24585_wrap_pad.mlir
fi
