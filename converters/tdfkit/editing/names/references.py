"""Where in a data file a name stands for a definition.

The rules go by keys and sections, not by what the engine loads: a repeated key, an ignored entry and a template
must follow a rename too.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ...game.model import Game
from ...text.encodings import fold
from ..conventions import conventions
from ..writeback.documents import Item

TEMPLATE = "template"  # the role of a file that may hold any kind

_KINDS_IN_ROLE: dict[str | None, tuple[str, ...]] = {
    "units": ("unit",),
    "weapons": ("weapon",),
    "features": ("feature",),
    "download": ("menuentry",),
    "gamedata": ("side", "buildlist", "sound", "moveclass"),
    "maps": ("map", "schema", "placed-unit", "placed-feature"),
}
_KINDS_IN_ROLE[TEMPLATE] = tuple(chain(*_KINDS_IN_ROLE.values()))
_FILE_OF_SECTIONS = {"weapon": "weapons", "feature": "features", "sound": "sound.tdf", "armor": "armor.txt"}
_NAME_THEN_NUMBERS = re.compile("killunittype|moveunittoradius|unittypekilled|unittypepasses[xz]")
_BUILD_PAGE = re.compile(r"[0-9]\.gui\Z")
_USE_ONLY = re.compile(r"(?:\A|/)useonly/")


class Reference(NamedTuple):
    item: Item
    role: str
    """definition, reference, or mention: a key that is not known to hold a reference, and is left alone."""
    pattern: re.Pattern[str]
    """Its group `name` is the name."""
    in_key: bool = False

    def spellings(self) -> list[str]:
        texts = [self.item.name] if self.in_key else self.item.values
        return [match["name"] for text in texts for match in self.pattern.finditer(text)]


class ReferenceFinder:
    """Finds one name of one kind among the items of a file."""

    def __init__(self, game: Game, kind: str, name: str, templates: Collection[str] = ()) -> None:
        self._game, self._kind, self._key = game, kind, fold(name)
        word = rf"(?P<name>{re.escape(name)})"
        self._kuid = re.compile(rf"(?ai)<kuid2?:{word}(?=[:>])")
        self._whole = re.compile(rf"(?ai)\A\s*{word}\s*\Z")
        self._first = re.compile(rf"(?ai)\A\s*{word}(?=\s*(?:,|\Z))")
        self._listed = re.compile(rf"(?ai)(?:\A|,)\s*{word}\s*(?=,|\Z)")
        self._parent = re.compile(rf"(?ai)\A{word}(?=[/~]|\Z)")
        self._orders = {
            verbs: re.compile(rf"(?ai)(?:\A|,)\s*[{verbs}]\s+{word}(?![^\s,])") for verbs in ("ab", "abg")
        }
        self._is_template = self._key in templates
        if kind == "unit" and "armor" in game.index.kinds:
            self._is_damage_key = not game.index.find("armor", name)
        else:
            self._is_damage_key = kind == "armor" or (kind, conventions(game).damage_keys) == (
                "unit",
                "units",
            )

    def find(self, items: Iterable[Item], path: str, role: str | None) -> Iterator[Reference]:
        path = fold(path)
        naming = [item for item in items if self._key in fold(f"{item.name} {item.value}")]
        # An order to guard names a unit's Ident, or else its type.
        has_ident = any(fold(item.name) == "ident" and self._whole.match(item.value or "") for item in naming)
        for item in naming:
            if self._whole.match(item.name) and (found := self._role_of_key(item, path, role)):
                yield Reference(item, found, self._whole, in_key=True)
            rule = self._rule_for_value(item, path, role, has_ident) if item.values else None
            if rule and (reference := Reference(item, *rule)).spellings():
                yield reference

    def _role_of_key(self, item: Item, path: str, role: str | None) -> str | None:
        parents, file_name = list(map(fold, item.parents)), path.rpartition("/")[2]
        if item.value is None:
            if not parents and _FILE_OF_SECTIONS.get(self._kind, "") in (role, file_name):
                return "definition"
            is_listed = parents == ["canbuild"] or (not parents and _USE_ONLY.search(path))
            return "reference" if self._kind == "unit" and is_listed else None
        if self._kind == "unit" and file_name == "armor.txt":
            return "reference"
        return "reference" if self._is_damage(parents, role) else None

    def _is_damage(self, parents: list[str], role: str | None) -> bool:
        """Whether the keys under these sections name what a weapon hits. A template may be the section itself."""
        if not self._is_damage_key:
            return False
        if parents[-1:] == ["damage"]:
            return role in ("weapons", TEMPLATE)
        is_key = any(self._game.index.table.field(kind, self._key) for kind in ("unit", "weapon", "feature"))
        return role == TEMPLATE and len(parents) == 1 and not is_key

    def _rule_for_value(
        self, item: Item, path: str, role: str | None, has_ident: bool
    ) -> tuple[str, re.Pattern[str]] | None:
        kind, key, parents = self._kind, fold(item.name), list(map(fold, item.parents))
        if key == "$extends":
            return ("reference", self._parent) if self._is_parent(parents, path, role) else None
        if key == "$remove":
            as_field, as_section = item._replace(value=""), item._replace(value=None)
            is_key = self._role_of_key(as_field, path, role) or self._role_of_key(as_section, path, role)
            return ("reference", self._parent) if is_key else None
        if kind == "asset":
            return "definition" if key == "kuid" and not parents else "reference", self._kuid
        if (kind, key, role) == ("unit", "unitname", "units"):
            is_elsewhere = not f"/{path}".endswith(f"/{self._key}.fbi")
            is_stray = is_elsewhere and conventions(self._game).unit_is_named_by_file
            return None if is_stray else ("definition", self._whole)
        if (kind, key) == ("moveclass", "name") and path.endswith("moveinfo.tdf"):
            return "definition", self._whole
        if kind == "unit" and role in ("maps", TEMPLATE):
            if _NAME_THEN_NUMBERS.fullmatch(key):
                return "reference", self._first
            if key == "initialmission":
                return "reference", self._orders["ab" if has_ident else "abg"]
        if kind == "unit" and key == "name" and parents[-1:] == ["common"] and _BUILD_PAGE.search(path):
            return "reference", self._whole
        holders = _KINDS_IN_ROLE.get(role, ())
        fields = [field for holder in holders if (field := self._game.index.table.field(holder, key))]
        if any(field.target == kind for field in fields) or (kind, key) == ("weapon", "meteorweapon"):
            return "reference", self._whole
        return None if fields else ("mention", self._listed)

    def _is_parent(self, parents: list[str], path: str, role: str | None) -> bool:
        """Whether `$extends` finds this definition: a template comes first, then the file's own kind."""
        index = self._game.index
        kinds = sorted(("unit", "weapon", "feature"), key=lambda kind: f"{kind}s" != role)
        candidates = (index.find(kind, self._key) for kind in kinds if kind in index.kinds)
        found = next(filter(None, candidates), None)
        if self._is_template or found is None or found.kind != self._kind:
            return False
        is_itself = fold(found.path) == path and (found.kind == "unit" or parents[:1] == [self._key])
        return not is_itself  # then it extends the base's definition of that name
