"""What the functions of one game share while they are translated.

The kinds of a loop's variables, and of a list's items, are known only once all the code has been
read. So it is translated in passes, until one of them learns nothing new.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from types import FunctionType

from boardsim.kit.code import Code
from boardsim.kit.interpreter import Rows
from boardsim.kit.language.constants import Constants
from boardsim.kit.language.kinds import NOTHING, Kind, join
from boardsim.kit.language.refusals import Complaint, RefusedError, SlipError
from boardsim.kit.layout import Layout


@dataclass(frozen=True)
class Translated:
    """A designer's function, for arguments of certain kinds."""

    name: str
    result: Kind
    writes_fields: bool
    text: str


class Program:
    def __init__(self, code: Code, layout: Layout) -> None:
        self.code, self.layout, self.constants = code, layout, Constants()
        self.tables = {name: Rows(name, len(t.names)) for name, t in code.blueprint.tables.items()}
        self.kinds_in_loops: dict[object, dict[object, Kind]] = {}
        self.kinds_in_lists: dict[object, Kind] = {}
        self.begin_pass()

    def begin_pass(self) -> None:
        self.is_settled = True
        self.functions: dict[tuple[FunctionType, tuple[Kind, ...]], Translated] = {}
        self.callers: list[object] = []
        self.refusals: list[Complaint] = []
        self.slips: list[Complaint] = []

    def widen(self, sites: Iterable[object], item: Kind) -> None:
        """Have the lists that are made there hold such an item too."""
        for site in sites:
            before = self.kinds_in_lists.get(site, NOTHING)
            if (wider := join(before, item)) != before:
                self.kinds_in_lists[site], self.is_settled = wider, False

    def complain(self, refusal: RefusedError, file: str, line: int) -> None:
        found = self.slips if isinstance(refusal, SlipError) else self.refusals
        found.append(Complaint(file, line, str(refusal)))
