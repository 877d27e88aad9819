"""Setup and dealing: A1 to A6."""

import pytest

import boardsim
from tests.azul.positions import (
    COLORED_WALL,
    COLORS,
    after_taking,
    board,
    board_of,
    build,
    counts,
    floor_everything,
    tiles_in_play,
)


def opening(engine, players=2, seed=7, **rules):
    return boardsim.game("azul", players=players, **rules).new_state(seed=seed, engine=engine)


def sizes(state):
    return [len(factory) for factory in state.to_dict()["factories"]]


def dealt(state):
    return "".join(state.to_dict()["factories"])


@pytest.mark.parametrize(
    ("rules", "supply"), [({}, 20), ({"tiles_per_color": 5}, 5), ({"tiles_per_color": 40}, 40)]
)
def test_a1_all_tiles_start_in_the_bag(engine, rules, supply):
    state = opening(engine, **rules)
    position = state.to_dict()
    assert position["lid"] == counts("")
    assert position["bag"] == {name: supply - n for name, n in counts(dealt(state)).items()}


@pytest.mark.parametrize("wall", ["colored", "gray"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a1_no_tile_is_lost_or_made_during_a_game(engine, players, wall):
    state = opening(engine, players, wall=wall, max_rounds=12)
    turn = 0
    while not state.is_over:
        turn += 1
        actions = state.legal_actions()
        state.apply(actions[turn * 7 % len(actions)])
        position = state.to_dict()
        for name, in_play in counts(tiles_in_play(position)).items():
            assert in_play + position["bag"][name] + position["lid"][name] == 20


@pytest.mark.parametrize(("players", "factories"), [(2, 5), (3, 7), (4, 9)])
def test_a2_factories_follow_the_players_and_seat_0_starts(engine, players, factories):
    state = opening(engine, players)
    assert sizes(state) == [4] * factories
    assert (state.round, state.player, state.to_dict()["starter"]) == (1, 0, 0)


@pytest.mark.parametrize("factories", [1, 12])
def test_a2_the_number_of_factories_can_be_set(engine, factories):
    assert sizes(opening(engine, 3, factories=factories)) == [4] * factories


@pytest.mark.parametrize("line", range(1, 6))
def test_a3_a_line_holds_as_many_tiles_as_its_number(engine, line):
    state = build(engine, center="BBBBBBY")
    state.apply(f"blue center l{line}")
    assert board_of(state)["lines"][line - 1] == "B" * line
    assert board_of(state)["floor"] == "B" * (6 - line)


@pytest.mark.parametrize("letter", COLORS)
def test_a3_a_color_moves_one_column_right_in_each_row(engine, letter):
    state = after_taking(engine, board(**{f"l{n}": letter * n for n in range(1, 6)}))
    expected = ["".join(tile if tile == letter else "." for tile in row) for row in COLORED_WALL]
    assert board_of(state)["wall"] == expected


@pytest.mark.parametrize("size", [1, 3, 6])
def test_a4_each_factory_gets_the_set_number_of_tiles(engine, size):
    assert sizes(opening(engine, tiles_per_factory=size)) == [size] * 5


def test_a4_a_new_round_has_full_factories_and_the_marker_in_the_center(engine):
    state = after_taking(engine, marker=1)
    position = state.to_dict()
    assert sizes(state) == [4] * 5
    assert (position["round"], position["center"], position["marker"]) == (2, "", None)


def test_a4_every_tile_is_equally_likely_rather_than_every_color(engine):
    rules = {"factories": 1, "tiles_per_factory": 1}
    draws = [
        dealt(build(engine, rules=rules, phase="deal", bag="B" * 19 + "R", seed=seed))
        for seed in range(2000)
    ]
    assert set(draws) == {"B", "R"}
    assert abs(draws.count("B") - 1900) < 40  # Four standard deviations.


def test_a5_two_players_see_every_tile_once_in_five_rounds(engine):
    state = opening(engine)
    seen = ""
    for _ in range(5):
        seen += dealt(state)
        floor_everything(state)
    assert counts(seen) == counts("BYRKW" * 20)


def test_a5_the_lid_stays_shut_when_the_last_draw_empties_the_bag(engine):
    state = build(engine, phase="deal", bag="B" * 20)
    assert dealt(state) == "B" * 20
    assert state.to_dict()["bag"] == counts("")
    assert state.to_dict()["lid"] == counts("YRKW" * 20)


def test_a5_the_bag_is_used_up_before_the_lid_refills_it(engine):
    state = build(engine, phase="deal", bag="BBBBBB")
    position = state.to_dict()
    assert position["factories"][0] == "BBBB"
    assert position["factories"][1].startswith("BB")
    assert sizes(state) == [4] * 5
    assert position["lid"] == counts("")
    assert sum(position["bag"].values()) == 80


@pytest.mark.parametrize("bag", ["BYYRKW", "BY", ""])
def test_a6_six_tiles_fill_one_factory_and_half_of_the_next(engine, bag):
    state = build(
        engine,
        board(l2="K", l3="RR", l4="YYY", l5="BBBB"),
        board(l3="RR", l4="KKK", l5="WWWW"),
        rules={"tiles_per_color": 5},
        phase="deal",
        bag=bag,
    )
    assert sizes(state) == [4, 2, 0, 0, 0]
    assert counts(dealt(state)) == counts("BYYRKW")
    assert not state.is_over
