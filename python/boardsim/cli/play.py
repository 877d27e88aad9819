"""`boardsim play`."""

import secrets
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from boardsim import _core
from boardsim.agents.seating import Agent, resolve_agent, split_specs
from boardsim.cli import options, output
from boardsim.cli.dialogue import HUMAN, Dialogue
from boardsim.cli.options import option
from boardsim.fitting.cache import ready
from boardsim.model.game import Game
from boardsim.records.files import read_json_lines
from boardsim.records.reader import replay_events
from boardsim.report.parts import note_lines
from boardsim.support.arguments import check_seed, whole_number
from boardsim.support.errors import naming, require

_AGENTS = "One for all other seats, or each seat's, with human for a person."
_RESUME = "Go on with a saved game, and its rules and seats."


def play(
    *,
    agents: Annotated[str | None, option("--agents", "A,B", _AGENTS)] = None,
    seat: Annotated[int, option("--seat", "N", "Yours, from 1.")] = 1,
    resume: Annotated[Path | None, option("--resume", "FILE", _RESUME)] = None,
    game: options.GameOptions,
    seed: Annotated[int | None, option("--seed", "N", "By default, a new one.")] = None,
) -> None:
    """Play in the terminal, against agents or other people."""
    chosen = game.make()
    seed = secrets.randbelow(10**9) if seed is None else check_seed(seed)
    state = chosen._start(seed, 0, "scalar")
    record: dict[str, Any] = {}
    if resume:
        require(not (game.rules or game.settings), "a saved game keeps its own rules")
        (_, record), *others = islice(read_json_lines(resume), 2)
        with naming(resume):
            require(not others, "it holds more than one game")
            state = replay_events(record, "scalar", chosen._kind)[0]
            state._inner.redraw_future(_core.Stream.for_chance(seed, 0))
            count = state.game.players
            require(game.players in (None, count), f"it has {count} players")
            agents = agents or _saved_agents(record)
    seats = _seats(state.game, agents or "expert", seat)
    dialogue = Dialogue(state, seats, seed, record, resume)
    output.show([f"Seed {seed}.", *note_lines(state.game.notes)])
    dialogue.run()


def _saved_agents(record: dict[str, Any]) -> str | None:
    saved = record.get("agents")
    if not isinstance(saved, list) or HUMAN not in saved:
        return None
    specs = ",".join(map(str, saved))
    require("@" not in specs, "it was played with your own agent, so give --agents again")
    return specs


def _seats(game: Game, agents: str, own_seat: int) -> list[Agent | None]:
    specs = split_specs(agents)
    own_seat = whole_number("seat", own_seat, 1, game.players)
    if len(specs) == 1:
        specs = [HUMAN if seat == own_seat else specs[0] for seat in range(1, game.players + 1)]
    require(len(specs) == game.players, f"give one agent, or one for each of {game.players} seats")
    return ready(
        game, [None if s.strip().lower() == HUMAN else resolve_agent(game, s) for s in specs]
    )
