"""What Total Annihilation punishes in silence."""

from collections.abc import Iterator

from ...game.definitions import Definition
from ...game.maps import GameMap, Schema
from ...game.ta import meteors
from ...game.ta.index import TaIndex
from ...game.ta.ota import DIFFICULTIES, NETWORK_TYPES
from ...game.ta.units import TERRAIN_KEYS
from ...syntax.tree import Tree
from ...text.diagnostics import Diagnostic, excerpt
from ...text.encodings import fold
from ...text.suggestions import did_you_mean
from .. import maps
from ..checker import Checker
from ..findings import Finding, finding
from ..units import check_script, check_yardmap_size

_CELLS = frozenset(".oOcCyYwfG")
_FLAT_FOLDERS = {"units": ".fbi", "weapons": ".tdf", "download": ".tdf", "maps": ".ota"}
_SCHEMA_TYPES = (*NETWORK_TYPES, *DIFFICULTIES)


class Checks(Checker):
    offered_keys = {"weapon": ("id",), "unit": ("builder",), "moveclass": TERRAIN_KEYS}  # noqa: RUF012
    joined_keys = ("yardmap", "bmcode", "unitname", *TERRAIN_KEYS)
    damage_targets = "unit"

    def syntax(self, path: str, tree: Tree) -> list[Diagnostic]:
        found = super().syntax(path, tree)
        if all(diagnostic.code != "repeated-section" for diagnostic in found):
            return found
        # Where the loader goes by position, a repeated name loses nothing.
        if fold(path).endswith(".gui"):  # the game's own build menus repeat their gadgets' names
            return [diagnostic for diagnostic in found if diagnostic.code != "repeated-section"]
        definitions = self.game.index.definitions_in(path)
        nodes = [d.node for d in definitions if d.kind in ("weapon", "menuentry")]
        for schema in (s for d in definitions if d.kind == "map" for s in self.game.maps[d].schemas):
            nodes += [start.node for start in schema.starts]
            nodes += [*schema.units.nodes, *schema.features.nodes]
        places = {(node.line, node.column + bracket) for node in nodes for bracket in (0, 1)}
        return [d for d in found if d.code != "repeated-section" or (d.line, d.column) not in places]

    def repeats_warn(self, definition: Definition) -> bool:
        return definition.kind != "weapon"

    def defines_nothing(self, path: str, tree: Tree) -> Iterator[Finding]:
        for found in super().defines_nothing(path, tree):
            if self.mod.role(path) == "units":
                found = found._replace(message=f"{found.message}, and the game loads no unit after it")
            yield found
        top, _, rest = fold(path).partition("/")
        for role, suffix in _FLAT_FOLDERS.items() if "/" in rest and not self.mod.loose else ():
            if top == self.mod.folder(role) and rest.endswith(suffix):
                message = f"the game does not look in the subfolders of {excerpt(top)}"
                yield Finding("unread-file", "", "", path, tree.root, message=message)

    def alone(self, definition: Definition) -> Iterator[Finding]:
        yield from super().alone(definition)
        if definition.kind == "unit":
            yield from _check_unit(definition)

    def joined(self, definition: Definition) -> Iterator[Finding]:
        # A number is no name, but it selects a sound category by position.
        by_position = definition.texts().get("soundcategory", "").isdecimal()
        for found in super().joined(definition):
            if not (by_position and found.code == "unknown-sound-category"):
                yield found
        if definition.kind == "weapon" and not self.game.why_ignored(definition):
            yield from self.doubts(definition)
            yield from self._takes_from_base(definition)
        elif definition.kind == "unit" and not self.game.why_ignored(definition):
            yield from self._check_terrain(definition)
            yield from self._check_script(definition)

    def unread(self, definition: Definition) -> Iterator[Finding]:
        reason = self.game.why_ignored(definition)
        by = reason and reason.by
        for found in super().unread(definition):
            if found.code != "weapon-id-taken" or not by or by.key != definition.key:
                yield found
            elif not by.from_base:  # a second copy of one weapon: nothing that names it is left unarmed
                yield found._replace(code="duplicate-name")

    def damage_fault(self, name: str) -> str:
        return f"{super().damage_fault(name)}; if it is a category, the game may not apply it"

    def check_map(self, game_map: GameMap) -> Iterator[Finding]:
        about = game_map.definition
        if all(schema.ignored for schema in game_map.schemas):
            yield finding("no-schema", about, "there is no [Schema 0], so the map cannot be played")
        chosen = {game_map.schema_for_players(count) for count in range(1, game_map.max_players + 1)}
        chosen |= {game_map.schema_for_difficulty(difficulty) for difficulty in DIFFICULTIES}
        for schema in game_map.schemas:
            if not schema.ignored:
                yield from self.check_schema(game_map, schema)
                yield from _check_schema_use(game_map, schema, schema in chosen)
                yield from _check_meteors(about, schema)
            elif schema.ignored.code != "repeated-section":
                code, message = (
                    schema.ignored.code,
                    f"{excerpt(schema.name)} is not read: {schema.ignored.message}",
                )
                yield finding(code, about, message, node=schema.node, detail=schema.node.key)

    def _takes_from_base(self, weapon: Definition) -> Iterator[Finding]:
        assert isinstance(self.game.index, TaIndex)
        for other in self.game.index.weapon_table.replaced_by(weapon):
            if other.from_base and other.key != weapon.key:
                message = f"its ID is also that of {other.name} in the base's {other.path}"
                yield finding("weapon-id-taken", weapon, message, key="id", detail=other.key, unsure=True)

    def _check_terrain(self, unit: Definition) -> Iterator[Finding]:
        texts = unit.texts()
        move_class = self.game.references.linked(unit, "movementclass")
        if move_class:
            in_effect = self.game.stats.overrides(move_class)
            for key in TERRAIN_KEYS:
                if key in texts and unit.number(key) != in_effect[key] and (field := unit.field(key)):
                    message = (
                        f"{field.key} {excerpt(texts[key])} is not read: "
                        f"movement class {move_class.name} makes it {in_effect[key]}"
                    )
                    yield finding("set-by-class", unit, message, key=key, detail=f"{key}={texts[key]}")
        elif texts.get("movementclass"):
            return  # its footprint may come from a class that we cannot see
        if "yardmap" in texts and not unit.number("bmcode"):
            cells = sum(cell in _CELLS for cell in texts["yardmap"])
            if cells != 1:  # one cell is the usual way to fill any footprint
                yield from check_yardmap_size(unit, cells, move_class or unit)

    def _check_script(self, unit: Definition) -> Iterator[Finding]:
        scripts = self.references.scripts
        own, by_model = f"{unit.name}.cob", f"{unit.text('objectname')}.cob"
        if scripts.holds([by_model]) and not scripts.holds([own]):
            message = f"its script is {excerpt(by_model)}, but the game may look only for {excerpt(own)}"
            yield finding("script-name", unit, message, key="objectname")
        else:
            yield from check_script(unit, scripts, [own])


