"""How strong and how fast the agents are. A duel's games are few where its games are slow."""

import pytest

import boardsim
from bench import command
from boardsim.games.registry import GAMES
from boardsim.report.wording import percent, signed

DUELS = ("Game", "Players", "Agent", "Against", "Games", "Win share", "Score margin")
ALONE = ("Game", "Agent", "Mean score against itself", "Games a second on one core")


def duel(benchmark, report, game, players, first, second, games):
    table = boardsim.game(game, players)
    result = benchmark.pedantic(lambda: boardsim.match(table, agents=[first, second], games=games))
    cells = (f"`{first}`", f"`{second}`", f"{result.games:,}")
    report(DUELS, game, str(players), *cells, percent(result.win_share), signed(result.margin))


def seconds_a_game(game, players, agent):
    result = boardsim.simulate(boardsim.game(game, players), agents=agent, games=10, threads=1)
    return result.seconds / result.games


@pytest.mark.parametrize("agent", ["greedy", "skilled", "mcts", "expert"])
@pytest.mark.parametrize("game", GAMES)
def test_self_play(benchmark, report, game, agent):
    flags = ("--agents", agent, "--threads", "1")
    games = command.games_for_a_second(game, *flags) if agent in ("greedy", "skilled") else 60
    result = benchmark.pedantic(command.simulate, (game, games, *flags))
    score = sum(result["mean_score"]) / 2
    report(ALONE, game, f"`{agent}`", f"{score:.0f}", f"{command.rate(result):,.0f}")


@pytest.mark.parametrize(
    ("first", "second", "games"),
    [("greedy", "random", 10_000), ("mcts", "greedy", 200), ("expert", "mcts", 500)],
)
@pytest.mark.parametrize("game", GAMES)
def test_ladder(benchmark, report, game, first, second, games):
    duel(benchmark, report, game, 2, first, second, games)


@pytest.mark.parametrize(
    ("game", "players", "other", "games"),
    [
        ("azul", 2, "greedy", 20_000),
        ("azul", 2, "expert:nodes=1", 10_000),
        ("azul", 3, "expert:nodes=1", 6000),
        ("azul", 4, "expert:nodes=1", 6000),
        ("azul", 2, "mcts", 200),
        ("pergola", 2, "greedy", 10_000),
        ("pergola", 2, "expert:nodes=1", 2000),
        ("pergola", 2, "mcts", 200),
    ],
)
def test_skilled(benchmark, report, game, players, other, games):
    duel(benchmark, report, game, players, "skilled", other, games)


@pytest.mark.parametrize(("iterations", "games"), [(25, 300), (100, 150), (400, 80)])
@pytest.mark.parametrize("game", GAMES)
def test_fourfold_mcts(benchmark, report, game, iterations, games):
    first, second = (f"mcts:iterations={n}" for n in (iterations, iterations // 4))
    duel(benchmark, report, game, 2, first, second, games)


@pytest.mark.parametrize(("nodes", "games"), [(5000, 2000), (20_000, 1000), (80_000, 600)])
@pytest.mark.parametrize("game", GAMES)
def test_fourfold_expert(benchmark, report, game, nodes, games):
    first, second = (f"expert:nodes={n}" for n in (nodes, nodes // 4))
    duel(benchmark, report, game, 2, first, second, games // (2 if game == "azul" else 1))


@pytest.mark.parametrize(("players", "games"), [(2, 300), (3, 150), (4, 160)])
@pytest.mark.parametrize("game", GAMES)
def test_equal_time(benchmark, report, game, players, games):
    """mcts gets as many iterations as make its games take as long as the expert's."""
    ratio = seconds_a_game(game, players, "expert") / seconds_a_game(game, players, "mcts")
    duel(benchmark, report, game, players, "expert", f"mcts:iterations={round(100 * ratio)}", games)
