"""The conformance test for a designer's game: it plays short runs, and reports what goes wrong."""

from boardsim import _core
from boardsim.agents.specs import parse_spec
from boardsim.checking.inspection import Depth, Inspector
from boardsim.checking.trial import Problem, Trial, definition_of
from boardsim.model.game import Game
from boardsim.report.wording import listed, plural
from boardsim.support.errors import GameError
from boardsim.support.extras import MissingExtraError

# For all numbers of players together. The close look takes about as long as the others.
_CLOSE_ACTIONS, _RANDOM_ACTIONS, _GREEDY_ACTIONS = 2500, 300_000, 20_000
_INTERPRETED_SHARE = 30
_CLOSE_PER_GAME = 300
_MOST_GAMES = 20_000


class Check:
    def __init__(self, games: list[Game], seed: int) -> None:
        """They differ in their number of players."""
        self.problems: dict[str, Problem] = {}
        """Of each kind, the one with the shortest game."""
        self.notes: list[str] = []
        self.games, self._seed, self._legal = 0, seed, set[int]()
        for game in games:
            compiled, self._movers = self._compiled(game), set[int]()
            share = len(games) * (1 if compiled else _INTERPRETED_SHARE)
            inspector = Inspector(definition_of(game), Depth.REPEATS)
            self._run(game, game._outline, None, _CLOSE_ACTIONS // len(games), inspector, compiled)
            native = compiled or game._outline
            self._run(game, native, None, _RANDOM_ACTIONS // share)
            greedy = native.make_agent(parse_spec("greedy", game).spec(game))
            self._run(game, native, greedy, _GREEDY_ACTIONS // share)
            self._look_for_idle_seats(game)
        # Games that fail early cannot show what would have been legal later.
        if not self.problems.keys() - {"uncompiled", "leak", "never_moves"}:
            self._look_for_unused(games[0])
        for kind in ("chance", "undeclared"):
            if kind in self.problems:  # It explains these.
                self.problems.pop("engines", None)
                self.problems.pop("uncompiled", None)

    def _compiled(self, game: Game) -> _core.Game | None:
        if "uncompiled" in self.problems or self.notes:
            return None
        try:
            if not game._interprets:
                return game._native
            self.notes.append("The engines were not compared, as BOARDSIM_INTERPRET is set.")
        except MissingExtraError:
            self.notes.append("The engines were not compared, as the extra jit is not installed.")
        except GameError as error:
            self.problems["uncompiled"] = Problem("uncompiled", error._cause)
        return None

    def _run(
        self,
        game: Game,
        native: _core.Game,
        agent: _core.Agent | None,
        actions: int,
        inspector: Inspector | None = None,
        twin: _core.Game | None = None,
    ) -> None:
        most_steps = _CLOSE_PER_GAME if inspector else None
        for _ in range(_MOST_GAMES):
            if actions <= 0:
                break
            trial = Trial(game, self._seed, self.games, agent, inspector, most_steps)
            if fault := trial.play(native, twin):
                known = self.problems.get(fault.kind)
                if not known or len(trial.steps) < len(known.steps):
                    self.problems[fault.kind] = trial.problem(fault)
            self._legal |= trial.legal
            self._movers |= {seat for seat, _, _ in trial.steps}
            self.games += 1
            # A failure takes as long to explain as many actions take to play.
            actions -= max(len(trial.steps), 1000 if fault and not inspector else 1)

    def _look_for_idle_seats(self, game: Game) -> None:
        idle = [f"seat {seat + 1}" for seat in range(game.players) if seat not in self._movers]
        if idle and not self.problems:
            cause = f"it was never the turn of {listed(idle, last='or')}; call self.end_turn()"
            self.problems["never_moves"] = Problem("never_moves", cause)

    def _look_for_unused(self, game: Game) -> None:
        blueprint = definition_of(game).layout.blueprint
        used = {blueprint.choices[action].place for action in self._legal}
        never = [repr(each.name) for n, each in enumerate(blueprint.actions) if n not in used]
        played = f"in {plural(self.games, 'game')}"
        if never:
            cause = f"{played}, is_legal never allowed {listed(never, last='or')}"
            self.problems["never_legal"] = Problem("never_legal", cause)
        rare = [
            repr(choice.name)
            for number, choice in enumerate(blueprint.choices)
            if choice.place in used and number not in self._legal
        ]
        if rare:
            self.notes.append(
                f"These were never legal {played}, which may be meant: {listed(rare)}."
            )
