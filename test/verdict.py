"""Runs a command behind `mlir-fixpoint run` and prints its verdict, for FileCheck.

usage: verdict.py [--both] [--ends] [RUN-OPTION...] -- COMMAND...
  --both  also run with --every-step, which must agree
  --ends  there must be no loop, and the same stdout and status as without us
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path


def describe(finding):
    words = [finding["kind"], ",".join(finding["patterns"]), f"lap={len(finding['lap'])}"]
    for field in "growth", "made":
        words += [f"{field}:{op}={n}" for op, n in finding.get(field, {}).items()]
    words += [f"{key}={finding[key]}" for key in ("lapsPerRepeat", "direction") if key in finding]
    outcomes = {step["outcome"] for step in finding.get("lapSteps", [])}
    return " ".join([*words, *sorted(outcomes), f"hits={finding['hits']}"])


def watch(options, command):
    with tempfile.NamedTemporaryFile() as saved:
        words = ["mlir-fixpoint", "run", "--json", saved.name, *options, "--", *command]
        done = subprocess.run(words, stdout=subprocess.PIPE, timeout=300, check=False)
        report = json.loads(Path(saved.name).read_text())
    lines = [f"status={done.returncode} findings={len(report['findings'])}"]
    return done, report, lines + [describe(finding) for finding in report["findings"]]


def main():
    split = sys.argv.index("--")
    words, command = sys.argv[1:split], sys.argv[split + 1 :]
    options = [word for word in words if word not in ("--both", "--ends")]
    done, report, lines = watch(options, command)
    if "--both" in words:
        other = watch([*options, "--every-step"], command)[2]
        assert other == lines, (lines, other)
    if "--ends" in words:
        plain = subprocess.run(command, stdout=subprocess.PIPE, timeout=300, check=False)
        assert report["runs"] > 0
        assert all(f["kind"] == "iteration-limit" for f in report["findings"]), lines
        assert (done.returncode, done.stdout) == (plain.returncode, plain.stdout)
    print("\n".join(lines))
    print(f"runs={report['runs']}")


main()
