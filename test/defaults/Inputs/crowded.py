"""Runs a command on one core, beside nine processes that keep that core busy."""

import os
import subprocess
import sys

os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
others = [
    subprocess.Popen(["timeout", "--foreground", "60", "yes"], stdout=subprocess.DEVNULL)
    for _ in range(9)
]
status = subprocess.run(sys.argv[1:], check=False).returncode
for other in others:
    other.terminate()
    other.wait()
sys.exit(status)
