"""What a block raises, and how a notebook shows it."""

from __future__ import annotations

import html
import json
import os
import subprocess
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ._install import PROGRAM


class Error(Exception):
    """Watching failed. Also the base of the errors below."""


class UnwatchedError(Error):
    """A compiler cannot be watched, so a loop in it would hang."""


class FindingWarning(UserWarning):
    """Findings that fail nothing, such as an iteration cap or a loop that was cut."""


class NothingCheckedWarning(UserWarning):
    """The block met no MLIR, or ran no greedy driver."""


class SavedLoop(NamedTuple):
    report: dict[str, Any]  # Of that loop alone.
    reproducer: bytes
    options: list[str]


def frame_page(page: str) -> str:
    """The frame keeps the page's styles and script out of the notebook."""
    return (
        '<iframe title="mlir-fixpoint report" sandbox="allow-scripts" '
        'style="width: 100%; height: 40rem; border: 1px solid #8884; resize: vertical" '
        f'srcdoc="{html.escape(page)}"></iframe>'
    )


class LoopError(Error):
    """A loop or a limit stopped the compiler. Its message is the report.

    `findings` are the dicts of the JSON report, and `html` is the report as one page.
    """

    def __init__(
        self, text: str, findings: list[dict[str, Any]], html: str, loop: SavedLoop | None = None
    ) -> None:
        super().__init__(text)
        self.findings = findings
        self.html = html
        self._loop = loop
        self._was_shown = False

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.findings, self.html, self._loop)

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Writes what `mlir-fixpoint fix --save` writes, for the first loop. Returns the folder.

        It replays the loop's pass many times, but runs none of your program.
        """
        if not self._loop:
            raise Error(
                "there is no IR to save: it is kept only for a proven loop in a pass, and only if "
                "the passes before it can run again in a fork; try 'mlir-fixpoint fix --save DIR "
                "-- python SCRIPT'"
            )
        with TemporaryDirectory() as scratch:
            report, reproducer = Path(scratch, "report.json"), Path(scratch, "loop.mlir")
            report.write_text(json.dumps(self._loop.report))
            reproducer.write_bytes(self._loop.reproducer)
            options = [*self._loop.options, f"--save={os.fspath(folder)}"]
            done = subprocess.run(
                [PROGRAM, "fix-saved", report, reproducer, *options, "--", sys.executable],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=False,
            )
        # A loop that no guard ends is saved too.
        if done.returncode not in (0, 70):
            said = done.stderr.decode(errors="replace").strip()
            raise Error(said.replace("mlir-fixpoint: error: ", ""))
        return Path(folder)

    def _repr_html_(self) -> str:
        return frame_page(self.html)

    def _render_traceback_(self) -> list[str]:
        """IPython calls this to show an exception that nobody caught, and again for its history."""
        if not self._was_shown:
            sys.modules["IPython"].display.display({"text/html": self._repr_html_()}, raw=True)
        self._was_shown = True
        # The first frame is IPython's own.
        frames = self.__traceback__ and self.__traceback__.tb_next
        return "".join(traceback.format_exception(type(self), self, frames, chain=False)).split(
            "\n"
        )


for _class in Error, UnwatchedError, FindingWarning, NothingCheckedWarning, LoopError:
    _class.__module__ = "mlir_fixpoint"
