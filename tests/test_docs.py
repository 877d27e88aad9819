"""The examples in the docs and the docstrings run, and the links lead somewhere."""

import doctest
import json
import re
import runpy
from pathlib import Path

import pytest

import boardsim
from tests.kit.support import example

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("contributing/*.md")])


def block(page, language, containing):
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    return next(text for text in blocks if containing in text)


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in p.read_text()], ids=lambda p: p.name)
def test_python_sessions(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(page), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def test_the_reference_has_the_docstrings_as_they_are():
    """So its examples, which run above, are theirs. `make reference` writes it again."""
    written = runpy.run_path(ROOT / "docs" / "make_reference.py")["reference"]()
    assert (ROOT / "docs" / "spec" / "reference.md").read_text() == written
    sources = "".join(path.read_text() for path in (ROOT / "python").rglob("*.py"))
    assert sources.count("    >>> ") == written.count(">>> ")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_manual_is_short():
    manual = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    assert sum(len(page.read_text().split()) for page in manual) <= 12_000


def test_the_code_names_only_pages_that_exist():
    sources = [*ROOT.glob("python/**/*.py"), *ROOT.glob("cpp/**/*.?pp")]
    named = {page for path in sources for page in re.findall(r"docs/[\w/-]+\.md", path.read_text())}
    assert [page for page in named if not (ROOT / page).exists()] == [] != sorted(named)


def test_the_guides_game_is_the_example(tmp_path):
    (path := tmp_path / "guide.py").write_text(block("own-games.md", "python", "class Pig"))
    assert boardsim.game(path) == example("pig")


def test_the_example_files(cli, tmp_path):
    (path := tmp_path / "example.toml").write_text(block("spec/formats.md", "toml", "column_bonus"))
    assert boardsim.game("azul", rules=path).rules["wall"] == "gray"
    assert boardsim.replay(json.loads(block("spec/formats.md", "json", "events"))).player == 0
    path.write_text(block("spec/pergola.md", "toml", "lavender_flowers"))
    assert cli("score", "pergola", path, "--json").json()["total"] == 81
