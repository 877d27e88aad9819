"""Makes one headline of what the main agent and the checker have each found."""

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


def checked(band: Band, main: Statement, check: Statement | None = None) -> Headline:
    def headline_of(chosen: Statement, trust: str, remark: str) -> Headline:
        found, summary = chosen.measurement, chosen.summary
        if not found.is_decided:
            summary += f" {sentence(games_to_settle((found.sample, found.needs))[1])}"
        basis = paragraph(_precision(chosen, band), remark)
        return Headline(found.verdict, found.sample.agent, chosen.gist, summary, trust, basis)

    if main.sample.obstacle:
        return withheld(main.sample.agent, main.sample.obstacle)
    if check is None:
        return headline_of(main, main.sample.trust(), main.sample.warning)
    player, checker = main.sample.agent, check.sample.agent
    own, other = main.in_full or main.gist, check.in_full or check.gist
    theirs = f"{other} ({plural(check.sample.games, 'game')})"
    if main.measurement.is_decided and contradict(main.figures, check.figures, band):
        summary = (
            f"Our players contradict each other, so this takes no side. With {player}, {own}, but "
            f"with {checker}, {other}."
        )
        gist, basis = (
            "the answer depends on who plays",
            (_precision(s, band) for s in (main, check)),
        )
        return Headline(
            "disputed",
            player,
            gist,
            summary,
            "not very, as our strongest player disagrees",
            paragraph(*basis),
        )
    if not check.measurement.is_decided:
        too_few = f"With {checker}, {theirs}, which is too small a sample to decide."
        return headline_of(main, "fairly. Our strongest player has not confirmed it", too_few)
    if not main.measurement.is_decided:
        left_open = f"With {player}, {own}, which is too close to call."
        return headline_of(check, "fairly. Only our strongest player shows it", left_open)
    if any(map(are_apart, main.figures, check.figures)):
        other_size = f"{checker} gives the same verdict, but other figures: {theirs}."
        return headline_of(
            main, "quite. Our strongest player agrees, though with other figures", other_size
        )
    return headline_of(main, "very. Our strongest player agrees", f"{checker} agrees: {theirs}.")


def contradict(own: list[Estimate], other: list[Estimate], band: Band) -> bool:
    """Whether two agents clearly differ, and in a way that would change what a designer does."""

    def places(figures: list[Estimate] | tuple[Estimate, ...]) -> set[str]:
        return {band.place(Estimate(*[figure.value] * 3)) for figure in figures}

    apart = [places(pair) for pair in zip(own, other, strict=True) if are_apart(*pair)]
    is_only_one_even = (places(own) == {"within"}) != (places(other) == {"within"})
    return bool(apart) and (is_only_one_even or {"above", "below"} in apart)


def _precision(statement: Statement, band: Band) -> str:
    games, figures = plural(statement.sample.games, "game"), statement.figures
    within = f"{reach(*figures)} percentage points"
    if not band.is_share:
        within = f"{max(each.high - each.value for each in figures):.2g} points"
    return f"The {games} of {statement.sample.agent} are good to within {within}."
