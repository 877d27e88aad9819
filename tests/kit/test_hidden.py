"""Nobody is shown what their seat cannot see."""

import io
import json
import pickle
from collections import Counter

import pytest

import boardsim
from boardsim import kit
from tests.kit.support import EXAMPLES, example
from tests.support import after_actions, course

pytestmark = pytest.mark.native

AGENTS = ["random", "greedy", "mcts:iterations=30", "skilled", "expert:nodes=50"]


class Duel(kit.Game):
    """Rock, paper, scissors."""

    actions = (kit.Action("show {sign}", sign=("rock", "paper", "scissors"), secret=True),)
    shown = kit.Secret(("rock", "paper", "scissors"))
    points = kit.Field(per_seat=True)

    def apply(self, action, chance, sign):
        self.shown[self.player] = sign
        if self.player == 1:
            for seat in range(2):
                self.points[seat] += (self.shown[seat] - self.shown[1 - seat]) % 3 == 1
            self.shown[:] = -1
        self.end_turn()

    def is_over(self):
        return self.round > 3

    def score(self, seat):
        return self.points[seat]


def test_a_position_gives_only_the_size_of_what_is_hidden(engine):
    state = example("draft").new_state(engine=engine)
    state.apply(state.legal_actions()[0])
    seen = state.to_dict()
    assert (seen["deck"], seen["hand"][0], seen["picked"]) == (78, 5, [1, {}])
    assert sum(seen["hand"][1].values()) == 6
    assert sum(seen["unseen"]["deck"].values()) == 84
    assert "hand: 5 hidden" in str(state)


@pytest.mark.parametrize("name", ["draft", "bluff"])
def test_a_guess_keeps_all_that_is_seen_and_nothing_else(name):
    state = after_actions(example(name), 3)
    guesses = [state.resample(seed) for seed in range(20)]
    assert all(guess.to_dict() == state.to_dict() for guess in guesses)
    assert len({guess._text_for(None) for guess in guesses}) > 3
    twins = (each.resample(7)._text_for(None) for each in (state, guesses[0]))
    assert len(set(twins)) == 1
    for guess in guesses:
        assert list(guess._inner.observation(state.player)) == list(
            state._inner.observation(state.player)
        )


def test_a_guess_is_fair():
    state = example("bluff").new_state()
    (own,) = state.position.card[0]
    cards = Counter()
    for seed in range(2000):
        guess = state.resample(seed)
        guess.apply("check")
        cards.update(guess.position.card[1])
    assert own not in cards
    assert all(420 < count < 580 for count in cards.values())


@pytest.mark.parametrize("agent", AGENTS[1:])
def test_advice_does_not_depend_on_what_is_hidden(agent):
    for seed in range(4):
        state = after_actions(example("bluff"), seed, seed)
        advice = [boardsim.advise(each, agent=agent) for each in (state, state.resample(seed))]
        assert advice[0] == advice[1]


@pytest.mark.parametrize("agent", AGENTS)
def test_the_second_to_choose_in_secret_gains_nothing(agent):
    share = boardsim.simulate(Duel, agents=["random", agent], games=1500).win_share[1]
    assert abs(share.value - 0.5) < 0.045


def test_a_python_agent_cannot_peek():
    def peek(state, rng):
        def gain(action):
            future = state.copy()
            future.apply(action)
            return future.scores[1]

        return max(state.legal_actions(), key=gain)

    share = boardsim.simulate(Duel, agents=["random", peek], games=500).win_share[1]
    assert abs(share.value - 0.5) < 0.08


def test_a_pickle_keeps_what_is_hidden_and_a_position_does_not(engine):
    state = after_actions(example("draft"), 3, engine=engine)
    assert course(pickle.loads(pickle.dumps(state))) == course(state.copy())
    position = json.loads(json.dumps(state.to_dict()))
    loaded = [state.game.state_from_dict(position, seed=n, engine=engine) for n in range(5)]
    assert all(each.to_dict() == position for each in loaded)
    assert len({each._text_for(None) for each in loaded}) == 5


def test_a_person_is_not_told_the_others_picks(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 40))
    played = cli("play", example("draft")._label, "--agents", "random,human", "--seed", "1")
    assert played.status == 0, played.err
    assert played.out.count("pick ?") == 12
    assert "hand: 5 hidden" in played.out


def test_openspiel_remembers_only_what_a_seat_saw():
    game = boardsim.envs.openspiel_game(boardsim.game(Duel))

    def memories(*actions):
        state = game.new_initial_state()
        for action in actions:
            state.apply_action(action)
        return [state.information_state_string(seat) for seat in range(2)]

    rock, paper = memories(0), memories(1)
    assert (rock[0] != paper[0], rock[1] == paper[1]) == (True, True)
    # Two draws leave the same position, and each player knows which it was.
    assert memories(0, 0)[1] != memories(1, 1)[1]


@pytest.mark.parametrize("seed", range(4))
def test_a_position_keeps_the_hidden_things_that_it_spells_out(seed, engine):
    cards = {"card": [{"king": 1}, {"ace": 1}], "deck": {"ten": 1, "jack": 1, "queen": 1}}
    state = example("bluff").state_from_dict(cards, seed=seed, engine=engine)
    state.apply("check")
    assert state.position.card == [1, {"ace": 1}]
    state = boardsim.game(Duel).state_from_dict(
        {"shown": ["rock", None], "player": 1}, seed=seed, engine=engine
    )
    state.apply("show paper")
    assert state.scores[1] > state.scores[0]


def test_a_position_cannot_spell_out_only_some_of_them():
    half = {"card": [{"king": 1}, {"ace": 1}], "deck": 3, "unseen": {"deck": {"ten": 3}}}
    with pytest.raises(ValueError, match=r"card\[1\] is given in full, but deck is not"):
        example("bluff").state_from_dict(half)


def test_a_person_can_play_the_interpreted_game(cli, monkeypatch):
    monkeypatch.setenv("BOARDSIM_INTERPRET", "1")
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 40))
    played = cli("play", EXAMPLES / "bluff.py", "--agents", "random", "--seed", "1")
    assert "Final scores" in played.out
