"""A review, as text, tables and a page."""

import math
import os
from dataclasses import dataclass, replace
from typing import Any

from boardsim.experiment.results import AnyResult
from boardsim.records.course import Course
from boardsim.report.charts import Chart, Curves
from boardsim.report.parts import Line, Part, Table, note_lines
from boardsim.report.replay_page import Frame, replay_page
from boardsim.report.tidy import Row
from boardsim.report.wording import players_text, plural
from boardsim.rules.writing import rules_in_words
from boardsim.stats.estimate import Estimate
from boardsim.store.outputs import save_text
from boardsim.studies.review.judge import Judgement, always_wins
from boardsim.studies.review.turning_points import LEAST_LOSS, turning_points

_WORST_MOVES = 3


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Review(AnyResult):
    """What `review` returns. Its `games` are those that were played to find the chances."""

    agent: str
    """The spec of the agent that chose the best actions."""
    unit: str
    """Of a loss: `points`, or `percentage points` in your own game that is played to win."""
    moves: list[dict[str, Any]]
    """For each action of the record: `round`, `player`, `action`, `best`, `loss` and `win_chance`.

    `win_chance` has a number for each seat. It holds after the move, and before any draw.
    """
    _course: Course
    _judged: list[Judgement]

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write the replay page, with the curve of the chances and the better moves."""
        course, frames = self._course, self._course.frames()
        # A frame shows the draws that followed its move, so it has the chances after those.
        chances = [each.before for each in self._judged] + [e.after for e in self._judged[-1:]]
        for number, known in enumerate(chances):
            frames[number] = replace(frames[number], chances=known.values)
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
        best, better = state._explained(judged.best), state.copy()
        better._act(judged.best)
        remark = f"That lost about {judged.loss:.1f} {self.unit}. Better was {best}."
        if judged.loss < LEAST_LOSS:
            remark = f"That lost next to no {self.unit}. The favorite of {agent} was {best}."
        return replace(frame, remark=remark, better=better.to_svg())

    def _turning_points(self) -> Table:
        reading = "The mistakes and the draws that changed a chance of winning most."
        names, figures = ["Move", "What happened"], ["Chance of winning"]
        table = Table(names, figures, [], "Turning points", reading)
        for number, cause, seat, before, after in turning_points(self._judged):
            table.add(str(number), cause, f"seat {seat + 1}: {before:.0%} → {after:.0%}")
        return table

    def _worst_moves(self) -> Table:
        reading = f"Each player's, by the {self.unit} that they lost."
        table = Table(["Move", "Played", "Better"], ["Lost"], [], "Worst moves", reading)
        by_loss = sorted(enumerate(self.moves, start=1), key=lambda each: -each[1]["loss"])
        for seat in range(self.players):
            own = [(n, m) for n, m in by_loss if m["player"] == seat and m["loss"] >= LEAST_LOSS]
            for number, move in own[:_WORST_MOVES]:
                judged = self._judged[number - 1]
                best = judged.move.before._explained(judged.best)
                table.add(str(number), judged.move.text, best, f"{move['loss']:.1f}")
        return table

    def _players_table(self) -> Table:
        table = Table(["Seat"], ["Score", "Choices", "Best move found", "Lost per choice"])
        choices = [each for each in self._judged if len(each.move.before.legal_actions()) > 1]
        for seat, score in enumerate(self._course.last.scores):
            own = [each for each in choices if each.move.before.player == seat]
            best = sum(each.best == each.move.action for each in own)
            mean = f"{sum(each.loss for each in own) / len(own):.1f}" if own else ""
            table.add(str(seat + 1), str(score), str(len(own)), str(best), mean)
        return table

    def _method(self) -> str:
        losses = f"Losses are estimates by {self.agent}, in {self.unit}"
        if always_wins(self._course.last.game) or not self._judged:
            return f"{losses}."
        return (
            f"{losses}{'' if self.unit == 'points' else ' of the chance to win'}. The chances of "
            "winning come from games that quicker agents played on from each position. They hold "
            "on average, between equally good players. A single one can be off by 20 percentage "
            "points or more, so where they contradict a loss, trust the loss."
        )

    def _view(self) -> list[Part]:
        last = self._course.last
        played = f"{players_text(self.players)}, {rules_in_words(self.rules)}"
        heading = Line(f"{self._course.title}, {played}: {plural(len(self.moves), 'move')}", "bold")
        stop = Line("Partial result: the review was stopped before the last move.", "bold yellow")
        turns, worst = self._turning_points(), self._worst_moves()
        calm = "No move or draw was clearly a turning point."
        return [
            *([stop] if self.partial else []),
            heading,
            last._ending() or "The game is not finished.",
            *("", self._players_table(), ""),
            *([] if always_wins(last.game) else [turns if turns.rows else calm, ""]),
            worst if worst.rows else f"No move lost {LEAST_LOSS} {self.unit} or more.",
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
                (told | {"seat": s}, "win_chance", each)
                for s, each in enumerate(judged.after.estimates)
            ]
        return rows

    def _charts(self) -> dict[str, Chart]:
        series = {
            f"Seat {seat + 1}": {
                n: each.after.estimates[seat] for n, each in enumerate(self._judged, start=1)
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
            center=1 / max(2, self._course.last.game._sides.count),
        )
        return {chart.title: chart}

    def __repr__(self) -> str:
        return f"<Review of {self.game}: {plural(len(self.moves), 'move')}>"
