"""One open block: a `mlir-fixpoint serve` process, whose session this process joins.

Functions are imported by name, since a test may mock those of `subprocess`, `socket` or `os`.
"""

from __future__ import annotations

import contextlib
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

from . import _environment, _lasting_link, _notebook, _stacks, _workers
from ._errors import Error, LoopError, SavedLoop
from ._install import PROGRAM, load_agent

_FINDING_STATUSES = 70, 71

_open: list[Block] = []  # The innermost last.
_lock = threading.RLock()
register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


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
        self.text = ""  # The findings and the profile, once it is closed.
        self.html = ""
        self.has_findings = False
        self._guards = [word for word in arguments if word.startswith("--guards=")]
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
        options, descriptors = _stacks.offer()
        with contextlib.ExitStack() as starting:
            starting.callback(theirs.close)
            if _notebook.is_in_cell():
                relay = _notebook.Relay()
                starting.callback(relay.start)
                self._cleanup.callback(relay.finish)
                options.append(f"--notice-pipe={relay.writer}")
                descriptors.append(relay.writer)
            if "--pytest" not in arguments:
                options.append(f"--keep-ir={self._folder}")
            # In a session of its own, Ctrl-C does not reach it.
            self._watcher = Popen(
                [PROGRAM, "serve", *arguments, *options, "--json", self._json],
                stdin=theirs.fileno(),
                stdout=stderr,
                stderr=starting.enter_context((self._folder / "errors").open("wb")),
                pass_fds=descriptors,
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
            refused: int = load_agent().mlirFixpointBlockOpen(self._link)
            if refused < 0:
                raise Error("cannot reach the watcher; check the limits on memory and open files")
            self._outside, self._inside = _environment.current(), (preload, asan)
            _environment.switch(self._outside, self._inside)
            self._invitation = _workers.Invitation(self._link, self._inside)
            _workers.invite(self._invitation)
            _open.append(self)
        self._cleanup.callback(self._leave)
        return refused

    def _leave(self) -> None:
        with _lock:
            if self not in _open:
                return
            load_agent().mlirFixpointBlockClose(self._link)
            if self is _open[-1]:
                _environment.switch(self._inside, self._outside)
            else:
                _open[_open.index(self) + 1]._outside = self._outside
            _open.remove(self)
            _workers.invite(_open[-1]._invitation if _open else None)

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

    def _saved_loop(self) -> SavedLoop | None:
        for finding in self.report["findings"]:
            for file in self._folder.glob(f"*-{finding['id']}.mlir"):
                report = {**self.report, "findings": [finding]}
                return SavedLoop(report, file.read_bytes(), self._guards)
        return None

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
            self.has_findings = any(map(_is_worth_telling, self.report["findings"]))
            if not self.has_findings and "timeSplit" not in self.report:
                return None
            page = self._folder / "report.html"
            with Popen([PROGRAM, "report", self._json, "--html", page], stdout=PIPE) as shown:
                text = shown.communicate()[0].decode(errors="replace").strip()
            self.text, self.html = _stacks.quote_lines(text), page.read_text("utf-8")
            if not status:
                return None
            return LoopError(self.text, self.report["findings"], self.html, self._saved_loop())
