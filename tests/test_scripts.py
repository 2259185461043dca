"""The scripts and benchmarks are not type-checked, so a rename could leave one broken."""

import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FILES = sorted(path for folder in ("scripts", "benchmarks") for path in (ROOT / folder).glob("[!_]*.py"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}.{path.stem}")
def test_every_script_can_be_imported(path):
    assert importlib.import_module(f"{path.parent.name}.{path.stem}").__doc__
