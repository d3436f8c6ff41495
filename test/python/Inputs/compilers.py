"""The compilers that the tests call. Each is loaded when it is first used."""

import ctypes
import functools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).parents[2]
BUILD = Path(os.environ.get("FIXPOINT_TEST_BUILD", ""))
HOSTS = Path(os.environ["FIXPOINT_HOSTS"])
LIBRARY = BUILD / "test/lib/librewriter.so"
FOUNDING = {"ConvertConcat", "ElementwiseReshapeLike", "ConcatInsertDimElementwiseToBatch"}


@functools.cache
def shape(*words):
    script = TESTS / "compilers/rewriter/shapes.py"
    return subprocess.check_output([sys.executable, script, *words])


def rewrite(text, *words, library=LIBRARY):
    """Runs the test compiler, which has no passes, ignores a driver's failure and frees the GIL."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(text)
        file.flush()
        words = [os.fsencode(word) for word in ("rewriter", file.name, "quiet", *words)]
        main = ctypes.CDLL(str(library)).rewriterMain
        assert main(len(words), (ctypes.c_char_p * len(words))(*words)) == 0


def loop(*words):
    rewrite(shape("renew"), *words)


def end(*words):
    rewrite(shape("peel", "10"), *words)


def enzyme(pipeline="transform-interpreter,enzyme-hlo-remove-transform"):
    """Runs Enzyme-JAX's patterns, by default into the founding loop."""
    sys.path += [str(HOSTS / "enzyme-ad-0.0.15"), str(TESTS / "cases/runners")]
    from enzyme_opt import compiler

    source = (TESTS / "cases/enzyme/cast_of_stack.mlir").read_text()
    return compiler.run_pass_pipeline([], source, f"enzyme,{pipeline}")[1]


def names(error):
    """The patterns of the first finding, without namespaces or template arguments."""
    return {name.split("<")[0].split("::")[-1] for name in error.findings[0]["patterns"]}
