"""Where the program and its agent are."""

import ctypes
import shutil
from pathlib import Path

# In a wheel this folder is their install prefix. In a checkout they are on the PATH.
_BUNDLED = Path(__file__).parent / "bin" / "mlir-fixpoint"
PROGRAM = Path(
    _BUNDLED if _BUNDLED.exists() else shutil.which("mlir-fixpoint") or _BUNDLED
).resolve()
AGENT = PROGRAM.parent.parent / "lib" / "mlir-fixpoint" / "agent.so"


def load_agent() -> ctypes.CDLL:
    # Global, so that libraries which are loaded later find its hook.
    return ctypes.CDLL(str(AGENT), ctypes.RTLD_GLOBAL)
