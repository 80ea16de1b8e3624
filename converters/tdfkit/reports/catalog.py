"""The catalog: a mod's units, weapons, features, menus, sides, maps and assets, ready for JSON."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property

from ..game import trainz
from ..game.addons import account_of
from ..game.definitions import Definition
from ..game.loading import group
from ..game.model import Game
from ..game.stats import EXPLOSION_KEYS
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold
from ..text.progress import track
from .catalog_files import Checksums
from .catalog_maps import describe_map
from .catalog_menus import describe_menus, describe_sides, unit_ids
from .catalog_values import Json, Legend, listed, raw_texts

VERSION = 1
KINDS = ("unit", "weapon", "feature", "menu", "map", "asset")

_DEFINED_KINDS = ("unit", "weapon", "feature", "map", "asset")

NameFilter = Callable[[str, str], bool]
"""Whether to list the thing with this ID and display name."""


def build_catalog(game: Game, kinds: Collection[str], wanted: NameFilter) -> Json:
    """The mod's own definitions, with the weapons and wrecks that its units take from the base.

    A unit that is `wanted` brings its weapons, wrecks and menu.
    """
    own = {kind: [d for d in game.index.loaded(kind).values() if not d.from_base] for kind in _DEFINED_KINDS}
    chosen = {kind: [d for d in found if wanted(d.name, d.title)] for kind, found in own.items()}
    references = game.references
    for unit in chosen["unit"]:
        links = (link for link in references.links(unit) if link.kind == "weapon")
        chosen["weapon"] += filter(None, map(references.resolve, links))
        chosen["feature"] += references.wrecks(unit)
    builders = {unit.name for unit in chosen["unit"]}
    chosen = {kind: _in_order(found) if kind in kinds else [] for kind, found in chosen.items()}
    writer = _Writer(game, Checksums(game, chosen["unit"] + chosen["map"]))
    menus = describe_menus(game) if "menu" in kinds else ()
    catalog: Json = {
        "version": VERSION,
        "dialect": game.dialect,
        "units": [writer.unit(found) for found in track(chosen["unit"], "Listing units")],
        "weapons": [writer.weapon(found) for found in track(chosen["weapon"], "Listing weapons")],
        "features": list(map(writer.feature, chosen["feature"])),
        "menus": [menu for menu in menus if menu["id"] in builders or wanted(menu["id"], "")],
        "sides": list(describe_sides(game)),
        "maps": list(map(writer.map, chosen["map"])),
        "assets": list(map(writer.asset, chosen["asset"])),
        "over_base": account_of(game).to_dict() if game.base else None,
        "fields": writer.legend.fields,
        "figures": writer.legend.figures,
    }
    diagnostics = list(dict.fromkeys([*_diagnostics(game), *writer.checksums.faults]))
    if not (any(own.values()) or diagnostics or any(describe_menus(game))):
        message = f"no unit, weapon, feature, menu, map or asset was found, reading as '{game.dialect}'"
        diagnostics.append(Diagnostic("empty-catalog", "warning", message))
    return catalog | {"diagnostics": [found.to_dict() for found in diagnostics]}


class _Writer:
    """Makes the entry of each kind of definition."""

    def __init__(self, game: Game, checksums: Checksums) -> None:
        self.game = game
        self.legend = Legend(game)
        self.checksums = checksums

    def unit(self, unit: Definition) -> Json:
        game, legend = self.game, self.legend
        found = (game.index.find("unit", key) for key in game.menus.builders.get(unit.key, ()))
        times = {
            builder.name: game.stats.build_seconds(unit, builder)
            for builder in _in_order(filter(None, found))
        }
        described = legend.describe(unit)
        described["outside"] += self._outside_builders.get(unit.key, [])
        return {
            **described,
            "description": str(unit.value("description") or ""),
            "side": game.sides.of(unit),
            "armor_class": game.stats.armor_class(unit),
            "weapons": [weapon.name for weapon in game.references.weapons(unit).values()],
            "wrecks": [wreck.name for wreck in game.references.wrecks(unit)],
            "builders": list(times),
            "builds": unit_ids(game, (entry.unit for entry in game.menus.by_builder.get(unit.key, ()))),
            "build_seconds": {
                name: legend.figure("unit", "build_seconds", t) for name, t in times.items() if t
            },
            "files": self.checksums.of(unit),
            "picture": None,
        }

    def weapon(self, weapon: Definition) -> Json:
        game, carriers = self.game, self._carriers.get(weapon, [])
        links = game.references.unit_links("weapon", weapon.key)
        exploding = _in_order(link.source for link in links if link.key in EXPLOSION_KEYS)
        damage, intended = game.stats.damage(weapon), game.stats.target_damage(weapon)
        return {
            **self.legend.describe(weapon),
            "damage": damage,
            "target_damage": intended,
            "targets": [key for key, amount in damage.items() if amount == intended != damage["default"]],
            "carriers": carriers,
            "explosion_of": [unit.name for unit in exploding],
        }

    def feature(self, feature: Definition) -> Json:
        return {**self.legend.describe(feature), "wreck_of": self._wreck_of.get(feature, [])}

    def map(self, found: Definition) -> Json:
        return {**describe_map(self.game.maps[found], self.legend), "files": self.checksums.of(found)}

    def asset(self, asset: Definition) -> Json:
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
                    "included": self.game.index.find("asset", trainz.asset_key(needed.kuid)) is not None,
                }
                for needed in trainz.dependencies(asset)
            ],
            "raw": raw_texts(asset, children=False),
        }

    @cached_property
    def _everyone(self) -> list[Definition]:
        return _in_order(self.game.index.loaded("unit").values())

    @cached_property
    def _carriers(self) -> dict[Definition, list[str]]:
        weapons = self.game.references.weapons
        return group((w, unit.name) for unit in self._everyone for w in dict.fromkeys(weapons(unit).values()))

    @cached_property
    def _wreck_of(self) -> dict[Definition, list[str]]:
        return group(
            (wreck, unit.name) for unit in self._everyone for wreck in self.game.references.wrecks(unit)
        )

    @cached_property
    def _outside_builders(self) -> dict[str, list[Json]]:
        """By the key of the unit that they would build."""
        names = {
            (fold(entry.unit), fold(entry.builder)): entry.builder
            for entry in self.game.menus.entries
            if entry.builder and entry.ignored and entry.ignored.code == "unknown-builder"
        }
        return group(
            (unit, {"kind": "unit", "id": name, "key": "builders"}) for (unit, _), name in names.items()
        )


def _in_order(definitions: Iterable[Definition]) -> list[Definition]:
    return sorted(dict.fromkeys(definitions), key=lambda definition: definition.key)


def _diagnostics(game: Game) -> Iterator[Diagnostic]:
    """What explains a gap in the catalog, or casts doubt on an entry. The rest is for lint to say."""
    mod = game.mod
    yield from mod.diagnostics
    yield from game.index.diagnostics
    if mod.lone:
        yield from mod.tree(mod.paths[0]).diagnostics
    for file in game.index.unreadable():
        if (found := file.mod.unreadable(file.path)) and not (file.from_base and found.sections is None):
            yield from found.faults
    for kind in _DEFINED_KINDS:
        for definition in game.index.definitions(kind):
            if definition.from_base:
                continue
            node, subject = definition.node, f"{kind} {definition.name}"
            if reason := game.why_ignored(definition):
                yield node.diagnostic(reason.code, "note", f"{subject} is left out: {reason.message}")
            else:
                for doubt in game.index.doubts(definition):
                    yield node.diagnostic(doubt.code, "warning", f"{subject}: {doubt.message}")
