# ruff: noqa: F821 (lit defines config)
"""TIN_BIN names the folder of tin-opt. FileCheck must be on the PATH."""

import os

import lit.formats

config.name = "tin"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_exec_root = os.path.join(os.environ["TIN_BIN"], "..", "test")
config.environment["PATH"] = os.pathsep.join([os.environ["TIN_BIN"], os.environ["PATH"]])
