"""Entries of LD_PRELOAD that outlast a block, so that a saved os.environ stays good.

Like a block's own link, one leads to the agent, and has the block's private folder beside it.
Once that folder is gone, the agent does nothing.
"""

from __future__ import annotations

import atexit
import sys
from contextlib import suppress
from fcntl import LOCK_EX, LOCK_NB, flock
from os import getpid
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

_PREFIX = "mlir-fixpoint-link-"
_PRIVATE_FOLDER = "s"  # As in src/protocol/messages.h.
_REMOVABLE = "removable"  # A file that goes once a process has outlived a block.

_links: list[LastingLink] = []


def _remove_if_abandoned(folder: Path) -> None:
    """Its process holds a lock on it for life, but may have been killed."""
    with suppress(OSError), (folder / _REMOVABLE).open() as mark:
        flock(mark, LOCK_EX | LOCK_NB)
        rmtree(folder)


class LastingLink:
    def __init__(self, link: Path) -> None:
        temporary = link.parent.parent
        for folder in temporary.glob(f"{_PREFIX}*"):
            _remove_if_abandoned(folder)

        self.path = Path(mkdtemp(prefix=_PREFIX, dir=temporary), link.name)
        self.path.parent.chmod(0o711)
        self.path.symlink_to(link.resolve())
        self._process, self._is_taken = getpid(), False

        draft = self.path.with_name("draft")
        self._lock = draft.open("w")
        flock(self._lock, LOCK_EX)
        self._mark = draft.rename(draft.with_name(_REMOVABLE))

        atexit.register(self._remove)
        # A worker of multiprocessing ends without calling those.
        if workers := sys.modules.get("multiprocessing.util"):
            workers.Finalize(None, self._remove, exitpriority=0)

    @property
    def is_free(self) -> bool:
        # The child of a fork must not redirect its parent's.
        return not self._is_taken and self._process == getpid() and self.path.exists()

    def lead_to(self, link: Path) -> None:
        draft = self.path.with_name("draft")
        draft.symlink_to(link.with_name(_PRIVATE_FOLDER))
        draft.replace(self.path.with_name(_PRIVATE_FOLDER))
        self._is_taken = True

    def take_over(self, link: Path) -> None:
        """For a block that has ended. Its link is still there if a process has outlived it."""
        if link.exists():
            self._mark.unlink(missing_ok=True)
        rmtree(link.parent, ignore_errors=True)

    def give_back(self) -> None:
        self._is_taken = False

    def _remove(self) -> None:
        if self._process == getpid() and self._mark.exists():
            rmtree(self.path.parent, ignore_errors=True)
        self._lock.close()


def take(link: Path) -> LastingLink:
    """One that leads to the block of `link`. Blocks that follow each other get the same."""
    lasting = next((known for known in _links if known.is_free), None)
    if not lasting:
        lasting = LastingLink(link)
        _links.append(lasting)
    lasting.lead_to(link)
    return lasting
