"""The final score of a game, line by line."""

from boardsim.model.state import State
from boardsim.report.parts import Line, Part, Table
from boardsim.report.wording import listed


def score_sheet(state: State) -> list[Part]:
    game, seats = state.game, range(state.game.players)
    guide = {"seat_bonus": "the seat's handicap"} | game._definition.score_guide()
    table = Table(["Line", "How it scores"], [f"Seat {seat + 1}" for seat in seats])
    for part in game.score_parts:
        points = [own[part] for own in state.score_parts]
        if part != "seat_bonus" or any(points):
            table.add(part.replace("_", " "), guide.get(part, ""), *map(str, points))
    table.add(Line("total", "bold"), "", *(Line(str(score), "bold") for score in state.scores))
    leaders = [str(seat + 1) for seat in seats if state.scores[seat] == max(state.scores)]
    tie = f"Seats {listed(leaders)} have the same score, so {game._definition.tie_rule()}."
    are_single = game._sides.count == game.players > 1
    return [table, tie] if are_single and len(leaders) > len(state.winners) else [table]
