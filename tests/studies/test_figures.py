"""The figures that a designer thinks in, counted again from the games' records."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import boardsim
from boardsim.studies.balance import effort
from tests.conftest import SMALL

pytestmark = pytest.mark.usefixtures("small_effort")


def ask(game, only, agents="skilled"):
    result = boardsim.balance(game, effort="quick", only=only, agents=agents)
    return {finding.subject: finding for finding in result.findings}, result._sections[0]


def records(game, games):
    result = boardsim.simulate(game, agents="skilled", games=games)
    return map(result.record, range(games))


def test_how_often_an_option_is_taken_when_it_is_on_offer():
    game, offered, taken = boardsim.game("azul"), Counter(), Counter()
    for record in records(game, SMALL.skilled_games):
        for n, event in enumerate(record["events"]):
            if event.startswith("deal"):
                so_far = {"events": record["events"][: n + 1], "scores": None, "winners": None}
                state = boardsim.replay(record | so_far)
                continue
            wins = (state.player in record["winners"]) / len(record["winners"])
            weights = {"taken": 1, "taken_by_winners": wins, "taken_by_losers": 1 - wins}
            if any(game.action_name(action).endswith("l5") for action in state.legal_actions()):
                offered.update(weights)
                taken.update(weights if event.endswith("l5") else {})
            state.apply(event)
    found, section = ask(game, "strategies")
    for name in offered:
        assert found["avoid=line5"].estimates[name].value == pytest.approx(
            taken[name] / offered[name]
        )
    assert "taken" not in found["avoid=row_bonus"].estimates
    rows = [row for table in section.tables for row in table.rows]
    assert ["Filling pattern line 5", f"{taken['taken'] / offered['taken']:.0%}"] in [
        r[:2] for r in rows
    ]


def test_an_option_that_the_agent_misjudges_is_listed_apart(monkeypatch):
    # Random moves often floor tiles for no reason.
    monkeypatch.setitem(effort.EFFORTS, "quick", replace(SMALL, style_games=200_000))
    found, section = ask("azul", "strategies", "greedy:noise=0.5")
    assert found["avoid=floor"].verdict == "misjudged"
    of_the_game, of_the_agent = ([row[0] for row in table.rows] for table in section.tables)
    flooring = "Flooring tiles that a line would take"
    assert flooring in of_the_agent
    assert flooring not in [*of_the_game, *section.charts[0].series[""]]
    assert "flooring" not in section.summary


def test_the_chance_of_a_comeback():
    wins = []
    for record in records("azul", SMALL.skilled_games):
        deals = [n for n, event in enumerate(record["events"]) if event.startswith("deal")]
        cut = {"events": record["events"][: deals[3]], "rules": {"max_rounds": 3}}
        standing = boardsim.replay(record | cut | {"scores": None, "winners": None}).scores
        if 4 <= np.ptp(standing) <= 6:
            wins.append((np.argmin(standing) in record["winners"]) / len(record["winners"]))
    found = ask("azul", "runaway")[0]["comebacks"].estimates["comeback[round 3, 4 to 6]"]
    assert found.value == pytest.approx(np.mean(wins))


def test_the_weaker_player_wins_less_as_the_gap_grows(monkeypatch):
    monkeypatch.setitem(effort.EFFORTS, "quick", replace(SMALL, patience=1))
    found, _ = ask("azul", "luck")
    assert 0 < found.pop("").estimates["luck"].value <= 1
    for finding, noise in zip(found.values(), (0.1, 0.25, 0.5), strict=True):
        agents = [f"skilled:noise={noise}", "skilled"]
        (duel,) = boardsim.match("azul", agents=agents, games=8000).duels
        assert finding.estimates["win_share"].value == pytest.approx(duel.win_share.value, abs=0.03)
        assert finding.estimates["margin"].value == pytest.approx(duel.margin.value, abs=1)
