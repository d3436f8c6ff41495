#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests.
#
# usage: test.sh [--all-hosts] [--host PACKAGE]... [--sanitize] [--lint] [-- LIT-OPTION...]
#   --all-hosts   also test on every wheel in test/hosts.txt, about 5 GB
#   --host NAME   also test on that one
#   --sanitize    also run the unit and command tests under ASan and UBSan
#   --lint        also run the linters
#
# A test that lacks its host is unsupported. If CI is set, that is a failure.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${FIXPOINT_BUILD:-$root/build}
setup=(--tests) suites=("$build/test" "$build/test/unit")
mapfile -t skipped < <(sed -n '/^enzyme-ad/d; s/==.*//p' "$root/test/hosts.txt")
sanitize=false lint=false

while [ $# -gt 0 ]; do
  case $1 in
    --all-hosts) setup+=("$1") skipped=() ;;
    --host) setup+=("$1" "${2:?--host needs a package}") skipped=("${skipped[@]/#$2/}") && shift ;;
    --sanitize) sanitize=true ;;
    --lint) setup+=("$1") lint=true ;;
    --) shift && break ;;
    *) echo "test.sh: error: unknown option '$1'" >&2 && exit 2 ;;
  esac
  shift
done

# configure FOLDER CMAKE-OPTION...
configure() {
  local generator=()
  [ -e "$1/CMakeCache.txt" ] || generator=(-G Ninja)
  cmake --log-level=WARNING -S "$root" -B "$1" "${generator[@]}" -DFIXPOINT_BUILD_TESTS=ON \
    -DFIXPOINT_WERROR=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"
}

"$root/scripts/setup.sh" "${setup[@]}"
configure "$build"
cmake --build "$build" --parallel "$(nproc)"
if $lint; then
  "$root/scripts/lint.sh"
fi
sanitized=$build/sanitized
rm -rf "$sanitized/logs"
if $sanitize; then
  configure "$sanitized" -DFIXPOINT_SANITIZE=ON -DFIXPOINT_INSTALL=OFF -DCMAKE_BUILD_TYPE=Debug
  cmake --build "$sanitized" --parallel "$(nproc)" --target mlir-fixpoint unit-tests
  mkdir -p "$sanitized/logs" "$sanitized/lib/mlir-fixpoint"
  cp "$build/lib/mlir-fixpoint/agent.so" "$sanitized/lib/mlir-fixpoint"
  suites+=("$sanitized/test" "$sanitized/test/unit")
fi

# Leave out the tests of hosts that were not asked for. With a sanitized program,
# also those that are about the library, the packages or the agent, and the long
# runs of fix on each wheel.
filter='^sanitized :: ((library|package|python|run/hosts|cases|run/detect)/|run/agent/valgrind|fix/example|fix/cases/[a-z-]*[0-9]+\.[0-9])'
for host in "${skipped[@]}"; do
  [ -n "$host" ] || continue
  while read -r file; do
    filter+="|:: ${file#./}\$"
  done < <(cd "$root/test" && grep -rlE "REQUIRES:.* $host-" .)
done

results=$build/results.json
rm -f "$results"
status=0
/usr/lib/llvm-22/bin/lit -sv --show-unsupported --filter-out "$filter" -o "$results" "$@" "${suites[@]}" || status=$?

count() { grep -cE "^ +\"code\": \"($1)\"" "$results" || true; }
passed=$(count PASS) failed=$(count "FAIL|UNRESOLVED|TIMEOUT|XPASS${CI:+|UNSUPPORTED}")
for log in "$sanitized"/logs/*; do
  [ -e "$log" ] || continue
  cat "$log"
  failed=$((failed + 1))
done
echo "$passed passed, $failed failed"
[ "$status" = 0 ] && [ "$failed" = 0 ] && [ "$passed" != 0 ]
