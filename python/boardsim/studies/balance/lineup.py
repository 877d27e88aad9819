"""Which agent plays which part in a balance study."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from boardsim.agents.seating import Agent, resolve_agent
from boardsim.agents.specs import NativeAgent, is_one_of
from boardsim.experiment.experiment import PLAYER
from boardsim.model.game import Game
from boardsim.studies.balance.effort import Effort

BEGINNERS = ("random", "greedy")


@dataclass(frozen=True)
class Lineup:
    weaker: list[Agent]
    """They play `seats` too, as a detail."""
    main: Agent
    """The headlines are of its games."""
    checker: Agent | None
    ladder: list[Agent]
    stylist: Agent
    """Avoids and prefers the options, which only a built-in agent can do."""
    brancher: Agent
    """Plays `luck`."""
    stand_in: Agent
    """Repeats the findings of an agent that is too slow to play every variant."""
    judge: Agent | None = None

    @property
    def strong(self) -> list[Agent]:
        return [self.main, self.checker] if self.checker else [self.main]

    @property
    def deciders(self) -> list[Agent]:
        return [*self.strong, self.judge] if self.judge else self.strong

    @property
    def all(self) -> list[Agent]:
        """Those that play `seats`, weakest first."""
        return self.weaker + self.deciders

    @property
    def with_slips(self) -> list[Agent]:
        """Those that show how a solved game goes for players who are not perfect."""
        if isinstance(self.main, NativeAgent) and self.main.label == PLAYER:
            return [*self.weaker, self.main.slipping(10), self.main]
        return self.all

    def changed(self, change: Callable[[Sequence[Agent]], list[Agent]]) -> Self:
        """With each agent as `change` makes it."""
        single = {role: own for role, own in vars(self).items() if isinstance(own, Agent)}
        parts: dict[str, object] = dict(zip(single, change([*single.values()]), strict=True))
        parts |= {"weaker": change(self.weaker), "ladder": change(self.ladder)}
        return replace(self, **parts)  # type: ignore[arg-type]

    def for_own(self, game: Game, is_solved: bool) -> Self:
        """In a designer's game with secrets or a solution, a search adds nothing."""
        if not (self.checker and (is_solved or game._definition.keeps_secrets)):
            return self
        ladder = [each for each in self.ladder if not is_one_of(each, "expert")]
        ladder += [resolve_agent(game, "expert")] if is_solved else []
        return replace(self, checker=None, ladder=ladder)

    def for_variants(self) -> Self:
        main, stylist = (
            agent if is_one_of(agent, *BEGINNERS, PLAYER) else self.stand_in
            for agent in (self.main, self.stylist)
        )
        return replace(self, weaker=[], main=main, checker=None, judge=None, stylist=stylist)


def lineup_for(game: Game, effort: Effort, named: list[Agent]) -> Lineup:
    agent = partial(resolve_agent, game)
    beginners, usual = list(map(agent, BEGINNERS)), agent(PLAYER)
    if named:
        *weaker, main = named
        lower = weaker or [each for each in beginners if each.label != main.label]
        stylist = main if _takes_a_style(main) else usual
        return Lineup(weaker, main, None, [*lower, main], stylist, main, usual)
    experts = [agent(f"expert:nodes={nodes}") for nodes in effort.budgets]
    ladder = [*beginners, usual, *experts]
    judge = agent(effort.judge) if effort.judge and game._training else None
    return Lineup(beginners, usual, agent(effort.checker), ladder, usual, usual, usual, judge)


def _takes_a_style(agent: Agent) -> bool:
    if not isinstance(agent, NativeAgent):
        return False
    return agent.name != "random" and not (agent.avoid or agent.prefer)
