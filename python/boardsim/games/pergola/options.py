"""What a Pergola agent can be told to avoid or prefer. cpp/pergola/style.cpp has the same order."""

from boardsim.games.definition import Option
from boardsim.rules.pergola_edition import BONUSES, JARS, LANTERNS, SCORE_LINES, SPACE_ACTIONS

_PLANTS = ("hollyhock", "magnolia", "clematis", "lavender")
_FILTERS: dict[str, str] = {
    **{str(action): f"the {action} action" for action in SPACE_ACTIONS},
    **{plant: f"tools with {plant}" for plant in _PLANTS},
    **{f"{kind}_lantern": f"taking and using {kind} lanterns" for kind in LANTERNS},
    **{f"{jar}_jar": f"the jar for {jar}" for jar in JARS},
    **{f"{bonus}_bonus": f"the drop bonus for {bonus}" for bonus in BONUSES},
    **{f"gift_{gift}": f"the {gift} as a lavender gift" for gift in ("flower", "dragonfly")},
}

OPTIONS = (
    *(Option(name, text, filter=n) for n, (name, text) in enumerate(_FILTERS.items())),
    *(Option(f"score_{line}", f"playing for the {line} line", part=line) for line in SCORE_LINES),
)
GROUPS: dict[str, tuple[str, ...]] = {
    "actions": SPACE_ACTIONS,
    "plants": _PLANTS,
    **{
        group: tuple(name for name in _FILTERS if mark in name)
        for group, mark in {
            "lanterns": "_lantern",
            "jars": "_jar",
            "bonuses": "_bonus",
            "gifts": "gift_",
        }.items()
    },
}
