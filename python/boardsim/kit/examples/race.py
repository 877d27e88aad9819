"""Race: roll and move along a track with ladders and slides. The first to its end wins.

A player may walk with a die of four sides, or dash with one of eight and stumble on a low roll.
"""

from boardsim import kit

WALK, DASH = range(2)
# Whoever stops on one of these spaces goes on, or back, to another.
JUMPS = {3: 9, 11: 5, 14: 20, 22: 13, 27: 18}


class Race(kit.Game):
    seats = range(2, 9)
    actions = ("walk", "dash")
    options = (kit.Option("dash", "dash", doc="dashing"),)

    length = kit.Rule(30, low=5, high=200, doc="Spaces on the track")
    stumble = kit.Rule(4, high=7, doc="A dash of this much or less does not move")
    has_jumps = kit.Rule(True, doc="Whether the ladders and slides count")
    head_start = kit.Rule(0, high=4, doc="Spaces that each seat starts ahead of the one before it")

    space = kit.Field(per_seat=True)

    def setup(self, chance):
        for seat in range(self.players):
            self.space[seat] = min(seat * self.head_start, self.length - 1)

    def apply(self, action, chance):
        steps = chance.roll(8 if action == DASH else 4)
        if action == WALK or steps > self.stumble:
            reached = self.space[self.player] + steps
            if self.has_jumps and reached < self.length:
                reached = JUMPS.get(reached, reached)
            self.space[self.player] = min(reached, self.length)
        self.end_turn()

    def is_over(self):
        return self.space.max() == self.length

    def score(self, seat):
        return self.space[seat]
