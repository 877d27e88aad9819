"""What a Pergola agent can be told to avoid or prefer."""

from boardsim.games.pergola.edition import BONUSES, JARS, LANTERNS, SCORE_LINES, SPACE_ACTIONS
from boardsim.model.definition import Option

_PLANTS = ("hollyhock", "magnolia", "clematis", "lavender")
_GIFTS = ("flower", "dragonfly")

OPTIONS = (
    *(Option(action, f"the {action} action", "actions") for action in SPACE_ACTIONS),
    *(Option(plant, f"tools with {plant}", "plants") for plant in _PLANTS),
    *(Option(f"{k}_lantern", f"taking and using {k} lanterns", "lanterns") for k in LANTERNS),
    *(Option(f"{jar}_jar", f"the jar for {jar}", "jars") for jar in JARS),
    *(Option(f"{bonus}_bonus", f"the drop bonus for {bonus}", "bonuses") for bonus in BONUSES),
    *(Option(f"gift_{gift}", f"the {gift} as a lavender gift", "gifts") for gift in _GIFTS),
    *(Option(f"score_{line}", f"playing for the {line} line", part=line) for line in SCORE_LINES),
)
