"""Small games whose result under best play is known, as bodies for `written`."""

# Take one to three counters. Whoever takes the last wins, so a multiple of four is lost.
COUNTERS = """
actions = (kit.Action("take {count}", count=range(1, 4)),)
size = kit.Rule(21)
taken = kit.Field()
def is_legal(self, action, count):
    return self.taken + count <= self.size
def apply(self, action, chance, count):
    self.taken += count
    self.gold[self.player] = self.taken == self.size
    self.end_turn()
def is_over(self):
    return self.taken == self.size
"""

# Take the coin at either end of a row. Of 3, 9, 1, 2 the first player gets 11, and the second 4.
COINS = """
plays_for = "points"
actions = ("left", "right")
row = kit.Rule([3, 9, 1, 2])
gone = kit.Field(2)
def apply(self, action, chance):
    self.gold[self.player] += self.row[3 - self.gone[1] if action else self.gone[0]]
    self.gone[action] += 1
    self.end_turn()
"""

# Keep a roll or roll again, three times at most. Best play averages 14/3.
REROLLS = """
seats = range(1, 3)
actions = ("keep", "again")
rolls = kit.Field(start=1)
def setup(self, chance):
    self.gold[:] = chance.roll(6)
def apply(self, action, chance):
    self.rolls = self.rolls + 1 if action else 3
    if action:
        self.gold[:] = chance.roll(6)
    self.end_turn()
def is_over(self):
    return self.rolls == 3
"""

# A sure try wins one time in three. A long shot wins one in six, but the second has only that.
# The first wins p = 1/3 + 2/3 * 5/6 * p, which is 3/4. Play can go round for ever.
SHOTS = """
seats = 2
actions = ("long", "sure")
def is_legal(self, action):
    return action == 0 or self.player == 0
def apply(self, action, chance):
    self.gold[self.player] = chance.roll(6) <= 1 + action
    self.end_turn()
def is_over(self):
    return self.gold.sum() > 0
"""

# The second guesses the first's hand: for 1 point if it is the left, and for 3 if it is the right.
# Both choose the left three times in four, and the guesser gets 3/4 of a point.
HANDS = """
seats = 2
plays_for = "points"
actions = (kit.Action("pick {hand}", hand=("left", "right"), secret=True),)
picked = kit.Secret(("left", "right"))
def apply(self, action, chance, hand):
    self.picked[self.player] = hand
    if self.player == 1 and hand == self.picked[0]:
        self.gold[1] = 1 + 2 * hand
        self.gold[0] = -self.gold[1]
    self.end_turn()
def is_over(self):
    return self.round > 1
"""

# The first is dealt a high or a low card, and may raise the stake from 1 to 2. The second may then
# fold. The first bluffs a third of the time, and gains 1/3.
RAISE = """
seats = 2
plays_for = "points"
actions = ("give up", "go on")
card = kit.Secret(("low", "high"))
is_done = kit.Field()
def setup(self, chance):
    self.card[0] = chance.roll(2) - 1
def apply(self, action, chance):
    if action == 0:
        self.gold[0] = 1 if self.player == 1 else -1
    elif self.player == 1:
        self.gold[0] = 2 if self.card[0] == 1 else -2
    self.gold[1] = -self.gold[0]
    self.is_done = self.gold[0] != 0
    self.end_turn()
def is_over(self):
    return self.is_done > 0
"""

# Eight digits in a row must be right, which random play finds once in 65,536 games. A wrong
# one shows only after the next.
LOCK = """
seats = 1
actions = (kit.Action("press {digit}", digit=range(4)),)
right = kit.Field()
wrong = kit.Field()
def setup(self, chance):
    self.gold[0] = chance.roll(1)
def apply(self, action, chance, digit):
    if self.wrong == 0 and digit == (self.right * 7 + self.gold[0]) % 4:
        self.right += 1
    else:
        self.wrong += 1
def is_over(self):
    return self.wrong > 1 or self.right == 8
def score(self, seat):
    return 0
def is_won(self):
    return self.right == 8
"""
