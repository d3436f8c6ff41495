"""`pytest --fixpoint`: a rewrite loop fails the test that met it, and the suite goes on.

A block covers a test's setup and call, another its teardown, and another a module's import.
"""

from __future__ import annotations

import os
import shlex
import warnings
from collections.abc import Generator, Iterable
from typing import Any

import pytest

from ._block import Block
from ._errors import Error, FindingWarning
from ._watch import describe_unwatched

_NOT_CHECKED = 125
_Wrapper = Generator[None, Any, None]


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("fixpoint", "endless rewrite loops in MLIR")
    group.addoption("--fixpoint", action="store_true", help="fail each test that meets a loop")
    group.addoption(
        "--fixpoint-options",
        default="",
        metavar="OPTIONS",
        help="options of 'mlir-fixpoint run', as in --fixpoint-options='--baseline known'",
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("fixpoint"):
        config.pluginmanager.register(_Plugin(config), "fixpoint-watch")


class _Plugin:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.arguments = ["--pytest", *shlex.split(config.getoption("fixpoint_options"))]
        # pytest captures stderr during a test, and a stuck one would take its report along.
        self.stderr = os.dup(2)
        config.add_cleanup(lambda: os.close(self.stderr))
        self.block: Block | None = None
        self.in_test = False
        # Of the blocks that have ended since the last report.
        self.errors: list[Error] = []
        self.warnings: list[str] = []
        # Under xdist, these are gathered from the workers' reports.
        self.met_mlir = self.ran_driver = False
        self.unwatched: set[str] = set()
        self.complaint = ""
        self.open()
        self.close()
        if self.errors:
            raise pytest.UsageError(f"--fixpoint: {self.errors[0]}")

    def open(self) -> None:
        """Neither this nor `close` raises, or pytest would skip a teardown."""
        self.close()
        try:
            folder = self.config.invocation_params.dir
            self.block = Block(self.arguments, self.stderr, folder)
        except Error as error:
            self.errors.append(error)

    def close(self) -> None:
        block, self.block = self.block, None
        if not block or block.inherited:
            return
        try:
            loop = block.close()
        except (Error, OSError) as error:
            self.errors.append(Error(f"watching failed: {error}"))
            return
        self.gather(block.met_mlir, block.runs > 0, block.report["unwatched"])
        if loop:
            self.errors.append(loop)
        elif block.has_findings:
            self.warnings.append(block.text)

    def gather(self, met_mlir: bool, ran_driver: bool, unwatched: Iterable[str]) -> None:
        self.met_mlir |= met_mlir
        self.ran_driver |= ran_driver
        self.unwatched.update(unwatched)

    def conclude(self, report: Any) -> None:
        """Closes the block, and puts into `report` what has not been reported yet."""
        self.close()
        # All so far, since xdist drops the report of a module that was collected.
        report.fixpoint = [self.met_mlir, self.ran_driver, sorted(self.unwatched)]
        if self.errors:
            if report.failed:
                report.sections.append(("The failure that followed", report.longreprtext))
            report.outcome = "failed"
            report.longrepr = "\n".join(
                f"mlir_fixpoint.{type(error).__name__}: {error}" for error in self.errors
            )
            vars(report).pop("wasxfail", None)
        for text in self.warnings:
            message = warnings.WarningMessage(
                FindingWarning(text), FindingWarning, report.fspath, 0
            )
            self.config.hook.pytest_warning_recorded.call_historic(
                kwargs={
                    "warning_message": message,
                    "when": "runtest",
                    "nodeid": report.nodeid,
                    "location": None,
                }
            )
        self.errors, self.warnings = [], []

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> _Wrapper:
        if isinstance(collector, pytest.Module):
            self.open()
        outcome = yield
        if not outcome.excinfo:
            self.conclude(outcome.get_result())

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_setup(self) -> _Wrapper:
        self.open()
        yield

    pytest_runtest_teardown = pytest_runtest_setup

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self) -> _Wrapper:
        report = (yield).get_result()
        # A subtest is reported while its test is still running.
        if (report.when != "setup" or not report.passed) and not self.in_test:
            self.conclude(report)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_call(self) -> _Wrapper:
        self.in_test = True
        yield
        self.in_test = False

    def pytest_runtest_logreport(self, report: Any) -> None:
        self.gather(*getattr(report, "fixpoint", (False, False, ())))

    pytest_collectreport = pytest_runtest_logreport

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self.close()
        if hasattr(self.config, "workerinput") or self.config.getoption("collectonly"):
            return
        passed = session.exitstatus == pytest.ExitCode.OK
        if self.unwatched:
            self.complaint = describe_unwatched(sorted(self.unwatched))
        elif passed and not self.met_mlir:
            self.complaint = "no test met MLIR's greedy driver, so nothing was checked"
        if passed and self.complaint and "--allow-unwatched" not in self.arguments:
            session.exitstatus = _NOT_CHECKED
        elif passed and not self.complaint and not self.ran_driver:
            self.complaint = "no test ran the greedy driver, so nothing was checked"

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.complaint:
            terminalreporter.write_sep("=", "mlir-fixpoint", red=True)
            terminalreporter.write_line(self.complaint)
