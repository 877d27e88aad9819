"""Do the fast agents give the expert's answers? Asks all three the same questions.

    python -m bench.panel --store build/panel

The expert's games take about a quarter of an hour on two cores. With a store, they are played
only once, and a larger `--scale` adds to them. Never fit or tune an agent to these questions.
"""

import argparse
import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import boardsim

JUDGE = "expert"
# Each agent plays so many times the games that a question names.
AGENTS = {"greedy": 20, "skilled": 20, JUDGE: 1}
# A gap of one step is one that a designer would just care about.
STEPS = {"%": 2.0, "points": 1.0, "rounds": 0.1}
Z_95 = 1.96


@dataclass(frozen=True)
class Answer:
    value: float
    error: float
    """Its standard error."""

    def __str__(self):
        return f"{self.value:.2f} ± {Z_95 * self.error:.2f}"


@dataclass(frozen=True)
class Player:
    """An agent, and how its games are played."""

    spec: str
    scale: float
    threads: int | None
    store: Path | None

    def how(self, game, games, label):
        name = "-".join(map(str, [self.spec, game.name, game.players, *game.changed_rules, label]))
        store = self.store and self.store / name
        return {"games": round(games * self.scale), "threads": self.threads, "store": store}

    @functools.cache  # noqa: B019  (the players last as long as the program)
    def columns(self, game, games):
        how = self.how(game, games, "alone")
        return boardsim.simulate(game, agents=self.spec, per_game=True, **how).columns

    def mean(self, game, games, measure):
        values = measure(self.columns(game, games))
        return Answer(values.mean(), values.std(ddof=1) / math.sqrt(len(values)))


@dataclass(frozen=True)
class Question:
    text: str
    unit: str
    ask: Callable[[Player], Answer]


def share_of(seat):
    return lambda columns: 100 * columns["winners"][:, seat] / columns["winners"].sum(axis=1)


def rounds(columns):
    return columns["rounds"].astype(float)


def score(columns):
    return columns["scores"].mean(axis=1)


def mean(game, games, measure):
    return lambda player: player.mean(game, games, measure)


def effect(game, games, changes, changed_games):
    """On the mean score. The two runs count as independent, which overstates the error a little."""
    changed = boardsim.game(game.name, game.players, **changes)

    def ask(player):
        before, after = player.mean(game, games, score), player.mean(changed, changed_games, score)
        return Answer(after.value - before.value, math.hypot(before.error, after.error))

    return ask


def cost(game, games, option):
    """The points by which an agent that avoids the option trails a free one."""

    def ask(player):
        agents = [f"{player.spec}:avoid={option}", player.spec]
        margin = boardsim.match(game, agents=agents, **player.how(game, games, option)).margin
        return Answer(-margin.value, (margin.high - margin.low) / (2 * Z_95))

    return ask


AZUL, PERGOLA = (
    {players: boardsim.game(name, players) for players in counts}
    for name, counts in (("azul", (2, 3, 4)), ("pergola", (1, 2, 3, 4)))
)
PANEL = [
    Question("Azul, 2: the first seat's share", "%", mean(AZUL[2], 3000, share_of(0))),
    Question("Azul, 3: the first seat's share", "%", mean(AZUL[3], 800, share_of(0))),
    Question("Azul, 4: the first seat's share", "%", mean(AZUL[4], 700, share_of(0))),
    Question("Azul, 2: length", "rounds", mean(AZUL[2], 3000, rounds)),
    Question("Azul, 3: length", "rounds", mean(AZUL[3], 800, rounds)),
    Question(
        "Azul, 2: `column_bonus=14` adds",
        "points",
        effect(AZUL[2], 3000, {"column_bonus": 14}, 600),
    ),
    Question("Azul, 2: `wall=gray` adds", "points", effect(AZUL[2], 3000, {"wall": "gray"}, 500)),
    Question("Azul, 2: `avoid=marker` costs", "points", cost(AZUL[2], 600, "marker")),
    Question("Azul, 2: `avoid=line5` costs", "points", cost(AZUL[2], 600, "line5")),
    Question("Pergola, 1: score", "points", mean(PERGOLA[1], 400, score)),
    Question("Pergola, 2: the first seat's share", "%", mean(PERGOLA[2], 2000, share_of(0))),
    Question("Pergola, 3: the last seat's share", "%", mean(PERGOLA[3], 800, share_of(2))),
    Question("Pergola, 4: the last seat's share", "%", mean(PERGOLA[4], 800, share_of(3))),
    Question(
        "Pergola, 2: `flutter_moves=1` adds",
        "points",
        effect(PERGOLA[2], 2000, {"flutter_moves": 1}, 400),
    ),
    Question("Pergola, 2: `avoid=bird` costs", "points", cost(PERGOLA[2], 400, "bird")),
    Question("Pergola, 2: `avoid=magnolia` costs", "points", cost(PERGOLA[2], 400, "magnolia")),
]


def distance(values, judges):
    """The mean gap to the judge, in steps. The last axis is the questions'."""
    return (np.abs(values - judges) / [STEPS[question.unit] for question in PANEL]).mean(axis=-1)


def summary(answers):
    """The distances, with ranges from drawing every answer again within its error."""
    dice = np.random.default_rng(0)
    values = {spec: np.array([each.value for each in own]) for spec, own in answers.items()}
    drawn = {
        spec: dice.normal(values[spec], [each.error for each in own], (10_000, len(own)))
        for spec, own in answers.items()
    }
    found, spread = (
        {spec: distance(table[spec], table[JUDGE]) for spec in ("greedy", "skilled")}
        for table in (values, drawn)
    )
    for table in (found, spread):
        table["skilled / greedy"] = table["skilled"] / table["greedy"]
    for name, value in found.items():
        yield f"Distance of {name}: {value:.2f} ± {Z_95 * spread[name].std():.2f}"
    floor = distance(drawn[JUDGE], values[JUDGE]).mean()
    yield f"The noise of the {JUDGE}'s answers alone gives a distance of {floor:.2f}."


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="times the usual games")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--store", type=Path, help="a folder that keeps the expert's games")
    given = parser.parse_args()
    players = [
        Player(spec, times * given.scale, given.threads, given.store if spec == JUDGE else None)
        for spec, times in AGENTS.items()
    ]
    answers = {spec: [] for spec in AGENTS}
    print("| Question | Unit |", " | ".join(f"`{spec}`" for spec in AGENTS), "|")
    print("|---" * (2 + len(AGENTS)) + "|")
    for question in PANEL:
        for player in players:
            answers[player.spec].append(question.ask(player))
        cells = [question.text, question.unit, *(str(own[-1]) for own in answers.values())]
        print("|", " | ".join(cells), "|", flush=True)
    print("", *summary(answers), sep="\n")


if __name__ == "__main__":
    main()
