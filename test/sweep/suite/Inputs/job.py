"""Compiles with Enzyme-JAX in the middle of other work, which leaves marks in the file 'marks'."""

import sys
from pathlib import Path

from enzyme_opt import compiler, production


def mark(word):
    with open("marks", "r+") as marks:
        marks.seek(0, 2)
        print(word, file=marks)


mark("before")
for source in Path(sys.argv[1]).read_text().split("// -----"):
    compiler.run_pass_pipeline([], source, "enzyme," + production("up/down"))
mark("after")
