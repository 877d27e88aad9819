"""Keeps a `kit.Shown` true as cards move on. Both engines run these functions as they stand."""

from typing import Any

import numpy as np

from boardsim.kit.blueprint import Blueprint


def forget_cards(
    shown: Any, shown_before: Any, pile: Any, pile_before: Any, surfaced: Any, is_movers: bool
) -> None:
    """For one viewer and one pile. `surfaced` counts what has come into that viewer's sight."""
    if not shown.any():
        return
    gone = np.maximum(pile_before - pile, 0)
    # The mover may have played a card and drawn its like, which leaves the pile as it was.
    if is_movers or gone.any():
        in_sight = np.maximum(surfaced, 0)
        # A card that has left unseen may have been any.
        kept = np.maximum(shown_before - in_sight - np.maximum(gone - in_sight, 0).sum(), 0)
        shown[:] = np.where(shown > shown_before, shown, np.minimum(shown, kept))
    shown[:] = np.minimum(shown, pile)


def forget_secrets(shown: Any, shown_before: Any, secrets: Any, secrets_before: Any) -> None:
    for owner in range(len(secrets)):
        if secrets[owner] < 0:
            shown[:, owner] = 0
        elif secrets[owner] != secrets_before[owner]:
            shown[:, owner] = shown[:, owner] > shown_before[:, owner]


def lines_around_action(blueprint: Blueprint) -> tuple[list[str], list[str]]:
    """What the entry is to run before an action, and after it."""
    before, after = [], []
    for n, (name, shown) in enumerate(blueprint.fields.items()):
        if shown.kind != "shown":
            continue
        field, own, of = blueprint.fields[shown.of], f"game.{name}", f"game.{shown.of}"
        before += [f"shown{n} = {own}.copy()", f"held{n} = {of}.copy()"]
        if field.kind == "secret":
            after += [f"forget_secrets({own}, shown{n}, {of}, held{n})"]
            continue
        unseen = _unseen(blueprint, field.names)
        before += [f"unseen{n} = {unseen}"]
        after += [f"surfaced{n} = unseen{n} - ({unseen})", "for viewer in range(game.players):"]
        if field.per_seat:
            piles = f"{own}[viewer, owner], shown{n}[viewer, owner], {of}[owner], held{n}[owner]"
            after += ["    for owner in range(game.players):"]
            after += [f"        forget_cards({piles}, surfaced{n}[viewer], owner == mover)"]
        else:
            piles = f"{own}[viewer], shown{n}[viewer], {of}, held{n}"
            after += [f"    forget_cards({piles}, surfaced{n}[viewer], False)"]
    return before, after


def _unseen(blueprint: Blueprint, kinds: tuple[str, ...]) -> str:
    """An expression with a row for each viewer: how many of each kind are out of its sight."""
    terms = ["np.zeros((game.players, 1), int)"]
    for name, field in blueprint.fields.items():
        if (field.kind, field.private, field.names) == ("pile", True, kinds):
            terms.append(
                f"game.{name}.sum(axis=0) - game.{name}" if field.per_seat else f"game.{name}"
            )
    return " + ".join(terms)
