"""What installing Voidpost brings with it."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PRACTICE_TABLE = ROOT / "bot" / "voidpost" / "runtime" / "practice"


def names(requirements):
    return {re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower() for requirement in requirements}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")[0]


def test_every_import_is_declared():
    providers, undeclared = packages_distributions(), set()
    for path in (path for folder in ("bot", "rules", "migrations") for path in (ROOT / folder).rglob("*.py")):
        extra = PROJECT["optional-dependencies"]["play"] if path.parent == PRACTICE_TABLE else []
        declared = names(PROJECT["dependencies"] + extra)
        outside = {module for module in imported(path) if not module.startswith("voidpost")} - sys.stdlib_module_names
        undeclared |= {module for module in outside if not names(providers[module]) & declared}
    assert undeclared == set()


def test_make_run_installs_no_extra_and_make_play_only_its_own():
    def installed_by(target):
        plan = subprocess.run(["make", "-nB", target], cwd=ROOT, capture_output=True, text=True, check=True).stdout
        return re.findall(r"pip install .* -e (\S+)", plan)

    assert (installed_by("run"), installed_by("play")) == (["."], ["'.[play]'"])
