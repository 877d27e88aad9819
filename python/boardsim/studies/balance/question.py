"""What a question of the balance study is: it plans games, judges their sums, and presents that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeVar

from boardsim.experiment.experiment import Found, Jobs
from boardsim.experiment.fits import covering
from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.wording import sentence
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance.headlines import Headline
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.study import Study

Measured = TypeVar("Measured", bound=Measurement)


@dataclass(frozen=True)
class Question:
    """An instance is an answer. A store keeps its fields, so they hold figures and no wording."""

    name: ClassVar[str]
    title: ClassVar[str]
    follows: ClassVar[str] = ""
    """The question with which it is asked, if it is none of its own. It then has no headline."""
    is_open_ended: ClassVar[bool] = False
    """Whether it plays on until it is decided."""
    pools_fits: ClassVar[bool] = False
    """Whether it is judged once, from the games of all fits."""
    stored_parts: ClassVar[tuple[type, ...]] = ()
    """The classes of its own that it holds, apart from measurements."""
    blank_marks: ClassVar[dict[str, Any]] = {}
    """The keys that its headline has beside the usual ones, as they are without an answer."""
    players: int

    def __init_subclass__(cls) -> None:
        cls.stored_as = f"Answer to {cls.name}"  # type: ignore[attr-defined]

    @classmethod
    def is_usual(cls, game: Game) -> bool:
        """Whether it is asked without being named."""
        return True

    @classmethod
    def why_not(cls, game: Game) -> str:
        """Why it does not apply to this game, or nothing if it does."""
        return ""

    @classmethod
    def is_exact(cls, study: Study) -> bool:
        """Whether the game's solution answers it, so that the play does not matter."""
        return False

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        """The first look."""
        return {"traced": study.traced(study.lineup.main)}

    @classmethod
    def comparisons(cls, study: Study) -> int:
        """How many win shares must hold together, if it has any for `--precision` to size."""
        return 0

    @classmethod
    def reserve(cls, study: Study) -> float:
        """About how many seconds of one core it takes after the first look."""
        return study.patience / 2 if cls.is_open_ended else 0

    @staticmethod
    def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
        return {}

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self | None:
        raise NotImplementedError

    @classmethod
    def by_all_fits(cls, parts: Sequence[tuple[Study, Jobs]]) -> Self | None:
        """`parts` has the first look of each fit."""
        first, *others = (cls.judge(*part) for part in parts)
        for other in others:
            first = first and other and covering(first, other).reconsidered(parts[0][0].game)
        return first

    def reconsidered(self, game: Game) -> Self:
        """Once its intervals have been widened to cover another fit's."""
        return self

    def marks(self, game: Game, section: Section) -> dict[str, Any]:
        """Keys of its headline. `play` is among them if the answer is exact."""
        return {}

    def as_remedy(self, game: Game) -> dict[str, Any] | None:
        """Its entry among a study's `remedies`, if it proposes a change."""
        return None

    def present(self, game: Game) -> Section:
        raise NotImplementedError

    @classmethod
    def overview(cls, answers: Sequence[tuple[Game, Self]]) -> list[Table]:
        """Tables that sum up its answers at all numbers of players."""
        return []

    def section(
        self,
        headline: Headline,
        findings: list[Finding],
        charts: Sequence[Chart] = (),
        tables: Sequence[Table] = (),
        title: str = "",
    ) -> Section:
        words: dict[str, Any] = vars(headline) | {
            "gist": sentence(headline.gist),
            "players": self.players,
        }
        words |= {"findings": findings, "charts": list(charts), "tables": list(tables)}
        return Section(self.name, title or self.title, **words)

    def not_applicable(
        self, agent: str, reason: str, question: type["Question"] | None = None
    ) -> Section:
        name, title, verdict = (question or self).name, (question or self).title, "not_applicable"
        findings = [Finding(name, agent, verdict, reason)]
        return Section(name, title, verdict, reason, findings, agent=agent, players=self.players)


def measure_each(
    study: Study, jobs: Jobs, measure: Callable[[Sums], Measured], budget: float = 0
) -> list[Measured]:
    """Each job goes on by itself, so that a quick agent does not use up a slow one's time."""

    def growths(found: Found) -> dict[str, float]:
        return {key: measure(sums).growth for key, sums in found.items()}

    play, looks = study.experiment.play_until_decided, study.effort.looks
    return [
        measure(play({k: job}, growths, looks, budget or study.patience)[k])
        for k, job in jobs.items()
    ]
