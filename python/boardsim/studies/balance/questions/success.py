"""How often does a table win that plays against the game?"""

from dataclasses import dataclass
from typing import Any, Self

from boardsim.experiment.experiment import Jobs
from boardsim.experiment.sample import Sample
from boardsim.experiment.shares import shares_in
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import listed, percent, sentence
from boardsim.stats.estimate import Estimate
from boardsim.studies.balance.headlines import Headline, described
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.study import Study


@dataclass(frozen=True)
class Success(Question):
    name = "success"
    title = "How often is the game won?"
    by_agent: list[Measurement]
    """Weakest first."""
    main: int
    exact: Estimate | None = None

    @classmethod
    def is_usual(cls, game: Game) -> bool:
        return game._sides.aim == Aim.SUCCESS

    @classmethod
    def why_not(cls, game: Game) -> str:
        return "" if cls.is_usual(game) else "This game has no is_won, so somebody always wins."

    @classmethod
    def is_exact(cls, study: Study) -> bool:
        return bool(study.solution)

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        return {agent.label: study.self_play(agent) for agent in study.lineup.all}

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        played = study.experiment.play(jobs).values()
        found = [Measurement(Sample.of(sums), {"success": shares_in(sums)[0]}) for sums in played]
        exact = None
        if solution := study.solution:
            best = solution.win_share[0]
            exact = Estimate(best, best - solution.error, best + solution.error)
        return cls(study.game.players, found, len(study.lineup.weaker), exact)

    def marks(self, game: Game, section: Section) -> dict[str, Any]:
        return {"play": "exact"} if self.exact else {}

    def present(self, game: Game) -> Section:
        main, who = self.by_agent[self.main], "the team" if self.players > 1 else "the player"
        rates = {each.sample.agent: each.first for each in self.by_agent}
        rates |= {"best play": self.exact} if self.exact else {}
        gist = f"{who} wins {(self.exact or main.first).value:.1%} of games"
        ladder = [f"{rate.value:.1%} with {agent}" for agent, rate in rates.items()]
        summary = sentence(f"{who} wins {listed(ladder, len(ladder))}")
        chart = Dots(
            title="Games won, by skill",
            reading="Each row plays better than the one above it.",
            axis="Games won",
            percent=True,
            series={"": rates},
            center=0,
        )
        findings = [
            each.finding(self.name, f"{who.capitalize()} wins {percent(each.first)} of games")
            for each in self.by_agent
        ]
        headline = described(main.sample, gist, summary)
        if self.exact:
            text = f"Under best play, {who} wins {self.exact.value:.2%} of games (exact)."
            findings.append(
                Finding(self.name, "expert", "descriptive", text, 0, {"success": self.exact})
            )
            sure, basis = (
                "certain, as it is solved",
                "The game is solved, so the last figure is exact.",
            )
            headline = Headline(
                "descriptive", "expert", f"under best play, {gist}", summary, sure, basis
            )
        return self.section(headline, findings, [chart])
