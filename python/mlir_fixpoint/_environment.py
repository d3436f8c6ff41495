"""The variables through which the child processes of a block are watched."""

from __future__ import annotations

from collections.abc import Sequence
from os import environb

VARIABLES = b"LD_PRELOAD", b"ASAN_OPTIONS"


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
