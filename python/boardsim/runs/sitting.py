"""One game between people and agents, which can be taken back and saved."""

from collections.abc import Sequence
from typing import Any

from boardsim import _core
from boardsim.agents.failure import blame
from boardsim.agents.seating import Agent
from boardsim.games.state import State
from boardsim.runs.records import record_heading
from boardsim.runs.stepwise import seat_for


class Sitting:
    def __init__(
        self,
        state: State,
        agents: Sequence[Agent | None],
        seed: int,
        earlier: dict[str, Any] | None = None,
    ) -> None:
        """`None` is a person's seat. `earlier` is the record that led to `state`."""
        self.state, self.agents, self._seed = state, agents, seed
        self._seats = {
            seat: (agent, seat_for(state.game, agent, "scalar"))
            for seat, agent in enumerate(agents)
            if agent
        }
        self._start = (earlier or {}).get("start")
        self._events: list[str] = list((earlier or {}).get("events", []))
        self._before_choices: list[tuple[State, int]] = []
        self._settle_chance()

    @property
    def awaits_person(self) -> bool:
        return self.agents[self.state.player] is None

    def play(self, action: int) -> list[str]:
        """Returns the chance events that follow, as a record writes them."""
        if self.awaits_person:
            self._before_choices.append((self.state.copy(), len(self._events)))
        self.state._act(action)
        self._events.append(self.state.game.action_name(action))
        before = len(self._events)
        self._settle_chance()
        return self._events[before:]

    def agents_choice(self) -> int:
        seat, number = self.state.player, len(self._events)
        agent, choose = self._seats[seat]
        # A stream for each moment, so that after an undo the same play meets the same answer.
        stream = _core.Stream.for_seat(self._seed, 0, number, seat)
        try:
            return choose(self.state, stream, number)
        except (Exception, SystemExit) as error:
            blame(error, agent.label, 0, self.state)
            raise

    def undo(self) -> bool:
        """Go back to before a person's last choice, if there was one."""
        if not self._before_choices:
            return False
        self.state, events = self._before_choices.pop()
        del self._events[events:]
        return True

    def record(self) -> dict[str, Any]:
        state = self.state
        return record_heading(state.game) | {
            **({"start": self._start} if self._start else {}),
            "agents": [agent.label if agent else "human" for agent in self.agents],
            "events": list(self._events),
            **({"scores": state.scores, "winners": state.winners} if state.is_over else {}),
        }

    def _settle_chance(self) -> None:
        inner = self.state._inner
        while inner.awaits_chance:
            self._events.append(self.state.game._definition.write_chance(inner.draw()))
