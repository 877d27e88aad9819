"""Makes one headline of what the main agent and the checker have each found."""

from collections.abc import Callable
from typing import Any

from boardsim.play.sums import Sums
from boardsim.report.wording import plural, reach, sentence
from boardsim.stats.estimate import Estimate, are_apart
from boardsim.stats.verdicts import Side, side_of
from boardsim.studies.balance.readings import Reading
from boardsim.studies.balance.study import Study
from boardsim.studies.defaults import unchecked
from boardsim.studies.endings import no_verdict
from boardsim.studies.looks import Jobs, settling

Headline = dict[str, Any]
"""The fields of a `Section` that say what was found, and how surely."""


def settled(study: Study, jobs: Jobs, judge: Callable[[Sums], Reading]) -> list[Reading]:
    """Each agent's games go on by themselves, so a quick one does not use up a slow one's time."""
    readings = []
    for key, job in jobs.items():
        found = study.settle({key: job}, lambda own: {k: judge(s).growth for k, s in own.items()})
        readings.append(judge(found[key]))
    return readings


def checked(study: Study, center: float, main: Reading, check: Reading | None = None) -> Headline:
    """`center` is where the readings' figures would be in an even game."""
    if cut := no_verdict(main.sums.tallies):
        return _headline(main, "undecided", cut, f"{cut}. More games would not settle it.", "", "")
    if check is None:
        return _of(main, *unchecked(study.cast.main))
    own, other = (each.in_full or each.gist for each in (main, check))
    theirs = f"{other} ({plural(check.sums.games, 'game')})"
    if contradicts(main, check, center, study.tolerance):
        summary = (
            f"Our players contradict each other, so this takes no side. With {main.sums.agent}, "
            f"{own}, but with {check.sums.agent}, {other}."
        )
        basis = f"{_precision(main)} {_precision(check)}"
        gist = "the answer depends on who plays"
        return _headline(main, "disputed", gist, summary, "the expert disagrees", basis)
    if check.is_decided and not main.is_decided:
        left_open = f"With {main.sums.agent}, {own}, which is too close to call."
        return _of(check, "found by the expert alone", left_open)
    agent = check.sums.agent
    if not check.is_decided:
        too_few = f"With {agent}, {theirs}, which is too small a sample to decide."
        return _of(main, "the expert's check is too small to tell", too_few)
    if any(map(are_apart, main.figures, check.figures)):
        other_size = f"{agent} gives the same verdict, but other figures: {theirs}."
        return _of(main, "the expert agrees, with other figures", other_size)
    return _of(main, "the expert agrees", f"{agent} agrees: {theirs}.")


def contradicts(main: Reading, check: Reading, center: float, tolerance: float) -> bool:
    """Whether the two clearly differ, and in a way that would change what a designer does."""

    def side(figure: Estimate) -> Side:
        return side_of(Estimate(*[figure.value] * 3), center, tolerance)

    pairs = list(zip(main.figures, check.figures, strict=True))
    apart = [{side(own), side(other)} for own, other in pairs if are_apart(own, other)]
    are_even = [{*map(side, each.figures)} == {"within"} for each in (main, check)]
    differ = are_even[0] != are_even[1] or {"above", "below"} in apart
    return main.is_decided and bool(apart) and differ


def described(sums: Sums, gist: str, summary: str, games: int = 0) -> Headline:
    """For a question that gives figures, and no verdict."""
    trust, warning = unchecked(sums.job.setups[0].agents[0])
    basis = f"This is from {plural(games or sums.games, 'game')} with {sums.agent}. {warning}"
    return headline("descriptive", sums.agent, gist, summary, trust, basis)


def headline(verdict: str, agent: str, gist: str, summary: str, trust: str, basis: str) -> Headline:
    words = {"gist": sentence(gist), "summary": summary, "trust": trust, "basis": basis.strip()}
    return {"verdict": verdict, "agent": agent, **words}


def _of(reading: Reading, trust: str, remark: str) -> Headline:
    summary = reading.summary
    if not reading.is_decided:
        summary += f" {sentence(settling((reading.sums, reading.needs))[1])}"
    basis = f"{_precision(reading)} {remark}"
    return _headline(reading, reading.finding.verdict, reading.gist, summary, trust, basis)


def _headline(reading: Reading, verdict: str, *words: str) -> Headline:
    return headline(verdict, reading.sums.agent, *words)


def _precision(reading: Reading) -> str:
    games, points = plural(reading.sums.games, "game"), reach(*reading.figures)
    return f"The {games} of {reading.sums.agent} are good to within {points} percentage points."
