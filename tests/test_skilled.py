"""What only `skilled` and `advise` must do. test_agents.py and test_strength.py have the rest."""

import json
from pathlib import Path

import pytest

import boardsim
from boardsim.agents.specs import NativeAgent
from boardsim.games.registry import GAMES, find_definition
from boardsim.studies import advise as advice
from tests.support import after_actions

pytestmark = pytest.mark.native

# If a digest fails, play has changed. Raise the revision, and add a file for it.
FIXTURES = Path(__file__).parent / "fixtures" / "skilled"


@pytest.mark.parametrize("name", GAMES)
def test_skilled_plays_as_its_revision_did(name, cpu_level, cli):
    revision = find_definition(name).revisions["skilled"]
    digests = json.loads((FIXTURES / f"revision-{revision}.json").read_text())
    own = {line: each for line, each in digests.items() if f" {name} " in line}
    assert own
    assert {line: cli(*line.split(), "--json").json()["digest"] for line in own} == own


@pytest.mark.parametrize(
    "game",
    [
        boardsim.game("azul", 3),
        boardsim.game("azul", 4, wall="gray"),
        boardsim.game("azul", floor_penalties=[3, 3, 6, 6, 6, 9, 9], column_bonus=30),
        boardsim.game("azul", tiles_per_factory=6, rows_to_end=2, tiles_per_color=40),
        boardsim.game("pergola", 4, edition_seed=3, leaves_face_up=False),
    ],
    ids=repr,
)
def test_skilled_beats_greedy_far_from_the_standard_table(game):
    assert boardsim.match(game, agents=["skilled", "greedy"], games=120).margin.low > 0


def test_harsher_penalties_keep_tiles_off_the_floor():
    def floored(penalty):
        game = boardsim.game("azul", floor_penalties=[penalty] * 7, clamp_score=False)
        parts = boardsim.simulate(game, agents="skilled", games=3000).mean_score_parts
        return -sum(seat["floor"] for seat in parts) / penalty

    assert floored(6) < 0.95 * floored(1)


def test_advice_makes_an_agent_once_and_is_the_same_for_it(monkeypatch):
    made, spec = [], NativeAgent.spec
    monkeypatch.setattr(NativeAgent, "spec", lambda *given: made.append(1) or spec(*given))
    early, late = (
        after_actions(game, actions) for game in [boardsim.game("azul")] for actions in (3, 25)
    )
    first = boardsim.advise(early, "expert:nodes=300")
    boardsim.advise(late, "expert:nodes=300")
    assert (boardsim.advise(early, "expert:nodes=300"), len(made)) == (first, 1)
    # An equal game is another native game, and few agents are kept.
    for _ in range(6):
        assert boardsim.advise(after_actions(boardsim.game("azul"), 3), "expert:nodes=300") == first
    assert advice._native_agent.cache_info().currsize < 6
