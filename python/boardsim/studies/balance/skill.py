"""How much does thinking pay?"""

import math
from itertools import pairwise

from boardsim.play.sums import Sums
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import elo_text, plural, sentence, signed
from boardsim.stats import ratings
from boardsim.stats.estimate import Estimate, running_sums, widened
from boardsim.stats.verdicts import Side, corrected, growth_to_clear, side_between, widening
from boardsim.studies.balance.edges import band_of, edge_job, edge_of, points_style
from boardsim.studies.balance.headlines import Headline, headline
from boardsim.studies.balance.readings import finding_of
from boardsim.studies.balance.study import Study
from boardsim.studies.defaults import unchecked
from boardsim.studies.duels import pairing_of
from boardsim.studies.endings import no_verdict
from boardsim.studies.looks import Found, Jobs, settling

TITLE = "How much does thinking pay?"
_VERDICTS = {"above": "pays", "within": "flat", "below": "backfires", "unsure": "undecided"}
_OPENINGS = {
    "pays": "Thinking pays",
    "flat": "Thinking makes no difference that matters",
    "backfires": "Thinking backfires",
    "undecided": "It is undecided whether thinking pays",
}


def plan(study: Study) -> Jobs:
    """By the label of each step's lower agent."""
    return {
        lower.label: edge_job(study, upper, lower, study.effort.duel_games, number)
        for number, (lower, upper) in enumerate(pairwise(study.cast.ladder), start=1)
    }


def comparisons(study: Study) -> int:
    return (len(study.cast.ladder) - 1) * study.effort.looks


def _verdict(study: Study, side: Side) -> str:
    """A lone named agent is put at the top on trust, so its losses say nothing of the game."""
    return "descriptive" if side == "below" and not study.cast.weaker else _VERDICTS[side]


class _Ladder:
    """The verdict is of the whole climb, as one step may pay and the next undo that."""

    def __init__(self, study: Study, found: Found) -> None:
        # Random play is so far below the rest that it would hide them.
        base = int(next(iter(found)) == "random" and len(found) > 1)
        self.steps = dict(list(found.items())[base:])
        self.labels = [*self.steps, study.cast.ladder[-1].label]
        center, tolerance = band_of(study)
        band = [center - tolerance, center + tolerance]
        if study.game.players == 1:
            each = corrected(comparisons(study))
            heights = running_sums([edge_of(study, s, each).estimate for s in self.steps.values()])
        else:
            pairings = [pairing_of(sums, n + 1, n) for n, sums in enumerate(self.steps.values())]
            plain = ratings.ratings(len(pairings) + 1, pairings)
            heights = [widened(each, widening(study.effort.looks)) for each in plain]
            band = [ratings.elo_of(share, study.game.players - 1) for share in band]
        self.heights: list[Estimate] = heights
        self.cut = max(no_verdict(sums.tallies) for sums in self.steps.values())
        self.verdict = _verdict(study, "unsure" if self.cut else side_between(heights[-1], *band))
        needs = growth_to_clear(heights[-1], *band)
        # A bound or a missing rating says nothing of how far a decision is.
        self.needs = needs if math.isfinite(heights[-1].high - heights[-1].low) else 4

    def growths(self) -> dict[str, float]:
        return dict.fromkeys(self.steps, self.needs) if self.is_open else {}

    @property
    def is_open(self) -> bool:
        return self.verdict == "undecided" and not self.cut

    @property
    def games(self) -> int:
        return sum(sums.games for sums in self.steps.values())


def answer(study: Study, jobs: Jobs) -> Section:
    found = study.settle(jobs, lambda own: _Ladder(study, own).growths())
    ladder, is_solo = _Ladder(study, found), study.game.players == 1
    (bottom, *_, top), height = ladder.labels, ladder.heights[-1]
    gap = (
        f"scores {signed(height)} points more than"
        if is_solo
        else f"is {elo_text(height)} Elo from"
    )
    gap = "cannot be rated against" if math.isnan(height.value) else gap
    whole = f"Over the whole ladder, {top} {gap} {bottom} ({ladder.games:,} games)."
    if study.game.players == 2:
        whole += " A gap of 100 Elo means winning 64% of games, and 400 means 91%."
    # Clean sweeps in both directions leave a rung with no height at all.
    heights = zip(ladder.labels, ladder.heights, strict=True)
    rungs = {label: each for label, each in heights if not math.isnan(each.value)}
    findings = [_judge(study, sums, lower) for lower, sums in found.items()]
    findings.append(Finding("skill", top, "descriptive", whole, ladder.games, rungs, "ladder"))
    center, tolerance = band_of(study)
    chart = Dots(
        title="Each player against the next weaker one",
        reading="Each row thinks harder than the one above it. Right of the band, that pays.",
        axis="Points more than the weaker player" if is_solo else "Win share",
        percent=not is_solo,
        comparisons=comparisons(study),
        series={
            "": {f"{f.agent} {f.subject}": next(iter(f.estimates.values())) for f in findings[:-1]}
        },
        center=center,
        center_label="even",
        tolerance=tolerance,
    )
    words = _headline(study, ladder, whole)
    return Section("skill", TITLE, findings=findings, charts=[chart], **words)


def _headline(study: Study, ladder: _Ladder, whole: str) -> Headline:
    top, steps = ladder.labels[-1], list(ladder.steps.values())
    if ladder.cut:
        summary = (
            f"{ladder.cut}{' in one step' * (len(steps) > 1)}. More games would not settle it."
        )
        return headline("undecided", top, ladder.cut, summary, "", whole)
    if ladder.verdict == "descriptive":
        gist = f"{top} plays worse than {ladder.labels[0]}"
        summary = (
            f"The agent {gist}, so this cannot show whether thinking pays. Name a stronger one."
        )
        return headline(ladder.verdict, top, gist, summary, "weak play only", whole)
    values = [edge_of(study, sums, corrected(1)).estimate.value for sums in steps]
    style = f"+{points_style(study)}" if study.game.players == 1 else ".0%"
    span = " to ".join(dict.fromkeys(f"{end:{style}}" for end in (min(values), max(values))))
    outcome = f"scores {span} points" if study.game.players == 1 else f"wins {span} of games"
    if study.game.players > 2:
        outcome += f", where {1 / study.game.players:.0%} is even"
    gist = f"a player who thinks one step harder {outcome}"
    summary = f"{_OPENINGS[ladder.verdict]}: over {plural(len(steps), 'step')} of skill, {gist}."
    if ladder.is_open:
        summary += f" {sentence(settling(*((sums, ladder.needs) for sums in steps))[1])}"
    trust, warning = unchecked(study.cast.ladder[-1], f"measured in {plural(ladder.games, 'game')}")
    return headline(ladder.verdict, top, gist, summary, trust, f"{whole} {warning}")


def _judge(study: Study, sums: Sums, lower: str) -> Finding:
    family, subject = comparisons(study), f"against {lower}"
    edge = edge_of(study, sums, corrected(family))
    estimates, claim = edge.estimates, f"The agent {sums.agent} {edge.text} {lower}"
    if study.game.players > 1:
        estimates["elo"] = ratings.elo(pairing_of(sums), corrected(family))
        claim += f", a gap of {elo_text(estimates['elo'])} Elo"
    edges = edge.center - edge.tolerance, edge.center + edge.tolerance
    verdict, growth = _verdict(study, edge.side), growth_to_clear(edge.estimate, *edges)
    return finding_of(
        sums, "skill", claim, estimates, subject, verdict=verdict, family=family, growth=growth
    )
