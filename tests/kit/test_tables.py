"""Cards from a spreadsheet, as people keep them."""

import json
import pickle
import re
import zipfile

import openpyxl
import pytest

import boardsim
from tests.kit.support import example, written
from tests.support import play_in_step

CLEAN = "name,cost,points\nMill,2,1\nOld Inn,3,0\nTower,5,-2\n"
RULES = {
    "mill": {"cost": 2, "points": 1},
    "old_inn": {"cost": 3, "points": 0},
    "tower": {"cost": 5, "points": -2},
}
SHOP = """
    cards = kit.Table({table})
    actions = (kit.Action("buy {{card}}", card=cards), "pass")
    {more}

    def is_legal(self, action, card):
        return action == 1 or self.cards.cost[card] <= 4

    def apply(self, action, chance, card):
        if action == 0:
            self.gold[self.player] += {gain}
        self.end_turn()
    """


def shop(folder, text=CLEAN, table='"cards.csv"', more="", gain="self.cards.points[card]"):
    if text is not None:
        (folder / "cards.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return written(folder, SHOP.format(table=table, more=more, gain=gain))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


ROWS = [["Name", "Cost", "Points"], ["Mill", 2, 1], ["Old Inn", 3.0, None], ["Tower", "5", -2]]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ", ").replace("\n", " \r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(";2;", ";2,0;"),
        "My cards, second try\n\n" + CLEAN.replace(",", ";").replace("\n", "\n;;\n"),
        "My cards,,\n,,\n" + CLEAN + "Total,10,-1\n\nPrinted on Monday\n",
        CLEAN + "Total cost,10,\n",
        CLEAN.replace("Old", "Mills total,2,1\nOld") + "TOTAL,9,9\nAVG,3,0\nStd dev,1,1\n",
        "type,name,cost,points\nA,Mill,2,1\nA,Old Inn,3,0\nA,Subtotal,5,1\nB,Tower,5,-2\n",
        CLEAN + "TOTAL:,=SUM(B2:B4),\nAverage,3.3,-0.3\nMax,5,1\n",
        CLEAN.replace("Tower", "Subtotal,5,1\nTower") + "Sum of all,10,-1\n",
        CLEAN.replace("name,cost,points", " NAME ,Cost,Po ints"),
        CLEAN.replace("3,0", "3,").replace("-2", "\u22122").replace("2,1", "+2E+00,1.0"),
        CLEAN.replace("3,0", "3").replace("\nTower", "\nname,cost,points\nTower"),
        ',,,\n,Building,Cost,Points\n,Mill,2,1\n,"Old\nInn",3,-\n,Tower,5,-2\n',
        'id,Card name,cost,points,text\n1,Mill,2,1,?\n2,Old Inn,3,0,"1+,\nor more"\n'
        "3,Tower,5,-2,#VALUE!",
        "name,cost,points,text\nMill,2,1,caf\xe9\nOld Inn,3,0,\nTower,5,-2,\n".encode("cp1252"),
    ],
)
def test_a_sheet_as_it_is_saved_gives_the_clean_ones_cards(tmp_path, text):
    game = boardsim.game(shop(tmp_path, text))
    assert (game.rules["cards"], game.action_name(1)) == (RULES, "buy Old Inn")


def test_cards_may_be_named_like_totals(tmp_path):
    """The first two cost as much as all cards above them."""
    names = ["Total War", "Tidy Sum", "Sum", "Max", "Count Dracula", "Mean Streak"]
    rows = "".join(f"{name},{10 + 10 * n},7\n" for n, name in enumerate(names))
    rows = rows.replace("Max", "Subtotal,1,1\nMax")
    game = boardsim.game(shop(tmp_path, CLEAN + rows))
    assert [game.action_name(3 + n) for n in range(6)] == [f"buy {name}" for name in names]


