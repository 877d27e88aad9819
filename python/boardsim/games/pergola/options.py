"""What a Pergola agent can be told to avoid or prefer."""

from boardsim.games.pergola.edition import LANTERNS, SCORE_LINES, SPACE_ACTIONS
from boardsim.games.pergola.rules import PergolaRules
from boardsim.model.definition import Option

_PLANTS = ("hollyhock", "magnolia", "clematis", "lavender")
_GIFTS = ("flower", "dragonfly")


def options_of(rules: PergolaRules) -> tuple[Option, ...]:
    jars, bonuses = rules.jars.labels().items(), rules.drop_bonuses.labels().items()
    return (
        *(Option(action, f"the {action} action", "actions") for action in SPACE_ACTIONS),
        *(Option(plant, f"tools with {plant}", "plants") for plant in _PLANTS),
        *(Option(f"{k}_lantern", f"taking and using {k} lanterns", "lanterns") for k in LANTERNS),
        *(Option(f"{name}_jar", f"the jar for {label}", "jars") for name, label in jars),
        *(Option(f"{name}_bonus", f"the drop bonus for {it}", "bonuses") for name, it in bonuses),
        *(Option(f"gift_{gift}", f"the {gift} as a lavender gift", "gifts") for gift in _GIFTS),
        *(Option(f"score_{n}", f"playing for the {n} line", part=n) for n in SCORE_LINES),
    )
