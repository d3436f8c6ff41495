"""Prints each pattern set of a sweep's JSON report on one line, in a fixed order."""

import json
import sys
from pathlib import Path

lines = []
for entry in json.loads(Path(sys.argv[1]).read_text())["patternSets"]:
    fired, rest = entry.get("firedNames", []), entry.get("neverFired", [])
    assert (entry["fired"], entry["patterns"]) == (len(fired), len(fired) + len(rest)), entry
    own = entry["patterns"] - len(entry.get("upstream", []))
    state = entry.get("cause") or ("searched" if entry["programs"] else "no programs")
    lines.append(f"{entry['pass']}: {entry['fired']} of {entry['patterns']}, {own} own, {state}")
print(*sorted(lines), sep="\n")
