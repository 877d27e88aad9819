"""Asks a person at the terminal for each action of a game."""

import json
import os
import sys
from pathlib import Path

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from boardsim.agents.advice import advise
from boardsim.arguments import check_path
from boardsim.errors import InputError, brief, require
from boardsim.report.text import printable
from boardsim.rules.files import write_text
from boardsim.runs.sitting import Sitting

HELP = "Type a number or an action's name, or: hint, undo, save FILE, help, quit."
_HINTS = 3


class Dialogue:
    def __init__(self, sitting: Sitting, console: Console, resumed: Path | None) -> None:
        self._sitting, self._console = sitting, console
        self._saved_to = resumed

    def run(self) -> None:
        """Until the person quits, or the input ends."""
        sitting = self._sitting
        self._say(HELP)
        try:
            while True:
                if sitting.state.is_over or sitting.awaits_person:
                    self._take_turn()
                    continue
                seat, action = sitting.state.player, sitting.agents_choice()
                self._say(f"Seat {seat + 1} plays {sitting.state.game.action_name(action)}.")
                self._play(action)
        except EOFError:
            self._say("")

    def _play(self, action: int) -> None:
        # The next position need not show what chance did, as with a die.
        for event in self._sitting.play(action):
            self._say(f"Chance: {event}.")

    def _take_turn(self) -> None:
        state = self._sitting.state
        self._console.print("", state, "", sep="\n", soft_wrap=True)
        names = [state.game.action_name(action) for action in state.legal_actions()]
        self._console.print(
            Columns(Text(f"{n:>3} {name}") for n, name in enumerate(names, start=1))
        )
        prompt = "save, undo or quit> " if state.is_over else f"seat {state.player + 1}> "
        while True:
            try:
                if self._obey(input(prompt).strip() if sys.stdin else "quit"):
                    return
            except UnicodeDecodeError:
                self._say("That is not readable text.")
            except InputError as error:
                self._say(f"{error}. {HELP}")

    def _obey(self, typed: str) -> bool:
        """Returns whether the position has changed."""
        word, _, rest = typed.partition(" ")
        match word.lower():
            case "quit" | "exit" | "q":
                raise EOFError
            case "" | "help" | "?":
                self._say(HELP)
            case "hint":
                self._hint()
            case "save":
                self._save(rest.strip().strip("\"'"))
            case "undo":
                require(self._sitting.undo(), "there is nothing to undo")
                return True
            case _:
                self._play(self._action(typed))
                return True
        return False

    def _action(self, typed: str) -> int:
        state = self._sitting.state
        require(not state.is_over, "the game is over")
        legal = state.legal_actions()
        if typed.isdecimal():
            is_listed = len(typed) < 6 and 1 <= int(typed) <= len(legal)
            require(is_listed, f"the choices are 1 to {len(legal)}")
            return legal[int(typed) - 1]
        action = state.game._action_number(typed)
        require(action in legal, f"{brief(typed)} is not legal here")
        return action

    def _hint(self) -> None:
        state = self._sitting.state
        for advice in advise(state)[:_HINTS]:
            number = state.legal_actions().index(advice.action) + 1
            self._say(f"{number:>3} {advice.name}: expert values it at {advice.value:+.1f} points")

    def _save(self, name: str) -> None:
        path = check_path("the file", os.path.expanduser(name)) if name else self._saved_to  # noqa: PTH111
        path = path or Path(f"{self._sitting.state.game.name}-game.jsonl")
        if path != self._saved_to and os.path.lexists(path):
            raise InputError(f"{path} is there already; give another name")
        write_text(path, json.dumps(self._sitting.record()) + "\n")
        self._saved_to = path
        self._say(f"Saved to {path}. --resume goes on from it, and `boardsim replay` shows it.")

    def _say(self, text: str) -> None:
        self._console.print(printable(text), soft_wrap=True)
