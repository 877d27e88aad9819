"""Pergola. Numbers such as P14 cite docs/spec/pergola.md, and its protocol fixes the rest."""

from typing import Any, Self

from boardsim.games.pergola.edition import BOTTOM, INSECTS, SPACES, STACKS
from boardsim.games.pergola.notation import action_names
from boardsim.games.pergola.reference.garden import Garden, parse_perch
from boardsim.games.pergola.reference.scoring import score_lines
from boardsim.games.pergola.reference.table import Table
from boardsim.games.pergola.rules import PergolaRules
from boardsim.model.reference import ReferenceEngine
from boardsim.model.stream import Stream

CHANCE_STEPS = ("draw tool", "turn up")
STEPS_WITH_SUBJECT = ("turn up", "gain", "double", "flutter", "take leaf", "repeat")


def split_step(step: str) -> tuple[str, str]:
    """A step's kind and its subject: `take leaf` and `2`, or `end turn` and nothing."""
    kind, _, subject = step.rpartition(" ")
    return (kind, subject) if kind in STEPS_WITH_SUBJECT else (step, "")


class PergolaReference(Table, ReferenceEngine[PergolaRules]):
    """A game of Pergola. `Table` lists the options of a step, and this class plays them.

    A method that plays a step returns the steps that it adds to the front of the agenda.
    """

    def __init__(self, rules: PergolaRules, players: int, chance: Stream) -> None:
        super().__init__(rules, players)
        self.cut_short = False  # P1
        self.action_names = action_names(rules)
        self.action_numbers = {name: number for number, name in enumerate(self.action_names)}
        self.agenda = ["draw tool"] * SPACES  # P3
        if rules.leaves_face_up:
            self.agenda += [f"turn up {stack + 1}" for stack in range(STACKS)]  # P18
        self.agenda.append("tool")
        self.choices: list[str] = []
        self.supply.shuffle(chance)

    # Positions

    @classmethod
    def from_position(
        cls, rules: PergolaRules, players: int, position: dict[str, Any], chance: Stream
    ) -> Self:
        # The new game's shuffle must leave the stream as it is for the one that counts.
        game = cls(rules, players, chance.copy())
        game.round = position["round"]
        game.agenda = list(position["agenda"])
        game.player = 0 if game.is_over else position["player"]
        game.taken = position["taken"]
        game.lifted = None if position["lifted"] is None else parse_perch(position["lifted"])
        game.moved = None if position["moved"] is None else parse_perch(position["moved"])
        game.gardens = [Garden.from_position(garden) for garden in position["gardens"]]
        game.supply.set_position(position)
        game.resample(chance)
        game._advance()
        return game

    def position(self) -> dict[str, Any]:
        places = self.rules.edition.places()
        return {
            "round": self.round,
            "player": None if self.is_over else self.player,
            "agenda": self.agenda.copy(),
            "row": self.supply.row_position(),
            "taken": self.taken,
            "lifted": None if self.lifted is None else str(self.lifted),
            "moved": None if self.moved is None else str(self.moved),
            "hidden_tools": self.supply.hidden_tools_position(),
            "stacks": self.supply.stacks_position(),
            "gardens": [garden.position(places) for garden in self.gardens],
        }

    def copy(self) -> Self:
        twin = super().copy()
        twin.agenda = self.agenda.copy()
        twin.choices = self.choices.copy()
        return twin

    def resample(self, chance: Stream) -> None:
        self.supply.shuffle(chance)

    def hidden(self) -> list[int]:
        leaves = [len(self.tools) + leaf for leaf in self.supply.hidden_leaves]
        return self.supply.hidden_tools + leaves

    def restore_hidden(self, hidden: list[int]) -> None:
        count = len(self.supply.hidden_tools)
        self.supply.hidden_tools = hidden[:count]
        self.supply.hidden_leaves = [outcome - len(self.tools) for outcome in hidden[count:]]

    # Chance. An outcome is a tool's number, or a leaf's number counted on from the last tool.

    @property
    def awaits_chance(self) -> bool:
        return not self.is_over and self.agenda[0].startswith(CHANCE_STEPS)

    def draw(self) -> list[int]:
        kind, subject = split_step(self.agenda[0])
        if kind == "draw tool":
            outcome = self.supply.hidden_tools[0]
        else:
            outcome = len(self.tools) + self.supply.next_leaf(int(subject) - 1)
        self.apply_chance(outcome)
        return [outcome]

    def chance_weights(self) -> dict[int, int]:
        if self.agenda[0] == "draw tool":
            return dict.fromkeys(self.supply.possible_tools(), 1)
        return {len(self.tools) + leaf: 1 for leaf in sorted(self.supply.hidden_leaves)}

    def apply_chance(self, outcome: int) -> None:
        kind, subject = split_step(self.agenda.pop(0))
        if kind == "draw tool":
            self.supply.draw_tool(outcome)
        else:
            self.supply.turn_up(int(subject) - 1, outcome - len(self.tools))
        self._advance()

    # The agenda

    def legal_actions(self) -> list[int]:
        return sorted(self.action_numbers[name] for name in self.choices)

    def apply(self, action: int) -> None:
        kind, subject = split_step(self.agenda.pop(0))
        self.agenda[:0] = self._play(kind, subject, self.action_names[action])
        self._advance()

    def _advance(self) -> None:
        """Play the steps that leave no choice, up to one that waits for a player or for chance."""
        self.choices = []
        while self.agenda:
            kind, subject = split_step(self.agenda[0])
            if kind == "turn up" and self.supply.hidden_counts[int(subject) - 1] == 0:
                self.agenda.pop(0)
                continue
            if kind in CHANCE_STEPS:
                return
            options = self.options(kind, subject)
            if len(options) > 1:
                self.choices = options
                return
            self.agenda.pop(0)
            if options:
                self.agenda[:0] = self._play(kind, subject, options[0])
            elif kind in ("bird", "drop"):
                self.agenda.insert(0, "any insect")  # P18, P25

    def _play(self, kind: str, subject: str, option: str) -> list[str]:
        # The last word of an option is what it picks: a space, a jar, a pad and so on.
        pick = option.rpartition(" ")[2]
        if kind == "tool":
            self.taken = int(pick) - 1
            return ["order", "swap", "end turn"]  # P4
        if kind == "order":
            gains = [f"gain {item}" for item in self.taken_items()]
            return gains if pick == "1" else gains[::-1]  # P4
        if kind == "gain" and subject in INSECTS:
            return [*self._land(option), f"double {subject}"]  # P6, P26
        if kind == "gain":
            return self._gain(subject, pick)
        if kind == "gift":
            return self._gift(pick)
        if kind == "double":
            return [f"gain {subject}"] if self._uses_lantern("insect", option) else []  # P27
        if kind == "repeat":
            return self._steps_of(subject) if self._uses_lantern(subject, option) else []  # P27
        if kind == "swap":
            swapped = self._uses_lantern("swap", option)
            return self._steps_of(pick if swapped else self.taken_action())  # P26
        if kind == "jar":
            self.garden.jars.add(pick)
            return ["jar"]  # P28: the same bees may have earned another.
        if kind == "flutter":
            return self._flutter(int(subject), option)
        if kind == "settle":
            return self._settle(option)
        if kind == "bird":
            take = f"take leaf {pick}"
            return [take] if self.rules.leaves_face_up else [f"turn up {pick}", take]  # P18
        if kind == "take leaf":
            return self._take_leaf(int(subject) - 1)
        if kind == "frog":
            return self._jump(pick)
        if kind == "drop":
            return self._fall(option.split()[1], pick)
        if kind == "any insect":
            return [f"gain {pick}"]
        if kind == "bonus":
            self.garden.bonuses.add(pick)  # P24
            return []
        if kind == "end turn":
            return ["jar", "refill"] if self.rules.jar_check == "turn" else ["refill"]  # P28
        assert kind == "refill"
        return self._refill()

    def _refill(self) -> list[str]:
        assert self.taken is not None
        self.supply.row[self.taken] = None
        self.taken = None
        if self.round == self.rules.turns and self.player == self.players - 1:  # P1, P5
            return []
        self.player = (self.player + 1) % self.players
        if self.player == 0:
            self.round += 1
        return ["draw tool", "tool"]

    # Items

    def _gain(self, item: str, pick: str) -> list[str]:
        """Gain a plant or a lantern. P7: these never run out."""
        garden = self.garden
        variety, family = item.split("_")
        if family == "hollyhock":
            garden.grow_hollyhock(variety)
        elif family == "magnolia":
            garden.grow_magnolia(int(pick), 1 if variety == "single" else 2)  # P10
        elif family == "clematis":
            garden.bees[variety].append(0)  # P13
        elif family == "lantern":
            garden.lanterns[variety] += 1
        else:
            garden.lavender_leaves += 1
            if garden.lavender_leaves % self.rules.lavender_leaves_per_gift == 0:
                return ["gift"]  # P14
        return []

    def _gift(self, gift: str) -> list[str]:
        """P14."""
        if gift == "flower":
            self.garden.bees["flower"].append(0)
        else:
            self.garden.dragonflies["small"] += 1
        return []

    def _land(self, option: str) -> list[str]:
        """Put an insect on a perch."""
        perch = parse_perch(option)
        self.garden.add(perch)
        return ["jar"] if perch.insect == "bee" and self.rules.jar_check == "move" else []  # P28

    def _uses_lantern(self, lantern: str, option: str) -> bool:
        """Use the lantern unless the player keeps it, and tell whether it was used."""
        if option == "keep lantern":
            return False
        self.garden.use_lantern(lantern)
        return True

    # The actions of the four spaces

    def _steps_of(self, action: str) -> list[str]:
        if action == "flutter":
            return [f"flutter {self.rules.flutter_moves}"]  # P17
        if action == "bird":
            return ["bird"]
        return [action, f"repeat {action}"]  # P26, P27

    def _flutter(self, moves: int, option: str) -> list[str]:
        """P17."""
        if option == "stop flutter":
            self.moved = None
            return []
        self.lifted = parse_perch(option.removeprefix("lift "))
        return ["settle", f"flutter {moves - 1}"]

    def _settle(self, option: str) -> list[str]:
        assert self.lifted is not None
        self.garden.remove(self.lifted)
        self.lifted = None
        self.moved = parse_perch(option)
        return self._land(option)

    def _take_leaf(self, stack: int) -> list[str]:
        """P18."""
        number = self.supply.take_leaf(stack)
        self.garden.leaves.append(number)
        leaf = self.rules.edition.leaves[number]
        steps = [f"turn up {stack + 1}"] if self.rules.leaves_face_up else []
        steps.append(f"gain {leaf.insect}")
        if leaf.flutter:
            steps.append(f"flutter {self.rules.leaf_flutter_moves}")
        return steps

    def _jump(self, pad: str) -> list[str]:
        self.garden.frog = pad
        kind = self.pads[pad].kind
        if kind in INSECTS:
            return [f"gain {kind}"]  # P20
        if size := self.dragonfly_due(kind):
            self.garden.dragonfly_pads.add(kind)
            self.garden.dragonflies[size] += 1
        return []

    def _fall(self, source: str, target: str) -> list[str]:
        self.garden.drops.remove(source)
        self.garden.drops.append(target)
        if target == BOTTOM:
            return ["any insect", "bonus"]  # P24
        stone = next(stone for stone in self.rules.edition.waterfall.stones if stone.name == target)
        return [f"gain {stone.insect}"]  # P23

    # The end

    @property
    def is_over(self) -> bool:
        return not self.agenda

    def score_parts(self) -> list[list[int]]:
        """For each seat: the 11 lines of P30, and seat_bonus."""
        return [
            [*score_lines(garden, self.rules), self._seat_bonus(seat)]
            for seat, garden in enumerate(self.gardens)
        ]

    def _seat_bonus(self, seat: int) -> int:
        return self.rules.bonus_of_seat(seat) if self.is_over else 0  # P1

    def winners(self) -> list[int]:
        """P1."""
        if not self.is_over:
            return []
        scores = [sum(parts) for parts in self.score_parts()]
        return [seat for seat, score in enumerate(scores) if score == max(scores)]
