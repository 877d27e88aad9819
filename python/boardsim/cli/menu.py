"""Lets a person choose an action in steps, such as source, color and line."""

from boardsim.model.definition import Step
from boardsim.model.state import State
from boardsim.support.errors import require


class Menu:
    def __init__(self, state: State) -> None:
        self._spelling = state.game._rules.spelling
        self._steps = state._steps()
        self.is_numbered = not any(map(str.isdecimal, state.game._notation.actions))
        """If actions are called by numbers, a typed one must not mean a place in the list too."""
        self._chosen: list[list[Step]] = [[]]
        """The steps taken, after each answer so far."""

    @property
    def options(self) -> list[Step]:
        taken = self._chosen[-1]
        paths = (path for path in self._steps.values() if path[: len(taken)] == taken)
        return sorted(
            dict.fromkeys(path[len(taken)] for path in paths), key=lambda step: step.place
        )

    @property
    def so_far(self) -> str:
        return " ".join(step.word for step in self._chosen[-1])

    def find(self, typed: str) -> Step | None:
        """The option of this number or word."""
        options, words = self.options, self._spelling.words
        if not (self.is_numbered and typed.isdecimal()):
            return next((each for each in options if words(each.word) == words(typed)), None)
        is_listed = len(typed) < 6 and 1 <= int(typed) <= len(options)
        require(is_listed, f"the choices are 1 to {len(options)}")
        return options[int(typed) - 1]

    def take(self, step: Step) -> int | None:
        """Returns the action, once it is complete. Only its last step is asked without a choice."""
        self._chosen.append([*self._chosen[-1], step])
        while (action := self._action_of(self._chosen[-1])) is None:
            first, *others = self.options
            if others or self._action_of([*self._chosen[-1], first]) is not None:
                break
            self._chosen[-1].append(first)
        return action

    def back(self) -> None:
        self._chosen.pop()

    def _action_of(self, taken: list[Step]) -> int | None:
        return next((action for action, path in self._steps.items() if path == taken), None)
