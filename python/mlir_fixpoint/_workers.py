"""Takes the workers of `multiprocessing` into the block in which they are started.

A fork server outlasts the block that started it, so the environment does not reach them. But each
new worker unpickles its parent's settings. A worker that has joined fails the pass on a loop, where
any other child exits, which a `Pool` would never notice.
"""

from __future__ import annotations

from collections.abc import Sequence
from multiprocessing import current_process
from typing import Any

from . import _environment
from ._install import load_agent

_KEY = "mlir_fixpoint"


class Invitation:
    def __init__(self, link: bytes, variables: Sequence[bytes]) -> None:
        self._arguments = link, variables

    def __reduce__(self) -> tuple[Any, ...]:
        return _accept, self._arguments


def _accept(link: bytes, variables: Sequence[bytes]) -> Invitation:
    if load_agent().mlirFixpointBlockOpen(link) >= 0:
        _environment.switch(_environment.current(), variables)
    return Invitation(link, variables)


def invite(invitation: Invitation | None) -> None:
    """It holds for the workers that are made from now on."""
    settings = vars(current_process())["_config"]
    if invitation:
        settings[_KEY] = invitation
    else:
        settings.pop(_KEY, None)
