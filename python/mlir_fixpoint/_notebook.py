"""Notices in a notebook's cell."""

from __future__ import annotations

import sys
import threading
from os import close, pipe, set_blocking

from ._stacks import quote_lines


class Relay:
    """Copies from a pipe to the cell. It needs the GIL, so it waits while a compiler holds that."""

    def __init__(self) -> None:
        self._reader, self.writer = pipe()
        set_blocking(self.writer, False)
        self._thread = threading.Thread(target=self._copy, daemon=True)

    def _copy(self) -> None:
        with open(self._reader, encoding="utf-8", errors="replace") as lines:
            for line in lines:
                sys.stderr.write(quote_lines(line))

    def start(self) -> None:
        """Call it once the watcher has the writer."""
        close(self.writer)
        self._thread.start()

    def finish(self) -> None:
        self._thread.join(timeout=1)
        sys.stderr.flush()


def is_in_cell() -> bool:
    return type(sys.stderr).__module__.startswith("ipykernel")
