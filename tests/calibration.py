"""Sets a review's chances of winning against what came of the games."""

import random

import numpy as np

import boardsim
from boardsim.agents.specs import parse_spec
from boardsim.records.course import course_of
from boardsim.studies.review.judge import Judge


def chances_and_wins(game, agent, games, playouts):
    """One move of each game, so that the rows are independent. Each seat has a column."""
    judge = Judge(game, parse_spec("expert", game), seed=0, threads=2)
    judge.playouts = playouts
    result = boardsim.simulate(game, games=games, agents=agent, seed=7)
    chances, wins = [], []
    for index in range(games):
        course = course_of(result.record(index), "scalar", None)
        move, winners = random.Random(index).choice(course.moves), course.last.winners
        chances.append(judge.chances(move.before, move.action).values)
        wins.append([(seat in winners) / len(winners) for seat in range(game.players)])
    return np.array(chances), np.array(wins)


def in_band(chances, wins, low, high):
    """How many chances lie in it, their mean, and the share that was won."""
    inside = (low <= chances) & (chances <= high)
    return int(inside.sum()), chances[inside].mean(), wins[inside].mean()
