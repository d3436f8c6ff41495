"""Turns a hang in MLIR's greedy rewrite driver into an exception.

with mlir_fixpoint.watch():
    compile_the_model()
"""

from ._errors import Error, FindingWarning, LoopError, NothingCheckedWarning, UnwatchedError
from ._extension import load_ipython_extension, unload_ipython_extension
from ._watch import Watch, watch

__all__ = [
    "Error",
    "FindingWarning",
    "LoopError",
    "NothingCheckedWarning",
    "UnwatchedError",
    "Watch",
    "load_ipython_extension",
    "unload_ipython_extension",
    "watch",
]
