"""`%load_ext mlir_fixpoint`: each cell of IPython is a block."""

from __future__ import annotations

import warnings
from typing import Any

from ._errors import Error
from ._watch import Watch, describe_unwatched, watch


class _Cells:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._open: list[Watch] = []  # A magic may run a cell inside a cell.

    def begin(self, _info: Any = None) -> None:
        try:
            self._open.append(watch(allow_unwatched=True).__enter__())
        except Error as error:
            warnings.warn(f"this cell is not watched: {error}", stacklevel=1)

    def end(self, result: Any = None) -> None:
        if not self._open:
            return
        raised = getattr(result, "error_in_exec", None)
        watcher = self._open.pop()
        try:
            watcher.__exit__(None, raised, None)
        except Error as error:
            self._shell.showtraceback((type(error), error.with_traceback(None), None))
            if result:
                result.error_in_exec = error
        if unwatched := watcher.report.get("unwatched"):
            warnings.warn(describe_unwatched(unwatched), stacklevel=1)


_loaded: dict[int, _Cells] = {}


def load_ipython_extension(shell: Any) -> None:
    cells = _loaded[id(shell)] = _Cells(shell)
    shell.events.register("pre_run_cell", cells.begin)
    shell.events.register("post_run_cell", cells.end)


def unload_ipython_extension(shell: Any) -> None:
    cells = _loaded.pop(id(shell))
    shell.events.unregister("pre_run_cell", cells.begin)
    shell.events.unregister("post_run_cell", cells.end)
    cells.end()
