"""Plays this installation of boardsim against another, such as an earlier release.

    python -m bench.against_release OTHER_PYTHON azul --players 3 --agent expert:ms=3 --games 600

This installation takes one seat, and that of OTHER_PYTHON takes all the others. Each deal is played
once with this one in each seat. OTHER_PYTHON runs this same file, so its imports must work on both.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import boardsim
from boardsim import _core
from boardsim.agents.seating import resolve_agent
from boardsim.stats import intervals

SERVE = "--serve"
# Cores with a `Lineup` take other arguments in `Stream.for_seat` and `Agent.choose`.
IS_EARLY_CORE = hasattr(_core, "Lineup")


class Side:
    """The agents of this process, one for each seat, and their own copy of the game."""

    def __init__(self, name, players, spec, seed):
        self.game, self.seed = boardsim.game(name, players), seed
        native = resolve_agent(self.game, spec).spec(self.game)
        self.agents = [self.game._native.make_agent(native) for _ in range(players)]

    def home(self):
        return str(Path(boardsim.__file__).parent)

    def start(self, deal):
        self.state, self.played = self.game.new_state(self.seed, index=deal), 0
        key = (self.seed, deal, 0) if IS_EARLY_CORE else (self.seed, deal)
        self.streams = [_core.Stream.for_seat(*key, seat) for seat in range(self.game.players)]

    def follow(self, actions):
        """Catch up with the actions of the game so far. Return what both sides must agree on."""
        for action in actions[self.played :]:
            self.state.apply(action)
        self.played = len(actions)
        return [self.state.player, self.state.legal_actions(), self.state.scores]

    def choose(self):
        """Return an action, and the seconds that it took by the clock and on the CPU."""
        seat, moment = self.state.player, [] if IS_EARLY_CORE else [self.played]
        clock, cpu = time.perf_counter(), time.thread_time()
        action = self.agents[seat].choose(self.state._inner, self.streams[seat], *moment)
        return action, time.perf_counter() - clock, time.thread_time() - cpu


class OtherSide:
    """A `Side` in a child process. A call and its answer are one line of JSON each."""

    def __init__(self, child):
        self.child = child

    def __getattr__(self, method):
        def call(*arguments):
            print(json.dumps([method, *arguments]), file=self.child.stdin, flush=True)
            return json.loads(self.child.stdout.readline() or sys.exit("The other side stopped."))

        return call


def serve(setup):
    side = Side(*json.loads(setup))
    for method, *arguments in map(json.loads, sys.stdin):
        print(json.dumps(getattr(side, method)(*arguments)), flush=True)


def start_child(python, *setup):
    command = [python, __file__, SERVE, json.dumps(setup)]
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=env)


@dataclass
class Effort:
    moves: int = 0
    clock: float = 0
    cpu: float = 0

    def add(self, clock, cpu):
        self.moves, self.clock, self.cpu = self.moves + 1, self.clock + clock, self.cpu + cpu

    def __str__(self):
        clock, cpu = (1000 * seconds / self.moves for seconds in (self.clock, self.cpu))
        return f"{clock:.3f} ms a move ({cpu:.3f} on the CPU) over {self.moves:,} moves"


def play_game(ours, theirs, efforts, deal, seat):
    """Return the final state of the game in which we have `seat`."""
    ours.start(deal)
    theirs.start(deal)
    actions = []
    while ours.follow(actions) == theirs.follow(actions):
        if ours.state.is_over:
            return ours.state
        side = ours if ours.state.player == seat else theirs
        action, *seconds = side.choose()
        efforts[side].add(*seconds)
        actions.append(action)
    sys.exit(f"The two sides disagree on deal {deal}, after the actions {actions}.")


def play_match(ours, theirs, efforts, deals):
    """Return our win share and margin. The games of one deal are one observation."""
    players, wins, leads = ours.game.players, Counter(), Counter()
    for deal in range(deals):
        win = lead = 0
        for seat in range(players):
            end = play_game(ours, theirs, efforts, deal, seat)
            win += _core.whole_win(players) * (seat in end.winners) // len(end.winners)
            lead += players * end.scores[seat] - sum(end.scores)
        wins[win] += 1
        leads[lead] += 1
    return (
        intervals.share(
            intervals.Moments.of_counts(wins.items()), _core.whole_win(players) * players
        ),
        intervals.mean(intervals.Moments.of_counts(leads.items()), players * (players - 1)),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other_python", help="an interpreter that has the other boardsim")
    parser.add_argument("game")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--agent", default="expert:ms=3")
    parser.add_argument("--other-agent", help="by default the same spec as --agent")
    parser.add_argument("--games", type=int, default=600, help="rounded up to whole deals")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.games < 1:
        parser.error("--games should be at least 1")
    table, other_agent = (given.game, given.players), given.other_agent or given.agent
    deals = -(-given.games // given.players)

    ours = Side(*table, given.agent, given.seed)
    with start_child(given.other_python, *table, other_agent, given.seed) as child:
        theirs = OtherSide(child)
        print(f"This side:  {given.agent} of {ours.home()}")
        print(f"Other side: {other_agent} of {theirs.home()}", flush=True)
        efforts = {ours: Effort(), theirs: Effort()}
        share, margin = play_match(ours, theirs, efforts, deals)

    print(f"Games:      {deals * given.players:,}, where an even share is {1 / given.players:.1%}")
    print(f"Win share:  {share.value:.1%} ({share.low:.1%} to {share.high:.1%})")
    print(f"Margin:     {margin.value:+.2f} ({margin.low:+.2f} to {margin.high:+.2f})")
    print(f"Our time:   {efforts[ours]}")
    print(f"Their time: {efforts[theirs]}")


if __name__ == "__main__":
    if sys.argv[1:2] == [SERVE]:
        serve(sys.argv[2])
    else:
        main()
