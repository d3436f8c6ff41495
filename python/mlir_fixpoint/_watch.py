"""The `with watch():` statement."""

from __future__ import annotations

import os
import sys
import threading
import warnings
from collections.abc import Iterable, Sequence
from types import TracebackType
from typing import Any

from ._block import Block
from ._errors import FindingWarning, NothingCheckedWarning, UnwatchedError, frame_page


def describe_unwatched(entries: Iterable[str]) -> str:
    return "\n".join(f"cannot watch {entry}" for entry in entries)


def _stderr() -> int:
    # A Jupyter kernel reads descriptor 2 itself, which it cannot do while a compiler holds the
    # GIL. This one leads to the server's log.
    try:
        return sys.stderr.fileno()
    except (AttributeError, OSError, ValueError):
        return 2


class Watch:
    """What `watch()` returns. It may be entered any number of times.

    After a block, `report` is its JSON report as a dict. A notebook shows it as a page.
    """

    def __init__(self, arguments: Sequence[str], allow_unwatched: bool) -> None:
        self.report: dict[str, Any] = {}
        self._page = ""
        self._arguments = arguments
        self._allow_unwatched = allow_unwatched
        self._open: dict[int, list[Block]] = {}  # By thread.

    @property
    def findings(self) -> list[dict[str, Any]]:
        """Those of the last block, with warnings and accepted loops."""
        return list(self.report.get("findings", []))

    def _repr_html_(self) -> str | None:
        return frame_page(self._page) if self._page else None

    def __enter__(self) -> Watch:
        block = Block(self._arguments, _stderr())
        if block.refused and not self._allow_unwatched:
            block.close()
            raise UnwatchedError(describe_unwatched(block.report["unwatched"]))
        self._open.setdefault(threading.get_ident(), []).append(block)
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        raised: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        blocks = self._open.get(threading.get_ident()) or max(self._open.values(), key=len)
        block = blocks.pop()
        if block.inherited:
            return
        loop = block.close()
        self.report, self._page = block.report, block.html
        is_interrupted = isinstance(raised, KeyboardInterrupt)
        if "timeSplit" in self.report and (is_interrupted or not block.has_findings):
            print(block.text, file=sys.stderr)
        if is_interrupted:
            return
        if loop:
            raise loop from raised
        if self.report["unwatched"] and not self._allow_unwatched:
            raise UnwatchedError(describe_unwatched(self.report["unwatched"])) from raised
        if block.has_findings:
            warnings.warn(block.text, FindingWarning, stacklevel=2)
        if not (block.runs or raised or self._allow_unwatched):
            cause = "ran no greedy driver" if block.met_mlir else "met no MLIR"
            message = f"the block {cause}, so nothing was checked"
            warnings.warn(message, NothingCheckedWarning, stacklevel=2)


def watch(
    *,
    guards: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
    fix: bool = False,
    baseline: str | os.PathLike[str] | None = None,
    strict: bool = False,
    allow_unwatched: bool = False,
    patience: float | None = None,
    stuck_after: float | None = None,
    max_steps: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
    max_pass_seconds: float | None = None,
    max_pass_memory: int | None = None,
    notice_after: float | None = None,
    every_step: bool = False,
    profile: bool = False,
) -> Watch:
    """Watches every MLIR compiler in this process and its new children, for a `with` block.

    A loop stops its driver run and fails its pass, and the block then raises LoopError.
    Whatever only takes long gets a notice, and goes on.

    Each argument is the option of `mlir-fixpoint run` with that name. No limit holds unless it
    is given. A call that is still in one pattern at a limit cannot be made to fail: its report
    is printed, and the interpreter is killed.
    """
    named = [guards] if isinstance(guards, (str, os.PathLike)) else guards
    arguments = [f"--guards={os.fspath(name)}" for name in named]
    flags = {"fix": fix, "strict": strict, "every-step": every_step, "profile": profile}
    arguments += [f"--{name}" for name, given in flags.items() if given]
    values = {
        "baseline": None if baseline is None else os.fspath(baseline),
        "patience": patience,
        "stuck-after": stuck_after,
        "max-steps": max_steps,
        "max-seconds": max_seconds,
        "max-memory": max_memory,
        "max-pass-seconds": max_pass_seconds,
        "max-pass-memory": max_pass_memory,
        "notice-after": notice_after,
    }
    arguments += [f"--{name}={value}" for name, value in values.items() if value is not None]
    return Watch(arguments, allow_unwatched)
