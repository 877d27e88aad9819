"""Does a seat have an edge?"""

from functools import partial

from boardsim.play.sums import Sums
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section, not_applicable
from boardsim.report.wording import percent, signed
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected, growth_to_clear, side_of
from boardsim.studies.balance.headlines import checked, settled
from boardsim.studies.balance.readings import Reading, finding_of
from boardsim.studies.balance.study import Study
from boardsim.studies.looks import Jobs
from boardsim.studies.seat_shares import seat_comparisons, seat_table, shares_in, shares_text

TITLE = "Does a seat have an edge?"


def plan(study: Study) -> Jobs:
    if study.game.players == 1:
        return {}
    jobs = {agent.label: study.self_play(agent) for agent in study.cast.lineup}
    for agent in study.cast.lineup[len(study.cast.weaker) :]:
        if study.setup(agent).engine != "simd":
            jobs[agent.label] = study.traced(agent)
    return jobs


def comparisons(study: Study) -> int:
    return len(study.cast.lineup) * seat_comparisons(study.game.players) * study.effort.looks


def answer(study: Study, jobs: Jobs) -> Section:
    if not jobs:
        return not_applicable(
            "seats", TITLE, study.cast.main.label, "A solo game has only one seat."
        )
    read = partial(judge, study, family=comparisons(study))
    details = {agent.label: jobs[agent.label] for agent in study.cast.weaker}
    weaker = [*map(read, study.looks.play(details).values())]
    strong = settled(study, {key: job for key, job in jobs.items() if key not in details}, read)
    chart = Dots(
        title="Win share by seat",
        reading="A seat is fair if its whole line lies in the shaded band, and has an edge if it "
        "lies wholly to the right.",
        axis="Win share",
        percent=True,
        comparisons=comparisons(study),
        series={each.sums.agent: by_seat(each.figures) for each in strong},
        center=study.even_share,
        center_label="even",
        tolerance=study.tolerance,
    )
    rows = [(each.sums.agent, each.figures) for each in weaker]
    return Section(
        "seats",
        TITLE,
        findings=[each.finding for each in weaker + strong],
        charts=[chart],
        tables=[seat_table("How beginners fare", "Agent", rows)] if rows else [],
        **checked(study, study.even_share, *strong),
    )


def by_seat(shares: list[Estimate]) -> dict[str, Estimate]:
    return {f"Seat {seat}": share for seat, share in enumerate(shares, start=1)}


def figures_of(finding: Finding, kind: str) -> list[Estimate]:
    """The `win_share` or the `margin` of each seat."""
    return [each for name, each in finding.estimates.items() if name.startswith(kind)]


def judge(study: Study, sums: Sums, family: int) -> Reading:
    players, even, tolerance = study.game.players, study.even_share, study.tolerance
    shares = shares_in(corrected(family), sums)
    margins = [intervals.mean(lead, players - 1, corrected(family)) for lead in sums.contrasts]
    sides = [side_of(share, even, tolerance) for share in shares]
    # With two seats the one that gains is named, and otherwise the one farthest from even.
    gaps = [share.value - even if players == 2 else abs(share.value - even) for share in shares]
    outside = [s for s, side in enumerate(sides) if side in ("above", "below")]
    seat = max(outside or range(players), key=gaps.__getitem__)
    band = f"{100 * tolerance:g} percentage points of {100 * even:.3g}%"
    subject, wins = f"seat {seat + 1}", f"wins {shares[seat].value:.1%} of games"
    against = f"where {100 * even:.3g}% would be even"
    if outside:
        verdict, opening = "unfair", f"The seats are unfair, as one is not within {band}"
        plight = "has an edge" if sides[seat] == "above" else "is at a disadvantage"
        summary = f"{subject.capitalize()} {plight}: it {wins}, {against}."
    elif set(sides) == {"within"}:
        verdict, opening = "fair", f"The seats are fair, as all are within {band}"
        summary = f"No seat has an edge that matters: every win share is within {band}."
    else:
        verdict, opening = "undecided", f"It is undecided whether all seats are within {band}"
        summary = f"{opening}: {subject} {wins}."
    claim = f"{subject} wins {percent(shares[seat])}"
    claim += f", with a score margin of {signed(margins[seat])}"
    estimates = {f"win_share[{s}]": share for s, share in enumerate(shares)}
    estimates |= {f"margin[{s}]": margin for s, margin in enumerate(margins)}
    growth = _growth(shares, even, tolerance)
    finding = finding_of(
        sums,
        "seats",
        claim,
        estimates,
        subject,
        verdict=verdict,
        family=family,
        growth=growth,
        opening=opening,
    )
    in_full = f"the seats win {shares_text(shares)}" * (players > 2)
    return Reading(finding, sums, growth, shares, f"{subject} {wins}", summary, in_full)


def _growth(shares: list[Estimate], even: float, tolerance: float) -> float:
    """One seat outside the band settles it, while all must be shown to be inside."""
    growths = [growth_to_clear(share, even - tolerance, even + tolerance) for share in shares]
    outside = [
        g for g, share in zip(growths, shares, strict=True) if abs(share.value - even) > tolerance
    ]
    return min(outside) if outside else max(growths)
