#!/usr/bin/env bash
# usage: named.sh SCRIPT
# Runs a watched compile that ends, and then SCRIPT, which hangs unwatched. Succeeds, and prints
# what `run` said, only if that was named while it ran and the status is 125. It works in the
# current folder, which must hold ends.mlir.
: >named.log
# shellcheck disable=SC2016,SC2094 # The inner shell reads what `run` writes.
mlir-fixpoint run -- bash -c '
  rewriter ends.mlir quiet
  (ulimit -t 20 && exec bash -c "$1") &
  until grep -q "cannot watch" named.log; do
    [ $SECONDS -lt ${EXITS_TIMEOUT:-200} ] && sleep 0.05 || exit 1
  done
  kill -KILL "$(sed -n "s/.*in process \([0-9]*\).*/\1/p" named.log)"
  wait' - "$1" 2>>named.log >/dev/null
status=$?
cat named.log
[ $status = 125 ]
