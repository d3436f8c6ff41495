"""usage: most_room.py BYTES COMMAND...

Fails if the files in TMPDIR ever take more room than that while the command runs.
"""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

command = subprocess.Popen(sys.argv[2:])
most = 0
while command.poll() is None:
    with contextlib.suppress(OSError):
        files = Path(os.environ["TMPDIR"]).rglob("*")
        most = max(most, sum(512 * path.lstat().st_blocks for path in files))
    time.sleep(0.01)
assert 0 < most < int(sys.argv[1]), most
