"""How often a weaker player wins, by the gap in skill."""

from dataclasses import dataclass
from itertools import pairwise

from boardsim.agents.seating import Agent
from boardsim.agents.specs import OPTIONS, NativeAgent
from boardsim.play.sums import Sums
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding
from boardsim.report.parts import Table
from boardsim.report.wording import capitalized, percent, reach, signed
from boardsim.studies.balance.edges import edge_job
from boardsim.studies.balance.readings import finding_of
from boardsim.studies.balance.study import Study
from boardsim.studies.duels import duel_of
from boardsim.studies.looks import Jobs

# A gap that is made by slips has a size of its own. One in Elo would only restate the win share.
_SLIPS = {10: "one time in 10", 25: "one time in 4", 50: "every second time"}
_PATIENCE = 0.25
_MOST_GAMES = 20_000
_FIRST_NUMBER = 20


@dataclass(frozen=True)
class Upsets:
    findings: list[Finding]
    """With the smallest gap first."""
    chart: Dots
    table: Table
    gist: str
    summary: str


def plan(study: Study) -> Jobs:
    """By who the weaker player is, in words."""
    pairs = _pairs(study) if study.game.players > 1 else {}
    jobs = {}
    for number, (words, pair) in enumerate(pairs.items(), start=_FIRST_NUMBER):
        patience = _PATIENCE * (1 if study.cast.checker in pair else 1 / len(pairs))
        jobs[words] = study.within(edge_job(study, *pair, 1, number), patience, _MOST_GAMES)
    return jobs


def _pairs(study: Study) -> dict[str, tuple[Agent, Agent]]:
    cast, agent = study.cast, study.cast.brancher
    if not (isinstance(agent, NativeAgent) and "noise" in OPTIONS[agent.name] and not agent.noise):
        # The ladder is weakest first, but for a lone random agent, which it has at the top.
        ladder = sorted(cast.ladder, key=lambda each: each.label != "random")
        return {f"{low.label} against {high.label}": (low, high) for low, high in pairwise(ladder)}
    pairs: dict[str, tuple[Agent, Agent]] = {
        f"a player who misses the best move {often}": (agent.slipping(slips), agent)
        for slips, often in _SLIPS.items()
    }
    if cast.checker:
        pairs["a good player against an expert"] = agent, cast.checker
        pairs["a beginner against a good player"] = cast.weaker[-1], agent
    return pairs


def judge(study: Study, found: dict[str, Sums]) -> Upsets:
    duels = {words: duel_of(sums) for words, sums in found.items()}
    ranked = sorted(duels, key=lambda words: -duels[words].margin.value)
    reading = "The gap is how many points the weaker player ends behind the others, on average."
    table = Table(["The weaker player"], ["Gap", "Wins", "±"], [], "The same in figures", reading)
    findings = []
    for words in ranked:
        (lower, upper), share, margin = (
            duels[words].agents,
            duels[words].win_share,
            duels[words].margin,
        )
        claim = f"{lower} wins {percent(share)} against {upper}, with a margin of {signed(margin)}"
        estimates, agent = {"win_share": share, "margin": margin}, study.cast.brancher.label
        findings.append(finding_of(found[words], "luck", claim, estimates, words, agent=agent))
        table.add(_label(words), f"{-margin.value:.1f}", f"{share.value:.1%}", reach(share))
    chart = Dots(
        title="How often the weaker player wins",
        reading="The gap in skill grows downward. In a game of luck, the dots stay near the line.",
        axis="The weaker player's win share",
        percent=True,
        series={"": {_label(words): duels[words].win_share for words in ranked}},
        center=study.even_share,
        center_label="even",
    )
    order = list(duels)
    said = [f"{words} wins {duels[words].win_share.value:.0%}" for words in (order[0], order[-1])]
    summary = f"{_label(said[0])} of games, where {100 * study.even_share:.3g}% would be even."
    summary += f" {_label(said[1])}." * (len(order) > 1)
    return Upsets(findings, chart, table, f"{said[0]} of games", summary)


def _label(words: str) -> str:
    """An agent's name keeps its case."""
    return capitalized(words) if words.startswith("a ") else words
