# ruff: noqa: F821 (lit defines config and lit_config)
"""A lit suite with a %fixpoint substitution, which watches one RUN line."""

import os
import shlex

import lit.formats

config.name = "fixpoint-example"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params.get("out", os.path.abspath("lit-output"))
tools = lit_config.params.get("tools", "/usr/lib/llvm-22/bin")
config.environment["PATH"] = os.pathsep.join([tools, os.environ["PATH"]])

# These two lines are all that an existing suite needs.
fixpoint = shlex.quote(lit_config.params.get("fixpoint", "mlir-fixpoint"))
config.substitutions.append(("%fixpoint", f"{fixpoint} run --stuck-after 30 --max-seconds 180 --"))
