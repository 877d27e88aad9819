"""The layering that contributing/architecture.md describes."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

import boardsim
from boardsim.games.azul.definition import Azul
from boardsim.games.registry import GAMES
from boardsim.model.definition import Option
from boardsim.model.features import Stock
from boardsim.studies.balance.questions import QUESTIONS

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "python" / "boardsim"
LAYERS = [
    *("_core", "_stored", "support", "stats", "report", "rules", "model", "usercode", "kit"),
    *(
        "games",
        "solving",
        "agents",
        "records",
        "checking",
        "store",
        "play",
        "fitting",
        "experiment",
        "studies",
        "envs",
        "cli",
        "__main__",
    ),
]
NATIVE_LAYERS = ["core", "agents", "learning", "solve", "engine", "games", "kit", "bindings"]
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in [*PACKAGE.rglob("*.py"), PACKAGE / "_core.pyi"]
}


def imports_in(source):
    """Wherever they stand: at the top, in a function, or only for the type checker."""
    named = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            named |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            within = (f"{node.module}.{alias.name}" for alias in node.names)
            named |= {name if name in MODULES else node.module for name in within}
    return named & MODULES.keys()


IMPORTS = {name: imports_in(path.read_text()) for name, path in MODULES.items()}


def test_imports_are_seen_inside_functions():
    source = "def late():\n    from boardsim.play import jobs\n    import boardsim.cli.app"
    assert imports_in(source) == {"boardsim.play.jobs", "boardsim.cli.app"}


def test_a_folder_imports_only_those_above_it():
    def layer(module):
        # The package itself offers every public name, and so lies below all.
        return LAYERS.index(module.split(".")[1]) if "." in module else len(LAYERS)

    assert [(a, b) for a, used in IMPORTS.items() for b in used if layer(b) > layer(a)] == []


def test_no_modules_import_each_other():
    assert len(list(graphlib.TopologicalSorter(IMPORTS).static_order())) == len(MODULES)


def test_a_native_folder_includes_only_those_above_it():
    for path in (ROOT / "cpp").rglob("*.?pp"):
        own = NATIVE_LAYERS.index(path.relative_to(ROOT / "cpp").parts[0])
        included = re.findall(r'#include "(\w+)/', path.read_text())
        assert all(NATIVE_LAYERS.index(folder) <= own for folder in included), path


@pytest.mark.parametrize("name", GAMES)
def test_only_a_games_own_folders_and_the_two_lists_use_it(name):
    sources = [*PACKAGE.rglob("*.py"), *(ROOT / "cpp").rglob("*.?pp")]
    uses = re.compile(rf"boardsim\.\w+\.{name}|\b{name}::|/{name}/|== \"{name}\"")
    others = [p for p in sources if name not in p.relative_to(ROOT).parts]
    assert {p.name for p in others if uses.search(p.read_text())} == {"registry.py", "games.cpp"}


def test_only_the_kit_and_its_check_know_a_games_source():
    asking = (
        name for name, path in MODULES.items() if re.search(r"\._?source\.", path.read_text())
    )
    assert {name.split(".")[1] for name in asking} == {"kit", "checking"}


def test_only_its_own_file_and_the_list_name_a_question():
    others = list((PACKAGE / "studies" / "balance").glob("*.py"))
    for name in QUESTIONS:
        assert [
            p.name for p in others if re.search(rf'(?<!only=)"{name}"(?!`)', p.read_text())
        ] == []


@pytest.mark.parametrize(
    ("member", "value", "complaint"),
    [
        ("features", lambda self: [Stock("wall", ["row 6 column 1"], [1])], "row 6 column 1"),
        ("options", (*Azul.options, Option("line6", "")), "line6"),
        ("options", Azul.options[1:], "line1"),
        ("options", (*Azul.options, Option("corner_bonus", "", part="corners")), "corners"),
        ("score_parts", Azul.score_parts[::-1], "score parts"),
    ],
)
def test_a_name_that_only_one_side_knows_is_an_error(monkeypatch, member, value, complaint):
    monkeypatch.setattr(Azul, member, value)
    with pytest.raises(RuntimeError, match=complaint):
        boardsim.game("azul")


def test_options_are_matched_by_name_and_not_by_place(monkeypatch):
    played = {"games": 20, "agents": "greedy:avoid=marker:prefer=line2"}
    expected = boardsim.simulate("azul", **played).digest
    monkeypatch.setattr(Azul, "options", Azul.options[::-1])
    assert boardsim.simulate("azul", **played).digest == expected


def test_every_public_name_is_there_and_documented():
    assert all(getattr(boardsim, name).__doc__ for name in boardsim.__all__)
    assert not hasattr(boardsim, "no_such_name")
