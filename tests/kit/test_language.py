"""A designer's code means what it means in Python, or is refused with its line."""

import re
import textwrap
from pathlib import Path

import pytest

import boardsim
from boardsim import kit
from boardsim.kit.language import library
from boardsim.kit.language.translation import translate
from tests.kit.support import line_of, whole_message, written

BEFORE = "import numpy as np\nA, B = [1, 2], [10, 20]"
BODY = """
actions = ("go",)
row = kit.Field(4, start=(3, 1, 3, 1))
after = kit.Field()
hand = kit.Pile(("a", "b"), per_seat=True)
season = kit.Field(names=("spring", "fall"))
def apply(self, action, chance):
    self.hand[0, 0], self.hand[1, 1] = 5, 7
{}
"""


def game_with(folder, statement):
    return written(folder, BODY.format(textwrap.indent(statement, "    ")), BEFORE)


def played(path, engine):
    state = boardsim.game(path).new_state(engine=engine)
    state.apply("go")
    return state.to_dict()


@pytest.mark.parametrize(
    ("statement", "field", "value"),
    [
        ("self.row[:] = A + B", "row", [1, 2, 10, 20]),
        ("self.after = len(A * 3)", "after", 6),
        ("self.row[:] = np.argsort(self.row)", "row", [1, 3, 0, 2]),
        ("self.row += self.row[::-1]", "row", [4, 4, 4, 4]),
        ("self.after = -7 // 2 * 10 + -7 % 2", "after", -39),
        ("self.after = (self.row[0] > 0) + (self.row[1] > 0)", "after", 2),
        ("self.row[self.after == 0] = 9", "row", [3, 9, 3, 1]),
        ("self.hand[0], self.hand[1] = self.hand[1], self.hand[0]", "hand", [{"b": 7}, {"a": 5}]),
        ("self.after = np.sum([n for n in A if n > 5])", "after", 0),
        ("if False:\n    self.after = A[0]\nself.after += B[0]", "after", 10),
    ],
)
def test_what_python_means(tmp_path, engine, statement, field, value):
    assert played(game_with(tmp_path, statement), engine)[field] == value


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("if self.after:\n    late = 1\nself.after = late", "UnboundLocalError"),
        ("self.row.flat[self.row[0] + 1] = 1", "IndexError"),
        ("self.after = self.row[0] ** 40 % 7", "OverflowError"),
    ],
)
def test_what_fails_in_python_fails(tmp_path, engine, statement, error):
    path = game_with(tmp_path, statement)
    with pytest.raises(kit.GameError, match=error) as caught:
        played(path, engine)
    assert f"line {line_of(path, statement.splitlines()[-1])}:" in whole_message(caught.value)


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ('self.after = self.season == "fall"', "compares a number with a word"),
        ("self.after = self.season == 2", "is never 2"),
        ("self.end_turn", "does not call it"),
        ("self.after == 1", "="),
        ("kept = self.hand[0]\nself.hand[0] = self.hand[1]\nself.hand[1] = kept", r"\.copy\(\)"),
        ("import scoring", "move the import"),
    ],
)
def test_a_slip_is_refused_on_every_engine(tmp_path, statement, advice):
    path = game_with(tmp_path, statement)
    line = line_of(path, statement.splitlines()[-1])
    with pytest.raises(kit.GameError, match=f"has a slip: .*line {line}: .*{advice}"):
        boardsim.game(path)


def test_a_table_adds_no_code(tmp_path):
    def lines_of_code(rows):
        table = f"TABLE = [(n, n % 7) for n in range({rows})]"
        body = BODY.format("    self.after = TABLE[chance.roll(6)][1]")
        game = boardsim.game(written(tmp_path, body, table))
        return translate(game._definition.source.code, 2).text.count("\n")

    assert lines_of_code(10) == lines_of_code(10_000)


def test_the_guide_lists_every_function():
    guide = (Path(__file__).parents[2] / "docs" / "spec" / "language.md").read_text()
    names = {function.__name__ for function in library.FUNCTIONS} - {"add_up"}
    names |= {name for methods in library.METHODS.values() for name in methods}
    assert {name for name in names if not re.search(f"`{name}`", guide)} == set()


def test_a_round_passes_when_seats_are_skipped(tmp_path, engine):
    body = """
    actions = ("dig",)
    def apply(self, action, chance):
        self.gold[self.player] += 1
        self.end_turn()
        self.end_turn()
    """
    assert boardsim.simulate(written(tmp_path, body), games=1, engine=engine).mean_score == [2, 0]
