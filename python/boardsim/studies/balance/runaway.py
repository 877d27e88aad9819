"""Can you come back?"""

import math
from functools import partial

import numpy as np

from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves, HeatMap
from boardsim.report.findings import Finding, Section, not_applicable
from boardsim.report.wording import listed, percent, signed, with_interval
from boardsim.stats.courses import LEADS, excess, sum_courses, sum_deficits
from boardsim.stats.estimate import Estimate, known
from boardsim.stats.ratios import Ratios
from boardsim.stats.verdicts import corrected, growth_to_clear, side_of
from boardsim.studies.balance.headlines import checked, settled
from boardsim.studies.balance.readings import Reading, finding_of
from boardsim.studies.balance.study import Study
from boardsim.studies.looks import Jobs

TITLE = "Can you come back?"
_OPENINGS = {
    "above": ("snowball", "A lead snowballs"),
    "below": ("catch_up", "A lead tends to shrink"),
    "within": ("neutral", "A lead is worth its points and no more"),
    "unsure": ("undecided", "It is undecided whether a lead snowballs"),
}
# A cell of the heat map with fewer games than this would be noise.
_LEAST_CASES = 30
_MOST_ROWS = 18


def plan(study: Study) -> Jobs:
    judges = study.cast.lineup[len(study.cast.weaker) :] if study.game.players > 1 else []
    return {agent.label: study.traced(agent) for agent in judges}


def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
    standings, rounds = rows["standings"], rows["rounds"][:, np.newaxis]
    goes_on = Ratios.of(rounds > np.arange(1, rounds.max() + 1)).padded(standings.shape[1])
    if game.players == 1:
        return {"goes on": goes_on}
    return {"goes on": goes_on} | sum_courses(standings) | sum_deficits(standings, rows["winners"])


def answer(study: Study, jobs: Jobs) -> Section:
    agent = study.cast.main.label
    if not jobs:
        return not_applicable("runaway", TITLE, agent, "A solo game has no leader.")
    main, *checks = settled(
        study, jobs, partial(judge, study, family=len(jobs) * study.effort.looks)
    )
    if not main.figures:
        return not_applicable("runaway", TITLE, agent, main.finding.text)
    sums, checks = study.main_games(), [each for each in checks if each.figures]
    changes = known(["lead_changes", "null_lead_changes"], sums.ratios["lead changes"].estimates())
    actual, null = map(with_interval, changes.values())
    turns = (
        f"The lead changes hands {actual} times a game, against {null} if rounds were independent"
    )
    halfway = _halfway(sums)
    carry = sums.ratios["carry"].estimates()[halfway - 1] or Estimate(0, -np.inf, np.inf)
    gains = f"Each point of lead after round {halfway} goes with {signed(carry)} points of "
    gains += "further lead in the later rounds"
    comebacks, heat_map = _comebacks(sums)
    findings = [
        main.finding,
        finding_of(sums, "runaway", turns, changes, "lead changes"),
        finding_of(sums, "runaway", gains, {"later_gain_per_point": carry}, "later gains"),
        comebacks,
        *(each.finding for each in checks),
    ]
    charts = [heat_map, _leader_chart(study, sums)]
    words = checked(study, 0, main, *checks)
    return Section("runaway", TITLE, findings=findings, charts=charts, **words)


def judge(study: Study, sums: Sums, family: int) -> Reading:
    halfway, names = _halfway(sums), ("leader wins", "null leader wins")
    actual, null = (_shares(sums, name)[halfway - 1] for name in names)
    if halfway == 0 or actual is None or null is None:
        reason = "Too few games had a leader before their end."
        return Reading(Finding("runaway", sums.agent, "not_applicable", reason), sums, 0, [])
    gap = excess(sums.ratios, halfway, corrected(family))
    verdict, opening = _OPENINGS[side_of(gap, 0, study.tolerance)]
    growth = growth_to_clear(gap, -study.tolerance, study.tolerance)
    claim = (
        f"the leader after round {halfway} wins {percent(actual)}, against "
        f"{null.value:.1%} if rounds were independent, an excess of "
        f"{with_interval(gap, percent=True, signed=True)}"
    )
    estimates = {"excess": gap, "leader_wins": actual, "null_leader_wins": null}
    finding = finding_of(
        sums,
        "runaway",
        claim,
        estimates,
        "leader",
        verdict=verdict,
        family=family,
        growth=growth,
        opening=opening,
    )
    gist = f"the leader after round {halfway} wins {actual.value:.0%} of games"
    summary = f"{opening}: {gist}, where the points of that lead alone would give {null.value:.0%}."
    return Reading(finding, sums, growth, [gap], gist, summary)


def _shares(sums: Sums, name: str) -> list[Estimate | None]:
    return sums.ratios[name].shares(sums.whole_win, in_groups=True)


def _open_rounds(sums: Sums) -> int:
    """The rounds after which nearly every game goes on."""
    return int(np.count_nonzero(sums.ratios["goes on"].x >= 0.99 * sums.games))


def _halfway(sums: Sums) -> int:
    (tally,) = sums.tallies
    return min(_open_rounds(sums), max(1, round(tally.rounds / tally.games / 2)))


def _comebacks(sums: Sums) -> tuple[Finding, Chart]:
    rounds = range(1, _open_rounds(sums) + 1)
    rows = rounds[:: math.ceil(len(rounds) / _MOST_ROWS)]
    behind = {band: sums.ratios[f"behind {band}"] for band in LEADS}
    shares = {band: each.shares(sums.whole_win) for band, each in behind.items()}
    least = _LEAST_CASES * sums.whole_win
    cells = {
        (row, band): shares[band][row - 1] if each.y[row - 1] >= least else None
        for row in rows
        for band, each in behind.items()
    }
    seen = known(cells, list(cells.values()))
    claim = "Too few games were behind to tell the chance of a comeback"
    if seen:
        row = min((row for row, _ in seen), key=lambda row: abs(row - _halfway(sums)))
        chances = [f"{percent(seen[row, b])} from {b}" for b in LEADS if (row, b) in seen]
        claim = (
            f"After round {row}, a player who is behind still wins {listed(chances)} points back"
        )
    estimates = {f"comeback[round {row}, {band}]": each for (row, band), each in seen.items()}
    return finding_of(sums, "runaway", claim, estimates, "comebacks"), HeatMap(
        title="The chance of a comeback",
        reading="Find the round that has just ended, and above it how many points you are behind "
        "the leader. The cell is how often such a player wins. A blank one was too rare.",
        axis="Win share of a player who is behind",
        percent=True,
        rows=[f"round {number}" for number in rows],
        columns=list(LEADS),
        cells=list(cells.values()),
    )


def _leader_chart(study: Study, sums: Sums) -> Chart:
    rounds = range(1, _open_rounds(sums) + 1)
    names = {"In the game": "leader wins", "If rounds were independent": "null leader wins"}
    return Curves(
        title="How often the leader goes on to win",
        reading="Leaders win most games that add up points. Only a gap between the two lines "
        "shows that a lead helps or hurts later.",
        axis="The leader's win share",
        across="After round",
        percent=True,
        series={
            label: known(rounds, _shares(sums, key)[: len(rounds)]) for label, key in names.items()
        },
        center=study.even_share,
        center_label="even",
    )
