#!/usr/bin/env bash
# usage: build_tin.sh SOURCE FOLDER CMAKE-OPTION...
# Builds the example compiler as it is, and with each patch of SOURCE/changes.
# FOLDER/main and FOLDER/PATCH each get a bin and a test folder.
set -euo pipefail
source=$1 folder=$2
shift 2

rm -rf "$folder" && mkdir -p "$folder" && cd "$folder"
cp -r "$source" source
cmake --log-level=WARNING -S source -B build -G Ninja "$@" >/dev/null

keep() {
  cmake --build build -- --quiet
  mkdir "$1" && cp -r build/bin source/test "$1"
}

keep main
for change in "$source"/changes/*.patch; do
  patch -s -p1 -d source <"$change"
  keep "$(basename "$change" .patch)"
  patch -s -R -p1 -d source <"$change"
done
touch built
