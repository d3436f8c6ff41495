"""Runs the function that its argument names. Each uses `watch()` on a child process."""

import os
import subprocess
import sys
import tempfile

from mlir_fixpoint import LoopError, watch

ENDS = ["toy-opt", "--toy", "ok.mlir", "-o", "/dev/null"]


def baseline():
    with watch(baseline="known", patience=0):
        subprocess.run(["mlir-opt", "--canonicalize", "half.mlir"], check=True)


def slow():
    with watch(notice_after=0.3):
        subprocess.run(ENDS, check=True)


def saved_environment():
    before = set(os.listdir(tempfile.gettempdir()))
    with watch():
        with watch():
            subprocess.run(ENDS, check=True)
            inner = dict(os.environ)
        outer = dict(os.environ)
    for saved in inner, outer:
        assert "LD_PRELOAD" in saved
        assert subprocess.run(ENDS, env=saved, capture_output=True, check=True).stderr == b""

    # In a later block it is watched again, and blocks leave one link for each depth.
    with watch() as watcher:
        subprocess.run(ENDS, env=outer, check=True)
    assert watcher.report["runs"] == 1
    assert len(set(os.listdir(tempfile.gettempdir())) - before) <= 2


def dies():
    with watch():
        pass
    os._exit(0)


def outer_child():
    script = "read x; exec sh -c 'echo; read x; timeout 60 toy-opt --toy ab.mlir'"
    try:
        with watch(patience=0):
            child = subprocess.Popen(
                ["sh", "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
            with watch():
                child.stdin.write(b"\n")
                child.stdout.readline()
            child.communicate(b"\n")
    except LoopError:
        return
    sys.exit("the loop was not seen")


def test_slow():
    subprocess.run(ENDS, check=True)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
