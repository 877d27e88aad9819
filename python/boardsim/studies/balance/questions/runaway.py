"""Can you come back? Real leaders are set against those of games whose rounds are shuffled."""

import math
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

import numpy as np

from boardsim.experiment.duels import Band
from boardsim.experiment.experiment import Jobs
from boardsim.experiment.sample import Sample
from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves, HeatMap
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import listed, paragraph, percent, signed, with_interval
from boardsim.stats.courses import LEADS, excess, goes_on, sum_courses, sum_deficits
from boardsim.stats.estimate import Estimate, known
from boardsim.stats.ratios import Ratios
from boardsim.stats.verdicts import corrected, growth_to_clear, place_of
from boardsim.studies.balance import robustness
from boardsim.studies.balance.headlines import Statement, checked
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question, measure_each
from boardsim.studies.balance.study import Study

_UNKNOWN = Estimate(0, -math.inf, math.inf)
_OPENINGS = {
    "snowball": "A lead snowballs",
    "catch_up": "A lead tends to shrink",
    "neutral": "A lead is worth its points and no more",
    "undecided": "It is undecided whether a lead snowballs",
}
_CAUSES = {
    "snowball": "The cause may be the lead itself, or something that brought it, such as a role.",
    "catch_up": "The cause may be help for those behind, or points that they have only put off.",
}
_CURVES = {"leader wins": "In the game", "null leader wins": "If rounds were independent"}
# A cell of the heat map with fewer games than this would be noise.
_LEAST_CASES = 30
_MOST_ROWS = 18
# If every lead grew by a tenth, leaders would win at most a third of a tenth more of their games.
_WINS_PER_GAIN = 1 / 3


@dataclass(frozen=True)
class Leader(Measurement):
    stored_as = "Leader"
    after_round: int = 0


@dataclass(frozen=True)
class Runaway(Question):
    name = "runaway"
    title = "Can you come back?"
    is_open_ended = True
    band: Band
    leaders: list[Leader]
    """The main agent's, and the checker's. The rest is of the main agent's first look."""
    sample: Sample
    halfway: int = 0
    lead_changes: dict[str, Estimate] = field(default_factory=dict)
    later_gain: Estimate | None = None
    comebacks: dict[int, list[Estimate | None]] = field(default_factory=dict)
    """By round, for each band of `LEADS`."""
    curves: dict[str, dict[int, Estimate]] = field(default_factory=dict)

    @classmethod
    def why_not(cls, game: Game) -> str:
        if game._sides.is_contest:
            return ""
        if game._sides.has_rivals:
            return "This game is played for points, and not for the lead."
        return f"A {'solo' if game.players == 1 else 'co-operative'} game has no leader."

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        return {agent.label: study.traced(agent) for agent in study.lineup.strong}

    @staticmethod
    def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
        standings, lengths = rows["standings"], rows["rounds"]
        traced = standings.shape[1]
        sums = {"goes on": Ratios.of(goes_on(lengths, traced)).padded(traced)}
        if not game._sides.is_contest:
            return sums
        deficits = sum_deficits(standings, lengths, rows["winners"], game._sides.point)
        return sums | sum_courses(standings, lengths, rows["winners"]) | deficits

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        measure = partial(_measure, study, family=len(jobs) * study.effort.looks)
        main, *checks = measure_each(study, jobs, measure)
        sums = study.traces_of(study.lineup.main)
        answer = cls(study.game.players, _band(study), [main], Sample.of(sums))
        if not main.estimates:
            return answer
        leaders = [main, *(each for each in checks if each.estimates)]
        rounds, halfway = range(1, _open_rounds(sums) + 1), _halfway(sums)
        changes = sums.ratios["lead changes"].estimates()
        return replace(
            answer,
            leaders=robustness.with_main_repeated(study, leaders, _measure),
            halfway=halfway,
            lead_changes=known(["lead_changes", "null_lead_changes"], changes),
            later_gain=sums.ratios["carry"].estimates()[halfway - 1],
            comebacks=_comebacks(sums, rounds[:: math.ceil(len(rounds) / _MOST_ROWS)]),
            curves={name: known(rounds, _shares(sums, name)[: len(rounds)]) for name in _CURVES},
        )

    def present(self, game: Game) -> Section:
        if not self.leaders[0].estimates:
            reason = "Too few games had a leader after a round that was not their last."
            return self.not_applicable(self.sample.agent, reason)
        (main, *checks), statements = zip(*map(self._word, self.leaders), strict=True)
        actual, null = map(with_interval, self.lead_changes.values())
        turns = f"{actual} times a game, against {null} if rounds were independent"
        gain = self.later_gain or _UNKNOWN
        gains = (
            f"Each point of lead after round {self.halfway} goes with {signed(gain)} points of "
            "further lead in the later rounds"
        )
        findings = [
            main,
            self._detail("lead changes", f"The lead changes hands {turns}", self.lead_changes),
            self._detail("later gains", gains, {"later_gain_per_point": gain}),
            self._comeback_finding(game),
            *checks,
        ]
        charts = self._charts(game) + robustness.charts_of(self.leaders, self.band, "no effect")
        headline = robustness.with_robustness(checked(self.band, *statements), self.leaders)
        return self.section(headline, findings, charts)

    def _word(self, found: Leader) -> tuple[Finding, Statement]:
        (gap, actual, null), opening = found.estimates.values(), _OPENINGS[found.verdict]
        leader = f"the leader after round {found.after_round}"
        claim = (
            f"{leader} wins {percent(actual)}, against {null.value:.1%} if rounds were "
            f"independent, an excess of {with_interval(gap, percent=True, signed=True)}"
        )
        gist = f"{leader} wins {actual.value:.0%} of games"
        alone = f"where the points of that lead alone would give {null.value:.0%}"
        if found.verdict == "neutral" and self.band.place(gap) != "within":
            alone = "and gains no more in later rounds than the others do"
            claim += ", but a lead brings no further points to speak of"
        summary = paragraph(f"{opening}: {gist}, {alone}.", _CAUSES.get(found.verdict, ""))
        statement = Statement(found, [gap], gist, summary)
        return found.finding(self.name, claim, opening), statement

    def _detail(self, subject: str, claim: str, estimates: dict[str, Estimate]) -> Finding:
        return Measurement(self.sample, estimates, subject).finding(self.name, claim)

    def _comeback_finding(self, game: Game) -> Finding:
        seen = {row: known(LEADS, cells) for row, cells in self.comebacks.items() if any(cells)}
        claim = "Too few games were behind to tell the chance of a comeback"
        if seen:
            row = min(seen, key=lambda each: abs(each - self.halfway))
            chances = listed([f"{percent(share)} from {band}" for band, share in seen[row].items()])
            who = "team that" if game._sides.has_teams else "player who"
            claim = f"After round {row}, a {who} is behind still wins {chances} points back"
        estimates = {
            f"comeback[round {row}, {band}]": share
            for row, shares in seen.items()
            for band, share in shares.items()
        }
        return self._detail("comebacks", claim, estimates)

    def _charts(self, game: Game) -> list[Chart]:
        heat_map = HeatMap(
            title="The chance of a comeback",
            reading="Find the round that has just ended, and above it how many points you are "
            "behind the leader. The cell is how often such a player wins. A blank one was too "
            "rare.",
            axis="Win share of a player who is behind",
            percent=True,
            rows=[f"round {number}" for number in self.comebacks],
            columns=list(LEADS),
            cells=[cell for cells in self.comebacks.values() for cell in cells],
        )
        curves = Curves(
            title="How often the leader goes on to win",
            reading="Leaders win most games that add up points. Only a gap between the two lines "
            "shows that a lead helps or hurts later.",
            axis="The leader's win share",
            across="After round",
            percent=True,
            series={label: self.curves[name] for name, label in _CURVES.items()},
            center=game._sides.even_share,
            center_label="even",
        )
        return [heat_map, curves]


