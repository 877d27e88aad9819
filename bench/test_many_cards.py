"""A game of four hands and four tableaux, with more and more different cards."""

import json
import subprocess
import sys

import pytest

HEADINGS = ("Cards", "Seconds to load", "Random games a second", "Megabytes")
GAME = """
from boardsim import kit


class Tableaux(kit.Game):
    seats = 4
    cards = kit.Table("cards.csv")
    actions = (kit.Action("play {card}", card=cards),)
    deck = kit.Pile(cards, private=True, start=1)
    hand = kit.Pile(cards, per_seat=True, private=True)
    tableau = kit.Pile(cards, per_seat=True)

    def setup(self, chance):
        for seat in range(4):
            chance.deal(self.deck, self.hand[seat], 5)

    def is_legal(self, action, card):
        return self.hand[self.player, card] > 0

    def apply(self, action, chance, card):
        self.hand[self.player, card] -= 1
        self.tableau[self.player, card] += 1
        chance.deal(self.deck, self.hand[self.player], 1)
        self.end_turn()

    def is_over(self):
        return self.round > 15

    def score(self, seat):
        return (self.tableau[seat] * self.cards.points).sum()
"""
SCRIPT = """
import json, resource, sys, time
began = time.perf_counter()
import boardsim
boardsim.simulate(game := boardsim.game("game.py"), games=1)
loaded = time.perf_counter() - began
result = boardsim.simulate(game, games=int(sys.argv[1]), threads=1)
memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(json.dumps([loaded, result.games / result.seconds, memory]))
"""


@pytest.mark.parametrize("cards", [100, 1000, 10_000])
def test_many_cards(benchmark, report, tmp_path, monkeypatch, cards):
    monkeypatch.setenv("BOARDSIM_CACHE", str(tmp_path / "cache"))
    (tmp_path / "game.py").write_text(GAME)
    rows = (f"Card {number},{number % 7}" for number in range(cards))
    (tmp_path / "cards.csv").write_text("\n".join(["name,points", *rows]))
    command = [sys.executable, "-c", SCRIPT, str(5_000_000 // cards)]
    printed = benchmark.pedantic(subprocess.check_output, [command], {"cwd": tmp_path})
    seconds, rate, memory = json.loads(printed)
    report(HEADINGS, f"{cards:,}", f"{seconds:.1f}", f"{rate:,.0f}", f"{memory:.0f}")
