"""Prints a report with laps of 1 to 10 steps and of 300, and long names."""

import json

findings = []
for length in [*range(1, 11), 300]:
    lap = [f"mlir::toy::ConcatInsertDimElementwiseToBatch{i}<toy::AddOp>" for i in range(length)]
    findings.append({"kind": "cycle", "patterns": lap, "lap": lap, "growth": {}})
print(json.dumps({"version": 1, "runs": 1, "findings": findings}))
