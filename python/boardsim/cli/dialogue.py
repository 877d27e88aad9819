"""Asks a person at the terminal for each action of a game."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, repeat
from pathlib import Path

from rich.columns import Columns
from rich.text import Text

from boardsim import _core
from boardsim.agents.failure import checked_action, raise_failure
from boardsim.agents.seating import Agent
from boardsim.cli.menu import Menu
from boardsim.cli.output import console, running, show
from boardsim.cli.score_sheet import score_sheet
from boardsim.model.definition import Step
from boardsim.model.state import State
from boardsim.play.loop import play_on
from boardsim.records.writer import Record, RecordWriter, as_lines
from boardsim.report.terminal import printable
from boardsim.report.wording import listed
from boardsim.store.outputs import save_text
from boardsim.studies.advise import advise
from boardsim.studies.review.command import review
from boardsim.support.arguments import check_path
from boardsim.support.errors import InputError, require, unknown_name

HUMAN = "human"
HELP = "Type a choice's number or word, a whole action, or: back, hint, undo, save FILE, quit."
_COMMANDS = {"quit", "exit", "q", "help", "?", "hint", "save", "undo", "review", "back"}
_OFFER = "Type review to see the turning points, and each player's worst moves."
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
        self._claimed = _COMMANDS & {name.lower().split()[0] for name in game._notation.actions}
        """The commands with which some of the game's actions begin. They need a slash."""
        self._help = HELP
        if self._claimed:
            commands = listed([f"/{word}" for word in sorted(self._claimed)])
            self._help += f" This game's actions use some of these words, so type {commands}."

    def run(self) -> None:
        """Until the person quits, or the input ends."""
        self._say(self._help)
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
            self._say(f"You play {state.game.action_name(action)}.")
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
        state, menu, shown = self._state, Menu(self._state), None
        self._console.print("", state, "", sep="\n", soft_wrap=True)
        if state.is_over:
            show([*score_sheet(state), "", _OFFER])
        while True:
            if menu.options != shown:
                shown = menu.options
                numbers = count(1) if menu.is_numbered else repeat("")
                self._console.print(Columns(map(_entry, numbers, shown), padding=(0, 3)))
            try:
                typed = input(self._prompt(menu)).strip() if sys.stdin else "/q"
                if (action := self._obey(typed, menu)) is not None:
                    return action
            except UnicodeDecodeError:
                self._say("That is not readable text.")
            except InputError as error:
                self._say(f"{error}{'' if str(error).endswith('?') else '.'} {self._help}")

    def _prompt(self, menu: Menu) -> str:
        if self._state.is_over:
            return "review, save, undo or quit> "
        seat = f"seat {self._state.player + 1}"
        return (
            f"{menu.so_far}, which {menu.options[0].question}? {seat}> "
            if menu.so_far
            else f"{seat}> "
        )

    def _obey(self, typed: str, menu: Menu) -> int | None:
        word, _, rest = typed.partition(" ")
        is_action = word.lower() in self._claimed and not self._state.is_over
        match None if is_action else word.lower().removeprefix("/"):
            case "quit" | "exit" | "q":
                raise EOFError
            case "" | "help" | "?":
                self._say(self._help)
            case "hint":
                self._hint()
            case "save":
                self._save(rest.strip().strip("\"'"))
            case "undo":
                require(bool(self._before_choices), "there is nothing to undo")
                self._state, moment = self._before_choices.pop()
                del self._events[moment:]
                raise _TakenBackError
            case "review" if self._state.is_over:
                self._review()
            case "review":
                raise InputError("a review comes at the end; until then, try hint")
            case "back" if menu.so_far:
                menu.back()
            case _:
                require(not self._state.is_over, "the game is over")
                step = menu.find(typed)
                return menu.take(step) if step else self._named_action(typed, menu)
        return None

    def _named_action(self, typed: str, menu: Menu) -> int:
        is_step = menu.options[0].question and " " not in typed
        words = [step.word for step in menu.options]
        require(not is_step, unknown_name(menu.options[0].question, typed, words))
        return checked_action(self._state, typed)

    def _hint(self) -> None:
        menu = Menu(self._state)
        numbered = enumerate(menu.options if menu.is_numbered else [], start=1)
        numbers = {step.word: number for number, step in numbered}
        for advice in advise(self._state)[:_HINTS]:
            value = f"{advice.value:+.1f} points"
            value = (
                f"{advice.value:.0f}% to win"
                if self._state.game._definition.values_wins()
                else value
            )
            name = self._state._explained(advice.action)
            self._say(f"{numbers.get(advice.name, ''):>3} {name}: expert values it at {value}")

    def _review(self) -> None:
        try:
            with running(as_json=False, counts_games=False) as progress:
                found = review(self._record(), game=self._state.game, progress=progress)
        except KeyboardInterrupt:
            self._say("Stopped.")  # The game may not have been saved yet.
        else:
            show(found._view())

    def _record(self) -> Record:
        return self._writer.record(self._events, self._state.scores, self._state.winners)

    def _save(self, name: str) -> None:
        path = check_path("the file", os.path.expanduser(name)) if name else self._saved_to  # noqa: PTH111
        path = path or Path(f"{self._state.game.name}-game.jsonl")
        if path != self._saved_to and os.path.lexists(path):
            raise InputError(f"{path} is there already; give another name")
        save_text(path, as_lines([self._record()]).decode())
        self._saved_to = path
        self._say(f"Saved to {path}. --resume goes on from it, and `boardsim review` judges it.")

    def _say(self, text: str) -> None:
        self._console.print(printable(text), soft_wrap=True)


def _entry(number: int | str, step: Step) -> Text:
    return Text(f"{number:>3} {step.word}" + (f" ({step.remark})" if step.remark else ""))
