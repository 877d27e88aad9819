"""Can you come back?"""

import numpy as np

from boardsim._core import WHOLE_WIN
from boardsim.analysis.findings import (
    Chart,
    Curves,
    Finding,
    HeatMap,
    Section,
    known,
    not_applicable,
)
from boardsim.analysis.study import Jobs, Results, Study, settling
from boardsim.analysis.traces import LEADS
from boardsim.analysis.wording import basis, percent, signed, with_interval
from boardsim.runs.jobs import Done
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected, growth_to_clear, side_of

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
    return dict([study.traced()]) if study.game.players > 1 else {}


def answer(study: Study, results: Results) -> Section:
    if study.game.players == 1:
        return not_applicable("runaway", TITLE, "", "A solo game has no leader.")
    done = results["traced"]
    main = judge(study, done)
    if main.verdict == "not_applicable":
        return Section("runaway", TITLE, main.verdict, main.text, [main])
    agent, games, halfway = main.agent, main.games, _halfway(done)
    changes = known(["lead_changes", "null_lead_changes"], done.sums["lead changes"].estimates())
    carry = done.sums["carry"].estimates()[halfway - 1] or Estimate(0, -np.inf, np.inf)
    texts = {
        "lead changes": (
            f"The lead changes hands {with_interval(changes['lead_changes'])} times a "
            "game, against "
            f"{with_interval(changes['null_lead_changes'])} if rounds were independent",
            changes,
        ),
        "later gains": (
            f"Each point of lead after round {halfway} goes with {signed(carry)} points of further "
            "lead in the later rounds",
            {"later_gain_per_point": carry},
        ),
    }
    more = [
        Finding(
            "runaway",
            agent,
            "descriptive",
            f"{text} {basis(agent, games)}.",
            games,
            estimates,
            subject,
        )
        for subject, (text, estimates) in texts.items()
    ]
    return Section("runaway", TITLE, main.verdict, main.text, [main, *more], _charts(done))


def judge(study: Study, done: Done, family: int = 1) -> Finding:
    agent, games, halfway = done.job.arms[0].agents[0].label, done.job.games, _halfway(done)
    actual, null = (
        done.sums[name].shares(WHOLE_WIN)[halfway - 1]
        for name in ("leader wins", "null leader wins")
    )
    excess = done.sums["excess"].estimates(corrected(family))[halfway - 1]
    if halfway == 0 or actual is None or null is None or excess is None:
        return Finding("runaway", agent, "not_applicable", "No game had a leader before its end.")
    side = side_of(excess, 0, study.tolerance)
    verdict, opening = _OPENINGS[side]
    growth = growth_to_clear(excess, -study.tolerance, study.tolerance)
    needed, clause = settling(done, growth) if side == "unsure" else (None, "")
    text = (
        f"{opening}: the leader after round {halfway} wins {percent(actual)}, against "
        f"{null.value:.1%} if rounds were independent, an excess of "
        f"{with_interval(excess, percent=True, signed=True)} {basis(agent, games, family)}{clause}."
    )
    estimates = {"excess": excess, "leader_wins": actual, "null_leader_wins": null}
    return Finding("runaway", agent, verdict, text, games, estimates, "leader", family, needed)


def _open_rounds(done: Done) -> int:
    """The rounds after which nearly every game goes on."""
    return int(np.count_nonzero(done.sums["goes on"].x >= 0.99 * done.job.games))


def _halfway(done: Done) -> int:
    (tally,) = done.played.tallies
    return min(_open_rounds(done), max(1, round(tally.rounds / tally.games / 2)))


def _charts(done: Done) -> list[Chart]:
    rounds = list(range(1, _open_rounds(done) + 1))
    names = {"In the game": "leader wins", "If rounds were independent": "null leader wins"}
    by_lead = done.sums["by lead"]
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
                label: known(rounds, done.sums[key].shares(WHOLE_WIN)[: len(rounds)])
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
