"""Market: buy shops from a row of five, for their income and their points.

The cards are in the sheet beside this file. One is too strong, and one too weak. This finds both,
and proposes a cost:

    boardsim balance market.py --only cards
"""

from boardsim import kit

TRADES = ("food", "cloth", "metal")
BUY, SAVE = range(2)


class Market(kit.Game):
    seats = range(2, 5)
    cards = kit.Table("market.csv", words={"trade": TRADES})
    actions = (kit.Action("buy {card}", card=cards), "save")
    score_parts = ("shops", "trades", "coins")

    rounds = kit.Rule(9, low=2, high=20, doc="Turns that each player has")
    row_size = kit.Rule(5, low=2, high=10, doc="Cards on sale")
    trade_points = kit.Rule(4, high=20, doc="Points for every three shops of one trade")

    deck = kit.Pile(cards, start=cards.qty)
    on_sale = kit.Field(row_size, names=cards, start=-1)
    shops = kit.Pile(cards, per_seat=True)
    coins = kit.Field(per_seat=True, start=3)

    def setup(self, chance):
        for place in range(self.row_size):
            self.refill(place, chance)

    def refill(self, place, chance):
        self.on_sale[place] = chance.draw(self.deck) if self.deck.any() else -1

    def is_legal(self, action, card):
        if action == SAVE:
            return True
        return self.cards.cost[card] <= self.coins[self.player] and card in self.on_sale

    def apply(self, action, chance, card):
        me = self.player
        if action == BUY:
            self.coins[me] -= self.cards.cost[card]
            self.shops[me, card] += 1
            self.refill((self.on_sale == card).argmax(), chance)
        else:
            self.coins[me] += 2
        self.coins[me] += 1 + (self.shops[me] * self.cards.income).sum()
        self.end_turn()

    def is_over(self):
        return self.round > self.rounds

    def score(self, seat):
        own = self.shops[seat]
        sets = sum(own[self.cards.trade == trade].sum() // 3 for trade in range(len(TRADES)))
        return (own * self.cards.points).sum(), sets * self.trade_points, self.coins[seat] // 4
