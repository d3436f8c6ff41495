"""Prints the pass cycles of a JSON report, a line each, and then their diffs."""

import json
import sys
from pathlib import Path

findings = json.loads(Path(sys.argv[1]).read_text())["findings"]
print(f"findings={len(findings)}")
for finding in findings:
    assert finding["kind"] == "pass-cycle", finding
    stopped = finding.get("stopped", False)
    assert not stopped or finding["rounds"] >= 1000, finding
    print(f"{','.join(finding['passes'])} in {finding['pass']} stopped={stopped}")
    print(*finding["passDiffs"], sep="--\n")
