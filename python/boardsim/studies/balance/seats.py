"""Does a seat have an edge?"""

from boardsim._core import WHOLE_WIN
from boardsim.play.sums import Sums
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section, not_applicable
from boardsim.report.wording import percent, signed
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected, growth_to_clear, side_of
from boardsim.studies.balance.study import Found, Jobs, Study, finding_of

TITLE = "Does a seat have an edge?"


def plan(study: Study) -> Jobs:
    if study.game.players == 1:
        return {}
    *weaker, strongest = study.lineup()
    jobs = {f"seats {agent.label}": study.self_play(agent) for agent in weaker}
    if study.setup(strongest).engine == "simd":
        return jobs | {f"seats {strongest.label}": study.self_play(strongest)}
    return jobs | study.traced()


def comparisons(study: Study) -> int:
    # With two seats, one's share tells the other's.
    players = study.game.players
    return len(study.lineup()) * (players if players > 2 else 1)


def answer(study: Study, found: Found) -> Section:
    if study.game.players == 1:
        return not_applicable("seats", TITLE, "", "A solo game has only one seat.")
    findings = [judge(study, found[key], comparisons(study)) for key in plan(study)]
    decided = [finding for finding in findings if finding.verdict != "undecided"]
    headline = (decided or findings)[-1]
    summary = headline.text
    seats = range(study.game.players)
    sides = (
        {
            side_of(f.estimates[f"win_share[{s}]"], study.even_share, study.tolerance)
            for f in decided
        }
        for s in seats
    )
    if len({each.verdict for each in decided}) > 1 or any({"above", "below"} <= s for s in sides):
        by_agent = ", ".join(f"{finding.verdict} with {finding.agent}" for finding in findings)
        summary += f" The answer changes with skill: it is {by_agent}."
    elif decided and headline is not findings[-1]:
        summary += f" With {findings[-1].agent} it is undecided."
    chart = Dots(
        title="Win share by seat",
        reading="A seat is fair if its whole line lies in the shaded band, and has an edge if it "
        "lies wholly to the right.",
        axis="Win share",
        percent=True,
        comparisons=comparisons(study),
        series={
            f.agent: {f"Seat {s + 1}": f.estimates[f"win_share[{s}]"] for s in seats}
            for f in findings
        },
        center=study.even_share,
        tolerance=study.tolerance,
    )
    return Section("seats", TITLE, headline.verdict, summary, findings, [chart])


def judge(study: Study, sums: Sums, family: int) -> Finding:
    (tally,), players = sums.tallies, study.game.players
    even, tolerance, confidence = study.even_share, study.tolerance, corrected(family)
    shares = [intervals.share(tally.wins(s), WHOLE_WIN, confidence) for s in range(players)]
    margins = [intervals.mean(lead, players - 1, confidence) for lead in sums.contrasts]
    sides = [side_of(share, even, tolerance) for share in shares]
    # With two seats the one that gains is named, and otherwise the one farthest from even.
    gaps = [share.value - even if players == 2 else abs(share.value - even) for share in shares]
    outside = [s for s, side in enumerate(sides) if side in ("above", "below")]
    seat = max(outside or range(players), key=gaps.__getitem__)
    band = f"{100 * tolerance:g} percentage points of {100 * even:.3g}%"
    if outside:
        verdict, opening = "unfair", f"The seats are unfair, as one is not within {band}"
    elif set(sides) == {"within"}:
        verdict, opening = "fair", f"The seats are fair, as all are within {band}"
    else:
        verdict, opening = "undecided", f"It is undecided whether all seats are within {band}"
    claim = f"seat {seat + 1} wins {percent(shares[seat])}"
    claim += f", with a score margin of {signed(margins[seat])}"
    estimates = {f"win_share[{s}]": share for s, share in enumerate(shares)}
    estimates |= {f"margin[{s}]": margin for s, margin in enumerate(margins)}
    subject, growth = f"seat {seat + 1}", _growth(shares, even, tolerance)
    return finding_of(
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


def _growth(shares: list[Estimate], even: float, tolerance: float) -> float:
    """One seat outside the band settles it, while all must be shown to be inside."""
    growths = [growth_to_clear(share, even - tolerance, even + tolerance) for share in shares]
    outside = [
        g for g, share in zip(growths, shares, strict=True) if abs(share.value - even) > tolerance
    ]
    return min(outside) if outside else max(growths)
