import os
import subprocess

import pytest


@pytest.mark.parametrize("name", ["loops", "ends"])
def test_canonicalize(name):
    path = os.path.join(os.environ["EXAMPLES"], f"{name}.mlir")
    subprocess.run(["mlir-opt", "--canonicalize", path], check=True)
