"""The pond and the waterfall: P20 to P25."""

import pytest

from tests.pergola.positions import (
    DROP,
    FROG,
    FROG_LANTERNS,
    build,
    dragonflies,
    flying,
    garden,
    garden_of,
    lanterns,
    legal_names,
    line,
    play,
    turn_has_passed,
)

INSECT_PADS = ["r1c2", "r2c1", "r2c2", "r2c3", "r3c2"]
ANY_INSECT = ["choose butterfly", "choose ladybug", "choose bee"]


def jumps(state):
    return [name.removeprefix("frog ") for name in legal_names(play(state, FROG))]


def test_p20_the_first_jump_goes_anywhere(engine):
    assert jumps(build(engine)) == INSECT_PADS


def test_p20_later_jumps_go_one_pad_up_down_left_or_right(engine):
    mine = garden(frog="r2c2", hollyhocks=[4, 0, 0])
    assert jumps(build(engine, mine)) == ["r1c2", "r2c1", "r2c3", "r3c2"]


def test_p20_a_frog_does_not_jump_over_water_or_around_an_edge(engine):
    pond = [["bee", "water", "bee"], ["bee", "bee", "bee"], ["bee", "water", "water"]]
    state = build(engine, garden(frog="r1c3"), rules={"edition.pond": pond})
    assert garden_of(play(state, FROG))["frog"] == "r2c3"


def test_p20_a_pad_gives_its_insect_every_time(engine):
    state = build(engine, garden(frog="r1c2", lanterns=lanterns(frog=2)))
    # From the edge, the only open pad is the bee's in the middle.
    play(state, FROG, "use frog lantern", "frog r2c1", "use frog lantern")
    assert turn_has_passed(state)
    assert garden_of(state)["flying"] == flying(ladybugs=1, bees=2)


def test_p20_a_frog_with_no_jump_stays_and_gains_nothing(engine):
    rules = {"edition.pond": [["bee", "lavender", "bee"]]}
    state = play(build(engine, garden(frog="r1c1"), rules=rules), FROG)
    assert turn_has_passed(state)
    assert (garden_of(state)["frog"], garden_of(state)["flying"]) == ("r1c1", flying())


@pytest.mark.parametrize("frog", [None, "r2c2"])
@pytest.mark.parametrize(("rules", "is_open"), [({}, True), ({"frogs_block": True}, False)])
def test_p20_frogs_share_a_pad_unless_they_block(engine, frog, rules, is_open):
    state = build(engine, garden(frog=frog), garden(frog="r2c1"), rules=rules)
    assert ("r2c1" in jumps(state)) == is_open


