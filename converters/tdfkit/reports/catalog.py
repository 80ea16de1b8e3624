"""The catalog: a mod's units, weapons, features, menus, maps and assets, ready for JSON."""

from collections.abc import Iterable, Iterator
from typing import cast

from ..game import trainz
from ..game.definitions import Definition
from ..game.loading import group
from ..game.menus import MenuEntry
from ..game.model import Game
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold
from .catalog_maps import describe_map
from .catalog_types import Asset, Catalog, Feature, Menu, MenuItem, Problem, Unit, Weapon
from .catalog_values import Legend, listed, raw_texts

VERSION = 1

_LISTED_KINDS = ("unit", "weapon", "feature", "map", "asset")


def build_catalog(game: Game) -> Catalog:
    """The mod's own definitions, with the weapons and wrecks that its units take from the base."""
    legend = Legend()
    own = {kind: [d for d in game.index.loaded(kind).values() if not d.from_base] for kind in _LISTED_KINDS}
    units = _in_order(own["unit"])
    links = (link for unit in units for link in game.references.links(unit) if link.kind == "weapon")
    weapons = _in_order([*own["weapon"], *filter(None, map(game.references.resolve, links))])
    features = _in_order(
        [*own["feature"], *(wreck for unit in units for wreck in game.references.wrecks(unit))]
    )
    everyone = _in_order(game.index.loaded("unit").values())
    carriers = group(
        (w, unit.name) for unit in everyone for w in dict.fromkeys(game.references.weapons(unit).values())
    )
    wreck_of = group((wreck, unit.name) for unit in everyone for wreck in game.references.wrecks(unit))
    catalog: Catalog = {
        "version": VERSION,
        "dialect": game.dialect,
        "units": [_unit(game, unit, legend) for unit in units],
        "weapons": [_weapon(game, weapon, carriers.get(weapon, []), legend) for weapon in weapons],
        "features": [_feature(game, feature, wreck_of.get(feature, []), legend) for feature in features],
        "menus": list(_menus(game)),
        "maps": [describe_map(game.maps[definition], legend) for definition in _in_order(own["map"])],
        "assets": [_asset(game, asset) for asset in _in_order(own["asset"])],
        "fields": legend.fields,
        "figures": legend.figures,
        "diagnostics": [_problem(diagnostic) for diagnostic in _diagnostics(game)],
    }
    if not (any(own.values()) or catalog["menus"] or catalog["diagnostics"]):
        message = f"no unit, weapon, feature, menu, map or asset was found, reading as '{game.dialect}'"
        catalog["diagnostics"].append(_problem(Diagnostic("empty-catalog", "warning", message)))
    return catalog


def _in_order(definitions: Iterable[Definition]) -> list[Definition]:
    return sorted(dict.fromkeys(definitions), key=lambda definition: definition.key)


def _unit(game: Game, unit: Definition, legend: Legend) -> Unit:
    builders = _in_order(
        filter(None, (game.index.find("unit", key) for key in game.menus.builders.get(unit.key, ())))
    )
    times = {builder.name: game.stats.build_seconds(unit, builder) for builder in builders}
    return {
        **legend.describe(game, unit),
        "description": str(unit.value("description") or ""),
        "side": str(unit.value("side") or ""),
        "armor_class": game.stats.armor_class(unit),
        "weapons": [weapon.name for weapon in game.references.weapons(unit).values()],
        "wrecks": [wreck.name for wreck in game.references.wrecks(unit)],
        "builders": list(times),
        "builds": _unit_ids(game, game.menus.by_builder.get(unit.key, [])),
        "build_seconds": {name: legend.figure("unit", "build_seconds", t) for name, t in times.items() if t},
    }


def _weapon(game: Game, weapon: Definition, carriers: list[str], legend: Legend) -> Weapon:
    links = game.references.referrers("weapon", weapon.key)
    exploding = _in_order(link.source for link in links if link.key in ("explodeas", "selfdestructas"))
    described = legend.describe(game, weapon)
    if exploding and not carriers:  # it goes off once, whatever its reload time says
        described["derived"].pop("dps", None)
    return {
        **described,
        "damage": game.stats.damage(weapon),
        "carriers": carriers,
        "explosion_of": [unit.name for unit in exploding],
    }


def _feature(game: Game, feature: Definition, wreck_of: list[str], legend: Legend) -> Feature:
    return {**legend.describe(game, feature), "wreck_of": wreck_of}


def _menus(game: Game) -> Iterator[Menu]:
    for key, entries in sorted(group((fold(entry.builder), entry) for entry in game.menus.entries).items()):
        builder = game.index.find("unit", key)
        if (builder and not builder.from_base) or not all(entry.source.from_base for entry in entries):
            yield {
                "id": builder.name if builder else entries[0].builder,
                "units": _unit_ids(game, game.menus.by_builder.get(key, [])),
                "entries": [_menu_item(game, entry) for entry in entries if not entry.ignored],
                "ignored": [_menu_item(game, entry) for entry in entries if entry.ignored],
            }


def _unit_ids(game: Game, entries: list[MenuEntry]) -> list[str]:
    return list(dict.fromkeys(_unit_id(game, entry.unit) for entry in entries))


def _unit_id(game: Game, name: str) -> str:
    unit = game.index.find("unit", name)
    return unit.name if unit else name


def _menu_item(game: Game, entry: MenuEntry) -> MenuItem:
    return {
        "id": _unit_id(game, entry.unit),
        "page": entry.page,
        "button": entry.button,
        "file": entry.node.file,
        "line": entry.node.line,
        "reason": entry.ignored.message if entry.ignored else None,
    }


def _asset(game: Game, asset: Definition) -> Asset:
    kuid = trainz.kuid_of(asset)
    return {
        **listed(asset),
        "kuid": asset.node.get("kuid"),
        "version": kuid.version if kuid else None,
        "kind": asset.node.get("kind"),
        "build": asset.node.get("trainz-build"),
        "dependencies": [
            {
                "id": trainz.asset_key(needed.kuid),
                "kuid": needed.node.value,
                "version": needed.kuid.version,
                "name": needed.name,
                "included": game.index.find("asset", trainz.asset_key(needed.kuid)) is not None,
            }
            for needed in trainz.dependencies(asset)
        ],
        "raw": raw_texts(asset, children=False),
    }


def _diagnostics(game: Game) -> Iterator[Diagnostic]:
    """What explains a gap in the catalog, or casts doubt on an entry. The rest is for lint to say."""
    mod = game.mod
    yield from mod.diagnostics
    if mod.lone:
        yield from mod.tree(mod.paths[0]).diagnostics
    for file in game.index.unreadable():
        if file.from_base or not mod.lone:
            yield from (fault for fault in file.tree.diagnostics if fault.severity == "error")
    for kind in _LISTED_KINDS:
        for definition in game.index.definitions(kind):
            if definition.from_base:
                continue
            place, subject = definition.node, f"{kind} {definition.name}"
            if reason := game.why_ignored(definition):
                yield place.diagnostic(reason.code, "note", f"{subject} is left out: {reason.message}")
            else:
                for doubt in game.index.doubts(definition):
                    yield place.diagnostic(doubt.code, "warning", f"{subject}: {doubt.message}")


def _problem(diagnostic: Diagnostic) -> Problem:
    return cast(Problem, diagnostic._asdict())
