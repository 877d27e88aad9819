"""The questions on cards, roles and ways to win, in games whose answers are known."""

import re
from dataclasses import replace

import numpy as np
import pytest

import boardsim
from boardsim.fitting import cache
from boardsim.kit.definition import OwnDefinition
from boardsim.stats.clusters import centers_of_groups
from boardsim.stats.estimate import around
from boardsim.studies.balance import effort
from boardsim.studies.balance.questions.card_remedy import CardRemedy
from boardsim.studies.balance.questions.peers import Peers, peers_of_each
from tests.conftest import SMALL
from tests.kit.support import example, written

PLAYER = "greedy:noise=0.02"


@pytest.fixture(autouse=True)
def enough_games_to_decide(monkeypatch):
    larger = replace(SMALL, looks=3, patience=0.3, skilled_games=6400, cheap_games=32_000)
    monkeypatch.setitem(effort.EFFORTS, "quick", larger)
    monkeypatch.setattr(OwnDefinition, "may_be_solved", False)


def study(game, only, agents=PLAYER, **more):
    return boardsim.balance(game, effort="quick", only=only, agents=agents, **more)


def flagged(result):
    return {f.subject: f.verdict for f in result.findings if f.verdict.startswith("too_")}


STALL = """
    cards = kit.Table("cards.csv")
    actions = (kit.Action("buy {card}", card=cards), "pass")
    deck = kit.Pile(cards, start=1)
    row = kit.Pile(cards)

    def setup(self, chance):
        self.gold[0], self.gold[1] = chance.roll(30), chance.roll(30)
        chance.deal(self.deck, self.row, 4)

    def is_legal(self, action, card):
        if action == 1:
            return not self.row.any()
        lead = self.gold[self.player] - self.gold[1 - self.player]
        return self.row[card] > 0 and (lead > 10 or not self.cards.for_leaders[card])

    def apply(self, action, chance, card):
        self.gold[self.player] += self.cards.points[card] - self.cards.cost[card]
        self.row[card] = 0
        chance.deal(self.deck, self.row, 1)
        self.end_turn()
    """


def stall(folder, **rows):
    """Twelve cards of 3 to 5 points, with some in place of the last."""
    cards = {f"Card {n}": (2, 5 + n % 3, 0) for n in range(12 - len(rows))} | rows
    lines = (",".join(map(str, (f'"{name}"', *own))) for name, own in cards.items())
    (folder / "cards.csv").write_text("\n".join(["name,cost,points,for leaders", *lines]))
    return written(folder, STALL)


def test_the_planted_cards_are_named_and_a_cost_is_confirmed(tmp_path):
    result = study(stall(tmp_path, Gem=(2, 16, 0), Rag=(9, 0, 0)), "cards")
    assert flagged(result) == {"Gem": "too_strong", "Rag": "too_weak"}
    assert [finding.subject for finding in result.findings[:2]] == ["Gem", "Rag"]
    (remedy,) = result.remedies
    assert (remedy["subject"], remedy["verdict"]) == ("Gem", "met")
    assert 9 <= remedy["rules"]["cards"]["gem"]["cost"] <= 13
    assert re.match(r"Proposal: for Gem, change its cost from 2 to \d+\.", remedy["text"])


def test_a_card_that_only_leaders_get_is_not_strong(tmp_path):
    result = study(stall(tmp_path, Trophy=(0, 6, 1)), "cards")
    assert (flagged(result), result.remedies) == ({}, [])
    assert {f.subject: f.verdict for f in result.findings}["Trophy"] == "fine"


def test_a_worth_is_what_a_duel_without_the_card_shows(tmp_path):
    path = stall(tmp_path, Gem=(2, 16, 0))
    path.write_text(path.read_text() + '\n    options = (kit.Option("gem", "buy gem"),)\n')
    duel = boardsim.match(path, agents=[f"{PLAYER}:avoid=gem", PLAYER], games=40_000).duels[0]
    worth = study(path, "cards").findings[0].estimates["worth"]
    # It is a little lower, as now and then the rival is denied the card too.
    assert worth.value == pytest.approx(0.5 - duel.win_share.value, abs=0.015)


