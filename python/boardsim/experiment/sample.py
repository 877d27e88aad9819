"""The games behind a figure, and why they may support no verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from boardsim.agents.seating import Agent, label_of
from boardsim.agents.specs import NativeAgent, is_one_of
from boardsim.experiment.scale import first_impression
from boardsim.model.game import Game
from boardsim.play.sums import Sums, Tally
from boardsim.report.wording import duration, listed, plural
from boardsim.stats.intervals import ROUGH

_MANY, _MOST = 0.05, 0.5
_HOPELESS = 10**12
# In hundredths.
_WEAKENING_NOISE = 25
FAILED_TEST, FITS_DIFFER, HABIT = "failed test", "fits differ", "habit"
_DOUBTS = {
    FAILED_TEST: "our player has failed a test of its play",
    FITS_DIFFER: "two players that learned the game apart do not agree",
    HABIT: "our player's edge may be only a habit, which beginners do not share",
}
_WEAK_PLAY = "That is a weak player, so this only shows how beginners fare."


@dataclass(frozen=True)
class Sample:
    stored_as: ClassVar = "Sample"
    agent: str
    games: int
    seconds: float
    """A forecast for two cores, which is the same on every machine, unless it `is_timed`."""
    is_timed: bool
    """A user's agent has no forecast."""
    is_weak: bool
    cut_short: float
    """As a share of the games."""
    variety: list[int]
    """Of the setup in which most games differ: its games, and how many of them differ."""
    partners: list[list[int]]
    """Seats that always share their result, although the game does not say so."""
    doubt: str = ""
    """A key of `_DOUBTS`, if the play itself is in doubt."""

    @classmethod
    def of(cls, *played: Sums, agents: Sequence[Agent] = (), setup: int | None = None) -> Self:
        """By default, of all setups, and under the name of the very first seat's agent."""
        first, agents = (
            played[0].job.setups[setup or 0],
            agents or played[0].job.setups[0].agents[:1],
        )
        tallies = [tally for sums in played for tally in sums.tallies]
        tallies = tallies if setup is None else [tallies[setup]]
        richest = max(tallies, key=lambda tally: tally.distinct)
        is_timed = any(sums.job.own_agents for sums in played)
        return cls(
            agent=label_of(agents),
            games=sum(tally.games for tally in tallies),
            seconds=sum(s.seconds if is_timed else s.job.core_seconds() / 2 for s in played),
            is_timed=is_timed,
            is_weak=is_weak(agents[0]),
            cut_short=_share_cut(tallies),
            variety=[richest.games, richest.distinct],
            partners=_undeclared_partners(first.game, tallies),
        )

    @classmethod
    def of_solution(cls, agents: Sequence[Agent]) -> Self:
        """Exact figures rest on no games."""
        return cls(label_of(agents), 0, 0, False, False, 0, [0, 0], [])

    @property
    def obstacle(self) -> str:
        """Why these games allow no verdict, or nothing if they do."""
        doubt = f"There is no verdict, as {_DOUBTS[self.doubt]}" if self.doubt else ""
        return self.wider_obstacle or doubt

    @property
    def wider_obstacle(self) -> str:
        """One that is not of these games alone, and so stops a question of many measurements."""
        games, distinct = self.variety
        if self.cut_short > _MOST:
            return f"There is no verdict, as {self.cut_short:.1%} of the games were cut short"
        if self.partners:
            return f"There is no verdict, as {_advice_on(self.partners)}"
        if distinct < min(ROUGH, _MOST * games):
            return f"There is no verdict, as {_variety(games, distinct)}"
        is_wide = self.doubt in (FAILED_TEST, HABIT)
        return f"There is no verdict, as {_DOUBTS[self.doubt]}" if is_wide else ""

    @property
    def warning(self) -> str:
        return _WEAK_PLAY if self.is_weak else ""

    def trust(self, usual: str = "") -> str:
        """For games that no expert has checked."""
        return "not very, as only weak players were tried" if self.is_weak else usual


