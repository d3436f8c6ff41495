"""Runs the pipeline in an MLIR reproducer on a compiler that is a Python package.

usage: python replay.py HOST FILE

HOST is the path or the name of the package's library that holds MLIR.
"""

import contextlib
import importlib
import importlib.util
import re
import sys
from pathlib import Path

ENZYME_DIALECTS = [
    "arith",
    "chlo",
    "complex",
    "enzyme",
    "enzymexla",
    "func",
    "math",
    "stablehlo",
    "tensor",
]


def read_pipeline(source: str) -> str:
    found = re.findall(r'mlir_reproducer: \{\s*pipeline: "([^"]*)"', source)
    if not found:
        sys.exit("replay.py: error: the file has no mlir_reproducer block")
    return re.sub(r"\\([0-9A-F]{2})", lambda escape: chr(int(escape[1], 16)), found[-1])


def import_name(folder: Path) -> str:
    roots = [root for root in map(Path, sys.path) if root.resolve() in folder.parents]
    if not roots:
        sys.exit(f"replay.py: error: {folder} is not on Python's path")
    root = max((root.resolve() for root in roots), key=lambda path: len(path.parts))
    return ".".join(folder.relative_to(root).parts)


def run_with_bindings(libraries: Path, source: str, pipeline: str) -> str:
    """For packages with MLIR's own bindings, whose libraries are in `_mlir_libs`."""
    package = import_name(libraries.parent)
    ir = importlib.import_module(f"{package}.ir")
    passmanager = importlib.import_module(f"{package}.passmanager")
    registry, context = ir.DialectRegistry(), ir.Context()
    # By custom, a package adds its dialects and passes in functions named `register_...`.
    for name in sorted({path.name.split(".")[0] for path in libraries.glob("_*.so")}):
        with contextlib.suppress(ImportError):
            extension = importlib.import_module(f"{package}._mlir_libs.{name}")
            for entry in filter(
                re.compile(r"register_\w*(dialects?|passes)$").match, dir(extension)
            ):
                for arguments in [context], [registry], []:
                    with contextlib.suppress(TypeError, AttributeError, RuntimeError):
                        getattr(extension, entry)(*arguments)
                        break
    context.append_dialect_registry(registry)
    context.load_all_available_dialects()
    context.allow_unregistered_dialects = True
    with context:
        operation = ir.Operation.parse(source)
        passmanager.PassManager.parse(pipeline).run(operation)
        return str(operation)


def run_with_enzyme(host: Path, source: str, pipeline: str) -> str:
    """Enzyme-JAX has no bindings, but one entry point that takes text."""
    spec = importlib.util.spec_from_file_location(host.stem, host)
    if not spec or not spec.loader:
        sys.exit(f"replay.py: error: {host} is no Python extension")
    compiler = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(compiler)
    passes = pipeline[pipeline.index("(") + 1 : -1]
    # Its patterns make ops of dialects that only other passes load, and crash without them.
    # The parser loads the dialect that an attribute's name starts with.
    names = ", ".join(f"{dialect}.load" for dialect in ENZYME_DIALECTS)
    return str(compiler.run_pass_pipeline([], f"{source}\n#replay_loads = {{{names}}}", passes)[1])


def find_host(name: str) -> Path:
    if Path(name).exists():
        return Path(name)
    found = (
        path for root in reversed(sys.path) for path in Path(root).glob(f"*/**/{Path(name).name}")
    )
    return next(found, Path(name))


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    host = find_host(sys.argv[1]).resolve()
    source = Path(sys.argv[2]).read_text(encoding="utf-8", errors="replace")
    pipeline = read_pipeline(source)
    if host.stem == "enzyme_call":
        print(run_with_enzyme(host, source, pipeline))
        return
    beside = host.parent.name == "_mlir_libs"
    libraries = host.parent if beside else next(host.parent.glob("*/_mlir_libs"), None)
    if not libraries:
        sys.exit(f"replay.py: error: {host} has no Python bindings of MLIR beside it")
    print(run_with_bindings(libraries, source, pipeline))


if __name__ == "__main__":
    main()
