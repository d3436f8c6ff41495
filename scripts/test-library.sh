#!/usr/bin/env bash
# Builds the library on other MLIRs, and runs its tests. Run `setup.sh --tests` first.
#
# usage: test-library.sh [19|20|21|22|arm64]...     (all five by default)
#
# 19 and 22 are Debian's, and 20 and 21 conda-forge's. arm64 is Debian's 22, whose unit tests run
# under qemu; it needs the packages g++-aarch64-linux-gnu and qemu-user.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
units=(library-cpp library-founding library-guards library-verdicts)

configure() {
  cmake --log-level=WARNING -G Ninja -S "$root" -DMLIR_DIR="$mlir/lib/cmake/mlir" \
    -DLLVM_DIR="$mlir/lib/cmake/llvm" "$@"
}

build_library() {
  configure -B "$build" -DFIXPOINT_BUILD_TOOL=OFF -DFIXPOINT_BUILD_TESTS=ON -DFIXPOINT_WERROR=ON \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 "$@"
  cmake --build "$build" --target "${units[@]/#/unit-}"
}

test_natively() {
  build_library
  cmake --build "$build" --target library-{opt,plugin,assert-plain,assert-cmocka}
  PATH=$PATH:/usr/lib/llvm-22/bin lit -sv "$build/test" "$build/test/unit" \
    --filter ':: (library-(cpp|founding|guards|verdicts)|library/(assertion|cases|diagnostics|plugin))'
}

test_refusal() {
  if configure -B "$build/program" >"$build/program.log" 2>&1; then
    fail "the program's build took MLIR $version"
  fi
  tr -s ' \n' ' ' <"$build/program.log" | grep -q "does not know that of this MLIR $version" ||
    fail "the program's build failed for another reason; see $build/program.log"
}

test_on_arm64() {
  command -v qemu-aarch64 >/dev/null || fail "arm64 needs the package qemu-user"
  build_library "${for_arm64[@]}"
  for unit in "${units[@]}"; do
    timeout 1800 qemu-aarch64 -L "$arm64" "$build/test/unit/$unit"
  done
}

[ $# -gt 0 ] || set -- 19 20 21 22 arm64
for version in "$@"; do
  get_mlir "$version"
  build=${FIXPOINT_BUILD:-$root/build}/mlir-$version
  case $version in
    arm64) test_on_arm64; unset PKG_CONFIG_SYSROOT_DIR PKG_CONFIG_LIBDIR ;;
    22) test_natively ;;
    *) test_natively; test_refusal ;;
  esac
  echo "test-library.sh: passed on $version"
done
