"""Studies fit their agents to changed rules where they need it, unless told otherwise."""

from functools import partial

import pytest

import boardsim
from boardsim.agents.weights import read_weights
from boardsim.experiment import fitter
from boardsim.studies import fit
from tests.test_release import FORMAT_1

ODD = boardsim.game("azul", factories=7)
WEIGHTS = FORMAT_1 / "azul.weights"
STUDIES = {
    "balance": partial(boardsim.balance, ODD, effort="quick", only="seats"),
    "compare": partial(boardsim.compare, ODD, games=64),
    "sweep": partial(boardsim.sweep, "azul", over={"factories": [5, 7]}, games=64),
    "tune": partial(
        boardsim.tune, ODD, over={"seat_bonus[1]": [1, 2]}, games=256, confirm="skilled"
    ),
}

pytestmark = pytest.mark.usefixtures("small_effort")


@pytest.fixture
def fitted(monkeypatch):
    """The games that were fitted to. Each gets the same weights, since a fit takes long."""
    games = []

    def fit(order, *_):
        games.append(order.game)
        return read_weights(WEIGHTS, order.game)

    monkeypatch.setattr(fitter, "fitted_weights", fit)
    return games


def advice(result):
    return [note for note in result.notes if "have not seen" in note]


@pytest.mark.parametrize("refit", [None, True])
@pytest.mark.parametrize("name", STUDIES)
def test_each_set_of_rules_is_fitted_once_and_a_store_keeps_the_weights(
    name, refit, fitted, tmp_path
):
    plain = STUDIES[name](refit=False)
    assert ("factories" in advice(plain)[0], "--no-refit" in plain.command) == (True, True)
    assert fitted == []
    first, again = (STUDIES[name](refit=refit, store=tmp_path) for _ in range(2))
    assert [game.changed_rules for game in fitted][-1:] == [ODD.changed_rules]
    assert len(fitted) == len(set(fitted))
    assert first.findings == again.findings != plain.findings
    assert (advice(first), "--refit" in first.command) == ([], bool(refit))
    with pytest.raises(boardsim.InputError, match="refit"):
        STUDIES[name](refit=False, store=tmp_path)


def test_a_store_without_a_refit_names_the_flag(fitted, tmp_path):
    STUDIES["compare"](refit=False, store=tmp_path)
    with pytest.raises(boardsim.InputError, match="give --no-refit"):
        STUDIES["compare"](store=tmp_path)


def test_the_baseline_is_fitted_too(fitted):
    agent = f"skilled:weights={WEIGHTS}"
    before, after = (boardsim.simulate(g, agents=agent, games=64) for g in ("azul", ODD))
    difference = STUDIES["compare"]().differences["mean_score[0]"]
    assert difference.value == pytest.approx(after.mean_score[0] - before.mean_score[0])


@pytest.mark.parametrize(
    ("name", "changes", "agent", "is_fitted"),
    [
        ("azul", {"column_bonus": 12}, "skilled", False),
        ("azul", {"seat_bonus": [50]}, "skilled", False),
        ("azul", {"column_bonus": 60}, "skilled", True),
        ("azul", {"column_bonus": 60}, "greedy", False),
        ("azul", {"column_bonus": 60}, f"skilled:weights={WEIGHTS}", False),
        ("pergola", {"frogs_block": True}, "skilled", False),
    ],
)
def test_a_study_refits_beyond_what_the_weights_have_seen(name, changes, agent, is_fitted, fitted):
    boardsim.compare(boardsim.game(name, **changes), agents=agent, games=2)
    assert bool(fitted) == is_fitted


def test_a_simulation_or_a_match_says_that_it_has_not_fitted():
    assert advice(boardsim.simulate(ODD, agents="skilled", games=2))
    assert advice(boardsim.match(ODD, agents="skilled,greedy", games=2))


def test_a_real_fit_changes_the_games(monkeypatch):
    monkeypatch.setitem(fit.EFFORTS, "quick", 0.001)
    sweep = partial(boardsim.sweep, "pergola", over={"turns": [5]}, games=64)
    assert sweep().points != sweep(refit=False).points
