"""A hidden card that has been shown is remembered, by those who saw it, until it may have left."""

import pickle

import pytest

import boardsim
from boardsim.fitting import cache
from tests.kit.support import written
from tests.support import play_in_step

pytestmark = pytest.mark.native

SPIES = """
    seats = 3
    actions = ("peek", "show", "unmask", "swap", "pass", kit.Action("play {card}", card=CARDS))
    deck = kit.Pile(CARDS, private=True, start=2)
    hand = kit.Pile(CARDS, per_seat=True, private=True)
    side = kit.Secret(("red", "blue", "green"))
    seen = kit.Shown(hand)
    known = kit.Shown(side)

    def setup(self, chance):
        for seat in range(3):
            chance.deal(self.deck, self.hand[seat], 3)
            self.side[seat] = chance.roll(3) - 1

    def is_legal(self, action, card):
        return action < 5 or self.hand[self.player, card] > 0

    def apply(self, action, chance, card):
        me, left = self.player, (self.player + 1) % 3
        if action == 0:
            self.seen[me, left] = self.hand[left]
        elif action == 1:
            self.seen[:, me, self.hand[me].argmax()] = 1
        elif action == 2:
            self.known[me, left] = 1
        elif action == 3:
            self.deck[chance.draw(self.hand[me])] += 1
            chance.deal(self.deck, self.hand[me], 1)
            self.side[me] = (self.side[me] + 1) % 3
        elif action == 5:
            self.hand[me, card] -= 1
            chance.deal(self.deck, self.hand[me], 1)
        self.end_turn()
    """
HANDS = [{"a": 1, "b": 1, "c": 1}, {"d": 2, "e": 1}, {"f": 1, "g": 1, "h": 1}]


@pytest.fixture(scope="module")
def spies(tmp_path_factory):
    return boardsim.game(
        written(tmp_path_factory.mktemp("spies"), SPIES, 'CARDS = tuple("abcdefghij")')
    )


def after(game, *actions, engine="auto"):
    position = {"hand": HANDS, "deck": {"i": 2, "j": 2, "a": 1}, "side": ["red", "blue", "red"]}
    state = game.state_from_dict(position, engine=engine)
    for action in actions:
        state.apply(action)
    return state


def guesses(state):
    definition = state.game._definition
    return [definition.seen_by(None, state._resampled(n, 0)._inner.position()) for n in range(60)]


def test_guesses_keep_what_the_seat_has_seen(spies, engine):
    state = after(spies, "peek", "pass", "pass", engine=engine)
    assert state.to_dict()["seen"] == [[{}, HANDS[1], {}], None, None]
    assert "has seen of seat 2's hand: d x2, e" in str(state)
    for copy in (state, spies.state_from_dict(state.to_dict()), pickle.loads(pickle.dumps(state))):
        assert all(each["hand"][1] == HANDS[1] for each in guesses(copy))
        assert any(each["hand"][2] != HANDS[2] for each in guesses(copy))


def test_another_seat_learns_nothing_from_it(spies):
    peeked, passed = (after(spies, first, "pass") for first in ("peek", "pass"))
    assert peeked.to_dict() == passed.to_dict()
    assert guesses(peeked) == guesses(passed)


def test_a_card_that_is_shown_to_all(spies):
    state = after(spies, "pass", "show")
    assert all(each["hand"][1].get("d", 0) >= 1 for each in guesses(state))


@pytest.mark.parametrize(("action", "left"), [("play e", {"d": 2}), ("play d", {"d": 1, "e": 1})])
def test_a_card_that_is_played_is_forgotten(spies, engine, action, left):
    assert after(spies, "peek", action, "pass", engine=engine).to_dict()["seen"][0][1] == left


def test_a_card_that_leaves_unseen_may_have_been_any(spies, engine):
    state = after(spies, "peek", "swap", "pass", engine=engine)
    assert state.to_dict()["seen"][0][1] == {"d": 1}


def test_a_secret_is_known_until_it_changes(spies, engine):
    state = after(spies, "unmask", "pass", "pass", engine=engine)
    assert state.to_dict()["known"][0] == [None, "blue", None]
    for copy in (state, spies.state_from_dict(state.to_dict())):
        assert {each["side"][1] for each in guesses(copy)} == {"blue"}
    state = after(spies, "unmask", "swap", "pass", engine=engine)
    assert {each["side"][1] for each in guesses(state)} == {"red", "blue", "green"}


def test_nobody_can_have_seen_what_is_not_there(spies):
    with pytest.raises(boardsim.InputError, match="shown a card that is not there"):
        spies.state_from_dict({"hand": HANDS, "seen": [[{}, {"a": 1}, {}], None, None]})


def test_the_engines_agree(spies):
    for seed in range(20):
        assert play_in_step(spies, seed)[0].is_over


def test_agents_use_what_they_have_seen(tmp_path, monkeypatch):
    monkeypatch.setitem(cache.OWN_SECONDS, "standard", 10)
    body = """
        actions = ("look", kit.Action("name {card}", card=CARDS))
        deck = kit.Pile(CARDS, private=True, start=1)
        hand = kit.Pile(CARDS, per_seat=True, private=True)
        seen = kit.Shown(hand)

        def setup(self, chance):
            for seat in range(2):
                chance.deal(self.deck, self.hand[seat], 1)

        def is_legal(self, action):
            return action == self.round - 1

        def apply(self, action, chance, card):
            me = self.player
            if action == 1:
                self.gold[me] += self.hand[1 - me, card]
            elif me == 0:
                self.seen[0, 1] = self.hand[1]
            self.end_turn()
        """
    path = written(tmp_path, body, 'CARDS = tuple("abcdef")')
    for agent in ("greedy", "skilled"):
        first, second = boardsim.simulate(path, agents=agent, games=400).mean_score
        assert (first > 0.95, second < 0.3) == (True, True)