def games_to_settle(*undecided: tuple[Sample, float]) -> tuple[int | None, str]:
    """The games that would settle some samples, each at its growth, and a clause that says so."""
    samples = [sample for sample, _ in undecided]
    wanted = sum(max(growth, 1.5) * sample.games for sample, growth in undecided)
    seconds = sum(max(growth, 1.5) * sample.seconds for sample, growth in undecided)
    if any(sample.obstacle for sample in samples):
        return None, "more games would not settle it"
    if any(distinct < _MOST * games for games, distinct in (each.variety for each in samples)):
        return None, "most of its games repeat others, so more of them may not settle it"
    if not 0 < wanted <= _HOPELESS:
        return None, "it lies so near the tolerance that no number of games may settle it"
    games = int(round(wanted, 1 - math.floor(math.log10(wanted))))
    cores = "" if any(sample.is_timed for sample in samples) else " on two cores"
    time = duration(seconds * games / wanted)
    return games, f"about {games:,} games, or roughly {time}{cores}, may settle it"


def is_weak(agent: Agent) -> bool:
    slips_often = isinstance(agent, NativeAgent) and agent.noise >= _WEAKENING_NOISE
    return slips_often or is_one_of(agent, "random", "greedy", "mcts")


def notes_on_weak(agents: Sequence[Agent]) -> list[str]:
    weak = list(dict.fromkeys(agent.label for agent in agents if is_weak(agent)))
    note = f"The play of {listed(weak)} is weak, so good players may fare otherwise."
    return [note] if weak else []


def notes_on_games(tallies: list[Tally]) -> list[str]:
    notes = []
    whole, worst = _share_cut(tallies), max((_share_cut([each]) for each in tallies), default=0)
    if worst > _MANY:
        some = (
            f", and {worst:.1%} with some of the rules or agents" if worst > whole + _MANY else ""
        )
        notes.append(
            f"Of all games, {whole:.1%} were cut short{some}. The figures count them as they stood."
        )
    dullest = min(tallies, key=lambda each: each.distinct / max(1, each.games), default=None)
    if dullest and dullest.distinct < (1 - _MANY) * dullest.games:
        variety = _variety(dullest.games, dullest.distinct)
        notes.append(f"Without chance, {variety}. The intervals count each of them once.")
    return notes


def notes_on_partners(game: Game, tallies: list[Tally]) -> list[str]:
    """For a result that has no verdict to withhold."""
    is_telling = sum(tally.games for tally in tallies) >= ROUGH
    groups = _partners_in(game, tallies) if is_telling else []
    return [f"In these games, {_advice_on(groups)}."] if groups else []


def _share_cut(tallies: list[Tally]) -> float:
    return sum(each.cut_short for each in tallies) / max(1, sum(each.games for each in tallies))


def _variety(games: int, distinct: int) -> str:
    return f"{plural(games, 'game')} held only {plural(distinct, 'different one')}"


def _undeclared_partners(game: Game, tallies: list[Tally]) -> list[list[int]]:
    """Good players may draw every game, so beginners must share their results too."""
    if not _partners_in(game, tallies):
        return []
    return _partners_in(
        game, [*tallies, *(first_impression(game, a) for a in ("random", "greedy"))]
    )


def _partners_in(game: Game, tallies: list[Tally]) -> list[list[int]]:
    """The seats in groups that have won just the same games, if there are fewer than sides."""
    if game._definition.vouches_for_sides:
        return []
    endings = {winners for t in tallies for winners, games in enumerate(t.by_winners) if games}
    groups: dict[frozenset[int], list[int]] = {}
    for seat in range(game.players):
        won = frozenset(winners for winners in endings if winners >> seat & 1)
        groups.setdefault(won, []).append(seat)
    # Two seats that have never won have not shown that they win together.
    groups_seen = [g for won, own in groups.items() for g in ([own] if won else [[s] for s in own])]
    return groups_seen if len(groups_seen) < game._sides.count else []


def _advice_on(partners: list[list[int]]) -> str:
    if len(partners) == 1:
        return "all seats share their result; if they win or lose together, add def is_won(self)"
    teams = tuple(map(tuple, partners))
    return f"some seats share their result; if they are partners, declare teams = {teams}"