def _band(study: Study) -> Band:
    return Band(0, study.tolerance, is_share=True)


def _measure(study: Study, sums: Sums, family: int) -> Leader:
    halfway, band = _halfway(sums), _band(study)
    actual, null = (_shares(sums, name)[halfway - 1] for name in _CURVES)
    if halfway == 0 or actual is None or null is None:
        return Leader(Sample.of(sums), {}, verdict="not_applicable")
    gap = excess(sums.ratios, halfway, corrected(family))
    estimates = {"excess": gap, "leader_wins": actual, "null_leader_wins": null}
    gain = sums.ratios["carry"].estimates(corrected(family))[halfway - 1] or _UNKNOWN
    verdict, growth = _judge(band, gap, gain)
    return Leader(
        Sample.of(sums), estimates, "leader", verdict, family, growth, after_round=halfway
    )


def _judge(band: Band, gap: Estimate, gain: Estimate) -> tuple[str, float]:
    """A rule for the end, such as a race to a goal, makes a gap too. It makes no later gain."""
    most = Estimate(*(_WINS_PER_GAIN * end for end in gain.values()))
    if "within" in (band.place(gap), band.place(most)):
        return "neutral", 0
    if band.place(gap) == place_of(gain, 0, 0) != "unsure":
        return ("snowball" if gap.value > 0 else "catch_up"), 0
    is_small = abs(most.value) < band.tolerance
    by_gap = max(band.growth(gap), growth_to_clear(gain, 0, 0))
    return "undecided", min(by_gap or math.inf, band.growth(most) if is_small else math.inf)


def _shares(sums: Sums, name: str) -> list[Estimate | None]:
    return sums.ratios[name].shares(sums.whole_win, in_groups=True)


def _open_rounds(sums: Sums) -> int:
    """The rounds after which most games go on."""
    return int(np.count_nonzero(2 * sums.ratios["goes on"].x > sums.games))


def _halfway(sums: Sums) -> int:
    (tally,) = sums.tallies
    return min(_open_rounds(sums), max(1, round(tally.rounds / tally.games / 2)))


def _comebacks(sums: Sums, rounds: range) -> dict[int, list[Estimate | None]]:
    behind, least = [sums.ratios[f"behind {band}"] for band in LEADS], _LEAST_CASES * sums.whole_win
    columns = [(each.shares(sums.whole_win), each.y) for each in behind]
    return {
        row: [shares[row - 1] if cases[row - 1] >= least else None for shares, cases in columns]
        for row in rounds
    }
