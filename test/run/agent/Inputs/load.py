"""Loads the test compiler as Python loads an extension. usage: load.py HOW LIBRARY FILE..."""

import _ctypes
import ctypes
import os
import shutil
import sys
import tempfile
import threading
import time

how, path, *files = sys.argv[1:]


def rewrite(library, file):
    words = [b"rewriter", os.fsencode(file), b"quiet"]
    assert library.rewriterMain(len(words), (ctypes.c_char_p * len(words))(*words)) == 0


if how == "memory":
    memory = os.memfd_create("compiler")
    with open(path, "rb") as source:
        os.write(memory, source.read())
    path = f"/proc/self/fd/{memory}"
if how == "second":
    ctypes.CDLL(files.pop(0))
if how == "dlmopen":
    dlmopen = ctypes.CDLL(None).dlmopen
    dlmopen.restype = ctypes.c_void_p
    library = ctypes.CDLL(path, handle=dlmopen(ctypes.c_long(-1), path.encode(), os.RTLD_NOW))
else:
    library = ctypes.CDLL(path)
if how == "fork":
    if os.fork() != 0:
        os.wait()
        sys.exit(0)
elif how == "hermit":
    os.closerange(3, 1 << 16)
    os.chdir("/")
    os.environ.clear()
elif how == "reload":
    # A library stays loaded while a thread that has used its thread-locals lives.
    threading.Thread(target=rewrite, args=(library, files.pop(0))).start()
    while len(os.listdir("/proc/self/task")) > 1:
        time.sleep(0.01)
    _ctypes.dlclose(library._handle)
    with open("/proc/self/maps") as maps:
        assert path not in maps.read(), "it was not unloaded"
    library = ctypes.CDLL(path)
elif how == "server":
    if os.fork() != 0:
        sys.exit(0)
    # It waits for a request.
    open(files.pop(0)).close()
elif how == "two":
    with tempfile.TemporaryDirectory() as folder:
        rewrite(ctypes.CDLL(shutil.copy(path, folder)), files.pop(0))
for file in files:
    rewrite(library, file)
