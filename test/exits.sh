#!/usr/bin/env bash
# usage: exits.sh STATUS COMMAND...
# Succeeds only if the command ends with STATUS. Fails, not hangs, on a loop.
expected=$1
shift
timeout --kill-after=5 "${EXITS_TIMEOUT:-240}" "$@"
status=$?
if [ "$status" != "$expected" ]; then
  echo "exits.sh: expected status $expected, got $status" >&2
  exit 1
fi
