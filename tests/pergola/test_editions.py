"""The shipped edition, drawn ones, and the refusal of those that cannot be played."""

import hashlib
import json
from collections import Counter

import pytest
import tomlkit

from boardsim.games.pergola.edition import (
    INSECTS,
    PAD_CONDITIONS,
    TOOL_TYPES,
    load_edition,
    shipped_edition,
    shipped_file,
)
from boardsim.games.pergola.stand_in import draw_stand_in
from boardsim.support.errors import RulesError

SHIPPED = shipped_edition("stand-in-1")
DRAWN = [draw_stand_in(seed) for seed in [*range(40), 2**64 - 1]]
ITEM_COUNTS = {
    **{f"{color}_hollyhock": 11 for color in ("blue", "yellow", "red")},
    "single_magnolia": 12,
    "double_magnolia": 14,
    "small_clematis": 10,
    "large_clematis": 10,
    "lavender_leaf": 19,
    **{f"{kind}_lantern": 4 for kind in ("drop", "frog", "insect", "swap")},
    **dict.fromkeys(("butterfly", "ladybug", "bee"), 4),
}


def items_on(tools):
    return Counter(item for pair in tools for item in pair)


def unevenness(edition):
    """The furthest that a type's count of an item is from its fair share."""
    return max(
        abs(items_on(tools)[item] - count * len(tools) / 63)
        for tools in map(edition.tools.of_type, TOOL_TYPES)
        for item, count in ITEM_COUNTS.items()
    )


def steps_down(edition, place="top"):
    """The lengths of all ways to the bottom."""
    below = [target for source, target in edition.streams() if source == place]
    return {1 + steps for target in below for steps in steps_down(edition, target)} or {0}


