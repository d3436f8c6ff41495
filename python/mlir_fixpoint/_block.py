"""One open block: a `mlir-fixpoint serve` process, whose session this process joins.

Functions are imported by name, since a test may mock those of `subprocess`, `socket` or `os`.
"""

from __future__ import annotations

import contextlib
import ctypes
import threading
from _socket import MSG_DONTWAIT, MSG_NOSIGNAL, socketpair
from collections.abc import Sequence
from json import loads
from os import fsdecode, getpid, register_at_fork
from pathlib import Path
from shutil import rmtree
from subprocess import PIPE, Popen
from tempfile import mkdtemp
from typing import Any

from . import _environment, _lasting_link
from ._errors import Error, LoopError
from ._install import AGENT, PROGRAM

_FINDING_STATUSES = 70, 71
_ADVICE = "The options of `run` are arguments of watch(), as in watch(fix=True), or go in --fixpoint-options."

_open: list[Block] = []  # The innermost last.
_lock = threading.RLock()
register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


def _agent() -> ctypes.CDLL:
    # Global, so that libraries which are loaded later find its hook.
    return ctypes.CDLL(str(AGENT), ctypes.RTLD_GLOBAL)


def _is_worth_telling(finding: dict[str, Any]) -> bool:
    """One that a baseline accepts is so if it changed what the compiler did."""
    return not finding["accepted"] or "cut" in finding or "endsCompile" in finding


class Block:
    """Open once it is made. `arguments` are options of `mlir-fixpoint run`, with paths from `cwd`.

    What cannot wait for the end of the block is written to the descriptor `stderr`.
    """

    def __init__(self, arguments: Sequence[str], stderr: int, cwd: Path | None = None) -> None:
        self._process = getpid()
        self.report: dict[str, Any] = {}
        self.text = ""  # The findings, once it is closed.
        # These include the blocks that closed while this one was open.
        self.met_mlir, self.runs = False, 0
        self._folder = Path(mkdtemp(prefix="mlir-fixpoint-python-"))
        self._json = self._folder / "report.json"
        self._cleanup = contextlib.ExitStack()
        self._cleanup.callback(rmtree, self._folder, ignore_errors=True)
        try:
            self._start(arguments, stderr, cwd)
            self.refused = self._join()
        except BaseException as error:
            self._cleanup.close()
            if isinstance(error, OSError):
                raise Error(f"cannot start watching: {error}") from error
            raise

    @property
    def inherited(self) -> bool:
        """The child of a fork shares the block, but only its parent may end it."""
        return self._process != getpid()

    def _start(self, arguments: Sequence[str], stderr: int, cwd: Path | None) -> None:
        self._socket, theirs = socketpair()
        self._cleanup.callback(self._socket.close)
        self._socket.settimeout(None)
        theirs.settimeout(None)
        with contextlib.closing(theirs), (self._folder / "errors").open("wb") as errors:
            # In a session of its own, Ctrl-C does not reach it.
            self._watcher = Popen(
                [PROGRAM, "serve", *arguments, "--json", self._json],
                stdin=theirs.fileno(),
                stdout=stderr,
                stderr=errors,
                cwd=cwd,
                start_new_session=True,
            )
        self._cleanup.callback(self._stop)

    def _join(self) -> int:
        """Returns how many of the loaded compilers cannot be watched."""
        said = b""
        while said.count(b"\n") < len(_environment.VARIABLES) and (more := self._socket.recv(4096)):
            said += more
        preload, _, asan = said.rstrip(b"\n").partition(b"\n")
        self._link = preload.rpartition(b":")[2]
        if not self._link:
            raise self._failure()
        with _lock:
            self._lasting = _lasting_link.take(Path(fsdecode(self._link)))
            self._cleanup.callback(self._lasting.give_back)
            preload = preload.replace(self._link, bytes(self._lasting.path))
            refused: int = _agent().mlirFixpointBlockOpen(self._link)
            if refused < 0:
                raise Error("cannot reach the watcher; check the limits on memory and open files")
            self._outside, self._inside = _environment.current(), (preload, asan)
            _environment.switch(self._outside, self._inside)
            _open.append(self)
        self._cleanup.callback(self._leave)
        return refused

    def _leave(self) -> None:
        with _lock:
            if self not in _open:
                return
            _agent().mlirFixpointBlockClose(self._link)
            if self is _open[-1]:
                _environment.switch(self._inside, self._outside)
            else:
                _open[_open.index(self) + 1]._outside = self._outside
            _open.remove(self)

    def _stop(self) -> int:
        # A line, because a forked child may hold the socket open.
        with contextlib.suppress(OSError):
            self._socket.send(b"\n", MSG_NOSIGNAL)
        return self._watcher.wait()

    def _status(self) -> int | None:
        """Stops the watcher, whose last byte is its status. wait() gives 0 if SIGCHLD is ignored."""
        self._stop()
        try:
            return self._socket.recv(1, MSG_DONTWAIT)[0]
        except (OSError, IndexError):
            return None

    def _failure(self) -> Error:
        status = self._stop()
        said = (self._folder / "errors").read_text(errors="replace").strip()
        said = said.replace("mlir-fixpoint: error: ", "").replace(
            "mlir-fixpoint serve", "mlir-fixpoint run"
        )
        return Error(said or f"the watcher ended with status {status}")

    def close(self) -> LoopError | None:
        """Fills in `report` and `text`, and returns the error that the findings call for."""
        with self._cleanup:
            self._leave()
            status = self._status()
            self._lasting.take_over(Path(fsdecode(self._link)))
            if status not in (0, *_FINDING_STATUSES) or not self._json.exists():
                raise self._failure()
            self.report = loads(self._json.read_bytes())
            with _lock:
                for block in (self, *_open):
                    block.met_mlir |= bool(self.report["hosts"])
                    block.runs += self.report["runs"]
            if not any(map(_is_worth_telling, self.report["findings"])):
                return None
            page = self._folder / "report.html"
            with Popen([PROGRAM, "report", self._json, "--html", page], stdout=PIPE) as shown:
                self.text = shown.communicate()[0].decode(errors="replace").strip()
            if not status:
                return None
            return LoopError(
                f"{self.text}\n{_ADVICE}", self.report["findings"], page.read_text("utf-8")
            )