def _check_unit(unit: Definition) -> Iterator[Finding]:
    texts = unit.texts()
    for key in ("weapon4", "weapon5"):
        if texts.get(key):
            yield finding("unread-weapon", unit, "a unit has three weapon slots", key=key, detail=key)
    if not unit.number("bmcode"):
        if strange := "".join(sorted(set("".join(texts.get("yardmap", "").split())) - _CELLS)):
            message = f"{excerpt(strange)} in YardMap is no cell, and may be skipped"
            hint = "The cells are . o O c C y Y w f G."
            yield finding("yardmap-cell", unit, message, key="yardmap", detail=strange, hint=hint)
        return
    if "yardmap" in texts:
        yield finding("mobile-yardmap", unit, "YardMap is read only when BMcode is 0", key="yardmap")
    for key in ("BrakeRate", "TurnRate") if unit.number("maxvelocity") else ():
        if not unit.number(fold(key)):
            message = f"it moves, and its {key} is 0, which the game divides by"
            yield finding("zero-rate", unit, message, key=key, detail=key)


def _check_schema_use(game_map: GameMap, schema: Schema, chosen: bool) -> Iterator[Finding]:
    about, node, kind = game_map.definition, schema.node, fold(schema.type)
    if kind not in _SCHEMA_TYPES:
        message = f"{excerpt(schema.name)} is never chosen, as its Type is {excerpt(schema.type)}"
        hint = did_you_mean(kind, map(str.title, _SCHEMA_TYPES)) or "Write Network 1, Easy, Medium or Hard."
        yield finding("schema-type", about, message, key="type", node=node, detail=node.key, hint=hint)
        return
    if kind in NETWORK_TYPES:
        yield from maps.check_starts(game_map, schema)
    if not chosen and (schema.starts or kind not in NETWORK_TYPES):
        reason = "for every number of players" if kind in NETWORK_TYPES else "of its difficulty"
        message = f"{excerpt(schema.name)} is never chosen: the game takes another schema {reason}"
        yield finding("schema-shadowed", about, message, node=node, detail=node.key)


def _check_meteors(about: Definition, schema: Schema) -> Iterator[Finding]:
    record = schema.record
    zeros = [key for key in meteors.NUMBERS if not record.number(key)]
    # With none of the numbers given, the defaults are what was meant.
    if (
        meteors.takes_defaults(record)
        and len(zeros) < len(meteors.NUMBERS)
        and (field := record.field(zeros[0]))
    ):
        message = f"{field.key} is 0 or missing, so all five meteor settings come from {meteors.TABLE}"
        yield finding(
            "meteor-defaults", about, message, key=zeros[0], node=schema.node, detail=schema.node.key
        )
