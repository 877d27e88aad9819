"""How much does chance decide? It shows in upsets, and in what each draw does to the result."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from boardsim.agents.seating import Agent
from boardsim.agents.specs import OPTIONS, NativeAgent, is_one_of
from boardsim.experiment.duels import edge_in
from boardsim.experiment.experiment import Jobs
from boardsim.experiment.sample import Sample
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves, Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.wording import capitalized, percent, reach, sentence, signed
from boardsim.stats.estimate import Estimate, clipped, known
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance.headlines import described
from boardsim.studies.balance.lineup import BEGINNERS
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.study import Study

_BRANCHES, _FEW_BRANCHES = 6, 3
# The efforts' counts are for a game with so many chance events. One with fewer gets more games.
_USUAL_EVENTS = 40
_LEAST_GAMES, _MOST_GAMES = 20, 20_000
# A gap that is made by slips has a size of its own. One in Elo would only restate the win share.
_SLIPS = {10: "one time in 10", 25: "one time in 4", 50: "every second time"}
_PATIENCE = 0.25
_FIRST_DUEL = 20
_RESULTS = {Aim.WIN: "who wins", Aim.POINTS: "the score", Aim.SUCCESS: "whether the game is won"}


@dataclass(frozen=True)
class Luck(Question):
    name = "luck"
    title = "How much does chance decide?"
    sample: Sample
    luck: Estimate | None
    """The draws' part of the variance of the result, if there is any."""
    by_round: dict[int, Estimate]
    upsets: list[Measurement]
    """Each subject says who the weaker player is."""
    pairs: list[list[str]]
    """For each of those, the weaker agent and the stronger."""

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        agent, events = study.lineup.brancher, max(1, study.game._costs.chance_events)
        games = study.effort.luck_games * _USUAL_EVENTS / events * study.affordable(agent, "greedy")
        deals, summer = range(study.scaled(games, _LEAST_GAMES)), Summer("sum_all_branches", [_sum])
        job = Job([study.setup(agent).probed("branch", _BRANCHES)], deals, summer=summer)
        # Each game is played on hundreds of times, which in a long one only a cheap agent affords.
        if not is_one_of(agent, *BEGINNERS) and job.core_seconds() > study.patience / 4:
            job = replace(job, setups=[job.setups[0].probed("branch", _FEW_BRANCHES)])
        jobs, pairs = {"variance": job}, _pairs(study)
        for number, (words, pair) in enumerate(pairs.items(), start=_FIRST_DUEL):
            patience = _PATIENCE * (1 if study.lineup.checker in pair else 1 / len(pairs))
            jobs[words] = study.within(study.duel(*pair, 1, number), patience, _MOST_GAMES)
        return jobs

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        found = study.experiment.play(jobs)
        branched, agents = found.pop("variance"), [study.lineup.brancher]
        upsets = [Measurement(Sample.of(s, agents=agents), edge_in(s), w) for w, s in found.items()]
        pairs = [[agent.label for agent in pair] for pair in _pairs(study).values()]
        return cls(study.game.players, Sample.of(branched), *_variance(branched), upsets, pairs)

    def present(self, game: Game) -> Section:
        result, agent = _RESULTS[game._sides.aim], self.sample.agent
        reason = f"With {agent}, every game had the same result."
        findings, charts = [Finding(self.name, agent, "not_applicable", reason)], list[Chart]()
        if self.luck:
            findings, charts = self._of_draws(self.luck, result)
        if self.upsets:
            return self._with_upsets(game._sides.even_share, findings, charts)
        if not self.luck:
            return self.not_applicable(agent, reason)
        gist = f"the luck of the draws decides about {self.luck.value:.0%} of {result}"
        return self.section(described(self.sample, gist, sentence(gist)), findings, charts)

    def _of_draws(self, luck: Estimate, result: str) -> tuple[list[Finding], list[Chart]]:
        caused = f"cause {percent(luck)} of the variance in {result}"
        rounds = {f"round[{number}]": share for number, share in self.by_round.items()}
        remark = "; the rest is the agent's own random choices, and not skill"
        finding = Measurement(self.sample, {"luck": luck} | rounds).finding(
            self.name, f"Between equal players, the draws {caused}", remark=remark
        )
        chart = Curves(
            title="Luck by round",
            reading="The height of a round is how much its draws decide between equal players. "
            f"Together they {caused}.",
            axis=f"Share of the variance in {result}",
            across="Round",
            percent=True,
            series={self.sample.agent: self.by_round},
            center=0,
        )
        return [finding], [chart]

    def _with_upsets(self, even: float, findings: list[Finding], charts: list[Chart]) -> Section:
        reading = "The gap is how many points the weaker player ends behind the others, on average."
        figures, shares = ["Gap", "Wins", "±"], {}
        table = Table(["The weaker player"], figures, [], "The same in figures", reading)
        duels = zip(self.upsets, self.pairs, strict=True)
        for duel, (lower, upper) in sorted(duels, key=lambda d: -d[0].estimates["margin"].value):
            share, margin = duel.estimates.values()
            claim = (
                f"{lower} wins {percent(share)} against {upper}, with a margin of {signed(margin)}"
            )
            findings.append(duel.finding(self.name, claim))
            shares[label := _capitalized(duel.subject)] = share
            table.add(label, f"{-margin.value:.1f}", f"{share.value:.1%}", reach(share))
        chart = Dots(
            title="How often the weaker player wins",
            reading="The gap in skill grows downward. In a game of luck, the dots stay near the "
            "line.",
            axis="The weaker player's win share",
            percent=True,
            series={"": shares},
            center=even,
            center_label="even",
        )
        first, *others = (f"{duel.subject} wins {duel.first.value:.0%}" for duel in self.upsets)
        summary = f"{_capitalized(first)} of games, where {100 * even:.3g}% would be even."
        if others:
            summary += f" {_capitalized(others[-1])}."
        games = sum(duel.sample.games for duel in self.upsets)
        headline = described(self.sample, f"{first} of games", summary, games)
        return self.section(headline, findings, [chart, *charts], [table])


