"""Studies fit their agents to changed rules if asked, and otherwise advise it."""

from functools import partial

import pytest

import boardsim
from boardsim.agents.weights import read_weights
from boardsim.studies import fit, refit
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

    def fit(game, *_):
        games.append(game)
        return read_weights(WEIGHTS, game)

    monkeypatch.setattr(refit, "fitted_weights", fit)
    return games


def advice(result):
    return [note for note in result.notes if "--refit" in note]


@pytest.mark.parametrize("name", STUDIES)
def test_each_set_of_rules_is_fitted_once_and_a_store_keeps_the_weights(name, fitted, tmp_path):
    plain = STUDIES[name]()
    assert "factories" in advice(plain)[0]
    first, again = (STUDIES[name](refit=True, store=tmp_path) for _ in range(2))
    assert [game.changed_rules for game in fitted][-1:] == [ODD.changed_rules]
    assert len(fitted) == len(set(fitted))
    assert first.findings == again.findings != plain.findings
    assert (advice(first), "--refit" in first.command) == ([], True)
    with pytest.raises(boardsim.InputError, match="refit"):
        STUDIES[name](store=tmp_path)


def test_only_the_changed_game_gets_the_new_weights(fitted):
    result = STUDIES["compare"](refit=True)
    before = boardsim.simulate("azul", agents="skilled", games=64).mean_score[0]
    after = boardsim.simulate(ODD, agents=f"skilled:weights={WEIGHTS}", games=64).mean_score[0]
    assert result.differences["mean_score[0]"].value == pytest.approx(after - before)


@pytest.mark.parametrize(
    ("changes", "agent", "is_advised"),
    [
        ({"column_bonus": 12}, "skilled", False),
        ({"seat_bonus": [50]}, "skilled", False),
        ({"column_bonus": 60}, "skilled", True),
        ({"column_bonus": 60}, "greedy", False),
        ({"column_bonus": 60}, f"skilled:weights={WEIGHTS}", False),
    ],
)
def test_a_refit_is_advised_beyond_what_the_weights_have_seen(changes, agent, is_advised):
    result = boardsim.compare(boardsim.game("azul", **changes), agents=agent, games=2)
    assert bool(advice(result)) == is_advised


def test_a_real_fit_changes_only_the_changed_points(monkeypatch):
    monkeypatch.setitem(fit.EFFORTS, "quick", 0.001)
    sweep = partial(STUDIES["sweep"], over={"row_bonus": [2, 40]})
    plain, refitted = (sweep(refit=refit).points for refit in (False, True))
    assert (plain[0] == refitted[0], plain[1] == refitted[1]) == (True, False)
