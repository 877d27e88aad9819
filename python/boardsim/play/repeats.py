"""Plays games of a user's agent again, to check that they are what its sums say.

A native agent's game depends on its deal alone. A user's agent may keep state, or read a file
that has changed, and only playing shows that.
"""

from dataclasses import replace

from boardsim.play.chunks import Report, play_chunk, play_whole, record_of
from boardsim.play.jobs import Job, Rows
from boardsim.play.sums import Sums
from boardsim.records.writer import Record
from boardsim.support.errors import InputError, require

_ADVICE = "An agent must choose by its arguments alone"
_ROWS_AT_ONCE = 4096


def play_apart(job: Job, seed: int, chunk: range, threads: int, report: Report | None) -> Sums:
    """Play a chunk that must not depend on those before it, as it is stored or on a worker."""
    sums = play_chunk(job, seed, chunk, threads, report)
    changed = [agent for agent in job.own_agents if agent.has_changed()]
    if changed and not job.is_timed:
        if sums.deals != chunk:
            raise KeyboardInterrupt
        if _again(job, seed, chunk, threads).digest != sums.digest:
            raise InputError(
                f"the agent {changed[0].label} keeps state that changes its later games, such as "
                f"a generator of its own, so they cannot be stored or sent to workers. "
                f"{_ADVICE}, or play without a store and workers"
            )
    for agent in changed:
        agent.accept_change()
    return sums


def require_same_play(stored: Sums) -> None:
    """Before a store's games are used. An agent with chance of its own cannot be checked."""
    digests: set[int] = set()
    for _ in range(0 if stored.job.is_timed else 3):
        digests.add(_again(stored.job, stored.seed, stored.deals, 1).digest)
        if stored.digest in digests or len(digests) > 1:
            return
    labels = " or ".join(agent.label for agent in stored.job.own_agents) or "this release"
    complaint = f"the store holds a different run: {labels} no longer plays its first games alike"
    advice = "If a file that it reads has changed, start" if stored.job.own_agents else "Start"
    require(not digests, f"{complaint}. {advice} a new folder")


class Recorder:
    """Gives the records of a simulation's games."""

    def __init__(self, sums: Sums) -> None:
        self._job, self._seed = sums.job, sums.seed
        self.obstacle = "an agent was limited by time" if sums.job.is_timed else ""
        """Why the games cannot be played again, if that is known beforehand."""
        self._pieces, self._digests = sums.pieces or [sums.deals], sums.digests
        self._window, self._rows = range(0), Rows()

    def record(self, index: int) -> Record:
        deal, (setup,) = self._deal_of(index), self._job.setups
        cannot = f"game {index} cannot be played again"
        require(not self.obstacle, f"{cannot}: {self.obstacle}")
        record, actions = record_of(setup, self._seed, deal), set(setup.game._notation.actions)
        if self._job.own_agents:
            found = record["scores"], sum(e in actions for e in record["events"])
            why = f"its agent now plays otherwise. {_ADVICE}, or keep the games with records="
            require(self._outcome(deal) == found, f"{cannot}: {why}")
        return record

    def _deal_of(self, index: int) -> int:
        for piece in self._pieces:
            if index < len(piece):
                break
            index -= len(piece)
        return piece[index]

    def _outcome(self, deal: int) -> tuple[list[int], int] | None:
        """The scores and moves that a game had, if its whole chunk comes to its digest again."""
        if deal not in self._window:
            chunk, digest = next(each for each in self._digests if deal in each[0])
            window = chunk[(deal - chunk.start) // _ROWS_AT_ONCE * _ROWS_AT_ONCE :][:_ROWS_AT_ONCE]
            parts = (range(chunk.start, window.start), window, range(window.stop, chunk.stop))
            played = [_again(self._job, self._seed, p, 1, p is window) for p in parts if p]
            if sum(each.digest for each in played) % 2**64 != digest:
                return None
            self._window, self._rows = window, next(each.rows[0] for each in played if each.rows)
        row = deal - self._window.start
        return self._rows["scores"][row].tolist(), self._rows["moves"][row]


def _again(job: Job, seed: int, deals: range, threads: int, keeps_rows: bool = False) -> Sums:
    """A probe changes no game, so this does without it."""
    setups = [replace(setup, probe="nothing", branches=0) for setup in job.setups]
    return play_whole(Job(setups, deals, keeps=["rows"] if keeps_rows else []), seed, threads)
