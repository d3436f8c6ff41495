#!/usr/bin/env bash
# usage: list_upstream.sh LIBRARY_FOLDER INCLUDE_FOLDER OUTPUT
#
# Writes the lists that upstream.c reads. A pattern's name is that of its class, which
# llvm::getTypeName leaves in the libraries as text.
set -euo pipefail
export LC_ALL=C

list() {
  echo "const char *const $1[] = {"
  sort -u | sed 's/.*/"&",/'
  echo "0};"
}

{
  grep -aohE 'DesiredTypeName = [(){}a-zA-Z0-9_: ]+' "$1"/libMLIR*.a | sed 's/.*= //' | list fpUpstreamClasses
  grep -rh -A1 --include='*.h.inc' 'getDialectNamespace() {' "$2/mlir" |
    sed -n 's/.*StringLiteral("\(.*\)").*/\1/p' | list fpUpstreamDialects
} >"$3.part"
mv "$3.part" "$3"