def test_a_card_that_the_agent_never_takes_is_tried(tmp_path):
    """It pays only at the end, which `greedy` does not see."""
    path = stall(tmp_path, Bond=(4, 0, 0))
    late = """
    bonds = kit.Field(per_seat=True)

    def score(self, seat):
        return self.gold[seat] + (40 * self.bonds[seat] if self.is_over() and seat == 0 else 0)
    """
    text = path.read_text().replace(
        "self.row[card] = 0", "self.row[card] = 0\n        self.bonds[self.player] += card == 11"
    )
    path.write_text(text + late)
    (bond,) = (f for f in study(path, "cards", "greedy").findings if f.subject == "Bond")
    assert bond.estimates["if_forced"].low > 0.05
    assert (bond.estimates["taken"].value, bond.verdict != "too_weak") == (0, True)


@pytest.mark.parametrize("is_played", [False, True])
def test_cards_that_are_dealt_are_judged_by_the_luck_of_the_draw(tmp_path, is_played):
    rows = [f"Card {n},{4 + n % 2}" for n in range(10)] + ["Ace,15", "Dud,-6"]
    (tmp_path / "cards.csv").write_text("\n".join(["name,points", *rows]))
    body = f"""
        cards = kit.Table("cards.csv")
        actions = ({'kit.Action("play {card}", card=cards)' if is_played else '"go", "wait"'},)
        deck = kit.Pile(cards, start=2)
        hand = kit.Pile(cards, per_seat=True)

        def setup(self, chance):
            for seat in range(2):
                self.gold[seat] = chance.roll(20)
                chance.deal(self.deck, self.hand[seat], 2)

        def is_legal(self, action{", card" * is_played}):
            return {"self.hand[self.player, card] > 0" if is_played else "True"}

        def apply(self, action, chance{", card" * is_played}):
            {"" if is_played else "card = self.hand[self.player].argmax()"}
            self.hand[self.player, card] -= 1
            self.gold[self.player] += self.cards.points[card]
            self.end_turn()
        """
    result = study(written(tmp_path, body), "cards")
    assert flagged(result) == {"Ace": "too_strong", "Dud": "too_weak"}
    assert result.remedies[0]["rules"]["cards"]["ace"]["points"] in (4, 5, 6)


def test_cards_that_only_the_leader_draws_are_worth_nothing(tmp_path):
    (tmp_path / "cards.csv").write_text(
        "\n".join(["name,points", *(f"Medal {n},0" for n in range(6))])
    )
    body = """
        cards = kit.Table("cards.csv")
        actions = ("go", "wait")
        deck = kit.Pile(cards, start=2)
        hand = kit.Pile(cards, per_seat=True)

        def setup(self, chance):
            self.gold[0], self.gold[1] = chance.roll(20), chance.roll(20)
            chance.deal(self.deck, self.hand[self.gold.argmax()], 2)

        def apply(self, action, chance):
            self.gold[self.player] += (self.hand[self.player] * self.cards.points).sum()
            self.end_turn()
        """
    worths = [each.estimates["worth"] for each in study(written(tmp_path, body), "cards").findings]
    assert [-0.1 < each.low < 0 < each.high < 0.1 for each in worths] == [True] * 6


def test_a_dead_card_in_the_hand_is_weak_and_points_mend_what_no_cost_does(tmp_path):
    rows = [f"Card {n},0,{3 + n % 5}" for n in range(10)] + ["Ace,0,30", "Dud,0,0"]
    (tmp_path / "cards.csv").write_text("\n".join(["name,cost,points", *rows]))
    body = """
        cards = kit.Table("cards.csv")
        actions = (kit.Action("play {card}", card=cards), kit.Action("dump {card}", card=cards))
        deck = kit.Pile(cards, start=2)
        hand = kit.Pile(cards, per_seat=True)

        def setup(self, chance):
            for seat in range(2):
                self.gold[seat] = chance.roll(20)
                chance.deal(self.deck, self.hand[seat], 2)

        def is_legal(self, action, card):
            return self.hand[self.player, card] > 0

        def apply(self, action, chance, card):
            self.hand[self.player, card] -= 1
            gain = self.cards.points[card] - self.cards.cost[card]
            self.gold[self.player] += 3 if action else gain
            self.end_turn()
        """
    result = study(written(tmp_path, body), "cards")
    assert flagged(result) == {"Ace": "too_strong", "Dud": "too_weak"}
    assert re.search(r"uses it in \d% of games", result.headlines[0]["text"])
    assert result.remedies[0]["verdict"] == "met"
    assert 5 <= result.remedies[0]["rules"]["cards"]["ace"]["points"] <= 10


