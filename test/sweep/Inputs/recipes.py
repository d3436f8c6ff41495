"""Takes the recipes out of the manual and the action, so that tests can check and run them.

usage: recipes.py SOURCE FOLDER
"""

import pathlib
import re
import shlex
import sys

import yaml

source, folder = map(pathlib.Path, sys.argv[1:])
page = (source / "docs/ci.md").read_text()
action = yaml.safe_load((source / "action.yml").read_text())
(workflow,) = re.findall(r"^```yaml\n(.*?)^```", page, re.M | re.S)

# actionlint checks the inputs of a local action, but the steps only of a workflow.
workflows = folder / ".github/workflows"
workflows.mkdir(parents=True)
(folder / "action.yml").write_text((source / "action.yml").read_text())
(workflows / "manual.yml").write_text(workflow.replace("OWNER/mlir-fixpoint@main", "./"))
steps = {
    "on": {"workflow_call": {"inputs": {name: {"type": "string"} for name in action["inputs"]}}},
    "jobs": {"steps": {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}},
}
(workflows / "steps.yml").write_text(yaml.safe_dump(steps))

blocks = re.findall(r"^```sh\n(.*?)^```", page, re.M | re.S)
for name, word in ("keep", "mkdir base"), ("gate", "--base"), ("night", "--corpus"):
    (block,) = (block for block in blocks if word in block)
    # The tests have their builds already, and less time.
    block = re.sub(r"^cmake .*\n", "", block).replace("--time 1800", "--time 2")
    (folder / f"{name}.sh").write_text(block)


def expand(step):
    if "run" in step:
        return step["run"]
    if not step["uses"].startswith("OWNER"):
        return ""
    inputs = {name: facts.get("default") for name, facts in action["inputs"].items()} | step["with"]
    inputs["time"] = "${TIME}"
    (inner,) = (step for step in action["runs"]["steps"] if "run" in step)
    values = {
        name: inputs[re.search(r"inputs\.(\w+)", text)[1]] for name, text in inner["env"].items()
    }
    settings = (
        f"export {name}={text if name == 'SWEEP_TIME' else shlex.quote(text)}"
        for name, text in values.items()
    )
    return "\n".join([*settings, inner["run"]])


def applies(step, event):
    test = re.fullmatch(r"github.event_name (.=) '(\w+)'", step.get("if", ""))
    # The cache always has the base here, so a step for when it lacks that has no match.
    return test and (test[1] == "==") == (test[2] == event)


for event in "push", "pull_request", "schedule":
    job = yaml.safe_load(workflow)["jobs"]["sweep"]["steps"]
    (folder / f"{event}.sh").write_text(
        "\n".join(expand(step) for step in job if applies(step, event))
    )