def plants(kind, count):
    if kind == "lavender":
        return garden(lavender_leaves=count, lavender_flowers=[0] * (count // 2))
    return {
        "magnolias": garden(magnolias=[1, 2, *[1] * (count - 3)]),
        "clematis": garden(small_clematis=[0] * (count - 1), large_clematis=[0]),
        "hollyhocks": garden(hollyhocks=[1, count - 2, 1]),
    }[kind]


@pytest.mark.parametrize(
    ("kind", "pad"),
    [("magnolias", "r1c1"), ("clematis", "r1c3"), ("hollyhocks", "r3c1"), ("lavender", "r3c3")],
)
@pytest.mark.parametrize("needed", [4, 6])
def test_p21_a_dragonfly_pad_opens_with_enough_of_its_plant(engine, kind, pad, needed):
    rules = {} if needed == 4 else {f"pad_thresholds.{kind}": needed}
    assert jumps(build(engine, plants(kind, needed - 1), rules=rules)) == INSECT_PADS
    assert jumps(build(engine, plants(kind, needed), rules=rules)) == sorted([*INSECT_PADS, pad])


def test_p21_plants_of_one_size_count_and_so_do_those_of_this_turn(engine):
    mine = garden(small_clematis=[0, 0], frog="r1c2")
    state = build(engine, mine, tool=("small_clematis", "small_clematis"))
    assert jumps(state) == ["r1c3", "r2c2"]


@pytest.mark.parametrize(
    ("rules", "sizes"),
    [
        ({}, ["large", "medium"]),
        ({}, ["large", "medium", None]),
        ({}, ["large", "medium", "medium", None]),
        ({"large_dragonflies": 2, "medium_dragonflies": 0}, ["large", "large", None]),
        ({"large_dragonflies": 0, "medium_dragonflies": 1}, ["medium", None, None, None]),
    ],
)
def test_p22_players_take_a_pads_dragonflies_from_the_top(engine, rules, sizes):
    # The refill must not bring a tool with a choice into the frog's space.
    rules = rules | {f"edition.tools.hoes[{n}]": ["drop_lantern"] * 2 for n in range(18)}
    gardens = [garden(hollyhocks=[4, 0, 0])] * len(sizes)
    state = build(engine, *gardens, players=len(sizes), rules=rules, round=15)
    for seat, size in enumerate(sizes):
        mine = garden_of(play(state, FROG, "frog r3c1"), seat)
        assert mine["dragonflies"] == dragonflies(**({size: 1} if size else {}))
        assert mine["dragonfly_pads"] == (["hollyhocks"] if size else [])
        assert (mine["frog"], mine["flying"]) == ("r3c1", flying())


@pytest.mark.parametrize(("pad", "large"), [("r3c1", 1), ("r1c1", 2)])
def test_p22_a_player_gets_one_dragonfly_from_each_pad(engine, pad, large):
    mine = garden(
        hollyhocks=[4, 0, 0],
        magnolias=[1, 1, 2],
        dragonflies=dragonflies(large=1),
        dragonfly_pads=["hollyhocks"],
        frog="r2c1",
    )
    state = play(build(engine, mine), FROG, f"frog {pad}")
    assert turn_has_passed(state)
    assert garden_of(state)["dragonflies"] == dragonflies(large=large)


def at_the_waterfall(engine, *gardens):
    return play(build(engine, *gardens, tool=FROG_LANTERNS), DROP)


@pytest.mark.parametrize(
    ("drops", "streams"),
    [
        (["top", "top"], ["top a", "top b"]),
        (["top", "a"], ["top b", "a c", "a d"]),
        (["a", "b"], ["a c", "a d", "b d"]),
        (["a", "d"], ["a c", "d bottom"]),
    ],
)
def test_p23_either_drop_follows_a_stream_to_a_free_stone(engine, drops, streams):
    state = at_the_waterfall(engine, garden(drops=drops), garden(drops=["b", "c"]))
    assert legal_names(state) == [f"drop {stream}" for stream in streams]


def test_p23_a_stone_gives_its_insect(engine):
    state = play(at_the_waterfall(engine, garden(drops=["a", "b"])), "drop a c")
    assert turn_has_passed(state)
    assert (garden_of(state)["drops"], garden_of(state)["flying"]) == (["b", "c"], flying(bees=1))


def test_p24_the_bottom_gives_any_insect_and_a_bonus(engine):
    state = play(at_the_waterfall(engine, garden(drops=["top", "c"])), "drop c bottom")
    assert legal_names(state) == ANY_INSECT
    state.apply("choose ladybug")
    assert legal_names(state) == ["bonus sets", "bonus dragonflies", "bonus jars"]
    mine = garden_of(play(state, "bonus jars"))
    assert turn_has_passed(state)
    assert (mine["bonuses"], mine["flying"]) == (["jars"], flying(ladybugs=1))


def test_p24_the_second_drop_takes_another_bonus_whatever_others_have(engine):
    mine = garden(drops=["d", "bottom"], bonuses=["dragonflies"])
    theirs = garden(drops=["top", "bottom"], bonuses=["sets"])
    state = play(at_the_waterfall(engine, mine, theirs), "choose bee")
    assert legal_names(state) == ["bonus sets", "bonus jars"]
    assert garden_of(play(state, "bonus sets"))["bonuses"] == ["sets", "dragonflies"]


@pytest.mark.parametrize(
    ("bonus", "rate", "points"),
    [
        ("sets", None, 5),
        ("dragonflies", None, 3),
        ("jars", None, 2),
        ("sets", {"points": 7, "per": 2}, 14),
        ("dragonflies", {"points": 10, "per": 2}, 10),
        ("jars", {"points": 9, "per": 1}, 9),
        ("jars", {"points": 9, "per": 2}, 0),
    ],
)
def test_p24_each_bonus_scores_at_its_rate(engine, bonus, rate, points):
    mine = garden(
        hollyhocks=[4, 0, 0],
        butterflies=[1, 1, 0, 0],
        magnolias=[1],
        ladybugs=[1],
        large_clematis=[2, 2],
        lavender_leaves=6,
        lavender_flowers=[1],
        flying=flying(butterflies=4, ladybugs=5),
        dragonflies=dragonflies(small=2, large=1),
        dragonfly_pads=["hollyhocks"],
        frog="r3c1",
        jars=["leaves"],
        drops=["top", "bottom"],
        bonuses=[bonus],
    )
    rules = {f"drop_bonuses.{bonus}": rate} if rate else {}
    assert line(engine, "drops", mine, rules=rules) == points


@pytest.mark.parametrize("counts", [(2, 3, 4), (4, 2, 3), (3, 4, 2)])
def test_p24_the_rarest_insect_limits_the_sets(engine, counts):
    mine = garden(flying=flying(*counts), drops=["top", "bottom"], bonuses=["sets"])
    assert line(engine, "drops", mine) == 2


def test_p25_with_both_drops_at_the_bottom_the_action_gives_any_insect(engine):
    state = at_the_waterfall(engine, garden(drops=["bottom", "bottom"], bonuses=["sets", "jars"]))
    assert legal_names(state) == ANY_INSECT
    mine = garden_of(play(state, "choose butterfly"))
    assert turn_has_passed(state)
    assert (mine["bonuses"], mine["flying"]) == (["sets", "jars"], flying(butterflies=1))
