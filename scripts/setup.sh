#!/usr/bin/env bash
# Installs what is missing, on Debian 12. It is safe to repeat.
#
# usage: setup.sh [--tests] [--lint] [--all-hosts] [--host PACKAGE]...
#   (nothing)     the Debian packages that the build needs
#   --tests       what the tests need too, such as the enzyme-ad wheels (934 MB)
#   --lint        the linters too
#   --host NAME   the tested versions of one more compiler's wheel
#
# Wheels go to $FIXPOINT_HOSTS, or else .hosts. One that cannot be had is only a
# warning, and its tests are reported as unsupported.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
hosts=${FIXPOINT_HOSTS:-$root/.hosts}
tools=$hosts/tools

packages=(build-essential cmake ninja-build pkg-config python3 python3-venv
  libmlir-22-dev mlir-22-tools llvm-22-dev llvm-22-tools libxxhash-dev
  libjansson-dev libelf-dev libdw-dev libiberty-dev libutf8proc-dev
  libmxml-dev liburiparser-dev)
case $(uname -m) in
  x86_64) packages+=(libzydis-dev) ;;
  *) packages+=(libcapstone-dev) ;;
esac
for_tests=(mlir-19-tools libcmocka-dev libgtest-dev git file dpkg-dev man-db
  python3-pytest python3-jsonschema python3-junitparser python3-sarif-python-om
  cmark-gfm chromium libzstd-dev valgrind python3-pytest-xdist python3-ipykernel
  python3-jupyter-client python3-yaml)
for_lint=(clang-format-22 clang-tidy-22 shellcheck libcapstone-dev libzydis-dev)
[ "$(uname -m)" = aarch64 ] || for_lint+=(libc6-dev-arm64-cross)
wanted=()
tests=false lint=false

while [ $# -gt 0 ]; do
  case $1 in
    --tests) tests=true wanted+=(enzyme-ad) packages+=("${for_tests[@]}") ;;
    --lint) lint=true packages+=("${for_lint[@]}") ;;
    --all-hosts) mapfile -t wanted < <(sed -n 's/==.*//p' "$root/test/hosts.txt") ;;
    --host) wanted+=("${2:?--host needs a package}") && shift ;;
    *) echo "setup.sh: error: unknown option '$1'" >&2 && exit 2 ;;
  esac
  shift
done

warn() { echo "setup.sh: warning: $*" >&2; }

install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    warn "this is not Debian, so install these yourself: ${packages[*]}"
    return
  fi
  local missing=() package as_root=()
  for package in "${packages[@]}"; do
    dpkg-query -Wf '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  echo "setup.sh: installing ${missing[*]}"
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
}

pip() {
  [ -x "$tools/venv/bin/pip" ] || /usr/bin/python3 -m venv "$tools/venv"
  "$tools/venv/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# install_host PACKAGE==VERSION [WHAT ELSE IT IMPORTS...]
install_host() {
  local folder=$hosts/${1/==/-} draft=$hosts/draft
  [ ! -d "$folder" ] || return 0
  echo "setup.sh: fetching $1"
  rm -rf "$draft"
  if pip --no-deps --target "$draft" "$@"; then
    mv "$draft" "$folder"
  else
    rm -rf "$draft"
    warn "cannot get $1"
  fi
}

# install_program NAME CONDA-PACKAGE...
install_program() {
  [ ! -e "$tools/bin/$1" ] || return 0
  if micromamba create -qy -p "$tools/$1" -c conda-forge "${@:2}" >/dev/null; then
    mkdir -p "$tools/bin" && ln -s "../$1/bin/$1" "$tools/bin"
  else
    warn "cannot get $1"
  fi
}

install_packages
while read -ra words; do
  if [[ " ${wanted[*]} " == *" ${words[0]%%==*} "* ]]; then
    install_host "${words[@]}"
  fi
done < <(grep '^[a-z]' "$root/test/hosts.txt")

if $lint && [ ! -x "$tools/venv/bin/mypy" ]; then
  pip ruff==0.17.8 mypy==2.5.0
fi
if $tests && command -v micromamba >/dev/null; then
  install_program actionlint actionlint
  install_program python3.14 python=3.14 pytest
fi
