"""Pig: roll to raise the stake, and lose it on a 1. Hold to bank it."""

from boardsim import kit

ROLL, HOLD = range(2)


class Pig(kit.Game):
    seats = range(2, 9)
    actions = ("roll", "hold")

    goal = kit.Rule(100, low=10, high=500, doc="Points that end the game")

    banked = kit.Field(per_seat=True)
    stake = kit.Field()

    def is_legal(self, action):
        return action == ROLL or self.stake > 0

    def apply(self, action, chance):
        if action == HOLD:
            self.banked[self.player] += self.stake
        else:
            face = chance.roll(6)
            if face > 1:
                self.stake += face
                return
        self.stake = 0
        self.end_turn()

    def is_over(self):
        return self.banked.max() >= self.goal

    def score(self, seat):
        return self.banked[seat]
