"""Bluff: each player pays an ante and gets one card, face down. Then they bet on the higher card.

A player may check or bet. Against a bet, the other calls or folds. Whoever has won more chips
after some hands wins the game.
"""

from boardsim import kit

CARDS = ("ten", "jack", "queen", "king", "ace")
CHECK, BET, CALL, FOLD = range(4)


class Bluff(kit.Game):
    seats = 2
    actions = ("check", "bet", "call", "fold")
    options = (kit.Option("bet", "bet", doc="betting"), kit.Option("fold", "fold", doc="folding"))

    hands = kit.Rule(6, low=1, high=50, doc="Hands in a game")
    ante = kit.Rule(1, low=1, high=10, doc="Chips that each player pays to start a hand")
    bet = kit.Rule(2, low=1, high=20, doc="Chips in a bet")

    # A deck with no seat is hidden from everyone.
    deck = kit.Pile(CARDS, private=True)
    card = kit.Pile(CARDS, per_seat=True, private=True)
    paid = kit.Field(per_seat=True)
    chips = kit.Field(per_seat=True)
    checks = kit.Field()

    def setup(self, chance):
        self.start_hand(chance)

    def start_hand(self, chance):
        self.deck[:] = 1
        self.card[:] = 0
        for seat in range(2):
            chance.deal(self.deck, self.card[seat], 1)
        self.paid[:] = self.ante
        self.checks = 0
        self.player = (self.round - 1) % 2

    def is_legal(self, action):
        faces_a_bet = self.paid[1 - self.player] > self.paid[self.player]
        return faces_a_bet == (action in (CALL, FOLD))

    def apply(self, action, chance):
        other = 1 - self.player
        if action in (BET, CALL):
            self.paid[self.player] += self.bet
        if action == CHECK:
            self.checks += 1

        if action == FOLD:
            self.end_hand(other, chance)
        elif action == CALL or self.checks == 2:
            higher = 0 if self.card[0].argmax() > self.card[1].argmax() else 1
            self.end_hand(higher, chance)
        else:
            self.player = other

    def end_hand(self, winner, chance):
        self.chips[winner] += self.paid[1 - winner]
        self.chips[1 - winner] -= self.paid[1 - winner]
        # A game that sets the round itself counts it as it likes: here, a round is a hand.
        self.round += 1
        if not self.is_over():
            self.start_hand(chance)

    def is_over(self):
        return self.round > self.hands

    def score(self, seat):
        return self.chips[seat]
