"""Teams, co-operative games and games for points: one payoff serves every agent and statistic."""

import json
from dataclasses import replace

import pyspiel
import pytest

import boardsim
from boardsim import envs, kit
from boardsim.studies.balance import effort
from tests.conftest import SMALL
from tests.kit.support import written
from tests.support import assert_same_games, rows


@pytest.fixture(autouse=True)
def enough_games_to_decide(small_effort, monkeypatch):
    larger = replace(SMALL, duel_games=400, style_games=20_000, cheap_games=20_000)
    monkeypatch.setitem(effort.EFFORTS, "quick", larger)


# A seat may keep a die's roll, or give twice as much to the seat across the table.
GIFTS = """
seats = 4
actions = ("keep", "give")
options = (kit.Option("give", "give"),)
head_start = kit.Rule(0)
def setup(self, chance):
    self.gold[0] = self.head_start
def apply(self, action, chance):
    self.gold[(self.player + 2 * action) % 4] += chance.roll(6) * (1 + action)
    self.end_turn()
"""
TEAMS = f"teams = ((0, 2), (1, 3)){GIFTS}"
CREW = """
seats = range(1, 4)
actions = ("rest", "work")
options = (kit.Option("work", "work"),)
goal = kit.Rule(14)
def apply(self, action, chance):
    self.gold[0] += action * chance.roll(6)
    self.end_turn()
def score(self, seat):
    return self.gold[0]
"""
COOP = f"{CREW}def is_won(self):\n    return self.gold[0] >= self.goal"
# A bet wins 1 chip five times in six, and else loses 20. It is good for wins and bad for chips.
BETS = """
actions = ("pass", "bet")
def apply(self, action, chance):
    won = action * (1 if chance.roll(6) > 1 else -20)
    self.gold[self.player] += won
    self.gold[1 - self.player] -= won
    self.end_turn()
def is_over(self):
    return self.player == 1
"""


def study_of(game, **asked):
    return boardsim.balance(game, effort="quick", **{"agents": "greedy"} | asked)


def test_a_team_wins_by_the_mean_of_its_seats(tmp_path, engine):
    path = written(
        tmp_path, f"teams = ((0, 1, 3), (2,)){GIFTS}def tie_break(self, seat):\n    return seat"
    )
    game = boardsim.game(path)
    for gold, winners in (([9, 0, 2, 0], [0, 1, 3]), ([5, 0, 2, 0], [2]), ([6, 0, 2, 0], [2])):
        assert game.state_from_dict({"gold": gold, "round": 3}, engine=engine).winners == winners


def test_a_teams_share_is_not_halved(tmp_path, cli):
    path = written(tmp_path, TEAMS)
    result = rows(boardsim.game(path, head_start=4), games=500)
    scores = result.columns["scores"]
    lead = scores[:, ::2].sum(axis=1) - scores[:, 1::2].sum(axis=1)
    first, second = result.team_share
    assert first.value == pytest.approx((lead > 0).mean() + (lead == 0).mean() / 2)
    assert (result.win_share, result.shared) == ([first, second] * 2, (lead == 0).sum())
    assert_same_games(result, rows(result._setup.game, games=500, engine="reference"))
    assert cli("simulate", path, "--games", 10, "--json").json()["success"] is None


@pytest.mark.parametrize("agent", ["greedy", "mcts:iterations=40", "skilled", "expert:nodes=100"])
def test_partners_play_for_each_other(tmp_path, agent):
    for body, favorite in ((TEAMS, "give"), (GIFTS, "keep")):
        state = boardsim.game(written(tmp_path, body)).new_state()
        assert boardsim.advise(state, agent)[0].name == favorite


def test_a_duel_seats_whole_sides(tmp_path):
    path = written(tmp_path, TEAMS)
    match = boardsim.match(path, agents="greedy,random", games=200)
    seatings = (["greedy", "random"] * 2, ["random", "greedy"] * 2)
    shares = [boardsim.simulate(path, agents=each, games=100).team_share for each in seatings]
    assert match.win_share.value == pytest.approx((shares[0][0].value + shares[1][1].value) / 2)
    assert (match.games, match.agents, match.elo.value > 0) == (200, ["greedy", "random"], True)


def test_every_question_speaks_of_teams(tmp_path):
    game = boardsim.game(written(tmp_path, TEAMS), head_start=12)
    study = study_of(game, tolerance="5%", store=tmp_path / "run")
    assert study.headlines[0]["text"].startswith("Team 1 has an edge")
    (remedy,) = study.remedies
    assert remedy["rules"]["seat_bonus"] == [0, 6, 0, 6]
    assert {each.subject: each.verdict for each in study.findings}["avoid=give"] == "needed"
    assert json.dumps(boardsim.load(tmp_path / "run").to_dict()) == json.dumps(study.to_dict())
    study.save_html(tmp_path / "report.html")
    tuned = boardsim.tune(game, over={"head_start": [0, 6]}, agents="greedy", confirm="greedy")
    assert (tuned.best, tuned.verdict, [*tuned.confirmed]) == (
        {"head_start": 0},
        "met",
        ["team_share[0]"],
    )


