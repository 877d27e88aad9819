"""Can you come back?"""

import math

import numpy as np

from boardsim._core import WHOLE_WIN
from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves, HeatMap
from boardsim.report.findings import Finding, Section, not_applicable
from boardsim.report.wording import percent, signed, with_interval
from boardsim.stats.courses import LEADS, excess, sum_courses
from boardsim.stats.estimate import Estimate, known
from boardsim.stats.ratios import Ratios
from boardsim.stats.verdicts import corrected, growth_to_clear, side_of
from boardsim.studies.balance.study import Found, Jobs, Study, finding_of

TITLE = "Can you come back?"
_OPENINGS = {
    "above": ("snowball", "A lead snowballs"),
    "below": ("catch_up", "A lead tends to shrink"),
    "within": ("neutral", "A lead is worth its points and no more"),
    "unsure": ("undecided", "It is undecided whether a lead snowballs"),
}
# A cell of the heat map with fewer games than this would be noise.
_LEAST_CASES = 30
_MOST_ROWS = 30


def plan(study: Study) -> Jobs:
    return study.traced() if study.game.players > 1 else {}


def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
    standings, rounds = rows["standings"], rows["rounds"][:, np.newaxis]
    goes_on = Ratios.of(rounds > np.arange(1, rounds.max() + 1)).padded(standings.shape[1])
    return {"goes on": goes_on} | (sum_courses(standings) if game.players > 1 else {})


def answer(study: Study, found: Found) -> Section:
    if study.game.players == 1:
        return not_applicable("runaway", TITLE, "", "A solo game has no leader.")
    sums = found["traced"]
    main = judge(study, sums)
    if main.verdict == "not_applicable":
        return Section("runaway", TITLE, main.verdict, main.text, [main])
    changes = known(["lead_changes", "null_lead_changes"], sums.ratios["lead changes"].estimates())
    actual, null = map(with_interval, changes.values())
    turns = (
        f"The lead changes hands {actual} times a game, against {null} if rounds were independent"
    )
    halfway = _halfway(sums)
    carry = sums.ratios["carry"].estimates()[halfway - 1] or Estimate(0, -np.inf, np.inf)
    gains = f"Each point of lead after round {halfway} goes with {signed(carry)} points of "
    gains += "further lead in the later rounds"
    findings = [
        main,
        finding_of(sums, "runaway", turns, changes, "lead changes"),
        finding_of(sums, "runaway", gains, {"later_gain_per_point": carry}, "later gains"),
    ]
    return Section("runaway", TITLE, main.verdict, main.text, findings, _charts(sums))


def judge(study: Study, sums: Sums, family: int = 1) -> Finding:
    halfway, names = _halfway(sums), ("leader wins", "null leader wins")
    actual, null = (_shares(sums, name)[halfway - 1] for name in names)
    if halfway == 0 or actual is None or null is None:
        reason = "Too few games had a leader before their end."
        return Finding("runaway", sums.agent, "not_applicable", reason)
    gap = excess(sums.ratios, halfway, corrected(family))
    verdict, opening = _OPENINGS[side_of(gap, 0, study.tolerance)]
    growth = growth_to_clear(gap, -study.tolerance, study.tolerance)
    claim = (
        f"the leader after round {halfway} wins {percent(actual)}, against "
        f"{null.value:.1%} if rounds were independent, an excess of "
        f"{with_interval(gap, percent=True, signed=True)}"
    )
    estimates = {"excess": gap, "leader_wins": actual, "null_leader_wins": null}
    return finding_of(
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


def _shares(sums: Sums, name: str) -> list[Estimate | None]:
    return sums.ratios[name].shares(WHOLE_WIN, in_groups=True)


def _open_rounds(sums: Sums) -> int:
    """The rounds after which nearly every game goes on."""
    return int(np.count_nonzero(sums.ratios["goes on"].x >= 0.99 * sums.games))


def _halfway(sums: Sums) -> int:
    (tally,) = sums.tallies
    return min(_open_rounds(sums), max(1, round(tally.rounds / tally.games / 2)))


def _charts(sums: Sums) -> list[Chart]:
    rounds = list(range(1, _open_rounds(sums) + 1))
    names = {"In the game": "leader wins", "If rounds were independent": "null leader wins"}
    rows = rounds[:: math.ceil(len(rounds) / _MOST_ROWS)]
    leads = [(_shares(sums, f"lead {band}"), sums.ratios[f"lead {band}"].y) for band in LEADS]
    cells = [
        shares[row - 1] if cases[row - 1] >= _LEAST_CASES * WHOLE_WIN else None
        for row in rows
        for shares, cases in leads
    ]
    return [
        Curves(
            title="How often the leader goes on to win",
            reading=(
                "Leaders win most games that add up points. Only a gap between the two lines "
                "shows that a lead helps or hurts later."
            ),
            axis="The leader's win share",
            across="After round",
            percent=True,
            series={
                label: known(rounds, _shares(sums, key)[: len(rounds)])
                for label, key in names.items()
            },
        ),
        HeatMap(
            title="The leader's chance, by the size of the lead",
            reading="Find the round and the lead in points. A blank cell was too rare to measure.",
            axis="The leader's win share",
            percent=True,
            rows=[f"round {number}" for number in rows],
            columns=list(LEADS),
            cells=cells,
        ),
    ]
