"""Choosing an edition, changing rules, and the numbers of the actions."""

import pytest
import tomlkit

from boardsim.games.pergola.notation import action_names
from boardsim.games.pergola.rules import PergolaRules
from boardsim.games.pergola.stand_in import draw_stand_in
from boardsim.rules.changes import change_rules, load_rules
from boardsim.support.errors import RulesError

STANDARD = PergolaRules()
BEES = ["bee", "bee"]


def changed(changes, folder=None):
    return change_rules(STANDARD, changes, folder)


@pytest.fixture
def folder(tmp_path):
    """Holds box.toml, a real edition that is too small for a whole game."""
    data = draw_stand_in(1).model_dump(mode="json") | {"stand_in": False}
    data["tools"]["shovels"] = [BEES]
    del data["name"]
    (tmp_path / "box.toml").write_text(tomlkit.dumps(data))
    return tmp_path


def test_a_shipped_edition_is_written_as_its_name():
    assert STANDARD.to_data()["edition"] == "stand-in-1"
    assert changed({"edition": "Stand-In-1"}).changed() == {}


@pytest.mark.parametrize(
    "changes", [{}, {"edition_seed": 5}, {"edition.tools.hoes[17]": BEES}, {"edition": "box.toml"}]
)
def test_rules_come_back_from_their_data_without_any_file(folder, changes):
    rules = changed(changes, folder)
    assert changed(rules.to_data()) == rules


def test_an_edition_file_is_found_beside_the_rule_file_and_can_be_changed(folder):
    (folder / "house.toml").write_text('edition = "box.toml"\n"edition.pond" = [["bee"]]')
    edition = load_rules(STANDARD, folder / "house.toml", "pergola").edition
    assert (edition.tools.shovels, edition.pond) == ((("bee", "bee"),), (("bee",),))


def test_an_edition_file_inherits_nothing(tmp_path):
    (tmp_path / "part.toml").write_text('stand_in = false\npond = [["bee"]]')
    with pytest.raises(RulesError, match=r"part\.toml: tools is missing"):
        changed({"edition": "part.toml"}, tmp_path)


def test_no_file_is_read_without_a_folder(folder):
    with pytest.raises(RulesError, match="no file can be read"):
        changed({"edition": str(folder / "box.toml")})


@pytest.mark.parametrize("also", [{}, {"edition": "stand-in-1"}])
def test_a_seed_draws_an_edition(also):
    assert changed({"edition_seed": 5, **also}).edition == draw_stand_in(5)


@pytest.mark.parametrize(
    "change",
    [
        {"edition.tools.shovels[0]": BEES},
        {"edition": {"tools": {"shovels": [BEES, *draw_stand_in(5).tools.shovels[1:]]}}},
    ],
)
def test_changes_apply_to_the_drawn_edition(change):
    edition, drawn = changed({**change, "edition_seed": 5}).edition, draw_stand_in(5)
    assert edition.all_tools() == [("bee", "bee"), *drawn.all_tools()[1:]]
    assert edition.pond == drawn.pond


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"edition": "box.toml", "edition_seed": 1}, "set only one"),
        ({"edition": draw_stand_in(2).model_dump(), "edition_seed": 1}, "set only one"),
        ({"edition": "stand-in-2"}, "did you mean 'stand-in-1'"),
        ({"edition": "nowhere.toml"}, "nowhere.toml: cannot read it"),
        ({"edition": 3}, "edition should be a shipped name"),
        ({"edition_seed": -1}, "edition_seed should be an integer from 0"),
        ({"edition_seed": 2**64}, "edition_seed should be an integer from 0"),
        ({"edition_seed": True}, "edition_seed should be an integer from 0"),
        ({"edition_sed": 1}, "did you mean 'edition_seed'"),
        ({"turns": 31}, "turns should be at most 30"),
        ({"action_order": ["bird", "bird", "frog"]}, "action_order should list"),
        ({"action_order": ["flutter", "bird", "frog"]}, "action_order should list"),
        ({"hollyhock_points": [1, 3]}, "hollyhock_points has 2 entries, and needs 3"),
        ({"ladybug_points": []}, "ladybug_points has 0 entries, and needs 1"),
        ({"magnolia_points": [1] * 61}, "the limit is 60"),
        ({"medium_dragonflies": 5}, "medium_dragonflies should be 0 to 4"),
        ({"jar_thresholds": [4, 3]}, "no count below the one before"),
        ({"jar_thresholds": [1] * 5}, "the limit is 4"),
        ({"jars.leaves.per": 0}, "jars.leaves.per should be at least 1"),
    ],
)
def test_a_bad_rule_is_refused(folder, changes, complaint):
    with pytest.raises(RulesError) as refusal:
        changed(changes, folder)
    assert complaint in str(refusal.value)


def test_too_few_tools_are_refused_for_the_players_who_lack_them(folder):
    rules = changed({"edition": "box.toml"}, folder)
    rules.check_players(1)
    with pytest.raises(RulesError, match=r"'box\.toml' has 19 tools for 2 players .* needs 33"):
        rules.check_players(2)


def test_notes_tell_of_a_stand_in_and_of_solo_play(folder):
    real = changed({"edition": "box.toml"}, folder)
    assert real.notes(2) == []
    assert ["house rule" in note for note in real.notes(1)] == [True]
    assert ["made up" in note for note in changed({"edition_seed": 0}).notes(2)] == [True]


def test_actions_are_numbered_as_the_protocol_lists_them():
    waterfall = {"top": ["bottom"], "stones": []}
    rules = changed({"turns": 1, "edition.pond": [["bee"]], "edition.waterfall": waterfall})
    perches = (
        "butterfly flying, butterfly level 1, butterfly level 2, "
        "ladybug flying, ladybug level 1, ladybug level 2, "
        "bee flying, bee small 1, bee large 1, bee large 2, "
        "bee flower 1, bee flower 2, bee flower 3"
    )
    assert ", ".join(action_names(rules)) == (
        "take space 1, take space 2, take space 3, take space 4, first item 1, first item 2, "
        "magnolia level 1, magnolia level 2, gift flower, gift dragonfly, "
        f"{perches}, stop flutter, lift {perches.replace(', ', ', lift ')}, "
        "jar butterflies, jar ladybugs, jar leaves, jar lanterns, "
        "keep lantern, use drop lantern, use frog lantern, use insect lantern, "
        "swap to flutter, swap to bird, swap to frog, swap to drop, "
        "leaf stack 1, leaf stack 2, leaf stack 3, choose butterfly, choose ladybug, choose bee, "
        "bonus sets, bonus dragonflies, bonus jars, frog r1c1, drop top bottom"
    )
