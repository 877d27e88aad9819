"""Voyage: the crew must reach port before the ship sinks or the food runs out.

All win or lose together. Each player chooses a role, and one of them is too strong:

    boardsim balance voyage.py --only success,roles
"""

from boardsim import kit

ROLES = ("pilot", "carpenter", "cook", "lookout", "bosun")
PILOT, CARPENTER, COOK, LOOKOUT, BOSUN = range(5)
CHOOSE, SAIL, PATCH, FISH = range(4)


class Voyage(kit.Game):
    seats = range(2, 5)
    actions = (kit.Action("be {role}", role=ROLES), "sail", "patch", "fish")

    distance = kit.Rule(26, low=5, high=60, doc="Leagues to port")
    pilot_leagues = kit.Rule(3, high=5, doc="Leagues that the pilot adds to sailing")

    crew = kit.Field(per_seat=True, names=ROLES, start=-1, role=True)
    sailed = kit.Field()
    leaks = kit.Field()
    food = kit.Field(start=6)
    days = kit.Field()

    def is_legal(self, action, role):
        if self.crew[self.player] < 0:
            return action == CHOOSE and role not in self.crew
        return action != CHOOSE

    def apply(self, action, chance, role):
        mine = self.crew[self.player]
        if action == CHOOSE:
            self.crew[self.player] = role
        else:
            self.work(action, mine, chance)
            self.days += 1
            self.food -= 1
            # The lookout steers clear of some rocks, and the bosun's knots hold.
            if chance.roll(6) > (3 if mine == LOOKOUT else 2):
                self.leaks += 1 if mine == BOSUN else chance.roll(2)
        self.end_turn()

    def work(self, action, mine, chance):
        if action == SAIL:
            self.sailed += chance.roll(3) + 1 + (self.pilot_leagues if mine == PILOT else 0)
        elif action == PATCH:
            self.leaks = max(0, self.leaks - (4 if mine == CARPENTER else 3))
        else:
            self.food = min(9, self.food + chance.roll(3) + (3 if mine == COOK else 1))

    def is_over(self):
        return self.is_won() or self.leaks >= 6 or self.food <= 0 or self.days >= 14

    def is_won(self):
        return self.sailed >= self.distance

    def score(self, seat):
        return min(self.sailed, self.distance)
