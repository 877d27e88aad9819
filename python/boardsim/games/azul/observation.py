"""The parts of an observation. cpp/azul/observation.cpp writes them in this order."""

from boardsim.rules.azul import AzulRules


def layout(rules: AzulRules, players: int) -> tuple[dict[str, int], dict[str, int]]:
    table = {"round": 1, "is_tiling": 1, "marker_in_center": 1}
    table |= {"factories": 5 * rules.factory_count(players), "center": 5, "bag": 5, "lid": 5}
    seat = {"lines": 25, "wall": 25, "floor": 5, "floor_spaces": 1}
    return table, seat | {"has_marker": 1, "is_starter": 1, "to_move": 1, "score": 1}
