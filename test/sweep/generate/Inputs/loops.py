"""Prints what a sweep's JSON report says of its generated programs, in a fixed order."""

import json
import sys
from pathlib import Path

report = json.loads(Path(sys.argv[1]).read_text())
lines = set()
for finding in report["findings"]:
    flags = [flag for flag in ("generated", "latent", "selfUse") if finding.get(flag)]
    kind = "loop" if finding["kind"] in ("cycle", "growth", "no-progress") else finding["kind"]
    lines.add(f"{kind} [{' '.join(flags)}] {' '.join(sorted(finding['patterns']))}")
print(*sorted(lines), sep="\n")
made = report.get("generated", {})
programs, valid = made.get("programs", 0), made.get("valid", 0)
print(f"{programs} programs, {'most' if 5 * valid >= 4 * programs else 'few'} valid")
