"""A review, as text, tables and a page."""

import math
import os
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from boardsim.records.course import Course
from boardsim.report.charts import Chart, Curves
from boardsim.report.parts import Line, Part, Table, note_lines
from boardsim.report.replay_page import Frame, replay_page
from boardsim.report.tidy import Row
from boardsim.report.wording import players_text, plural, reach
from boardsim.rules.writing import rules_in_words
from boardsim.stats.estimate import Estimate
from boardsim.store.outputs import save_text
from boardsim.studies.results import AnyResult
from boardsim.studies.review.judge import Chances, Judgement

# Several times what the sample of playouts can be off by.
_LEAST_SWING = 0.1
_MOST_TURNING_POINTS = 5
# Below this, the search cannot tell a loss from its own noise.
_LEAST_LOSS = 0.5
_WORST_MOVES = 3


class _Swing(NamedTuple):
    number: int
    cause: str
    seat: int
    before: float
    after: float

    @property
    def size(self) -> float:
        return abs(self.after - self.before)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Review(AnyResult):
    """What `review` returns. Its `games` are those that were played to find the chances."""

    agent: str
    """The spec of the agent that chose the best actions."""
    unit: str
    """Of a loss: `points`, or in your own game of several players, `percentage points` to win."""
    moves: list[dict[str, Any]]
    """For each action of the record: `round`, `player`, `action`, `best`, `loss` and `win_chance`.

    `win_chance` has a number for each seat. It holds after the move, and before any draw.
    """
    _course: Course
    _judged: list[Judgement]
    _playouts: int

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write the replay page, with the curve of the chances and the better moves."""
        course, frames = self._course, self._course.frames()
        # A frame shows the draws that followed its move, so it has the chances after those.
        chances = [each.before for each in self._judged] + [e.after for e in self._judged[-1:]]
        for number, known in enumerate(chances):
            frames[number] = replace(frames[number], chances=[each.value for each in known])
        for number, each in enumerate(self._judged, start=1):
            frames[number] = self._annotated(frames[number], each)
        tables = [table for table in (self._turning_points(), self._worst_moves()) if table.rows]
        page = replay_page(course.title, [self._method(), *self._shown_notes()], frames, tables)
        save_text(path, page, course.last.game._files)

    def _annotated(self, frame: Frame, judged: Judgement) -> Frame:
        state, agent = judged.move.before, self.agent.partition(":")[0]
        if len(state.legal_actions()) == 1:
            return replace(frame, remark="There was no other move.")
        if judged.best == judged.move.action:
            return replace(frame, remark="That was the best move.")
        best, better = state.game.action_name(judged.best), state.copy()
        better._act(judged.best)
        remark = f"That lost about {judged.loss:.1f} {self.unit}. Better was {best}."
        if judged.loss < _LEAST_LOSS:
            remark = f"That lost next to no {self.unit}. The favorite of {agent} was {best}."
        return replace(frame, remark=remark, better=better.to_svg())

    def _swings(self) -> list[_Swing]:
        def swing(number: int, cause: str, seat: int, before: Chances, after: Chances) -> _Swing:
            return _Swing(number, cause, seat, before[seat].value, after[seat].value)

        swings = [
            swing(number, each.move.text, each.move.before.player, each.before, each.after)
            for number, each in enumerate(self._judged, start=1)
            if _is_undisputed(each)
        ]
        # With hidden cards, two seats' chances differ by what each knows, and not by luck alone.
        pairs = () if self._course.last.game._hides else pairwise(self._judged)
        for number, (first, second) in enumerate(pairs, start=1):
            cause = f"Luck: {'; '.join(first.move.draws)}"
            own = (swing(number, cause, s, first.after, second.before) for s in range(self.players))
            swings.append(max(own, key=lambda each: each.after - each.before))
        return [each for each in swings if each.size >= _LEAST_SWING]

    def _turning_points(self) -> Table:
        reading = "Where a chance of winning changed most."
        table = Table(
            ["Move", "What happened"], ["Chance of winning"], [], "Turning points", reading
        )
        largest = sorted(self._swings(), key=lambda each: -each.size)[:_MOST_TURNING_POINTS]
        for number, cause, seat, before, after in sorted(largest, key=lambda each: each.number):
            table.add(str(number), cause, f"seat {seat + 1}: {before:.0%} → {after:.0%}")
        return table

    def _worst_moves(self) -> Table:
        reading = f"Each player's, by the {self.unit} that they lost."
        table = Table(["Move", "Played", "Better"], ["Lost"], [], "Worst moves", reading)
        by_loss = sorted(enumerate(self.moves, start=1), key=lambda each: -each[1]["loss"])
        for seat in range(self.players):
            own = [(n, m) for n, m in by_loss if m["player"] == seat and m["loss"] >= _LEAST_LOSS]
            for number, move in own[:_WORST_MOVES]:
                played = self._judged[number - 1].move.text
                table.add(str(number), played, move["best"], f"{move['loss']:.1f}")
        return table

    def _players_table(self) -> Table:
        table = Table(["Seat"], ["Score", "Choices", "Best moves", "Lost per choice"])
        choices = [each for each in self._judged if len(each.move.before.legal_actions()) > 1]
        for seat, score in enumerate(self._course.last.scores):
            own = [each for each in choices if each.move.before.player == seat]
            best = sum(each.best == each.move.action for each in own)
            mean = f"{sum(each.loss for each in own) / len(own):.1f}" if own else ""
            table.add(str(seat + 1), str(score), str(len(own)), str(best), mean)
        return table

    def _method(self) -> str:
        losses = f"Losses are estimates by {self.agent}, in {self.unit}"
        if self.players == 1 or not self._judged:
            return f"{losses}."
        chances = [seat for each in self._judged for seat in each.after]
        return (
            f"{losses}{' of the chance to win' * (self.unit != 'points')}. Each chance of winning "
            f"is the share of {self._playouts:,} games that equally good players played on from "
            f"there, with a sampling error of up to ±{reach(*chances)} percentage points."
        )

    def _view(self) -> list[Part]:
        last = self._course.last
        played = f"{players_text(self.players)}, {rules_in_words(self.rules)}"
        heading = Line(f"{self._course.title}, {played}: {plural(len(self.moves), 'move')}", "bold")
        stop = Line("Partial result: the review was stopped before the last move.", "bold yellow")
        turns, worst = self._turning_points(), self._worst_moves()
        calm = "No move or draw was clearly a turning point."
        return [
            *[stop] * self.partial,
            heading,
            last._ending() or "The game is not finished.",
            *("", self._players_table(), ""),
            *[turns if turns.rows else calm, ""] * (self.players > 1),
            worst if worst.rows else f"No move lost {_LEAST_LOSS} {self.unit} or more.",
            *("", self._method()),
            *note_lines(self._shown_notes()),
        ]

    def _shown_notes(self) -> list[str]:
        return self.notes

    def _tidy(self) -> list[Row]:
        rows: list[Row] = []
        for number, (move, judged) in enumerate(zip(self.moves, self._judged, strict=True), 1):
            told = {"agent": self.agent, "move": number} | {
                k: move[k] for k in ("round", "player", "action", "best")
            }
            loss = Estimate(move["loss"], -math.inf, math.inf)
            rows.append((told | {"seat": move["player"]}, "loss", loss))
            rows += [
                (told | {"seat": s}, "win_chance", each) for s, each in enumerate(judged.after)
            ]
        return rows

    def _charts(self) -> dict[str, Chart]:
        series = {
            f"Seat {seat + 1}": {
                n: each.after[seat] for n, each in enumerate(self._judged, start=1)
            }
            for seat in range(self.players)
        }
        chart = Curves(
            title="Chance of winning",
            reading="After each move.",
            axis="Chance of winning",
            across="Move",
            percent=True,
            series=series,
            center=1 / self.players,
        )
        return {chart.title: chart}

    def __repr__(self) -> str:
        return f"<Review of {self.game}: {plural(len(self.moves), 'move')}>"


def _is_undisputed(judged: Judgement) -> bool:
    """The playouts' agent is weaker than the adviser, and gets no say against it."""
    seat = judged.move.before.player
    if judged.after[seat].value > judged.before[seat].value:
        return judged.loss < _LEAST_LOSS
    return judged.best != judged.move.action
