"""watch() in one interpreter, with the test compiler."""

import multiprocessing
import os
import pickle
import shutil
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import mlir_fixpoint
import pytest
from compilers import BUILD, LIBRARY, end, loop, rewrite, shape
from mlir_fixpoint import LoopError, watch

pytestmark = pytest.mark.filterwarnings("error")


@contextmanager
def raises_loop(kind="cycle", **options):
    with pytest.raises(LoopError) as caught, watch(**{"patience": 0, **options}):
        yield caught
    assert [finding["kind"] for finding in caught.value.findings] == [kind]


def test_a_swallowed_failure_raises_with_the_report(capfd):
    with raises_loop() as caught:
        loop()
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.findings[0]["patterns"] == ["renew"]
    assert "endless rewrite loop: renew" in str(error)
    assert error.html.lower().startswith("<!doctype html>")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("own", [ValueError(), SystemExit(0)])
def test_another_error_becomes_the_cause(own):
    with raises_loop() as caught:
        loop()
        raise own
    assert caught.value.__cause__ is own


def test_another_error_passes_if_nothing_loops():
    with pytest.raises(ValueError), watch():
        raise ValueError


def test_blocks_leave_nothing_behind(tmp_path, monkeypatch):
    def state():
        with open("/proc/self/maps") as maps:
            mapped = maps.read().count("/mlir-fixpoint-")
        return mapped, os.listdir("/proc/self/fd"), dict(os.environ), os.listdir(tmp_path)

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    before, watcher = state(), watch()
    for _ in range(3):
        with watcher:
            end()
        assert watcher.report["runs"] == 1
    assert state() == before


def test_hooks_only_forward_outside_a_block():
    watcher = watch(max_steps=5)
    with pytest.raises(LoopError, match="over-budget"), watcher:
        end()
    rewrite(shape("peel", "10"))
    with pytest.warns(mlir_fixpoint.NothingCheckedWarning), watch() as later:
        pass
    assert later.report["runs"] == 0


def test_the_innermost_block_holds_for_all_threads():
    with ThreadPoolExecutor(1) as pool, watch() as outer:
        pool.submit(end).result()
        with raises_loop("over-budget", max_steps=5):
            pool.submit(end).result()
        pool.submit(end).result()
    assert (outer.report["runs"], outer.findings) == (2, [])


def test_blocks_may_close_in_any_order():
    before = dict(os.environ)
    first, second = watch(), watch(patience=0)
    first.__enter__()
    end()
    second.__enter__()
    first.__exit__(None, None, None)
    loop()
    with pytest.raises(LoopError):
        second.__exit__(None, None, None)
    assert dict(os.environ) == before


def test_blocks_open_and_close_while_threads_compile(tmp_path):
    guards = tmp_path / "guards"
    guards.write_text("version 1\nguard never\n  decline renew\n  when root is t.renew\n")
    done = threading.Event()

    def compile_on(library):
        while not done.is_set():
            rewrite(shape("peel", "10"), "rewrites=3", library=library)

    # Each copy is new to the agent, and so is patched while it runs.
    for copy in range(2):
        done.clear()
        library = shutil.copy(LIBRARY, tmp_path / f"{copy}.so")
        rewrite(shape("peel", "10"), library=library)
        with ThreadPoolExecutor(2) as pool:
            threads = [pool.submit(compile_on, library) for _ in range(2)]
            try:
                for turn in range(4):
                    with watch(guards=[guards] * (turn % 2)) as watcher:
                        rewrite(shape("peel", "10"), library=library)
                    assert watcher.report["runs"] > 0
            finally:
                done.set()
        for thread in threads:
            thread.result()


def test_a_loop_raises_where_children_are_ignored():
    shape("renew")
    before = signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        with raises_loop():
            loop()
    finally:
        signal.signal(signal.SIGCHLD, before)


def test_a_change_to_our_variables_outlasts_the_block(monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "verbosity=0")
    with watch():
        end()
        os.environ["ASAN_OPTIONS"] += ":detect_leaks=0"
    assert os.environ["ASAN_OPTIONS"] == "verbosity=0:detect_leaks=0"


def test_a_child_compiler(tmp_path):
    (tmp_path / "loops.mlir").write_bytes(shape("renew"))
    with raises_loop() as caught:
        subprocess.run([BUILD / "test/bin/rewriter", "loops.mlir"], cwd=tmp_path, check=True)
    assert caught.value.__cause__.returncode == 70


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver", "forkserver", None])
def test_a_worker_lives_on(method):
    with raises_loop(), multiprocessing.get_context(method).Pool(1) as pool:
        pool.apply(loop)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_an_older_pool_is_named_once_if_it_compiles(capfd):
    with multiprocessing.Pool(2, initializer=end) as pool:
        with watch():
            end()
            pool.map(sum, [range(10**7)] * 2)
        said = ""
        with pytest.raises(mlir_fixpoint.UnwatchedError, match="before this block"), watch():
            pool.map_async(loop, ["quiet"] * 2)
            while not said:
                time.sleep(0.1)
                said += capfd.readouterr().err
    assert (said + capfd.readouterr().err).count("warning") == 1


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_idle_workers_may_outlast_a_block(capfd):
    with watch():
        pool = multiprocessing.Pool(2, initializer=end)
        pool.apply(end)
    pool.terminate()
    assert not capfd.readouterr().err


def test_advice_is_python_and_names_the_line():
    with raises_loop() as caught:
        loop()
    advice = str(caught.value).partition("what to do next:\n")[2].splitlines()
    assert "watch(fix=True)" in advice[0] and "error.save(" in advice[1]
    assert not any(" --" in line or "COMMAND" in line for line in advice)
    assert "compilers.py" in str(caught.value) and ": assert main(len(words)" in str(caught.value)
    with pytest.raises(mlir_fixpoint.Error, match="no IR to save"):
        caught.value.save("unused")


def test_a_profile(capfd):
    with watch(profile=True) as watcher:
        end()
    assert "seconds in all" in capfd.readouterr().err
    assert watcher.report["profile"] and watcher.report["timeSplit"]["patterns"] > 0


def test_a_child_without_the_agent(tmp_path, capfd):
    (tmp_path / "loops.mlir").write_bytes(shape("renew"))
    with pytest.raises(mlir_fixpoint.UnwatchedError, match="did not load the agent"), watch():
        child = subprocess.Popen([BUILD / "test/bin/rewriter", tmp_path / "loops.mlir"], env={})
        try:
            for _ in range(1000):
                if "cannot watch" in capfd.readouterr().err:
                    break
                time.sleep(0.1)
        finally:
            child.kill()
            child.wait()


def test_a_baseline_accepts_a_loop(tmp_path):
    with raises_loop() as caught:
        loop()
    (tmp_path / "known").write_text(caught.value.findings[0]["id"])
    with pytest.warns(mlir_fixpoint.FindingWarning, match="cut the loop"):
        with watch(baseline=tmp_path / "known", patience=0) as watcher:
            loop()
    assert watcher.findings[0]["accepted"]


def test_a_warning_raises_only_if_strict():
    with pytest.warns(mlir_fixpoint.FindingWarning, match="iteration-limit"), watch():
        end("rewrites=1", "iterations=1")
    with raises_loop("iteration-limit", strict=True):
        end("rewrites=1", "iterations=1")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"guards": "absent.guards"}, "absent.guards"),
        ({"baseline": "absent"}, "absent"),
        ({"patience": -1}, "patience"),
    ],
)
def test_a_bad_option_is_refused_on_entry(options, message):
    with pytest.raises(mlir_fixpoint.Error, match=message), watch(**options):
        pytest.fail("the block ran")
