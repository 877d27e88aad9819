"""Is any faction or character too strong, or too weak?"""

from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean, median
from typing import Self

from boardsim.agents.seating import Agent
from boardsim.experiment.duels import Band
from boardsim.experiment.experiment import Found, Jobs
from boardsim.experiment.fits import doubted
from boardsim.experiment.habits import Leanings, chief_leanings, leanings_in, may_be_a_habit
from boardsim.experiment.roles import matchups, results_by_role, role_job
from boardsim.experiment.sample import HABIT, Sample, games_to_settle
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.verdicts import verdict_label
from boardsim.report.wording import listed, paragraph, plural, sentence, with_interval
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected, growth_to_clear, place_of
from boardsim.studies.balance.headlines import Headline, withheld
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.study import Study

_VERDICTS = {"above": "too_strong", "below": "too_weak", "within": "fine", "unsure": "undecided"}
_FLAGS = ("too_strong", "too_weak")
_PATIENCE = 2
_UNTOLD = "is not played from every seat, or is in every game, so its strength cannot be told"


@dataclass(frozen=True)
class Roles(Question):
    name = "roles"
    title = "Is any role too strong, or too weak?"
    is_open_ended = True
    band: Band
    sample: Sample
    roles: dict[str, Measurement]
    matchups: list[Estimate | None]

    @classmethod
    def is_usual(cls, game: Game) -> bool:
        return bool(game._definition.roles)

    @classmethod
    def why_not(cls, game: Game) -> str:
        return "" if cls.is_usual(game) else "No field of this game has role=True."

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        return {"roles": _job(study, study.lineup.main)}

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        def growths(found: Found) -> dict[str, float]:
            told = [each for each in measure(found["roles"]).roles.values() if each.estimates]
            return {"roles": min((each.growth for each in told if each.growth), default=0)}

        measure, budget = partial(cls._of, study), _PATIENCE * study.patience
        played = study.experiment.play_until_decided(jobs, growths, study.effort.looks, budget)
        answer = measure(played["roles"])
        flagged = {name: m.first for name, m in answer.roles.items() if m.verdict in _FLAGS}
        center, tolerance = study.band.center, study.band.tolerance
        claims = chief_leanings(flagged, center, tolerance) if study.is_learned else set()
        is_habit = may_be_a_habit(study.game, claims, tolerance, partial(_leanings, study))
        return doubted(answer, HABIT) if is_habit else answer

    @classmethod
    def _of(cls, study: Study, sums: Sums) -> Self:
        names, band, sample = study.game._definition.roles, study.band, Sample.of(sums)
        results = results_by_role(sums, corrected(family := len(names) * study.effort.looks))
        values = [each.value for each in results.values()] or [band.center]
        if not study.game._sides.has_rivals:
            band = replace(band, center=fmean(values))
        # One role that is far too strong puts all others below even, which is no fault of theirs.
        low, high = sorted([band.center, median(values)])
        ends, key = (low - band.tolerance, high + band.tolerance), _figure(study.game)
        roles = {name: Measurement(sample, {}, name, "undecided") for name in names}
        for name, own in results.items():
            verdict, needs = _VERDICTS[place_of(own, *ends)], growth_to_clear(own, *ends)
            roles[name] = Measurement(sample, {key: own}, name, verdict, family, needs)
        return cls(study.game.players, band, sample, roles, matchups(sums, corrected(1)))

    def present(self, game: Game) -> Section:
        told = sorted((m for m in self.roles.values() if m.estimates), key=lambda m: -m.first.value)
        chart = Dots(
            title="How each role fares",
            reading="Each role has played from every seat. The shaded band is even. One role that "
            "is far off pushes all others out of it, so those that fare like most are fine.",
            axis="Games won" if self.band.is_share else "Points",
            comparisons=told[0].comparisons if told else 1,
            series={"": {each.subject: each.first for each in told}},
            **self.band.in_chart,
        )
        findings = [self._finding(game, each) for each in self.roles.values()]
        tables = [self._matchups(game)] if any(self.matchups) else []
        return self.section(self._headline(told), findings, [chart] if told else [], tables)

    def _fares(self, figure: str) -> str:
        return f"wins {figure} of games" if self.band.is_share else f"gets {figure} points"

    def _finding(self, game: Game, role: Measurement) -> Finding:
        if not role.estimates:
            text, sample = f"The role {role.subject} {_UNTOLD}.", role.sample
            return Finding(
                self.name, sample.agent, "undecided", text, sample.games, {}, role.subject
            )
        figure = with_interval(role.first, percent=self.band.is_share)
        remark = f", so it is {verdict_label(role.verdict)}" if role.is_decided else ""
        if role.verdict == "fine" and self.band.place(role.first) != "within":
            remark = f", which is between even and what a typical role gets{remark}"
        finding = role.finding(
            self.name, f"The role {role.subject} {self._fares(figure)}", remark=remark
        )
        names = game._definition.roles
        first = names.index(role.subject) * len(names)
        pairs = zip(names, self.matchups[first : first + len(names)], strict=True)
        word = "against" if game._sides.has_rivals else "with"
        more = {f"{word}[{other}]": each for other, each in pairs if each}
        return replace(finding, estimates=finding.estimates | more)

    def _headline(self, told: list[Measurement]) -> Headline:
        sample, text = self.sample, self._text
        if sample.wider_obstacle:
            return withheld(sample.agent, sample.wider_obstacle)
        flagged = [each for each in told if each.verdict in _FLAGS]
        still_open = [each for each in told if not each.is_decided]
        untold = [name for name, each in self.roles.items() if not each.estimates]
        verdict, gist = "clear", "no role is too strong or too weak"
        if flagged:
            said = [
                f"{m.subject} is {verdict_label(m.verdict)} and {self._fares(text(m.first.value))}"
                for m in flagged
            ]
            verdict, gist = "flagged", f"the role {'; '.join(said[:3])}"
            gist += f"; so are {len(said) - 3} more" if said[3:] else ""
            gist += f", where {text(self.band.center)} is even"
        elif untold:
            verdict, gist = "undecided", f"the role {listed(untold, last='or')} {_UNTOLD}"
        elif still_open:
            verdict, gist = "undecided", "none was found, but some are too close to call"
        basis = [
            f"{sample.agent} played {plural(sample.games, 'game')}, with the roles dealt at random."
        ]
        if still_open:
            wait = games_to_settle((still_open[0].sample, max(each.needs for each in still_open)))[
                1
            ]
            basis.append(f"Undecided: {listed([each.subject for each in still_open])}; {wait}.")
        trust = sample.trust(f"measured in {plural(sample.games, 'game')}")
        return Headline(
            verdict, sample.agent, gist, sentence(gist), trust, paragraph(*basis, sample.warning)
        )

    def _text(self, figure: float) -> str:
        return f"{figure:.0%}" if self.band.is_share else f"{figure:.1f}"

    def _matchups(self, game: Game) -> Table:
        names, cells = list(game._definition.roles), iter(self.matchups)
        is_share = self.band.is_share or game._sides.has_rivals
        reading = "How a table fares that has both roles."
        if game._sides.has_rivals:
            reading = "How often the role of the row finishes ahead of that of the column."
        table = Table(["Role"], names, [], "Matchups", reading)
        for name in names:
            row = [next(cells) for _ in names]
            texts = (f"{c.value:.0%}" if is_share else f"{c.value:.1f}" for c in row if c)
            table.add(name, *(next(texts) if cell else "" for cell in row))
        return table


def _job(study: Study, agent: Agent) -> Job:
    return role_job(study.game, [agent] * study.game.players, study.self_play(agent).deals)


def _leanings(study: Study, agent: Agent, tolerance: float) -> Leanings:
    sums = study.experiment.play({"beginners": _job(study, agent)})["beginners"]
    results = results_by_role(sums, corrected(len(study.game._definition.roles)))
    return leanings_in(results, study.band.center, tolerance)


def _figure(game: Game) -> str:
    if game._sides.is_contest:
        return "win_share"
    return "success" if Band.of(game, 0).is_share else "margin"
