#!/usr/bin/env bash
# usage: with_tin.sh BUILDS CHANGE COMMAND...
# Runs the command with that build of tin, and its suite in ./test.
set -eu
rm -rf bin test && cp -r "$1/$2/bin" "$1/$2/test" .
TIN_BIN=$PWD/bin exec "${@:3}"
