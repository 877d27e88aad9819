"""What a balance study returns."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from boardsim.report.findings import Section
from boardsim.report.page import Page
from boardsim.report.parts import Line, Part
from boardsim.report.wording import plural
from boardsim.studies.balance import remedy
from boardsim.studies.results import StudyResult


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Balance(StudyResult):
    """The findings of a balance study. With several counts of players, `players` is their list."""

    stored_as: ClassVar = "Balance"
    effort: str
    tolerance: float
    answers: dict[str, str]
    """The short answer to each question."""
    remedies: list[dict[str, Any]] = field(default_factory=list)
    """For each count at which a seat has an edge, the best seat bonus and how it did.

    Each has `players`, the changed `rules`, the confirming `agent`, its `games`, a `verdict`, a
    `text`, and the seats' shares `before` and `after`.
    """

    @property
    def headlines(self) -> list[dict[str, Any]]:
        """The `question`, `players`, `agent`, `verdict` and `text` of each short answer."""
        return [
            {
                "question": section.question,
                "players": section.players or self.players,
                "agent": section.agent or _agent_of(section),
                "verdict": section.verdict,
                "text": section.text,
            }
            for section in self._sections
            if section.question != remedy.QUESTION
        ]

    def to_dict(self) -> dict[str, Any]:
        """What `boardsim balance --json` prints."""
        return super().to_dict() | {"headlines": self.headlines}

    def _body(self) -> list[Part]:
        parts: list[Part] = []
        is_alone, is_one_count = len(self.answers) == 1, isinstance(self.players, int)
        for before, section in zip([None, *self._sections], self._sections, strict=False):
            is_first = not before or before.title != section.title
            if is_one_count:
                parts += [Line(section.title, "bold", section.verdict)]
            else:
                parts += [Line(section.title, "bold")] * is_first
                parts += [Line(plural(section.players, "player"), "bold", section.verdict)]
            parts += [section.summary, *[Line(section.basis, "dim")] * bool(section.basis), ""]
            if is_alone and section.question != remedy.QUESTION:
                parts += [part for table in section.tables for part in (table, "")]
        return [part for table in self._tables for part in (table, "")] + parts

    def _page(self) -> Page:
        points = f"{100 * self.tolerance:g} percentage points"
        page = super()._page()
        return replace(
            page,
            subtitle=f"{page.subtitle[:-1]} at {self.effort} effort.",
            even=f"A win share within {points} of even counts as even.",
        )


def _agent_of(section: Section) -> str:
    """The first release stored no agent with an answer, which began as one of its findings."""
    quoted = [finding for finding in section.findings if section.summary.startswith(finding.text)]
    return (quoted or section.findings)[0].agent
