"""Uses the Python names that were released with 3851198."""

import inspect
import warnings

import mlir_fixpoint

ARGUMENTS = """guards fix baseline strict allow_unwatched patience stuck_after max_steps max_seconds
max_memory max_pass_seconds max_pass_memory notice_after every_step""".split()

assert set(ARGUMENTS) <= set(inspect.signature(mlir_fixpoint.watch).parameters)
assert issubclass(mlir_fixpoint.LoopError, mlir_fixpoint.Error)
assert issubclass(mlir_fixpoint.UnwatchedError, mlir_fixpoint.Error)
assert issubclass(mlir_fixpoint.FindingWarning, Warning)

with warnings.catch_warnings(record=True) as heard, mlir_fixpoint.watch() as watcher:
    pass
assert [warning.category for warning in heard] == [mlir_fixpoint.NothingCheckedWarning]
assert watcher.findings == [] and watcher.report["runs"] == 0
