"""Every case of one host that loops must compile behind `run --fix`, to the same bytes twice.

usage: fixed_cases.py HOST FOLDER [RUN-OPTION...]
The output may have no more ops than under the guard that `fix` finds.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3]))
from check_case import bare, command_for, read_header


def count_ops(text):
    return len(re.findall(r'^\s*(%[^=]*= )?"?[a-z_]+\.[a-z_]', text, re.MULTILINE))


def check(case, header, options, folder):
    words, environment = command_for(case, header, header["HOST"])

    def run(*before):
        done = subprocess.run(
            ["mlir-fixpoint", *before, *options, "--", *words],
            env=environment,
            cwd=folder,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )
        assert done.returncode == 0 and done.stdout.strip(), (case, before, done.stderr)
        return done

    fixed = run("run", "--fix", "--json", "r.json")
    assert "warning" in fixed.stderr and "error:" not in fixed.stderr, (case, fixed.stderr)
    assert run("run", "--fix").stdout == fixed.stdout, case

    findings = json.loads((folder / "r.json").read_text())["findings"]
    cuts = [finding["cut"] for finding in findings if "cut" in finding]
    if header["EXPECT"] == "iteration-limit" and not cuts:
        assert run("run").stdout == fixed.stdout, case
        return
    assert cuts and all(cut["declined"] > 0 for cut in cuts), (case, cuts)

    run("fix", "--whole-command", "--neighbours", "0", "-o", f"{case.stem}.guards")
    ops = count_ops(fixed.stdout), count_ops(run("run", "--guards", f"{case.stem}.guards").stdout)
    print(case.stem, *ops, *sorted(bare(cut["pattern"]) for cut in cuts), flush=True)
    assert ops[0] <= ops[1], (case, ops)


def main():
    host, folder, *options = sys.argv[1:]
    cases = [(case, read_header(case)) for case in sorted(Path(folder).glob("*/*.mlir"))]
    loops = [
        (case, header)
        for case, header in cases
        if header.get("HOST") == host and header.get("EXPECT") in ("loop", "iteration-limit")
    ]
    assert loops
    for case, header in loops:
        with tempfile.TemporaryDirectory() as scratch:
            check(case, header, options, Path(scratch))


if __name__ == "__main__":
    main()