def test_equal_cards_is_not_met_by_a_card_that_is_always_taken(tmp_path):
    path = stall(tmp_path, Gem=(2, 16, 0))
    options = (
        'kit.Option("gem", "buy gem", group="two"), kit.Option("one", "buy card 2", group="two")'
    )
    path.write_text(path.read_text() + f"\n    options = ({options})\n")
    for group in ("two", "cards"):
        asked = {"target": f"equal={group}", "agents": PLAYER, "confirm": PLAYER, "games": 100_000}
        tuned = boardsim.tune(path, over={"cards.gem.cost": [2, 6, 11]}, **asked)
        assert (tuned.best, tuned.verdict) == ({"cards.gem.cost": 11}, "met")
        assert tuned.before["worth[gem]" if group == "two" else "worth[Gem]"].low > 0.05


def test_the_table_sorts_and_names_stay_text(tmp_path, open_page):
    name = "<img src=x onerror=alert(1)>"
    result = study(stall(tmp_path, **{name: (2, 16, 0)}), "cards", store=tmp_path / "run")
    assert boardsim.load(tmp_path / "run").to_dict() == result.to_dict()
    result.save_html(tmp_path / "page.html")
    page = open_page(tmp_path / "page.html")
    assert (page.locator("img").count(), name in page.inner_text("header")) == (0, True)

    def worths():
        texts = page.locator(".sortable tbody td:nth-child(6)").all_inner_texts()
        return [float(text.split()[0]) for text in texts]

    page.click(".sortable th:has-text('Worth')")
    assert worths() == sorted(worths(), reverse=True)
    page.click(".sortable th:has-text('Worth')")
    assert worths() == sorted(worths())


def test_pergolas_tools(small_effort):
    result = study("pergola", "cards", None)
    assert len(result.findings) == len(boardsim.game("pergola")._rules.edition.all_tools())
    assert all(0 < each.estimates["taken"].value < 1 for each in result.findings[:5])
    # Two players use no rakes and no trowels.
    unused = [each for each in result.findings if each.subject.startswith(("rake", "trowel"))]
    assert (len(unused), {each.verdict for each in unused}) == (30, {"undecided"})
    assert "Never on offer, and so not judged: rake" in result._repr_html_()


def test_a_rare_card_is_weak_only_if_it_gives_little():
    def card(takers, taken, gain):
        figures = {"offered": takers / taken, "takers": takers, "taken": taken, "gain": gain}
        figures |= dict.fromkeys(("worth", "worth_at_best"), takers * gain)
        return {name: around(value, value / 10) for name, value in figures.items()}

    rare = [card(0.01, 0.9, 0.2), card(0.01, 0.9, 0.01), card(0.01, 0.02, 0.2)]
    cards = [*rare, *[card(0.5, 0.6, 0.2)] * 8]
    verdicts = map(Peers.verdict, peers_of_each(cards, [], False, 0.02), cards)
    assert list(verdicts)[:4] == ["undecided", "too_weak", "too_weak", "fine"]


BANNERS = """
    seats = range(2, 4)
    actions = (kit.Action("be {side}", side=ROLES), "work")
    assign = kit.Rule(0)
    edge = kit.Rule(6)
    box = kit.Pile(ROLES, start=1)
    role = kit.Field(per_seat=True, start=-1, names=ROLES, role=True)

    def setup(self, chance):
        for seat in range(self.players):
            if self.assign != 1:
                self.role[seat] = seat if self.assign else chance.draw(self.box)

    def is_legal(self, action, side):
        return action == 1 if self.role[self.player] >= 0 else action == 0 and self.box[side] > 0

    def apply(self, action, chance, side):
        me = self.player
        if action == 0:
            self.role[me], self.box[side] = side, 0
        elif self.round == 2:
            self.gold[me] += chance.roll(20) + (3 if me == 0 else 0)
        self.end_turn()

    def score(self, seat):
        return self.gold[seat] + (self.edge if self.role[seat] == 2 else 0)
    """


