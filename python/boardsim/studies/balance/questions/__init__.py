"""The questions of a balance study, in the order of its report. Each has a file and a line here."""

from dataclasses import dataclass

from boardsim.model.game import Game
from boardsim.report.findings import Section
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.questions.card_remedy import CardRemedy
from boardsim.studies.balance.questions.cards import Cards
from boardsim.studies.balance.questions.components import Components
from boardsim.studies.balance.questions.luck import Luck
from boardsim.studies.balance.questions.remedy import Remedy
from boardsim.studies.balance.questions.roles import Roles
from boardsim.studies.balance.questions.runaway import Runaway
from boardsim.studies.balance.questions.seats import Seats
from boardsim.studies.balance.questions.shape import Shape
from boardsim.studies.balance.questions.skill import Skill
from boardsim.studies.balance.questions.strategies import Strategies
from boardsim.studies.balance.questions.success import Success
from boardsim.studies.balance.questions.ways import Ways

_IN_ORDER = (
    Success,
    Seats,
    Roles,
    Cards,
    CardRemedy,
    Remedy,
    Skill,
    Luck,
    Runaway,
    Strategies,
    Ways,
    Components,
    Shape,
)
QUESTIONS: dict[str, type[Question]] = {question.name: question for question in _IN_ORDER}


@dataclass(frozen=True)
class NotApplicable(Question):
    name = "none"
    question: str
    agent: str

    def present(self, game: Game) -> Section:
        question = QUESTIONS[self.question]
        return self.not_applicable(self.agent, question.why_not(game), question)
