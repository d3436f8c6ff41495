# ruff: noqa: F821 (lit defines config and lit_config)
"""The test suite. docs/development.md lists its features and substitutions."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

source, build = Path(config.source_root), Path(config.build_root)
# A sanitized build lies in a plain one, and has only the program of its own.
program = build / "bin"
if config.sanitized:
    build = build.parent
runners = source / "test/cases/runners"
hosts = Path(os.environ.get("FIXPOINT_HOSTS", source / ".hosts"))

config.name = "sanitized" if config.sanitized else "mlir-fixpoint"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "runners", "compilers"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(program.parent / "test/lit")

folders = [
    program,
    build / "test/bin",
    config.llvm_tools,
    hosts / "tools/bin",
    os.environ["PATH"],
]
config.environment["PATH"] = os.pathsep.join(map(str, folders))
config.environment["XDG_CACHE_HOME"] = str(build / "test/cache")
config.environment["FIXPOINT_HOSTS"] = str(hosts)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
if config.sanitized:
    # No exit status is left over for the sanitizers, so scripts/test.sh looks for their logs.
    config.available_features.add("sanitized")
    for variable in "ASAN_OPTIONS", "UBSAN_OPTIONS":
        config.environment[variable] = f"log_path={program.parent}/logs/log"


def substitute(name, *words):
    config.substitutions.append((name, shlex.join(map(str, words))))


substitute(
    "%opt-with-passes",
    *(
        "mlir-opt",
        f"--load-pass-plugin={build}/test/lib/libtest-passes.so",
        "--allow-unregistered-dialect",
    ),
    *(source / "test/run/Inputs/functions.mlir", "-o", "/dev/null"),
)
substitute("%tin", "bash", source / "test/with_tin.sh", build / "test/tin")
substitute("%python", sys.executable)
substitute("%cases", source / "test/cases")
substitute("%source", source)
substitute("%build", build)
substitute("%mlir-dir", config.mlir_dir)
substitute("%exits", "bash", source / "test/exits.sh")
substitute("%verdict", sys.executable, source / "test/verdict.py")
substitute("%shape", sys.executable, source / "test/compilers/rewriter/shapes.py")
substitute("%check-case", sys.executable, source / "test/check_case.py")

for tool in "actionlint", "python3.14":
    if shutil.which(tool, path=config.environment["PATH"]):
        config.available_features.add(tool)
mounts = "unshare --mount mount -t tmpfs none /tmp"
if subprocess.run(mounts, shell=True, capture_output=True, check=False).returncode == 0:
    config.available_features.add("mount-namespaces")
if Path("/usr/lib/llvm-19/bin/mlir-opt").exists():
    config.available_features.add("mlir-19")
for host in hosts.glob("*-*"):
    config.available_features.add(host.name)
    substitute(f"%{{on {host.name}}}", "env", f"PYTHONPATH={host}")
    if host.name.startswith("torch-mlir-"):
        substitute("%{torch-mlir-opt}", host / "torch_mlir/_mlir_libs/torch-mlir-opt")
    if host.name.startswith("iree-base-compiler-"):
        substitute(f"%{{{host.name}}}", host / "iree/compiler/_mlir_libs")
    if host.name.startswith("enzyme-ad-"):
        words = "env", f"PYTHONPATH={host}", sys.executable, runners / "enzyme_opt.py"
        substitute(f"%{{{host.name}}}", *words)
