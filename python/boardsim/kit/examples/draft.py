"""Draft: all players pick a card from their hands at once, and pass the rest to the left.

One card is too strong. The first command finds it, and the second gives it a fair value:

    boardsim balance draft.py --only cards
    boardsim tune draft.py crown_points=2..9 --target equal=cards
"""

from boardsim import kit

CARDS = ("coin", "pair", "sword", "grain", "crown")
COIN, PAIR, SWORD, GRAIN, CROWN = range(5)


class Draft(kit.Game):
    seats = range(2, 6)
    # The others are not told which card a secret action picks.
    actions = (kit.Action("pick {card}", card=CARDS, secret=True),)
    score_parts = ("coins", "pairs", "swords", "grain", "crowns")
    options = tuple(
        kit.Option(card, f"pick {card}", doc=f"picking a {card} card", group="cards")
        for card in CARDS
    )

    hands = kit.Rule(2, low=1, high=3, doc="Hands that each player is dealt in a game")
    hand_size = kit.Rule(6, low=2, high=6, doc="Cards in a hand")
    coin_points = kit.Rule(4, high=20, doc="Points for a coin")
    pair_points = kit.Rule(9, high=40, doc="Points for every two pair cards")
    sword_points = kit.Rule(3, high=20, doc="Points for a sword")
    army_points = kit.Rule(3, high=20, doc="Points to those who have the most swords")
    crown_points = kit.Rule(9, high=20, doc="Points for a crown")

    # What a player cannot see of these three is pooled, and an agent guesses at it.
    deck = kit.Pile(CARDS, private=True, start=(20, 20, 20, 20, 10))
    hand = kit.Pile(CARDS, per_seat=True, private=True)
    picked = kit.Pile(CARDS, per_seat=True, private=True)

    table = kit.Pile(CARDS, per_seat=True)

    def setup(self, chance):
        self.deal(chance)

    def is_legal(self, action, card):
        return self.hand[self.player, card] > 0

    def apply(self, action, chance, card):
        # A choice made at once by all is made in turn, face down, and shown after the last.
        self.hand[self.player, card] -= 1
        self.picked[self.player, card] += 1
        if self.player == self.players - 1:
            self.table += self.picked
            self.picked[:] = 0
            kit.rotate(self.hand)
            if self.hand.sum() == 0 and not self.is_over():
                self.deal(chance)
        self.end_turn()

    def deal(self, chance):
        for seat in range(self.players):
            chance.deal(self.deck, self.hand[seat], self.hand_size)

    def is_over(self):
        return self.table[0].sum() == self.hands * self.hand_size

    def score(self, seat):
        own = self.table[seat]
        has_most_swords = own[SWORD] == self.table[:, SWORD].max()
        return (
            own[COIN] * self.coin_points,
            own[PAIR] // 2 * self.pair_points,
            own[SWORD] * self.sword_points + (self.army_points if has_most_swords else 0),
            own[GRAIN] * (own[GRAIN] + 11) // 4,  # 3, 6, 10, 15, 20 and so on
            own[CROWN] * self.crown_points,
        )

    def tie_break(self, seat):
        return self.table[seat, COIN]
