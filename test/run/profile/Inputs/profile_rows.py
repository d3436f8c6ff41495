"""Prints the profile of a JSON report, for FileCheck. It must have the costliest first."""

import json
import sys
from pathlib import Path

rows = json.loads(Path(sys.argv[1]).read_text())["profile"]
times = [row["seconds"] for row in rows]
assert times == sorted(times, reverse=True) and times[0] > 0, times
for row in rows:
    counts = (f"{key}={row.get(key, 0)}" for key in ("tries", "rewrites", "unchanged"))
    print(row.get("pass", "-"), row["pattern"], *counts)