def test_the_cell_that_a_rule_file_suggests_can_be_set(tmp_path, cli):
    file = shop(tmp_path, CLEAN.replace("Mill", "Cr\xe8me"))
    (line,) = re.findall(r"cards\.\S+ = \d", cli("rules", file).out)
    (rules := tmp_path / "rules.toml").write_text(line.replace("= 2", "= 4"), encoding="utf-8")
    assert boardsim.game(file, rules=rules).rules["cards"]["cr\xe8me"]["cost"] == 4


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            CLEAN.replace("3,0", "1+,0"),
            "cards.csv, row 3, column 'cost': '1+' is not a whole number",
        ),
        ("Title\n\n" + CLEAN.replace("-2", "#VALUE!"), "row 6, column 'points': '#VALUE!' is not"),
        (CLEAN.replace("3,0", "2.5,0"), "'2.5' is not a whole number"),
        (CLEAN.replace("3,0", "1.000,0"), "may be thousands or a fraction"),
        (CLEAN.replace("3,0", "1,000,0"), "row 3 has more cells than the header"),
        (CLEAN.replace("3,0", "red,0"), "declare it with words= or letters="),
        (CLEAN.replace("Mill", ""), "row 2, column 'name': the empty cell should have the card's"),
        (CLEAN.replace("cost", "costs"), "reads a column 'cost', but the sheet has name, costs"),
        (CLEAN.replace("2,1", "?,1").replace("5,", "x,"), "whole number. See also row 4"),
        ("name,cost,Cost,points\nMill,1,2,3\n", "two columns are called 'cost'"),
        (CLEAN.replace("Old", "\nTier two\nOld"), "row 4 has only 'Tier two'"),
        (CLEAN + "Total value,11,\n", "row 5, 'Total value', looks like a total but does not add"),
        (CLEAN.replace("Mill", '"Mill'), "line 2: a closing quote is missing"),
        (CLEAN.replace("Mill", "Caf\xe9").encode("cp1252"), "save the file as CSV UTF-8"),
        ("", "cards.csv: it is empty"),
        ("name,cost,points\n", "it has no rows below its header"),
        ("name,cost,points\n" + "a,1,1\n" * 10_001, "more than 10,000 rows"),
        ("name,cost,points" + ",x" * 20_000 + "\na,1,1\n", "more than 16,384 columns"),
        (None, "cards.csv: cannot read it"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_place(tmp_path, text, complaint):
    with pytest.raises(boardsim.InputError, match=re.escape(complaint)):
        boardsim.game(shop(tmp_path, text))


def test_rows_without_names_or_with_the_same_name(tmp_path):
    game = boardsim.game(shop(tmp_path, "Cost,Points\n1,2\n3,4\n"))
    assert list(game.rules["cards"]) == ["card_1", "card_2"]
    game = boardsim.game(shop(tmp_path, CLEAN.replace("Tower", "mill")))
    assert (game.action_name(2), game.rules["cards"]["mill_2"]["cost"]) == ("buy mill (2)", 5)


def test_words_letters_and_quantities(tmp_path, engine):
    text = "Name,Qty,Gem color,Req: Price,cost\nA,2,Red,SSSWW,1\nB,,,w 2s,1\nC,1, BLUE ,,1\n"
    table = '"cards.csv", words={"gem color": ("blue", "red")}, letters={"req_price": "SW"}'
    gain = "100 * self.cards.gem_color[card] + self.cards.req_price[card, 0] + len(self.cards)"
    path = shop(tmp_path, text, table, "deck = kit.Pile(cards, start=cards.qty)", gain)

    def gains(game):
        states = [game.new_state(engine=engine) for _ in range(3)]
        for action, state in enumerate(states):
            state.apply(action)
        return [state.scores[0] for state in states], states[0].to_dict()["deck"]

    assert gains(boardsim.game(path)) == ([106, -95, 3], {"A": 2, "C": 1})
    changes = {"cards.a.req_price.s": 0, "cards.b.gem_color": "Blue", "cards.c.req_price": "SS"}
    changed = boardsim.game(path, rules=changes | {"cards.b.qty": 4})
    assert gains(changed) == ([103, 5, 5], {"A": 2, "B": 4, "C": 1})
    with pytest.raises(boardsim.RulesError, match="the field deck: start is outside 0"):
        boardsim.game(path, rules={"cards.b.qty": -1})


def test_a_workbook(tmp_path):
    wide = [[*row, *[None] * 50] for row in ROWS]
    workbook(tmp_path / "cards.xlsx", Notes=[["To do"], ["Print"]], Cards=[["Cards"], [], *wide])
    with pytest.raises(boardsim.InputError, match="several sheets; name one of Notes, Cards"):
        boardsim.game(shop(tmp_path, None, '"cards.xlsx"'))
    path = shop(tmp_path, None, '"cards.xlsx", sheet="cards"')
    assert boardsim.game(path).rules["cards"] == RULES

    book = workbook(tmp_path / "cards.xlsx", Cards=ROWS)
    book["Cards"].merge_cells("C2:C3")
    book.save(tmp_path / "cards.xlsx")
    assert boardsim.game(path).rules["cards"]["old_inn"]["points"] == 1

    workbook(tmp_path / "cards.xlsx", Cards=[*ROWS, ["Keep", "=B2+1", 1]])
    with pytest.raises(boardsim.InputError, match=r"row 5, column 'Cost'.*a formula that has not"):
        boardsim.game(path)
    (tmp_path / "cards.xlsx").write_text(CLEAN)
    with pytest.raises(boardsim.InputError, match="is no workbook"):
        boardsim.game(path)


def test_a_cell_is_a_rule_and_a_result_lists_only_what_changed(tmp_path, cli):
    path = shop(tmp_path)
    settings = "--set", "cards.Old Inn.points=7", "--set", "cards.mill.cost=2"
    result = cli("simulate", path, *settings, "--agents", "greedy", "--games", 10, "--json").json()
    assert result["rules"] == {"cards": {"old_inn": {"points": 7}}}
    assert result["mean_score"][0] == 14
    assert "did you mean 'tower'" in cli("simulate", path, "--set", "cards.towr.cost=1").refusal()
    assert "whole number" in cli("simulate", path, "--set", "cards.tower.cost=x").refusal()
    (rules := tmp_path / "rules.toml").write_text(cli("rules", path, *settings).out)
    game = boardsim.game(path, rules=rules)
    assert game.changed_rules == result["rules"]
    assert pickle.loads(pickle.dumps(game)).rules == game.rules
    swept = boardsim.sweep(path, over={"cards.mill.points": [1, 9]}, games=10, agents="greedy")
    assert [each["metrics"]["mean_score[0]"].value for each in swept.points] == [2, 18]


def test_only_what_the_game_reads_makes_its_identity(tmp_path):
    def code(text):
        return boardsim.game(shop(tmp_path, text))._code

    noted = CLEAN.replace("points", "points,notes").replace("2,1", "2,1,dull")
    assert code(CLEAN) == code(noted) != code(CLEAN.replace("2,1", "2,3"))


def test_a_change_is_never_silently_ignored(tmp_path):
    path = shop(tmp_path, more="deck = kit.Pile(cards, start=[int(n < 4) for n in cards.cost])")
    with pytest.raises(boardsim.RulesError, match="edit the sheet itself"):
        boardsim.game(path, rules={"cards.tower.cost": 1})
    path = shop(tmp_path, gain="CARDS.points[card]")
    path.write_text(
        path.read_text().replace("class Base", 'CARDS = kit.Table("cards.csv")\nclass Base')
    )
    with pytest.raises(boardsim.InputError, match="from outside the class"):
        boardsim.game(path)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_tune_writes_an_edited_copy_and_never_the_sheet(tmp_path, cli, suffix):
    workbook(tmp_path / "cards.xlsx", Cards=ROWS)
    text = "Cards;;;\n" + CLEAN.replace("points", "points,notes").replace("2,1", "2,1,=1+1")
    path = shop(tmp_path, text.replace(",", ";"), f'"cards{suffix}"')
    original = (sheet := tmp_path / f"cards{suffix}").read_bytes()
    tune = "tune", path, "cards.old_inn.points=0..5", "--target", "mean_score[0]=8"
    tune += "--agents", "greedy", "--confirm", "greedy", "--games", 256
    assert "would overwrite an input" in cli(*tune, "--out", sheet).refusal()
    assert (
        "cannot hold"
        in cli(*tune, "--set", "seat_bonus=[1]", "--out", tmp_path / "a.csv").refusal()
    )
    copy = tmp_path / f"new{suffix}"
    assert cli(*tune, "--out", copy).status == 0
    assert sheet.read_bytes() == original
    assert suffix != ".csv" or "Mill;2;1;'=1+1" in copy.read_text()
    copy.replace(sheet)
    assert boardsim.game(path).rules["cards"] == RULES | {"old_inn": {"cost": 3, "points": 4}}


def test_a_workbooks_copy_keeps_the_formulas_that_the_game_does_not_read(tmp_path):
    rows = [["name", "cost", "points", "ratio"], ["Mill", 2, 1, "=C2/B2"], ["Inn", 3, 0]]
    workbook(tmp_path / "cards.xlsx", Cards=[*rows, ["Tower", 5, 2], ["Total", "=SUM(B2:B4)"]])
    asked = {"target": "mean_score[0]=8", "agents": "greedy", "confirm": "greedy", "games": 256}
    path = shop(tmp_path, None, '"cards.xlsx"')
    tuned = boardsim.tune(path, over={"cards.inn.points": [4]}, **asked)
    tuned.save_rules(tmp_path / "new.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "new.xlsx").active
    assert [sheet[at].value for at in ("D2", "B5", "C3")] == ["=C2/B2", "=SUM(B2:B4)", 4]
    with pytest.raises(boardsim.InputError, match="a formula that has not been worked out"):
        tuned.save_rules(tmp_path / "new.csv")


def test_formulas_as_a_spreadsheet_program_saves_them(tmp_path):
    rows = [ROWS[0], ["Mill", "=1+1", 1], ["Old Inn", 3, '=""'], ["Tower", 5, -2]]
    workbook(tmp_path / "typed.xlsx", Cards=rows)
    with zipfile.ZipFile(tmp_path / "typed.xlsx") as typed:
        parts = {name: typed.read(name) for name in typed.namelist()}
    with zipfile.ZipFile(tmp_path / "cards.xlsx", "w") as saved:
        for name, text in parts.items():
            valued = re.sub(rb"<f>1\+1</f><v ?(/>|></v>)", b"<f>1+1</f><v>2</v>", text)
            saved.writestr(name, valued.replace(b'<c r="C3"', b'<c r="C3" t="str"'))
    path = shop(tmp_path, None, '"cards.xlsx"')
    assert boardsim.game(path).rules["cards"] == RULES
    changed = boardsim.game(path, rules={"cards.tower.cost": 4})
    (tmp_path / "cards.xlsx").write_bytes(changed._definition.sheet_as_changed(".xlsx"))
    assert boardsim.game(path).rules["cards"] == RULES | {"tower": {"cost": 4, "points": -2}}


def test_a_stored_run_opens_without_the_sheet(tmp_path):
    game = boardsim.game(shop(tmp_path), rules={"cards.mill.points": 4})
    result = boardsim.simulate(game, games=50, store=tmp_path / "run")
    (tmp_path / "cards.csv").unlink()
    assert boardsim.load(tmp_path / "run").to_dict()["rules"] == result.rules


def test_new_copies_the_sheet_too(tmp_path, cli):
    assert cli("new", tmp_path / "fair.py", "--like", "market").status == 0
    assert boardsim.game(tmp_path / "fair.py").rules == example("market").rules
    (tmp_path / "fair.py").unlink()
    assert "fair.csv is there" in cli("new", tmp_path / "fair.py", "--like", "market").refusal()


@pytest.mark.parametrize("size", [2, 7])
def test_a_rule_can_size_a_field(size):
    game = example("market", row_size=size)
    assert len(game.new_state().to_dict()["on_sale"]) == size
    play_in_step(game, 1)


LARGE = """
    seats = 4
    cards = kit.Table("cards.csv")
    actions = (kit.Action("take {card}", card=cards), kit.Action("play {card}", card=cards))
    deck = kit.Pile(cards, start=cards.qty)
    hand = kit.Pile(cards, per_seat=True, private=True)
    tableau = kit.Pile(cards, per_seat=True)

    def is_legal(self, action, card):
        return (self.hand[self.player, card] if action else self.deck[card]) > 0

    def apply(self, action, chance, card):
        if action:
            self.hand[self.player, card] -= 1
            self.tableau[self.player, card] += 1
            self.gold[self.player] += self.cards.points[card]
        else:
            self.deck[card] -= 1
            self.hand[self.player, card] += 1
            chance.draw(self.deck)
            self.gold[self.player] += self.cards.points[card]
        self.end_turn()
    """


def large(folder, rows):
    lines = (f"Card {n},1,{n % 7}" for n in range(rows))
    (folder / "cards.csv").write_text("\n".join(["name,qty,points", *lines]))
    return written(folder, LARGE)


def test_a_thousand_cards_and_as_many_legal_actions(tmp_path):
    game = boardsim.game(large(tmp_path, 1000))
    state = game.new_state()
    assert state.legal_actions() == list(range(1000))
    assert pickle.loads(pickle.dumps(state)).to_dict() == state.to_dict()
    digests = {boardsim.simulate(game, games=2, engine=e).digest for e in ("reference", "scalar")}
    assert len(digests) == 1
    assert boardsim.simulate(game, games=2, agents="greedy").mean_score[0] == 12
    for agent in ("skilled", "expert:nodes=5"):
        assert boardsim.advise(state, agent=agent)[0].name.startswith("take")


def test_ten_thousand_rows(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDSIM_CHECK", "0")
    game = boardsim.game(large(tmp_path, 10_000), rules={"cards.card_9999.points": 50})
    state = game.new_state()
    state.apply("take Card 9999")
    assert (state.scores[0], len(json.dumps(game.changed_rules))) == (50, 40)
