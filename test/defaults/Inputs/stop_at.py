"""usage: stop_at.py SIGNAL PATTERN COMMAND...

Sends the command that signal as soon as a file matches the pattern.
"""

import glob
import signal
import subprocess
import sys
import time

number = getattr(signal, f"SIG{sys.argv[1]}")
command = subprocess.Popen(sys.argv[3:])
while not glob.glob(sys.argv[2]):
    assert command.poll() is None
    time.sleep(0.01)
command.send_signal(number)
assert command.wait() == -number
