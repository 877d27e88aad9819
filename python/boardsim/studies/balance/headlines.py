"""Makes one headline of what the main agent and the checker have each found."""

from collections.abc import Sequence
from dataclasses import dataclass

from boardsim.experiment.duels import Band
from boardsim.experiment.sample import Sample, games_to_settle
from boardsim.report.wording import paragraph, plural, reach, sentence
from boardsim.stats.estimate import Estimate, are_apart
from boardsim.studies.balance.measurement import Measurement


@dataclass(frozen=True)
class Headline:
    """The fields of a `Section` that say what was found, and how surely."""

    verdict: str
    agent: str
    gist: str
    summary: str
    trust: str = ""
    basis: str = ""


@dataclass(frozen=True)
class Statement:
    """One agent's measurement, with the words that a headline takes from it."""

    measurement: Measurement
    figures: list[Estimate]
    """Those that the verdict rests on."""
    gist: str = ""
    """What they show, in a few words and with no verdict."""
    summary: str = ""
    """The verdict and its reason, for someone with no statistics."""
    in_full: str = ""
    """The gist with every figure, where it has only one of several."""

    @property
    def sample(self) -> Sample:
        return self.measurement.sample


def withheld(agent: str, obstacle: str, basis: str = "") -> Headline:
    summary = f"{obstacle}. More games would not settle it."
    return Headline("undecided", agent, obstacle, summary, basis=basis)


def described(sample: Sample, gist: str, summary: str, games: int = 0) -> Headline:
    """For a question that gives figures, and no verdict."""
    origin = f"This is from {plural(games or sample.games, 'game')} with {sample.agent}."
    basis = paragraph(origin, sample.warning)
    return Headline("descriptive", sample.agent, gist, summary, sample.trust(), basis)


def checked(
    band: Band, main: Statement, *stronger: Statement, needs_expert: bool = False
) -> Headline:
    """The strongest agent that has come to a verdict gives it, unless two contradict each other.

    If it `needs_expert`, a weaker one's verdict stands only where the strongest's figures point
    the same way.
    """

    def headline_of(chosen: Statement, trust: str, remark: str, more: str = "") -> Headline:
        found, summary = chosen.measurement, chosen.summary
        if not found.is_decided:
            summary += f" {sentence(games_to_settle((found.sample, found.needs))[1])}"
            summary += " A higher --effort plays more." if "may settle" in summary else ""
        basis, gist = paragraph(_precision(chosen, band), remark), chosen.gist + more
        return Headline(found.verdict, found.sample.agent, gist, summary, trust, basis)

    def told(statement: Statement) -> str:
        sample = statement.sample
        gist = statement.in_full or statement.gist
        return f"With {sample.agent}, {gist} ({plural(sample.games, 'game')})"

    if main.sample.obstacle:
        return withheld(main.sample.agent, main.sample.obstacle)
    if not stronger:
        return headline_of(main, main.sample.trust(), main.sample.warning)
    best, own, other = (
        stronger[-1],
        main.in_full or main.gist,
        stronger[-1].in_full or stronger[-1].gist,
    )
    if main.measurement.is_decided and contradict(main.figures, best.figures, band):
        gist = f"it depends on skill. Among good players {own}, and among the strongest {other}"
        summary = f"This takes no side, as {gist}."
        basis = paragraph(*(_precision(each, band) for each in (main, best)))
        return Headline("disputed", main.sample.agent, gist, summary, "not very", basis)
    if best.measurement.is_decided:
        if not main.measurement.is_decided:
            left_open = f"{told(main)}, which is too close to call."
            return headline_of(best, "fairly. Only our strongest player shows it", left_open)
        if any(map(are_apart, main.figures, best.figures)):
            both_ends = f" among the strongest players. Among good ones, {main.gist}"
            trust = "very, though its size depends on skill"
            return headline_of(best, trust, f"The size depends on skill. {told(main)}.", both_ends)
        return headline_of(
            best, "very. Good players and our strongest ones show the same", f"{told(main)}."
        )
    decided = [each for each in (main, *stronger) if each.measurement.is_decided] or [main]
    if needs_expert and not (
        decided[-1].measurement.is_decided and _point_alike(decided[-1].figures, best.figures, band)
    ):
        return headline_of(best, "not very", f"{told(main)}.")
    if not decided[-1].measurement.is_decided:
        return headline_of(main, "not very", f"{told(best)}.")
    too_few = f"{told(best)}, which is too small a sample to decide."
    more = f". In fewer games of the strongest players, {other}" if needs_expert else ""
    return headline_of(
        decided[-1], "fairly. Our strongest player has not confirmed it", too_few, more
    )


def _places(figures: Sequence[Estimate], band: Band) -> set[str]:
    return {band.place(Estimate(*[figure.value] * 3)) for figure in figures}


def _point_alike(own: list[Estimate], other: list[Estimate], band: Band) -> bool:
    """Whether the others' values lie where these intervals do."""
    pairs = [
        (band.place(mine), *_places([theirs], band))
        for mine, theirs in zip(own, other, strict=True)
    ]
    uneven = [mine == theirs for mine, theirs in pairs if mine in ("above", "below")]
    return any(uneven) if uneven else all(theirs == "within" for _, theirs in pairs)


def contradict(own: list[Estimate], other: list[Estimate], band: Band) -> bool:
    """Whether two agents clearly differ, and in a way that would change what a designer does."""
    pairs = zip(own, other, strict=True)
    apart = [_places(pair, band) for pair in pairs if are_apart(*pair)]
    is_only_one_even = (_places(own, band) == {"within"}) != (_places(other, band) == {"within"})
    return bool(apart) and (is_only_one_even or {"above", "below"} in apart)


def _precision(statement: Statement, band: Band) -> str:
    games, figures = plural(statement.sample.games, "game"), statement.figures
    within = f"{reach(*figures)} percentage points"
    if not band.is_share:
        within = f"{max(each.high - each.value for each in figures):.2g} points"
    return f"The {games} of {statement.sample.agent} are good to within {within}."
