"""Prints each finding of a sweep's JSON report on one line, in a fixed order."""

import json
import sys
from pathlib import Path


def names(sets):
    return " ".join(sorted(s.removeprefix("transform.apply_patterns.") for s in sets))


def describe(finding):
    kind = finding["kind"]
    kind = "loop" if kind in ("cycle", "growth", "no-progress") else kind
    inputs = " ".join(Path(label).name for label in finding["inputs"])
    return (
        f"{kind} [{names(finding.get('smallestSet', []))}]"
        f" {'latent' if finding['latent'] else 'whole'}"
        f" hidden by [{names(finding.get('hiddenBy', []))}] on [{inputs}]"
    )


report = json.loads(Path(sys.argv[1]).read_text())
print(*sorted(map(describe, report["findings"])), sep="\n")
print(f"never fired [{names(report.get('neverFired', []))}]")
