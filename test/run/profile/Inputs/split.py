"""Checks that a report's time adds up. Prints its largest part, and then its passes."""

import json
import sys
from pathlib import Path

report = json.loads(Path(sys.argv[1]).read_text())
split = report["timeSplit"]
parts = {
    name: split[name] for name in ("patterns", "restOfPasses", "outsideMlir", "childProcesses")
}
assert abs(sum(parts.values()) - split["total"]) < 1e-6 and min(parts.values()) >= 0, split
print("most:", max(parts, key=parts.get))
for cost in report["passProfile"]:
    print(cost["pass"], f"runs={cost['runs']} ops={cost['opsBefore']}..{cost['opsAfter']}")
