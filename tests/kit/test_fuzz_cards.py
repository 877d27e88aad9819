"""Damaged sheets get a message, and wild use of what is shown never harms the core."""

import io
import random
import zipfile

import pytest

import boardsim
from boardsim import kit
from boardsim.agents.seating import seat_agents
from boardsim.experiment.cards import CardTest
from boardsim.kit.tables import cells
from boardsim.kit.tables.sheet import Sheet
from boardsim.play.chunks import play_whole
from tests.kit.support import EXAMPLES
from tests.kit.test_tables import ROWS, workbook
from tests.test_fuzz import TRIES

PIECES = [
    b"",
    b",",
    b";",
    b'"',
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"\t",
    b"-",
    b"9" * 40,
    b"e99",
    b"\xe2\x88\x92",
]


def timeless_workbook(without=""):
    """The same bytes at any hour, so that a seed does the same damage."""
    workbook(saved := io.BytesIO(), Cards=ROWS)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
        for name in sorted(set(old.namelist()) - {"docProps/core.xml", without}):
            new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def test_a_workbook_that_lost_its_sheet(tmp_path):
    path = tmp_path / "cards.xlsx"
    path.write_bytes(timeless_workbook())
    assert len(Sheet(path, None, None).names) == 3
    path.write_bytes(timeless_workbook(without="xl/worksheets/sheet1.xml"))
    with pytest.raises(boardsim.InputError, match=r"cards\.xlsx.*no sheet of cells"):
        Sheet(path, None, None)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_damaged_sheets(tmp_path, suffix):
    whole = (EXAMPLES / "market.csv").read_bytes() if suffix == ".csv" else timeless_workbook()
    rng, path, outcomes = random.Random(suffix), tmp_path / f"cards{suffix}", set()
    for _ in range(TRIES):
        data = bytearray(whole)
        for _ in range(rng.randrange(1, 4)):
            place = rng.randrange(len(data))
            data[place : place + rng.randrange(3)] = rng.choice(PIECES)
        path.write_bytes(data)
        try:
            sheet = Sheet(path, None, None)
            outcomes.add(len(sheet.column("cost", cells.as_number)) == len(sheet.names))
        except boardsim.InputError as error:
            outcomes.add(str(error).startswith(path.name) and "named")
    assert "named" in outcomes
    assert outcomes <= {True, "named"}


CARDS = tuple(f"card {number}" for number in range(40))


class Gossip(kit.Game):
    """It shows cards that are not there, and moves shown cards in every way."""

    seats = range(2, 5)
    actions = ("pass on", "tell", "swap", kit.Action("drop {card}", card=CARDS))
    deck = kit.Pile(CARDS, private=True, start=1)
    hand = kit.Pile(CARDS, per_seat=True, private=True)
    mask = kit.Secret(range(3))
    seen = kit.Shown(hand)
    seen_in_deck = kit.Shown(deck)
    unmasked = kit.Shown(mask)
    points = kit.Field(per_seat=True)

    def setup(self, chance):
        for seat in range(self.players):
            chance.deal(self.deck, self.hand[seat], 4)

    def is_legal(self, action, card):
        return action < 3 or self.hand[self.player, card] > 0

    def apply(self, action, chance, card):
        me, other = self.player, chance.roll(self.players) - 1
        if action == 0:
            kit.rotate(self.hand)
        elif action == 1:
            self.seen[other, me] += chance.roll(3) - 1
            self.seen_in_deck[other, chance.roll(40) - 1] = 5
            self.unmasked[other] = 7
        elif action == 2:
            self.deck[chance.draw(self.hand[me])] += 1
            chance.deal(self.deck, self.hand[me], 1)
            self.mask[me] = chance.roll(4) - 2
        else:
            self.hand[me, card] -= 1
            self.points[me] += card % 5
            chance.deal(self.deck, self.hand[me], 1)
        self.end_turn()

    def is_possible(self):
        return (self.hand >= 0).all()

    def is_over(self):
        return self.round > 4

    def score(self, seat):
        return self.points[seat]


@pytest.mark.native
@pytest.mark.parametrize("players", [2, 4])
def test_wild_showing(players):
    game = boardsim.game(Gossip, players)
    for index in range(10):
        state, rng = game.new_state(index=index), random.Random(index)
        while not state.is_over:
            guess = state._resampled(index, 0)
            assert guess.to_dict() == state.to_dict()
            assert game.state_from_dict(guess.to_dict()).to_dict() == state.to_dict()
            state.apply(rng.choice(state.legal_actions()))
    (agent, *_), (cards,) = seat_agents(game, "greedy"), game._card_lists
    test = CardTest(cards, "drop {card}", [2] * 40, [2] * 40)
    assert play_whole(test.job(game, agent, range(4), notes_draws=True), 0, 2).games == 4
