"""What `greedy` makes of a Pergola action. It is the twin of cpp/games/pergola/heuristic.cpp."""

from boardsim.games.pergola.edition import INSECTS
from boardsim.games.pergola.reference.appraisal import Appraisal
from boardsim.games.pergola.reference.engine import PergolaReference, split_step
from boardsim.games.pergola.reference.garden import parse_perch


def rate(game: PergolaReference) -> dict[int, int]:
    worth = Appraisal(game)
    return {n: _value(game, worth, game.action_names[n]) for n in game.legal_actions()}


def _value(game: PergolaReference, worth: Appraisal, action: str) -> int:
    step, subject = split_step(game.agenda[0])
    verb, *_, last = action.split()
    landings = worth.best_landings()
    if verb in INSECTS:
        return worth.landing(parse_perch(action))
    if step == "gain":
        return worth.magnolia(int(last))
    if step == "flutter":
        return 0 if verb == "stop" else worth.lift(parse_perch(action.removeprefix("lift ")))
    if step == "order":
        # Plants come before the insects that may sit on them, and more buds before fewer.
        item = game.taken_items()[int(last) - 1]
        return (item not in INSECTS) + (item == "double_magnolia")
    if step == "gift":
        return worth.flower() if last == "flower" else worth.dragonfly("small")
    if step in ("jar", "bonus"):
        return worth.end_points(step, last)
    if step == "tool":
        return worth.tool(int(last) - 1, landings)
    if step in ("bird", "frog", "drop"):
        return worth.option(action, landings)
    if step == "any insect":
        return worth.insect(last, landings)
    if verb == "keep":
        own_action = worth.action(game.taken_action(), landings) if step == "swap" else 0
        return own_action + worth.kept_lantern()
    if step == "double":
        return worth.insect(subject, landings)
    return worth.action(last if step == "swap" else subject, landings)
