"""The layering that docs/architecture.md describes."""

import ast
import re
from pathlib import Path

import pytest

import boardsim
from boardsim.games.registry import GAMES

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "python" / "boardsim"
LAYERS = [
    "rules",
    "reference",
    "games",
    "agents",
    "envs",
    "stats",
    "runs",
    "analysis",
    "report",
    "cli",
]


@pytest.mark.parametrize("layer", [name for name in LAYERS if (PACKAGE / name).is_dir()])
def test_a_folder_imports_only_those_before_it(layer):
    later = {f"boardsim.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :]}
    for path in (PACKAGE / layer).rglob("*.py"):
        imports = [n for n in ast.parse(path.read_text()).body if isinstance(n, ast.ImportFrom)]
        assert not {".".join(node.module.split(".")[:2]) for node in imports} & later, path


@pytest.mark.parametrize("name", GAMES)
def test_only_a_games_own_files_and_the_two_lists_use_it(name):
    sources = [*PACKAGE.rglob("*.py"), *(ROOT / "cpp").rglob("*.?pp")]
    uses = re.compile(rf"boardsim\.\w+\.{name}|\b{name}::|\"{name}/|== \"{name}\"")
    others = [p for p in sources if name not in str(p.relative_to(ROOT))]
    assert {p.name for p in others if uses.search(p.read_text())} == {"registry.py", "games.cpp"}


def test_every_public_name_is_there_and_documented():
    assert all(getattr(boardsim, name).__doc__ for name in boardsim.__all__)
    assert not hasattr(boardsim, "no_such_name")