def banners(folder, **rules):
    return boardsim.game(written(folder, BANNERS, 'ROLES = ("a", "b", "strong", "d")'), **rules)


@pytest.mark.parametrize("assign", [0, 1], ids=["dealt", "drafted"])
def test_a_role_is_judged_apart_from_its_seat(tmp_path, assign):
    result = study(banners(tmp_path, assign=assign), "roles")
    assert flagged(result) == {"strong": "too_strong"}
    rolls = np.subtract.outer(range(20), range(20))
    exact = np.mean([(1 + np.sign(rolls + 6 + seat)) / 2 for seat in (3, -3)])
    for figure in ("win_share", "against[a]"):
        assert result.findings[2].estimates[figure].value == pytest.approx(exact, abs=0.02)
    assert flagged(study(banners(tmp_path, assign=assign, edge=0, players=3), "roles")) == {}


def test_roles_that_are_tied_to_seats_get_no_verdict(tmp_path):
    result = study(banners(tmp_path, assign=2, players=3), "roles")
    assert {each.verdict for each in result.findings} == {"undecided"}
    assert "not played from every seat" in result.headlines[0]["text"]


def test_tune_makes_roles_equal(tmp_path):
    asked = {"target": "equal=roles", "agents": PLAYER, "confirm": PLAYER, "games": 100_000}
    tuned = boardsim.tune(banners(tmp_path, assign=1), over={"edge": [0, 3, 6]}, **asked)
    assert (tuned.best, tuned.verdict) == ({"edge": 0}, "met")


def test_the_examples_have_their_planted_faults(monkeypatch):
    monkeypatch.setitem(cache.OWN_SECONDS, "quick", 1.5)
    monkeypatch.setattr(CardRemedy, "judge", lambda *_: None)
    assert flagged(study(example("voyage"), "roles", None))["pilot"] == "too_strong"
    found = flagged(study(example("market"), "cards", None))
    assert (found["Silk Road"], found["Dovecote"]) == ("too_strong", "too_weak")


PATHS = """
    actions = ("farm", "fight")
    score_parts = ("crops", "loot")
    is_bound = kit.Rule(True)
    calling = kit.Field(per_seat=True)
    loot = kit.Field(per_seat=True)

    def setup(self, chance):
        for seat in range(2):
            self.calling[seat] = chance.roll(4) == 1

    def apply(self, action, chance):
        me = self.player
        fits = action == self.calling[me] or not self.is_bound
        (self.loot if action else self.gold)[me] += chance.roll(3) + (2 + action) * fits
        self.end_turn()

    def is_over(self):
        return self.round > 12

    def score(self, seat):
        return self.gold[seat], self.loot[seat]
    """


def test_ways_to_win(tmp_path):
    path = written(tmp_path, PATHS)
    fighters, farmers = study(path, "ways", "greedy:noise=0.15").findings
    assert ("loot" in fighters.subject, "farm" in farmers.subject) == (True, True)
    assert fighters.estimates["share"].low < 0.25 < fighters.estimates["share"].high
    assert fighters.estimates["win_share"].low > 0.75
    alike = study(boardsim.game(path, is_bound=False), "ways", "random")
    assert "no distinct kinds" in alike.headlines[0]["text"]


@pytest.mark.parametrize("axes", [1, 2, 8])
@pytest.mark.parametrize("shape", ["normal", "uniform", "exponential"])
def test_one_cloud_is_not_cut_into_kinds(shape, axes):
    points = getattr(np.random.default_rng(0), shape)(size=(2, 3000, axes))
    assert len(centers_of_groups(*points, 0)) == 1
    points[:, :1000, 0] += 20
    assert len(centers_of_groups(*points, 0)) == 2


