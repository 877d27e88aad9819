"""What would take a seat's edge away?"""

import math
from dataclasses import replace
from typing import Any

from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import plural, reach, sentence
from boardsim.stats.estimate import Estimate
from boardsim.studies.balance import handicaps, seats
from boardsim.studies.balance.headlines import headline
from boardsim.studies.balance.readings import Reading
from boardsim.studies.balance.study import Study
from boardsim.studies.changes import as_in_a_rulebook, old_to_new, seat_bonuses
from boardsim.studies.defaults import unchecked
from boardsim.studies.looks import settling
from boardsim.studies.seat_shares import seat_comparisons, seat_table, shares_text

TITLE = "What would make the seats even?"
QUESTION = "remedy"
_VERDICTS = {"fair": "met", "unfair": "not_met", "undecided": "undecided"}
_FRESH_DEALS = 4 * 10**13
_MOST_LOOKS = 3

Remedy = dict[str, Any]


def reserve(study: Study) -> float:
    """About how many seconds of one core a remedy takes."""
    return 4 * handicaps.PATIENCE * study.patience


def remedy_for(study: Study, found: Section) -> tuple[Section, Remedy] | None:
    """`found` is the answer on seats, whose last finding is of its strongest agent."""
    before, agent = found.findings[-1], study.cast.lineup[-1]
    if "unfair" not in (found.verdict, before.verdict):
        return None
    game = handicaps.best_handicap(study, agent, seats.figures_of(before, "margin"))
    after = _confirmed(replace(study, game=game))
    shares = {"before": seats.figures_of(before, "win_share"), "after": after.figures}
    rule, change = as_in_a_rulebook(study.game, game), old_to_new(study.game, game)
    verdict = _VERDICTS[after.finding.verdict]
    left = f"the worst seat is {100 * _miss(after.figures):.1f} points from even"
    trust, warning = unchecked(
        agent, f"on fresh deals {left}, give or take {reach(*after.figures)}"
    )
    basis = (
        f"After the change, {plural(after.sums.games, 'fresh game')} of {agent.label} are good to "
        f"within {reach(*after.figures)} percentage points. In a rule file: {change}. {warning}"
    )
    gist, outcome = _outcome(study, rule, before, after)
    section = Section(
        QUESTION,
        TITLE,
        findings=[],
        charts=[_chart(study, shares)],
        tables=[seat_table("The same in figures", "Rules", list(shares.items()))],
        **headline(verdict, agent.label, gist, f"{sentence(gist)} {outcome}", trust, basis),
    )
    return section, {
        "players": game.players,
        "rules": game.changed_rules | {"seat_bonus": seat_bonuses(game)},
        "agent": agent.label,
        "verdict": verdict,
        "text": section.text,
        "games": after.sums.games,
        **shares,
    }


def _confirmed(study: Study) -> Reading:
    """The search chose its winner partly by luck, so other deals must judge it."""
    job = study.self_play(study.cast.lineup[-1])
    job = replace(job, deals=range(_FRESH_DEALS, _FRESH_DEALS + 1))
    jobs = {"fresh": study.within(job, handicaps.PATIENCE, handicaps.MOST_GAMES)}
    family = seat_comparisons(study.game.players) * _MOST_LOOKS
    found = study.looks.settle(
        jobs,
        lambda own: {"fresh": seats.judge(study, own["fresh"], family).growth},
        _MOST_LOOKS,
        reserve(study),
    )
    return seats.judge(study, found["fresh"], family)


def _miss(shares: list[Estimate]) -> float:
    return max(abs(share.value - 1 / len(shares)) for share in shares)


def _outcome(study: Study, rule: str, before: Finding, after: Reading) -> tuple[str, str]:
    """The rule with what it does to the shares, and how well that mends the edge."""

    old = seats.figures_of(before, "win_share")
    shift = f"{shares_text(old)} → {shares_text(after.figures)}"
    band = f"within {100 * study.tolerance:g} percentage points of even"
    if after.finding.verdict == "fair":
        return f"{rule} Win shares: {shift}", f"Every seat is then {band}."
    left = f"The worst seat is then {100 * _miss(after.figures):.1f} percentage points from even"
    if _miss(after.figures) >= _miss(old):
        gist = f"No bonus was found to help. The nearest: {rule} Win shares: {shift}"
        outcome = f"{left}, which is no nearer than before."
    else:
        gist = f"{rule} Win shares: {shift}"
        outcome = f"{left}, where it was {100 * _miss(old):.1f}."
    if after.is_decided:
        return gist, f"{outcome} No bonus in whole points was found that brings all {band}."
    wait = sentence(settling((after.sums, after.needs))[1])
    ends = (end for share in after.figures for end in (share.low, share.high))
    # Rounded up, since this is the tolerance that the games have met.
    most = math.ceil(1000 * max(abs(end - study.even_share) for end in ends)) / 10
    return gist, f"{outcome} All are within {most}, but it is undecided whether {band}. {wait}"


def _chart(study: Study, shares: dict[str, list[Estimate]]) -> Dots:
    return Dots(
        title="Win share by seat, before and after",
        reading="The remedy works if it moves every seat's line into the shaded band.",
        axis="Win share",
        percent=True,
        series={when.capitalize(): seats.by_seat(own) for when, own in shares.items()},
        center=study.even_share,
        center_label="even",
        tolerance=study.tolerance,
    )
