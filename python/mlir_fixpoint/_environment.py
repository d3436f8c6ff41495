"""The variables through which the child processes of a block are watched."""

from __future__ import annotations

import atexit
import shutil
import sys
from collections.abc import Sequence
from os import environb, getpid
from pathlib import Path
from tempfile import mkdtemp

VARIABLES = b"LD_PRELOAD", b"ASAN_OPTIONS"
_PRIVATE_FOLDER = "s"  # As in src/protocol/messages.h.


def current() -> list[bytes | None]:
    return [environb.get(name) for name in VARIABLES]


def _entries(value: bytes | None) -> list[bytes]:
    return value.split(b":") if value else []


def switch(old: Sequence[bytes | None], new: Sequence[bytes | None]) -> None:
    """Goes from the values `old` to `new`, and keeps what the user has changed since `old`."""
    for name, now, before, after in zip(VARIABLES, current(), old, new):
        if now != before:
            was, wanted = _entries(before), _entries(after)
            kept = [entry for entry in _entries(now) if entry in wanted or entry not in was]
            after = b":".join(kept + [entry for entry in wanted if entry not in was]) or None
        if after is None:
            environb.pop(name, None)
        else:
            environb[name] = after


class LastingLink:
    """One entry of LD_PRELOAD for all blocks of a process, so that a saved os.environ stays good.

    Like a block's own link, it leads to the agent, and has the block's private folder beside it.
    Once that folder is gone, the agent does nothing.
    """

    def __init__(self) -> None:
        self._path: Path | None = None
        self._process = 0
        self._outlived = False

    def lead_to(self, link: Path) -> Path:
        """Returns what to put in place of the block's `link`."""
        path = self._path
        # The child of a fork must not redirect its parent's.
        if not path or self._process != getpid() or not path.exists():
            path = self._make(link)
        draft = path.with_name("draft")
        draft.symlink_to(link.with_name(_PRIVATE_FOLDER))
        draft.replace(path.with_name(_PRIVATE_FOLDER))
        return path

    def _make(self, link: Path) -> Path:
        self._path = Path(mkdtemp(prefix="mlir-fixpoint-", dir=link.parent.parent), link.name)
        self._path.parent.chmod(0o711)
        self._path.symlink_to(link.resolve())
        self._process, self._outlived = getpid(), False
        atexit.register(self._remove)
        # A worker of multiprocessing ends without calling those.
        if workers := sys.modules.get("multiprocessing.util"):
            workers.Finalize(None, self._remove, exitpriority=0)
        return self._path

    def take_over(self, link: Path) -> None:
        """For a block that has ended. Its link is still there if a process has outlived it."""
        self._outlived |= link.exists()
        shutil.rmtree(link.parent, ignore_errors=True)

    def _remove(self) -> None:
        if self._path and self._process == getpid() and not self._outlived:
            shutil.rmtree(self._path.parent, ignore_errors=True)