def _pairs(study: Study) -> dict[str, tuple[Agent, Agent]]:
    """By who the weaker player is, in words."""
    lineup, agent = study.lineup, study.lineup.brancher
    if not study.game._sides.is_contest:
        return {}
    if not (isinstance(agent, NativeAgent) and "noise" in OPTIONS[agent.name] and not agent.noise):
        # The ladder is weakest first, but for a lone random agent, which it has at the top.
        ladder = sorted(lineup.ladder, key=lambda each: each.label != "random")
        return {f"{low.label} against {high.label}": (low, high) for low, high in pairwise(ladder)}
    pairs: dict[str, tuple[Agent, Agent]] = {
        f"a player who misses the best move {often}": (agent.slipping(slips), agent)
        for slips, often in _SLIPS.items()
    }
    if lineup.checker:
        pairs["a good player against an expert"] = agent, lineup.checker
        pairs["a beginner against a good player"] = lineup.weaker[-1], agent
    return pairs


def _sum(game: Game, rows: Rows) -> dict[str, Ratios]:
    whole, by_round = rows["variance"][:, np.newaxis], rows["variance_by_round"]
    return {
        "luck": Ratios.of(by_round.sum(axis=1, keepdims=True), whole),
        "by round": Ratios.of(by_round, whole),
        "reached": Ratios.of(rows["rounds"][:, np.newaxis] > np.arange(by_round.shape[1])),
    }


def _variance(sums: Sums) -> tuple[Estimate | None, dict[int, Estimate]]:
    (luck,) = sums.ratios["luck"].estimates()
    if luck is None:
        return None, {}
    rounds = int(np.count_nonzero(sums.ratios["reached"].x > sums.games // 20))
    parts = known(range(1, rounds + 1), sums.ratios["by round"].estimates()[:rounds])
    # Noise can carry the whole past 100%. The rounds then shrink with it, and still add up.
    scale = max(1, luck.value)
    shrunk = {n: Estimate(*(end / scale for end in part.values())) for n, part in parts.items()}
    return clipped(luck), {number: clipped(part) for number, part in shrunk.items()}


def _capitalized(words: str) -> str:
    """An agent's name keeps its case."""
    return capitalized(words) if words.startswith("a ") else words