def fingerprint(editions):
    text = json.dumps([edition.model_dump(mode="json") for edition in editions], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def test_every_stand_in_keeps_to_what_is_known():
    for edition in [SHIPPED, *DRAWN]:
        assert edition.stand_in
        assert [len(edition.tools.of_type(kind)) for kind in TOOL_TYPES] == [15, 15, 15, 18]
        assert items_on(edition.all_tools()) == ITEM_COUNTS
        assert ("blue_hollyhock", "lavender_leaf") in edition.all_tools()

        assert len(edition.leaves) == 30
        assert len({leaf.color for leaf in edition.leaves}) == 5
        assert {leaf.flutter for leaf in edition.leaves} == {True, False}

        pads = edition.pads()
        special = [pad for pad in pads if pad.kind not in INSECTS]
        shares = [sum(pad.kind == insect for pad in pads) for insect in INSECTS]
        assert 12 <= len(pads) <= 16
        assert max(shares) - min(shares) <= 1
        assert sorted(pad.kind for pad in special) == sorted(PAD_CONDITIONS)
        assert not any(pad.touches(other) for pad in special for other in special)

        assert steps_down(edition) in ({4}, {5})
        assert len(edition.waterfall.top) > 1


def test_the_shipped_edition_is_even():
    assert unevenness(SHIPPED) < 1
    assert list(Counter((leaf.color, leaf.insect) for leaf in SHIPPED.leaves).values()) == [2] * 15
    assert sum(leaf.flutter for leaf in SHIPPED.leaves) == 10
    assert [sum(pad.kind == insect for pad in SHIPPED.pads()) for insect in INSECTS] == [4, 4, 4]
    assert steps_down(SHIPPED) == {4}


def test_drawn_editions_are_uneven_and_differ_in_every_part():
    assert all(unevenness(edition) > 1 for edition in DRAWN)
    for part in ("tools", "leaves", "pond", "waterfall"):
        assert len({getattr(edition, part) for edition in DRAWN}) == len(DRAWN)
    assert {len(edition.pads()) for edition in DRAWN} == {12, 13, 14, 15, 16}
    assert {max(steps_down(edition)) for edition in DRAWN} == {4, 5}


def test_stand_ins_never_change_as_records_and_seeds_rely_on_them():
    assert fingerprint([SHIPPED]) == "52beb7ebae318752"
    assert fingerprint(DRAWN) == "46fa890e91bc99d9"


def test_tools_are_numbered_by_type_whatever_the_order_of_the_draw(tmp_path):
    edition = load_edition(written(tmp_path, {"tool_types": {"two": ["hoes", "rakes"]}}))
    assert edition.tool_groups(2) == [range(45, 63), range(15, 30)]
    assert edition.tool_groups(3) == [range(15), range(15, 30), range(45, 63)]
    names = edition.tool_names()
    assert (names[0], names[15], names[44], names[62]) == (
        "shovel 1",
        "rake 1",
        "trowel 15",
        "hoe 18",
    )
    assert edition.all_tools()[45] == edition.tools.hoes[0]


def stone(name, tier, *streams):
    return {"name": name, "tier": tier, "insect": "bee", "streams": list(streams)}


def waterfall(top, *stones):
    return {"waterfall": {"top": top, "stones": list(stones)}}


def tools(**types):
    return {"tools": {kind: [] for kind in TOOL_TYPES} | types}


def leaves(colors):
    return {"leaves": [{"color": color, "insect": "bee"} for color in colors]}


def written(folder, changes):
    """The file of the shipped edition with whole parts replaced, or left out for `None`."""
    data = SHIPPED.model_dump(mode="json") | changes
    path = folder / "my.toml"
    path.write_text(tomlkit.dumps({key: part for key, part in data.items() if part is not None}))
    return path


def test_pads_places_and_streams_come_in_the_protocols_order(tmp_path):
    changes = waterfall(["z", "a"], stone("z", 2, "bottom"), stone("a", 1, "bottom", "z"))
    changes["pond"] = [["water", "bee", "water"], ["Lavender", "ladybug", "water"]]
    edition = load_edition(written(tmp_path, changes))
    assert edition.pads() == [
        ("r1c2", 0, 1, "bee"),
        ("r2c1", 1, 0, "lavender"),
        ("r2c2", 1, 1, "ladybug"),
    ]
    assert edition.places() == ["top", "z", "a", "bottom"]
    assert [" ".join(stream) for stream in edition.streams()] == [
        "top z",
        "top a",
        "z bottom",
        "a bottom",
        "a z",
    ]


def wide_waterfall(width, extra_streams):
    """Two tiers with a stream between each pair of stones, and more straight to the bottom."""
    upper, lower = (
        [f"{tier}{n}" for n in range(size)] for tier, size in zip("ab", width, strict=True)
    )
    stones = [stone(name, 1, *lower) for name in upper]
    stones += [stone(name, 2, "bottom") for name in lower]
    return waterfall(upper + ["bottom"] * extra_streams, *stones)


def test_an_edition_can_be_as_large_as_the_limits(tmp_path):
    changes = tools(hoes=[["bee", "bee"]] * 128) | leaves(("abcdefgh" * 8)[:60])
    changes |= wide_waterfall((4, 12), 0) | {"name": "n" * 80, "pond": [["bee"] * 4] * 8}
    edition = load_edition(written(tmp_path, changes))
    assert (len(edition.pads()), len(edition.streams())) == (32, 64)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"stand_in": None}, "stand_in is missing"),
        ({"pond": None}, "pond is missing"),
        ({"ponds": []}, "unknown key 'ponds'; did you mean 'pond'?"),
        ({"name": "n" * 81}, "name should be 1 to 80 printable characters"),
        ({"name": "two\nlines"}, "name should be 1 to 80 printable characters"),
        (
            tools(hoes=[["bee", "bee"]] * 3),
            "tools: there are 3 tools in all, and the row alone needs 4",
        ),
        (tools(hoes=[["bee", "bee"]] * 129), "tools: there are 129 tools in all; the limit is 128"),
        (tools(rakes=[["bee"]]), "tools.rakes[0] should be a list of two items"),
        (
            tools(rakes=[["bee", "red holyhock"]]),
            "tools.rakes[0][1]: unknown name 'red_holyhock'; did you mean 'red_hollyhock'?",
        ),
        ({"tool_types": {"two": ["hoes", "hoes"]}}, "tool_types.two: 'hoes' is listed twice"),
        ({"tool_types": {"solo": []}}, "tool_types.solo has 0 entries, and needs 1"),
        (leaves("a" * 61), "leaves has 61 entries; the limit is 60"),
        (leaves("abcdefghi"), "leaves: there are 9 colors; the limit is 8, and 'i'"),
        ({"pond": [["bee"]] * 9}, "pond has 9 entries; the limit is 8"),
        ({"pond": [["bee"] * 9]}, "pond[0] has 9 entries; the limit is 8"),
        (
            {"pond": [["bee"] * 8] * 4 + [["bee"] + ["water"] * 7]},
            "pond: there are 33 pads; the limits are 1 and 32",
        ),
        ({"pond": [["water"]]}, "pond: there are 0 pads"),
        ({"pond": [["bee", "watr"]]}, "pond[0][1]: unknown name 'watr'; did you mean 'water'?"),
        ({"pond": [["clematis"] * 2]}, "pond: r1c1 and r1c2 are both 'clematis' pads"),
        ({"pond": [["bee"], ["water", "bee"]]}, "pond: row 2 has 2 cells, and row 1 has 1"),
        ({"pond": [["bee", "water"], ["water", "bee"]]}, "pond: no jumps lead from r1c1 to r2c2"),
        (waterfall([]), "waterfall.top has 0 entries, and needs 1"),
        (waterfall(["a"], stone("a", 1)), "waterfall.stones[0].streams has 0 entries"),
        (waterfall(["bottom", "bottom"]), "waterfall.top: 'bottom' is listed twice"),
        (
            waterfall(["a"], stone("a", 1, "botom")),
            "from 'a' ends nowhere: unknown place 'botom'; did you mean 'bottom'?",
        ),
        (
            waterfall(["a"], stone("a", 2, "b"), stone("b", 1, "bottom")),
            "from 'a' to 'b' runs uphill: it must end at 'bottom' or on a tier greater than 2",
        ),
        (waterfall(["a"], stone("a", 1, "top")), "from 'a' to 'top' runs uphill"),
        (waterfall(["a"], stone("a", 1, "a")), "from 'a' to 'a' runs level"),
        (waterfall(["bottom"], stone("a", 1, "bottom")), "no stream leads to the stone 'a'"),
        (waterfall(["a"], *[stone("a", 1, "bottom")] * 2), "two stones are named 'a'"),
        (waterfall(["bottom"], stone("top", 1, "bottom")), "stones[0].name: 'top' is an end"),
        (waterfall(["a b"], stone("a b", 1, "bottom")), "stones[0].name should be 1 to 8"),
        (wide_waterfall((1, 24), 0), "waterfall.stones has 25 entries; the limit is 24"),
        (wide_waterfall((4, 12), 1), "waterfall: there are 65 streams; the limit is 64"),
    ],
)
def test_a_bad_edition_is_refused_in_one_line_that_names_the_file(tmp_path, changes, complaint):
    path = written(tmp_path, changes)
    with pytest.raises(RulesError) as refusal:
        load_edition(path)
    message = str(refusal.value)
    assert message.startswith(f"{path}: ")
    assert complaint in message
    assert "\n" not in message


@pytest.mark.parametrize(
    ("name", "called"), [("My box", "My box"), (None, "my.toml"), ("stand-in-1", "my.toml")]
)
def test_an_edited_edition_without_a_name_of_its_own_takes_the_files(tmp_path, name, called):
    assert load_edition(written(tmp_path, {"name": name, "stand_in": False})).name == called


def test_an_unedited_copy_is_the_shipped_edition(tmp_path):
    path = tmp_path / "my.toml"
    path.write_bytes(shipped_file().read_bytes())
    assert load_edition(path) == SHIPPED
