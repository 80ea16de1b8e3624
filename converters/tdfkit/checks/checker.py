"""Runs the rules over a mod. Each dialect adds its own in a subclass.

The rules are grouped by what they read, so that a diff can run only those that a change may affect: a file's
syntax, a definition `alone`, a definition `joined` to the others, and a builder's menu.
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from importlib import import_module
from typing import ClassVar, NamedTuple

from ..game.definitions import Definition
from ..game.files import parse_all
from ..game.maps import GameMap, Schema
from ..game.model import Game
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from . import maps
from .findings import Finding, finding, owner_of
from .keys import KeyChecker
from .menus import check_menus
from .references import References
from .rules import Levels
from .severity import as_the_game_takes_it

_LINE_NUMBER = re.compile(r"at line [0-9]+")
_MENU_KINDS = ("buildlist", "menuentry")
_KEY_OF_DOUBT = {
    "copyright-gate": "copyright",
    "version-gate": "version",
    "file-name": "unitname",
    "weapon-id-range": "id",
    "weapon-id-taken": "id",
    "weapon-id-zero": "id",
}
MODEL_KEYS = {"unit": "objectname", "feature": "object", "weapon": "model"}


class Scope(NamedTuple):
    """What each group of rules runs on."""

    paths: list[str]
    alone: list[Definition]
    joined: list[Definition]
    builders: Collection[str] | None
    """Whose menus; None for everyone's."""
    twins: Mapping[Definition, Definition]
    """For a definition that is checked `alone` in two versions, the other. Findings that they share may be skipped."""


def checker_for(game: Game, levels: Levels, keys: KeyChecker | None = None) -> "Checker":
    """`keys` shares verdicts with the checker of another version of the mod."""
    checks: type[Checker] = import_module(f".dialects.{game.dialect}", __package__).Checks
    return checks(game, levels, keys or KeyChecker(game.dialect, levels.off))


