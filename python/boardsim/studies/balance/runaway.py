"""Can you come back?"""

import numpy as np

from boardsim._core import WHOLE_WIN
from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves, HeatMap
from boardsim.report.findings import Finding, Section, not_applicable
from boardsim.report.wording import percent, signed, with_interval
from boardsim.stats.courses import LEADS, sum_courses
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


def plan(study: Study) -> Jobs:
    return study.traced() if study.game.players > 1 else {}


def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
    standings = rows["standings"]
    goes_on = rows["rounds"][:, np.newaxis] > np.arange(1, standings.shape[1] + 1)
    return {"goes on": Ratios.of(goes_on)} | (sum_courses(standings) if game.players > 1 else {})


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
    actual, null = (sums.ratios[name].shares(WHOLE_WIN)[halfway - 1] for name in names)
    excess = sums.ratios["excess"].estimates(corrected(family))[halfway - 1]
    if halfway == 0 or actual is None or null is None or excess is None:
        reason = "No game had a leader before its end."
        return Finding("runaway", sums.agent, "not_applicable", reason)
    verdict, opening = _OPENINGS[side_of(excess, 0, study.tolerance)]
    growth = growth_to_clear(excess, -study.tolerance, study.tolerance)
    claim = (
        f"{opening}: the leader after round {halfway} wins {percent(actual)}, against "
        f"{null.value:.1%} if rounds were independent, an excess of "
        f"{with_interval(excess, percent=True, signed=True)}"
    )
    estimates = {"excess": excess, "leader_wins": actual, "null_leader_wins": null}
    return finding_of(
        sums, "runaway", claim, estimates, "leader", verdict=verdict, family=family, growth=growth
    )


def _open_rounds(sums: Sums) -> int:
    """The rounds after which nearly every game goes on."""
    return int(np.count_nonzero(sums.ratios["goes on"].x >= 0.99 * sums.games))


def _halfway(sums: Sums) -> int:
    (tally,) = sums.tallies
    return min(_open_rounds(sums), max(1, round(tally.rounds / tally.games / 2)))


def _charts(sums: Sums) -> list[Chart]:
    rounds = list(range(1, _open_rounds(sums) + 1))
    names = {"In the game": "leader wins", "If rounds were independent": "null leader wins"}
    by_lead = sums.ratios["by lead"]
    cells = [
        share if cases >= _LEAST_CASES * WHOLE_WIN else None
        for share, cases in zip(by_lead.shares(WHOLE_WIN), by_lead.y, strict=True)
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
                label: known(rounds, sums.ratios[key].shares(WHOLE_WIN)[: len(rounds)])
                for label, key in names.items()
            },
        ),
        HeatMap(
            title="The leader's chance, by the size of the lead",
            reading="Find the round and the lead in points. A blank cell was too rare to measure.",
            axis="The leader's win share",
            percent=True,
            rows=[f"round {number}" for number in rounds],
            columns=list(LEADS),
            cells=cells[: len(rounds) * len(LEADS)],
        ),
    ]