@pytest.mark.parametrize("players", [1, 2])
def test_a_table_wins_or_loses_together(tmp_path, players):
    game = boardsim.game(written(tmp_path, COOP), players, goal=7 * players)
    result = rows(game, agents="greedy", games=400)
    is_won = result.columns["scores"][:, 0] >= 7 * players
    assert (is_won == result.columns["winners"].T).all()
    assert (result.success.value, result.shared) == (is_won.mean(), 0)
    study = study_of(game, agents="random,greedy")
    headlines = {each["question"]: each for each in study.headlines}
    assert next(iter(headlines)) == "success"
    assert "% with random and " in headlines["success"]["text"]
    verdicts = [headlines[each]["verdict"] for each in ("seats", "skill", "runaway")]
    assert verdicts == ["not_applicable", "pays", "not_applicable"]
    assert {each.subject: each.verdict for each in study.findings}["avoid=work"] == "needed"
    study.save_html(tmp_path / "report.html")


def test_tune_sets_the_difficulty(tmp_path):
    # Four dice come to at least 14 in 55.6% of rolls.
    asked = {"target": "success=0.55", "agents": "greedy", "confirm": "greedy"}
    tuned = boardsim.tune(written(tmp_path, COOP), over={"goal": range(10, 20)}, **asked)
    assert (tuned.best, tuned.verdict) == ({"goal": 14}, "met")


def test_a_game_that_is_won_or_lost_needs_no_score(engine):
    class Toss(kit.Game):
        actions = ("toss",)
        face = kit.Field()

        def apply(self, action, chance):
            self.face = chance.roll(4)

        def is_over(self):
            return self.face > 0

        def is_won(self):
            return self.face == 4

    result = boardsim.simulate(Toss, games=300, engine=engine)
    assert result.mean_score == [result.success.value] * 2
    assert result.success.low < 0.25 < result.success.high


@pytest.mark.parametrize("agent", ["mcts:iterations=300", "skilled", "expert:nodes=100"])
def test_the_size_of_a_score_counts_only_if_the_game_says_so(tmp_path, agent):
    for declared, favorite in (("", "bet"), ('plays_for = "points"', "pass")):
        state = boardsim.game(written(tmp_path, declared + BETS)).new_state()
        assert boardsim.advise(state, agent)[0].name == favorite


def test_seats_that_play_for_points_are_judged_by_them(tmp_path):
    path = written(tmp_path, f'plays_for = "points"{BETS}')
    study = study_of(path, agents="random")
    assert study.headlines[0]["text"].startswith("Seat 2 has an edge: it leads the others by +2.")
    assert study.findings[0].estimates["win_share[0]"].low > 0.5
    study.save_html(tmp_path / "report.html")


@pytest.mark.parametrize("agent", ["mcts:iterations=50", "skilled", "expert:nodes=50"])
@pytest.mark.parametrize("decider", ["seat_bonus", "tie_break"])
def test_agents_heed_all_that_decides_a_game(tmp_path, agent, decider):
    """To stand gives the first seat the higher score, or an equal one, and still loses."""
    body = """
    actions = ("stand", "risk")
    def apply(self, action, chance):
        self.gold[0] = 9 * (chance.roll(3) == 1) - 3 if action else 2
        self.gold[1] = 2 - self.lead
        self.round = 3
    lead = kit.Rule(0)
    def tie_break(self, seat):
        return seat
    """
    changes = {"lead": 1, "seat_bonus": [0, 2]} if decider == "seat_bonus" else {}
    state = boardsim.game(written(tmp_path, body), **changes).new_state()
    assert boardsim.advise(state, agent)[0].name == "risk"


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        (CREW, "add def is_won(self)"),
        (
            f"{GIFTS}def score(self, seat):\n    return self.gold[seat % 2 :: 2].sum()",
            "((0, 2), (1, 3))",
        ),
    ],
)
def test_seats_that_share_their_result_unsaid_get_no_verdict(tmp_path, body, advice):
    path = written(tmp_path, body)
    for headline in study_of(path, only="seats,skill,strategies").headlines:
        assert (headline["verdict"], advice in headline["text"]) == ("undecided", True)
    assert advice in boardsim.simulate(path, games=100).notes[0]


@pytest.mark.parametrize(
    "line",
    [
        "teams = kit.Field(2)",
        "teams = 2",
        "teams = (0, 1, 0, 1)",
        'teams = ("red", "blue")',
        "teams = ((0, 1), (1, 2))",
        'plays_for = "glory"',
        "is_won = kit.Field()",
        "def is_won(self, seat):\n    return False",
        "def is_won(self):\n    return self.gold.max() > 9",
    ],
)
def test_a_name_that_means_something_else_is_never_misread(tmp_path, cli, line):
    refused = cli("simulate", written(tmp_path, f"{line}{GIFTS}"), "--games", 10)
    assert (refused.status, "rename it" in refused.err) == (2, True)


@pytest.mark.parametrize(
    ("body", "position", "rewards", "utility"),
    [
        (TEAMS, {"gold": [0, 0, 40, 0]}, [1, -1, 1, -1], "ZERO_SUM"),
        (COOP, {"gold": [40, 0]}, [1, 1], "IDENTICAL"),
        (COOP, {"gold": [0, 0]}, [-1, -1], "IDENTICAL"),
        (f'plays_for = "points"{GIFTS}', {"gold": [5, 4, 3, 2]}, [5, 4, 3, 2], "GENERAL_SUM"),
    ],
)
def test_rewards_are_the_payoffs(tmp_path, body, position, rewards, utility):
    game = boardsim.game(written(tmp_path, body))
    assert game.state_from_dict(position | {"round": 3})._inner.rewards() == rewards
    spiel = envs.openspiel_game(game)
    assert spiel.get_type().utility == getattr(pyspiel.GameType.Utility, utility)
    pyspiel.random_sim_test(spiel, num_sims=3, serialize=False, verbose=False)
