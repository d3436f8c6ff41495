"""Starts a command that hangs, inspects it, and checks that it goes on.

usage: inspect_command.py [INSPECT-OPTION...] -- COMMAND...
"""

import ctypes
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

split = sys.argv.index("--")


def state(pid):
    """Its state letter, and its processor time in ticks."""
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()
    return fields[0], int(fields[11])


def inspect(pid, *options):
    words = ["mlir-fixpoint", "inspect", *options, str(pid)]
    return subprocess.run(words, capture_output=True, text=True, timeout=120, check=False)


def allow_tracing():
    """Where Yama allows only ancestors to trace. The setting is not inherited by a fork."""
    set_ptracer, anyone = 0x59616D61, ctypes.c_ulong(-1)
    ctypes.CDLL(None).prctl(set_ptracer, anyone)
    signal.alarm(300)


with subprocess.Popen(sys.argv[split + 1 :], preexec_fn=allow_tracing) as compiler:  # noqa: PLW1509
    try:
        pid = compiler.pid
        # Until start-up is over: one inspection is in a pass, so the next is all in it.
        while "is in pass" not in inspect(pid).stdout:
            assert compiler.poll() is None
        result = inspect(pid, *sys.argv[1:split])
        print(result.stdout, result.stderr, "status", result.returncode)
        before = state(pid)[1]
        while state(pid)[1] == before:
            assert state(pid)[0] not in "TtZ"
            time.sleep(0.01)
        allow_tracing()
        parent = inspect(os.getpid())
        assert parent.returncode == 125 and "busiest descendant" in parent.stderr, parent
    finally:
        compiler.kill()