def test_a_group_of_one_cannot_be_made_equal(tmp_path):
    body = """
        actions = ("work", "rest")
        options = (kit.Option("work", "work", group="jobs"),)
        wage = kit.Rule(1)

        def apply(self, action, chance):
            self.gold[self.player] += chance.roll(6) + self.wage * action
            self.end_turn()
        """
    with pytest.raises(boardsim.InputError, match="jobs has fewer than two in play"):
        boardsim.tune(written(tmp_path, body), over={"wage": [0, 1]}, target="equal=jobs")


def test_a_card_that_never_comes_up_need_not_be_equal(tmp_path):
    path = stall(tmp_path, Palace=(2, 90, 1))
    path.write_text(path.read_text().replace("lead > 10", "lead > 1000"))
    asked = {"target": "equal=cards", "agents": "greedy", "confirm": "greedy", "games": 256}
    confirmed = boardsim.tune(path, over={"cards.palace.points": [90]}, **asked).confirmed
    assert ("worth[Card 1]" in confirmed, "worth[Palace]" in confirmed) == (True, False)


def test_a_bonus_is_proposed_for_the_game_with_its_card_mended(tmp_path):
    path = stall(tmp_path, Gem=(2, 16, 0))
    for_the_first_seat = "self.deck[11], self.row[11] = 0, 1; chance.deal(self.deck, self.row, 3)"
    path.write_text(
        path.read_text().replace("chance.deal(self.deck, self.row, 4)", for_the_first_seat)
    )
    result = study(path, "seats,cards")
    card, *of_seats = result.remedies
    assert (result.headlines[0]["verdict"], card["subject"]) == ("unfair", "Gem")
    followed = boardsim.game(path, **(of_seats or [card])[0]["rules"])
    assert followed.changed_rules["cards"] == card["rules"]["cards"]
    before, after = (
        boardsim.simulate(each, agents=PLAYER, games=20_000).win_share[0].value
        for each in (path, followed)
    )
    assert abs(after - 0.5) < 0.04 < before - 0.5


def test_a_dealt_card_that_is_made_like_the_others_is_mended(tmp_path):
    """Its peers were all below the average draw, and rise when it is mended."""
    rows = [f"Card {n},3" for n in range(6)] + ["Giant,9"]
    (tmp_path / "cards.csv").write_text("\n".join(["name,power", *rows]))
    body = """
        cards = kit.Table("cards.csv")
        actions = (kit.Action("play {card}", card=cards),)
        deck = kit.Pile(cards, start=2)
        hand = kit.Pile(cards, per_seat=True)

        def setup(self, chance):
            for seat in range(2):
                chance.deal(self.deck, self.hand[seat], 3)

        def is_legal(self, action, card):
            return self.hand[self.player, card] > 0

        def apply(self, action, chance, card):
            self.hand[self.player, card] -= 1
            self.gold[self.player] += self.cards.power[card] + chance.roll(4)
            self.end_turn()
        """
    study = boardsim.balance(written(tmp_path, body), only="cards", agents=PLAYER, effort="quick")
    (remedy,) = study.remedies
    assert (remedy["rules"], remedy["verdict"]) == ({"cards": {"giant": {"power": 3}}}, "met")


def test_no_card_is_too_strong_where_all_pay_alike(tmp_path):
    """Losing the card that would spend the last coins costs points, but other plans need none."""
    rows = [f"Card {n},{cost}" for n, cost in enumerate([2, 3, 4, 3, 5, 2])]
    (tmp_path / "cards.csv").write_text("\n".join(["name,cost", *rows]))
    body = """
        cards = kit.Table("cards.csv")
        actions = (kit.Action("buy {card}", card=cards), "pass")
        coins = kit.Field(per_seat=True, start=12)

        def is_legal(self, action, card):
            return action == 1 or self.cards.cost[card] <= self.coins[self.player]

        def apply(self, action, chance, card):
            if action == 0:
                self.coins[self.player] -= self.cards.cost[card]
                self.gold[self.player] += self.cards.cost[card]
            self.gold[self.player] += chance.roll(6)
            self.end_turn()

        def is_over(self):
            return self.round > 4
        """
    findings = boardsim.balance(written(tmp_path, body), only="cards").findings
    assert "too_strong" not in {each.verdict for each in findings}
    assert max(each.estimates["gain"].low for each in findings) > 0.04
