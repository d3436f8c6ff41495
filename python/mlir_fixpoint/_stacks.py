"""Lets a watcher ask for a thread's Python stack, even while a compiler holds the GIL."""

from __future__ import annotations

import faulthandler
import linecache
import re
import signal
import threading
from functools import cache
from os import getpid, pipe, set_blocking

_SIGNAL = signal.SIGRTMIN + 17  # Any that programs are unlikely to use.


@cache
def _register(_process: int) -> int | None:
    """Returns the pipe that the stacks come from. The child of a fork needs its own."""
    if signal.getsignal(_SIGNAL) != signal.SIG_DFL:
        return None
    reader, writer = pipe()
    set_blocking(writer, False)
    faulthandler.register(_SIGNAL, writer, all_threads=False)
    return reader


def offer() -> tuple[list[str], list[int]]:
    """The watcher's options, and the descriptors that it needs."""
    reader = _register(getpid())
    if reader is None:
        return [], []
    thread = threading.get_native_id()
    return [f"--stack-signal={_SIGNAL}", f"--stack-pipe={reader}", f"--thread={thread}"], [reader]


def quote_lines(text: str) -> str:
    """Adds the code to each note that names a line. Only Python has that of a notebook's cell."""

    def quote(note: re.Match[str]) -> str:
        code = linecache.getline(note[1], int(note[2])).strip()
        return f"{note[0]}: {code}" if code else note[0]

    return re.sub(r"the compile was started at (.*):(\d+)$", quote, text, flags=re.MULTILINE)
