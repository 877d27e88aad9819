"""Helpers for the tests of designers' games."""

import functools
import re
import textwrap
from pathlib import Path

import boardsim

EXAMPLES = Path(boardsim.kit.__file__).parent / "examples"
NAMES = ["tic_tac_toe", "pig", "race", "draft", "bluff", "market", "voyage"]


@functools.cache
def example(name, players=None, **rules):
    return boardsim.game(EXAMPLES / f"{name}.py", players, **rules)


def edited(folder, name, *changes, before=""):
    """A copy of an example, with each old text replaced by the new one after it."""
    text = (EXAMPLES / f"{name}.py").read_text()
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    path = folder / f"{name}.py"
    path.write_text(text.replace("import kit\n", f"import kit\n{textwrap.dedent(before)}", 1))
    return path


def line_of(path, text):
    return next(n for n, line in enumerate(path.read_text().split("\n"), 1) if text in line)


def whole_message(error):
    return "\n".join([str(error), *getattr(error, "__notes__", [])])


def written(folder, body, before="", name="game"):
    """A game of this class body. By default it lasts two rounds, and scores `gold`."""
    path = folder / f"{name}.py"
    base = """
        class Base(kit.Game):
            gold = kit.Field(per_seat=True)

            def is_over(self):
                return self.round > 2

            def score(self, seat):
                return self.gold[seat]
        """
    if re.search(r"^def is_over", textwrap.dedent(body), re.MULTILINE):
        base = base.replace("self.round > 2", "True")  # The round then plays no part.
    parts = [
        "from boardsim import kit",
        *map(textwrap.dedent, (before, base)),
        "class TinyTOY(Base):",
    ]
    path.write_text("\n".join([*parts, textwrap.indent(textwrap.dedent(body), "    ")]))
    return path


def headlines(game, **asked):
    study = boardsim.balance(game, effort="quick", **asked)
    return study, {each["question"]: each for each in study.headlines}
