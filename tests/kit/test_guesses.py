"""A guess never contradicts what a seat knows, and no agent favors a seat in a secret choice."""

from collections import Counter

import pytest

import boardsim
from boardsim import kit
from tests.support import after_actions

pytestmark = pytest.mark.native


class Shown(kit.Game):
    """Seat 1 has shown three of its five cards, which a blind deal gives it once in 1,600."""

    actions = ("wait",)
    deck = kit.Pile(range(52), private=True, start=1)
    hand = kit.Pile(range(52), per_seat=True, private=True)
    shown = kit.Field(3)

    def setup(self, chance):
        for place in range(3):
            self.shown[place] = chance.draw(self.deck)
            self.hand[1, self.shown[place]] = 1
        chance.deal(self.deck, self.hand[1], 2)

    def is_possible(self):
        return all(self.hand[1, card] for card in self.shown)

    def apply(self, action, chance):
        self.end_turn()

    def is_over(self):
        return self.round > 1

    def score(self, seat):
        return 0


class Void(Shown):
    """Seat 1 is known to hold only the last 16 cards."""

    def setup(self, chance):
        self.hand[1, 39:], self.deck[39:] = 1, 0

    def is_possible(self):
        return not self.hand[1, :36].any()


class Auction(kit.Game):
    seats = 4
    actions = (kit.Action("bid {coins}", coins=range(100), secret=True),)
    bid = kit.Secret(range(100))

    def is_legal(self, action, coins):
        return coins < 2

    def is_possible(self):
        return (self.bid < 2).all()

    def apply(self, action, chance, coins):
        self.bid[self.player] = coins
        self.end_turn()

    def is_over(self):
        return self.round > 1

    def score(self, seat):
        return 0


class Alone(kit.Game):
    """A number that only one seat picks scores."""

    seats = 3
    actions = (kit.Action("pick {number}", number=range(4), secret=True),)
    pick = kit.Secret(range(4))
    points = kit.Field(per_seat=True)

    def apply(self, action, chance, number):
        self.pick[self.player] = number
        if self.player == 2:
            for seat in range(3):
                own = self.pick[seat]
                self.points[seat] += (own + 2) * ((self.pick == own).sum() == 1)
            self.pick[:] = -1
        self.end_turn()

    def is_over(self):
        return self.round > 4

    def score(self, seat):
        return self.points[seat]


def guesses(state, count):
    for seed in range(count):
        yield state._declared.seen_by(None, state.resample(seed)._inner.position())


def test_shown_cards_stay_and_the_others_are_dealt_evenly():
    state = boardsim.game(Shown).new_state()
    held = Counter(card for guess in guesses(state, 1960) for card in guess["hand"][1])
    assert [held.pop(str(card)) for card in state.position.shown] == [1960] * 3
    # Each of the 49 is expected 80 times, give or take 9. So the true two must not stand out.
    assert (len(held), min(held.values()) > 45, max(held.values()) < 115) == (49, True, True)


def test_a_void_suit_stays_void():
    held = Counter(c for g in guesses(boardsim.game(Void).new_state(), 400) for c in g["hand"][1])
    assert sorted(map(int, held)) == list(range(36, 52))
    assert all(290 < count < 360 for count in held.values())


def test_sealed_bids_are_ones_that_could_be_paid():
    state = after_actions(boardsim.game(Auction), 3)
    bids = Counter(tuple(guess["bid"][:3]) for guess in guesses(state, 800))
    assert ({bid for each in bids for bid in each}, len(bids)) == ({"0", "1"}, 8)
    assert all(65 < count < 135 for count in bids.values())


def test_a_veiled_position_is_dealt_as_it_can_be_or_refused():
    game = boardsim.game(Shown)
    position = game.new_state().to_dict()
    (guess,) = guesses(game.state_from_dict(position, seed=1), 1)
    assert {*map(str, position["shown"])} <= guess["hand"][1].keys()
    with pytest.raises(boardsim.InputError, match="no deal of its hidden cards"):
        game.state_from_dict(position | {"hand": [{}, 2], "deck": 50})


@pytest.mark.parametrize(
    "agent", ["greedy", "greedy:noise=0.2", "mcts:iterations=20", "skilled", "expert:nodes=50"]
)
def test_copies_of_an_agent_share_a_symmetric_game(agent):
    shares = boardsim.simulate(Alone, agents=agent, games=2000).win_share
    assert [share.value for share in shares] == pytest.approx([1 / 3] * 3, abs=0.04)
