"""Asks a person at the terminal for each action of a game."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rich.columns import Columns
from rich.text import Text

from boardsim import _core
from boardsim.agents.failure import checked_action, raise_failure
from boardsim.agents.seating import Agent
from boardsim.cli.output import console
from boardsim.model.state import State
from boardsim.play.loop import play_on
from boardsim.records.writer import Record, RecordWriter, as_lines
from boardsim.report.terminal import printable
from boardsim.store.outputs import save_text
from boardsim.studies.advice import advise
from boardsim.support.arguments import check_path
from boardsim.support.errors import InputError, require

HUMAN = "human"
HELP = "Type a number or an action's name, or: hint, undo, save FILE, help, quit."
_HINTS = 3


class _TakenBackError(Exception):
    """Leaves the loop over a position that an undo has replaced."""


class Dialogue:
    def __init__(
        self,
        state: State,
        agents: Sequence[Agent | None],
        seed: int,
        earlier: Record,
        file: Path | None,
    ) -> None:
        """`None` is a person's seat. `earlier` is the record in `file` that led to `state`."""
        game, labels = state.game, [agent.label if agent else HUMAN for agent in agents]
        self._state, self._seed, self._saved_to, self._console = state, seed, file, console()
        self._agents = {seat: agent for seat, agent in enumerate(agents) if agent}
        self._native: dict[int, _core.Agent] = {
            s: game._native.make_agent(a.spec(game)) for s, a in self._agents.items()
        }
        start = earlier.get("start")
        # These decide what was hidden in the start.
        dealt = {key: earlier[key] for key in ("seed", "index") if key in earlier}
        self._writer = RecordWriter(game, start, labels, **dealt if start and game._hides else {})
        self._events: list[str] = list(earlier.get("events", []))
        self._before_choices: list[tuple[State, int]] = []

    def run(self) -> None:
        """Until the person quits, or the input ends."""
        self._say(HELP)
        with suppress(EOFError):
            while True:
                with suppress(_TakenBackError):
                    self._play_to_the_end()
                    self._ask_person()
        self._say("")

    def _play_to_the_end(self) -> None:
        has_acted = False
        for event in play_on(self._state, self._choose):
            self._events.append(self._writer.event(event))
            has_acted |= isinstance(event, int)
            # The next position need not show what chance did, as with a die.
            if has_acted and isinstance(event, list) and not self._state.game._hides:
                self._say(f"Chance: {self._events[-1]}.")

    def _choose(self) -> int:
        state, seat, moment = self._state, self._state.player, len(self._events)
        if seat not in self._agents:
            action = self._ask_person()
            self._before_choices.append((state.copy(), moment))
            return action
        # A stream for each moment, so that after an undo the same play meets the same answer.
        stream = _core.Stream.for_seat(self._seed, 0, seat, moment)
        try:
            action = self._native[seat].choose(state._inner, stream, moment)
        except _core.AgentFailure as failure:
            raise_failure(failure, state.game, self._agents[seat].label)
        self._say(f"Seat {seat + 1} plays {state.game._notation.as_others_hear(action)}.")
        return action

    def _ask_person(self) -> int:
        state = self._state
        self._console.print("", state, "", sep="\n", soft_wrap=True)
        names = enumerate(map(state.game.action_name, state.legal_actions()), start=1)
        self._console.print(Columns(Text(f"{number:>3} {name}") for number, name in names))
        prompt = "save, undo or quit> " if state.is_over else f"seat {state.player + 1}> "
        while True:
            try:
                if (action := self._obey(input(prompt).strip() if sys.stdin else "q")) is not None:
                    return action
            except UnicodeDecodeError:
                self._say("That is not readable text.")
            except InputError as error:
                self._say(f"{error}{'' if str(error).endswith('?') else '.'} {HELP}")

    def _obey(self, typed: str) -> int | None:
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
                require(bool(self._before_choices), "there is nothing to undo")
                self._state, moment = self._before_choices.pop()
                del self._events[moment:]
                raise _TakenBackError
            case _:
                return self._action(typed)
        return None

    def _action(self, typed: str) -> int:
        require(not self._state.is_over, "the game is over")
        if not typed.isdecimal():
            return checked_action(self._state, typed)
        legal = self._state.legal_actions()
        require(
            len(typed) < 6 and 1 <= int(typed) <= len(legal), f"the choices are 1 to {len(legal)}"
        )
        return legal[int(typed) - 1]

    def _hint(self) -> None:
        gives_wins = self._state.game._source and self._state.game.players > 1
        for advice in advise(self._state)[:_HINTS]:
            number = self._state.legal_actions().index(advice.action) + 1
            value = f"{advice.value:.0f}% to win" if gives_wins else f"{advice.value:+.1f} points"
            self._say(f"{number:>3} {advice.name}: expert values it at {value}")

    def _save(self, name: str) -> None:
        path = check_path("the file", os.path.expanduser(name)) if name else self._saved_to  # noqa: PTH111
        path = path or Path(f"{self._state.game.name}-game.jsonl")
        if path != self._saved_to and os.path.lexists(path):
            raise InputError(f"{path} is there already; give another name")
        record = self._writer.record(self._events, self._state.scores, self._state.winners)
        save_text(path, as_lines([record]).decode())
        self._saved_to = path
        self._say(f"Saved to {path}. --resume goes on from it, and `boardsim replay` shows it.")

    def _say(self, text: str) -> None:
        self._console.print(printable(text), soft_wrap=True)