class Checker:
    """What the dialects share."""

    main_sections: ClassVar[Mapping[str, str]] = {"units": "UNITINFO", "maps": "GlobalHeader"}
    """By role, the section without which a file defines nothing."""
    offered_keys: ClassVar[Mapping[str, Collection[str]]] = {}
    """By kind, the keys of a definition that bear on findings in other files."""
    joined_keys: ClassVar[Collection[str]] = ()
    """The keys, besides references, that `joined` reads."""
    damage_targets: ClassVar[str] = ""
    """The kind that the keys of [DAMAGE] name."""

    def __init__(self, game: Game, levels: Levels, keys: KeyChecker) -> None:
        self.game = game
        self.other_game = game  # the version that the twins of a scope belong to
        self.mod = game.mod
        self.levels = levels
        self.keys = keys
        self._twins: Mapping[Definition, Definition] = {}

    @cached_property
    def references(self) -> References:
        return References(self.game)

    def everything(self) -> Scope:
        paths = self.parse(self.mod.paths)
        definitions = [found for path in paths for found in self.game.index.definitions_in(path)]
        return Scope(paths, definitions, definitions, None, {})

    def run(self, scope: Scope) -> list[Finding]:
        self._twins = scope.twins
        found: list[Finding] = []
        for path in scope.paths:
            tree, definitions = self.tree(path), self.game.index.definitions_in(path)
            if tree.notes:
                found += _owned(self.syntax(path, tree), path, definitions)
            found += self.outside_sections(path, tree)
            if not definitions:
                found += self.defines_nothing(path, tree)
        for definition in scope.alone:
            found += self.alone(definition)
        for definition in scope.joined:
            found += self.joined(definition)
        if scope.builders is None or scope.builders:
            found += check_menus(self.game, self.references, scope.builders)
        return [item for item in found if item.code not in self.levels.off]

    def parse(self, paths: Iterable[str]) -> list[str]:
        """The data files among the paths, loaded by the engine or not, which are parsed in batches."""
        files = {path: self.game.files.file(path) for path in paths if self.mod.is_data(path)}
        parse_all(file for file in files.values() if file)
        self.mod.trees(path for path, file in files.items() if not file)
        return list(files)

    def tree(self, path: str) -> Tree:
        file = self.game.files.file(path)
        return file.tree if file else self.mod.tree(path)

    def data(self, path: str) -> bytes:
        file = self.game.files.file(path)
        return (file and file.data) or self.tree(path).data

    # One file

    def syntax(self, path: str, tree: Tree) -> list[Diagnostic]:
        """The scanner's diagnostics, at the level that they have for this file."""
        return [as_the_game_takes_it(found, path, tree) for found in tree.diagnostics]

    def outside_sections(self, path: str, tree: Tree) -> Iterator[Finding]:
        if tree.ok and tree.rules.has_brackets and self.mod.role(path):
            # A key that holds stray text has its own warning.
            for field in [field for field in tree.root.fields() if field.name.isidentifier()][:1]:
                message = f"{excerpt(field.name)} is outside every section, so it belongs to no definition"
                hint = "Move it into its section. In YAML, indent it."
                yield Finding("key-outside-section", "", field.key, path, field, message=message, hint=hint)

    def defines_nothing(self, path: str, tree: Tree) -> Iterator[Finding]:
        section = self.main_sections.get(self.mod.role(path) or "")
        if section and tree.ok and tree.data:  # an empty file is a way to hide one of the base
            place = next(iter(tree.root.children()), tree.root)
            message = f"there is no [{section}], so the file defines nothing"
            yield Finding("missing-section", "", "", path, place, message=message)

    def alone(self, definition: Definition) -> Iterator[Finding]:
        """What is wrong with a definition whatever the other files hold."""
        yield from self.keys.check(definition, definition, self._twins.get(definition))
        if definition.kind == "unit":
            yield from self.doubts(definition)
        elif definition.kind == "map":
            yield from self.check_map(self.game.maps[definition])

    def doubts(self, definition: Definition) -> Iterator[Finding]:
        for reason in self.game.index.doubts(definition):
            yield finding(reason.code, definition, reason.message, key=_KEY_OF_DOUBT.get(reason.code, ""))

    def check_map(self, game_map: GameMap) -> Iterator[Finding]:
        for schema in game_map.schemas:
            yield from self.check_schema(game_map, schema)
            if not game_map.definition.number("ismission"):
                yield from maps.check_starts(game_map, schema)

    def check_schema(self, game_map: GameMap, schema: Schema) -> Iterator[Finding]:
        twin = self._twins.get(game_map.definition)
        return maps.check_schema(game_map, schema, self.keys, self.other_game.maps[twin] if twin else None)

    # One file among the others

    def joined(self, definition: Definition) -> Iterator[Finding]:
        """What is wrong with a definition given the rest of the mod. `joins_alike` knows what it reads."""
        kind, references = definition.kind, self.references
        if kind == "menuentry":
            return
        if self.game.why_ignored(definition):
            yield from self.unread(definition)
            return
        if kind in _MENU_KINDS or kind == "armor":
            return
        for link in self.game.references.links(definition):
            if references.absent(link.kind, link.name):
                yield from references.check(link)
        if kind == "map":
            yield from maps.check_placed_names(self.game.maps[definition], references)
        elif kind in MODEL_KEYS and references.models.shipped:
            name = definition.text(MODEL_KEYS[kind]) or ""
            yield from references.check_model(definition, MODEL_KEYS[kind], name, self.model_files(name))
        if kind == "weapon" and self.damage_targets:
            yield from self._damage_targets(definition)

    def unread(self, definition: Definition) -> Iterator[Finding]:
        reason = self.game.why_ignored(definition)
        if reason is None or reason.code == "repeated-section" or definition.owner:
            return
        code, by = reason.code, reason.by
        if code == "duplicate-name" and by:
            if by.file is definition.file and by.node.key == definition.node.key and self.repeats_warn(by):
                return
            if by.from_base:
                return  # a mod is meant to replace what its base defines
            code = "duplicate-unit" if definition.kind == "unit" else code
        key = _KEY_OF_DOUBT.get(code, "")
        detail = by.key if by else ""
        # The weapon that takes a slot may leave [DAMAGE] entries in place, but the clash is certain.
        unsure = reason.disputed and (by is None or by.from_base)
        yield finding(code, definition, reason.message, key=key, detail=detail, unsure=unsure)

    def repeats_warn(self, definition: Definition) -> bool:
        """Does the scanner's warning of a repeated section stand for this definition?"""
        return True

    def model_files(self, name: str) -> list[str]:
        """The files in objects3d, any of which would serve for a model's name."""
        return [f"{name}.3do"]

    def damage_fault(self, name: str) -> str:
        return f"[DAMAGE] names {excerpt(name)}, which is no unit"

    def _damage_targets(self, weapon: Definition) -> Iterator[Finding]:
        kind, references = self.damage_targets, self.references
        section = weapon.node.section("damage")
        for key in weapon.texts("damage"):
            if key != "default" and references.absent(kind, key):
                yield finding(
                    "unknown-damage-target",
                    weapon,
                    self.damage_fault(key),
                    key=key,
                    node=section,
                    detail=key,
                    hint=references.hint(kind, key),
                )

    # What a diff needs to know

    def offer(self, definition: Definition) -> Hashable:
        """All that findings in other files can learn from a definition."""
        offered = tuple(map(definition.node.get, self.offered_keys.get(definition.kind, ())))
        return definition.kind, definition.key, definition.node.key, offered

    def joins_alike(self, old: Definition, new: Definition) -> bool:
        """Do two versions agree on all that `joined` reads from them, and on their `offer`?"""
        kind = new.kind
        if kind not in MODEL_KEYS or old.node.key != new.node.key:
            return False
        read = (MODEL_KEYS[kind], *self.joined_keys, *self.offered_keys.get(kind, ()))
        for key, _ in old.texts().items() ^ new.texts().items():
            field = new.field(key)
            if (field and field.target) or key in read:
                return False
        return kind != "weapon" or old.texts("damage").keys() == new.texts("damage").keys()


def _owned(diagnostics: list[Diagnostic], path: str, definitions: list[Definition]) -> Iterator[Finding]:
    """Gives each syntax diagnostic to the definition that it stands in, so that the two can move together."""
    lines = [definition.node.line for definition in definitions] if definitions[1:] else []
    for diagnostic in diagnostics:
        owner = ""
        if definitions and diagnostic.code != "bom":
            owner = owner_of(definitions[max(bisect_right(lines, diagnostic.line) - 1, 0)])
        detail = fold(_LINE_NUMBER.sub("before it", diagnostic.message))
        yield Finding(diagnostic.code, owner, f"{diagnostic.severity} {detail}", path, diagnostic)
