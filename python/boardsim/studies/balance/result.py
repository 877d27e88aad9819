"""What a balance study returns."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar

from boardsim.experiment.counts import at_each_count
from boardsim.experiment.fits import samples_in
from boardsim.experiment.results import StudyResult
from boardsim.experiment.sample import FAILED_TEST, HABIT
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.report.findings import Section
from boardsim.report.parts import Table
from boardsim.report.wording import paragraph, plural
from boardsim.studies.balance.play import PlayTest
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.questions import QUESTIONS

_FITS_DIFFER = (
    "Two fits of our player give different figures. A higher --effort fits them for longer."
)
_HABIT = (
    "Players who learn together can fall into a habit, such as that one of them gives way, even "
    "where the rules treat all alike. Nothing here shows that the rules make the difference."
)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Balance(StudyResult):
    """The findings of a balance study. With several counts of players, `players` is their list."""

    stored_as: ClassVar = "Balance"
    effort: str
    tolerance: float
    _answers: list[Question] = field(default_factory=list)
    _play_tests: list[PlayTest] = field(default_factory=list)
    _worded_remedies: list[dict[str, Any]] = field(default_factory=list)
    """As version 0.2 stored them."""

    @property
    def headlines(self) -> list[dict[str, Any]]:
        """The `question`, `players`, `agent`, `verdict` and `text` of each short answer.

        Its `play` is `exact`, `tested` or `doubtful`, or `None` in a study from before version 0.3.
        That of `seats` has `favors`: the seat with the largest edge, if the verdict is `unfair`.
        """
        return [
            {
                "question": section.question,
                "players": section.players or self.players,
                "agent": section.agent,
                "verdict": section.verdict,
                "text": section.text,
                **self._marks(section),
            }
            for section in self._sections
            if not QUESTIONS[section.question].follows
        ]

    @property
    def answers(self) -> dict[str, str]:
        """The short answer to each question."""
        texts: dict[str, list[str]] = {}
        for each in self.headlines:
            count = f"With {plural(each['players'], 'player')}: " if self._has_counts else ""
            texts.setdefault(each["question"], []).append(count + each["text"])
        return {question: " ".join(own) for question, own in texts.items()}

    @property
    def remedies(self) -> list[dict[str, Any]]:
        """The proposals: a bonus for uneven seats, and a cost for the worst card.

        Each has its `question`, `players`, the changed `rules`, the confirming `agent`, its
        `games`, a `verdict` and a `text`. `before` and `after` have the sides' shares, or the
        card's worth.
        """
        found = (each.as_remedy(self._games[each.players]) for each in self._answers)
        return self._worded_remedies + [each for each in found if each]

    def to_dict(self) -> dict[str, Any]:
        """What `boardsim balance --json` prints."""
        views = {name: getattr(self, name) for name in ("answers", "remedies", "headlines")}
        return super().to_dict() | views

    @cached_property
    def _games(self) -> dict[int, Game]:
        return {game.players: game for game in at_each_count(self._game, self.players)}

    def _title(self) -> str:
        return f"Is {self._game.title} balanced?"

    def _settings(self) -> tuple[str, str]:
        even = (
            f"A win share within {100 * self.tolerance:g} percentage points of even counts as even."
        )
        if not self._game._sides.is_contest:
            whole = "a win" if self._game._sides.aim == Aim.SUCCESS else "the range of the scores"
            even = f"A gap below {100 * self.tolerance:g}% of {whole} is too small to matter."
        return f" at {self.effort} effort", even

    def _present(self) -> list[Section]:
        sections, told = [], set()
        for answer in self._answers:
            section = answer.present(self._games[answer.players])
            if self._is_doubtful(answer, section):
                failed = (
                    t for t in self._play_tests if t.is_failed and t.players == answer.players
                )
                is_habit = any(sample.doubt == HABIT for sample in samples_in(answer))
                why = next((test.text for test in failed), _HABIT if is_habit else _FITS_DIFFER)
                basis = paragraph(section.basis, "The play is in doubt." if why in told else why)
                section = replace(section, trust="not at all, as the play is in doubt", basis=basis)
                told.add(why)
            sections.append(section)
        return sorted(sections, key=lambda section: list(QUESTIONS).index(section.question))

    def _overview(self) -> list[Table]:
        tables = []
        for question in QUESTIONS.values():
            own = [(self._games[a.players], a) for a in self._answers if isinstance(a, question)]
            tables += question.overview(own)
        return tables

    def _appendix(self) -> list[Table]:
        return [test.table() for test in self._play_tests]

    def _is_doubtful(self, answer: Question, section: Section) -> bool:
        doubts = {sample.doubt for sample in samples_in(answer)}
        if section.verdict == "undecided":
            return any(doubts)
        return section.verdict == "descriptive" and FAILED_TEST in doubts

    def _marks(self, section: Section) -> dict[str, Any]:
        marks = {"play": None, **QUESTIONS[section.question].blank_marks}
        if self._worded_sections:
            return marks
        if section.verdict == "not_applicable":
            return marks | {"play": "exact"}
        key = section.question, section.players
        answer = next(each for each in self._answers if (each.name, each.players) == key)
        marks["play"] = "doubtful" if self._is_doubtful(answer, section) else "tested"
        return marks | answer.marks(self._games[answer.players], section)
