"""As test_fuzz.py, for what boardsim has stored itself, and for the text of a designer's game."""

import io
import random
import tokenize

import pytest

import boardsim
from boardsim.checking import short
from boardsim.fitting import cache as fits
from boardsim.kit import jit
from boardsim.solving import solver
from boardsim.store.folder import RESULT
from boardsim.store.sealed import seal, unseal
from boardsim.support import cache
from tests.kit.support import EXAMPLES, NAMES, example
from tests.test_fuzz import TRIES, accepted, spoiled


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)


STUDIES = {
    "balance": lambda **own: boardsim.balance("azul", effort="quick", **own),
    "cards": lambda **own: boardsim.balance(example("market"), effort="quick", **own),
    "match": lambda **own: boardsim.match("azul", agents="greedy,random", games=40, **own),
    "compare": lambda **own: boardsim.compare(boardsim.game("azul", row_bonus=3), games=40, **own),
    "sweep": lambda **own: boardsim.sweep("azul", over={"row_bonus": [1, 2]}, games=40, **own),
    "tune": lambda **own: boardsim.tune(
        "azul",
        over={"seat_bonus[1]": [0, 1, 2]},
        agents="greedy",
        confirm="random",
        games=2000,
        **own,
    ),
}


@pytest.mark.usefixtures("small_effort")
@pytest.mark.parametrize("study", STUDIES)
def test_stored_measurements(study, rng, tmp_path):
    """Their checksum is mended, so that the faults get past it."""
    STUDIES[study](store=tmp_path)
    whole = unseal(tmp_path / RESULT)

    def opened(stored):
        try:
            (tmp_path / RESULT).write_bytes(seal(stored))
        except (TypeError, ValueError):
            raise boardsim.InputError("no file could hold this") from None
        return boardsim.load(tmp_path)

    for result in accepted(opened, (spoiled(whole, rng) for _ in range(TRIES // 4))):
        assert "<script" not in result._repr_html_()
        assert result.to_dict().keys() >= {"game", "games"}


def test_entries_of_the_cache(rng, tmp_path, monkeypatch):
    """There is one for the machine code, the check, the fit and the solution."""
    monkeypatch.setenv("BOARDSIM_CACHE", str(tmp_path))

    def answers():
        for remembering in (fits._kept_for, solver._attempt):
            remembering.cache_clear()
        monkeypatch.setattr(jit, "_engines", {})
        monkeypatch.setattr(short, "_passed", set())
        game = boardsim.game(EXAMPLES / "race.py")
        played = boardsim.simulate(game, agents="skilled", games=50)
        return played.digest, boardsim.solve(game).win_share

    expected = answers()
    assert len(cache.entries()) == 4
    for _ in range(1 + TRIES // 100):
        for entry in cache.entries():
            held = bytearray(entry.read_bytes())
            start = rng.randrange(len(held))
            held[start : start + rng.choice([1, 8, len(held)])] = rng.randbytes(rng.randrange(3))
            entry.write_bytes(held)
        assert answers() == expected


ODD_WORDS = [
    *("0", "1", "-1", "2", "10**6", "10**30", "0.5", "None", "True", "''", "'a'", "()", "[]"),
    *("+", "-", "*", "//", "/", "%", "<<", "==", "<", "and", "or", "not", "in", "is", ",", ""),
]


def with_a_slip(text, rng):
    """One word is swapped for another of its kind, or for an odd one."""
    kinds = (tokenize.NAME, tokenize.NUMBER, tokenize.OP, tokenize.STRING)
    words = [w for w in tokenize.generate_tokens(io.StringIO(text).readline) if w.type in kinds]
    word = rng.choice([each for each in words if each.start[0] == each.end[0]])
    alike = [each.string for each in words if each.type == word.type]
    lines = text.split("\n")
    line = lines[word.start[0] - 1]
    swapped = rng.choice(alike if rng.random() < 0.5 else ODD_WORDS)
    lines[word.start[0] - 1] = line[: word.start[1]] + swapped + line[word.end[1] :]
    return "\n".join(lines)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_the_text_of_a_game(rng, tmp_path):
    texts = [(EXAMPLES / f"{name}.py").read_text() for name in NAMES if name != "market"]

    def played(text):
        (path := tmp_path / f"game_{rng.getrandbits(32)}.py").write_text(text)
        return path, boardsim.simulate(path, games=2)

    for path, compiled in accepted(
        played, (with_a_slip(rng.choice(texts), rng) for _ in range(TRIES // 2))
    ):
        assert compiled.digest == boardsim.simulate(path, games=2, engine="reference").digest
