"""What a mod does to the game beneath it: what it adds, overrides and hides."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..text.encodings import fold
from .definitions import Definition
from .menus import MenuEntry
from .model import Game

_KINDS = ("unit", "weapon", "feature", "moveclass", "sound", "armor", "side", "buildlist", "map", "asset")
_MENU_ROLES = ("download", "guis", "gamedata", "canbuild")


class Override(NamedTuple):
    definition: Definition
    replaced: Definition
    """The base's definition of that name."""
    in_effect: bool
    """False where the game keeps the base's after all, or may."""


class Loss(NamedTuple):
    """A definition of the base that the game no longer has once the mod is installed."""

    definition: Definition
    path: str
    """The mod's file that hides or displaces it; "" if that is not known."""
    by: Definition | None
    """The mod's weapon that takes its ID, where that is the cause."""
    users: list[Definition]
    """The units that still name it, directly or through a wreck."""


class Account(NamedTuple):
    added: list[Definition]
    overridden: list[Override]
    lost: list[Loss]
    lost_entries: list[tuple[MenuEntry, str]]
    """The base's menu entries that are gone though both units remain, each with the mod's file that hides it."""
    replaced_files: list[str]
    """The mod's files that hide one of the base's, art included."""

    def to_dict(self) -> dict[str, Any]:
        """The `over_base` of a catalog or a lint report."""
        hidden = [
            {
                **_named(loss.definition),
                "hidden_by": loss.path or None,
                "used_by": [u.name for u in loss.users],
            }
            for loss in self.lost
        ]
        for entry, path in self.lost_entries:
            named = {"kind": "menuentry", "id": f"{entry.builder}/{entry.unit}", "file": entry.node.file}
            hidden.append({**named, "hidden_by": path, "used_by": [entry.builder]})
        return {
            "adds": list(map(_named, self.added)),
            "overrides": [
                {**_named(own), "base_file": replaced.node.file, "in_effect": in_effect}
                for own, replaced, in_effect in self.overridden
            ],
            "hides": hidden,
            "replaced_files": self.replaced_files,
        }


def account_of(game: Game) -> Account:
    """`game` must have a base."""
    base = game.base
    assert base is not None
    added, overridden, lost = [], [], []
    for kind in _KINDS:
        if kind not in game.index.roles or not (game.index.scripts or game.files.own(game.index.roles[kind])):
            continue
        for found in game.index.definitions(kind):
            if found.from_base:
                continue
            taken, replaced = game.index.find(kind, found.key), base.index.find(kind, found.key)
            if replaced and (taken is found or (taken and taken.from_base)):
                overridden.append(Override(found, replaced, taken is found))
            elif taken is found:
                added.append(found)
        for found in _at_risk(game, base, kind):
            if not (game.index.find(kind, found.key) or game.index.may_define(kind, found.key)):
                lost.append(_loss(game, found))
    replaced_files = [path for path in game.mod.paths if base.art.find("", path)]
    return Account(added, overridden, lost, _lost_entries(game, base), replaced_files)


def _at_risk(game: Game, base: Game, kind: str) -> Iterable[Definition]:
    """The base's loaded definitions of a kind that the mod could make it lose."""
    if game.index.scripts or kind in game.index.interdependent:
        return base.index.loaded(kind).values()
    hidden = filter(game.files.hider_of, base.index.files_of(kind))
    return [
        d for file in hidden for d in base.index.definitions_of(file) if base.index.find(kind, d.key) is d
    ]


def _named(definition: Definition) -> dict[str, Any]:
    return {"kind": definition.kind, "id": definition.name, "file": definition.node.file}


def _loss(game: Game, lost: Definition) -> Loss:
    reasons = (game.why_ignored(rival) for rival in game.index.named(lost.kind, lost.key))
    by = next((why.by for why in reasons if why and why.by and not why.by.from_base), None)
    hider = game.files.hider_of(lost.file)
    path = by.path if by else hider.path if hider else ""
    return Loss(lost, path, by, game.references.units_reached(lost.kind, lost.key))


def _lost_entries(game: Game, base: Game) -> list[tuple[MenuEntry, str]]:
    roles = (role for role in _MENU_ROLES if game.mod.files(role))
    hiders = {
        file: hider
        for role in roles
        for file in base.files.listing(role)
        if (hider := game.files.hider_of(file))
    }
    lost = []
    for builder, entries in base.menus.by_builder.items() if hiders else ():
        kept = game.menus.by_builder.get(builder, [])
        for entry in entries:
            hider = hiders.get(entry.source.file)
            remains = game.menus.has_unit(builder) and game.menus.has_unit(entry.unit)
            if hider and hider.tree.ok and remains and not any(_serves_for(other, entry) for other in kept):
                lost.append((entry, hider.path))
    return lost


def _serves_for(kept: MenuEntry, entry: MenuEntry) -> bool:
    return fold(kept.unit) == fold(entry.unit) and (
        kept.for_player if entry.for_player else kept.for_computer
    )
