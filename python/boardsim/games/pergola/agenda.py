"""The steps of a turn, and the agendas at which a game can wait for an action."""

import re

from boardsim.games.pergola.edition import INSECTS, ITEMS
from boardsim.support.errors import InputError, brief, unknown_name

# In the order of cpp/games/pergola/state.hpp, in which 0 ends the agenda.
STEPS = (
    *("", "draw tool", "tool", "order", "gift", "jar", "swap", "settle", "bird", "frog", "drop"),
    *("repeat frog", "repeat drop", "any insect", "bonus", "end turn", "refill"),
    *(f"turn up {stack}" for stack in (1, 2, 3)),
    *(f"take leaf {stack}" for stack in (1, 2, 3)),
    *(f"flutter {moves}" for moves in (0, 1, 2)),
    *(f"double {insect}" for insect in INSECTS),
    *(f"gain {item}" for item in ITEMS),
)

_INSECT = f"((gain|double) ({'|'.join(INSECTS)}),|jar,double bee,)"
_ITEMS = rf"(order,|(gain \w+,|gift,|{_INSECT})(gain \w+,)?)?swap,"
_FLUTTER = r"((settle,|jar,)flutter [01],|flutter [12],)"
_BIRD = rf"(bird,|any insect,|{_INSECT}(flutter \d,)?)"
_FROG = f"(frog,|{_INSECT})?repeat frog,"
_DROP = f"(drop,|(any insect,|{_INSECT})?(bonus,)?)repeat drop,"
_AGENDA = re.compile(f"|tool,|jar,refill,|({_ITEMS}|{_FLUTTER}|{_BIRD}|{_FROG}|{_DROP})end turn,")


def check_agenda(agenda: list[str]) -> None:
    for step in agenda:
        if step not in STEPS[1:]:
            raise InputError(f"agenda: {unknown_name('step', step, STEPS[1:])}")
    if not _AGENDA.fullmatch("".join(f"{step}," for step in agenda)):
        raise InputError(f"no turn waits for an action at the agenda {brief(agenda)}")


def items_due(agenda: list[str]) -> int:
    """How many plants and lanterns the turn may still give."""
    gains = [step.removeprefix("gain ") for step in agenda if step.startswith("gain ")]
    return 2 * agenda.count("order") + sum(item not in INSECTS for item in gains)


def insects_due(agenda: list[str]) -> int:
    """How many insects the turn may still give, counting a new lantern as one."""
    giving = ("swap", "bird", "frog", "drop", "any insect")
    return 2 * agenda.count("order") + sum(s in giving or s.startswith("gain ") for s in agenda)
