"""Every case of one host that loops must compile behind `run --fix`.

usage: fixed_cases.py HOST FOLDER [RUN-OPTION...]
The pass manager verifies the IR after each pass, so status 0 means that it is valid.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3]))
from check_case import bare, command_for, read_header


def check(case, header, options):
    words, environment = command_for(case, header, header["HOST"])
    with tempfile.NamedTemporaryFile() as saved:
        done = subprocess.run(
            ["mlir-fixpoint", "run", "--fix", "--json", saved.name, *options, "--", *words],
            env=environment,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )
        findings = json.loads(Path(saved.name).read_text())["findings"]
    assert done.returncode == 0 and done.stdout.strip(), (case, done.returncode, done.stderr)
    assert "warning" in done.stderr and "error:" not in done.stderr, (case, done.stderr)
    loops = [finding for finding in findings if finding["kind"] != "iteration-limit"]
    assert loops and all(loop["cut"]["declined"] > 0 for loop in loops), (case, loops)
    assert all(loop["cut"]["pattern"] in loop["patterns"] for loop in loops), (case, loops)
    print(case.stem, *sorted(bare(loop["cut"]["pattern"]) for loop in loops))


def main():
    host, folder, *options = sys.argv[1:]
    cases = [(case, read_header(case)) for case in sorted(Path(folder).glob("*/*.mlir"))]
    loops = [c for c in cases if (c[1].get("HOST"), c[1].get("EXPECT")) == (host, "loop")]
    assert loops
    for case, header in loops:
        check(case, header, options)


main()
