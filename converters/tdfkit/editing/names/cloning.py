"""Copies a definition under a new name, with what the copy needs to work in the game."""

import posixpath
import re
from bisect import bisect
from collections.abc import Iterator
from itertools import islice

from ...game.definitions import Definition
from ...game.model import Game
from ...syntax.tree import Node
from ...text.diagnostics import Diagnostic
from ...text.encodings import fold
from ...text.errors import InputError, UsageError
from ..conventions import conventions
from ..plan import Plan, reloaded, some_of
from ..selection import named
from ..values import defined_in_lua, written_text
from ..writeback.documents import Document, TdfDocument
from ..writeback.draft import sections_of
from ..writeback.opening import open_draft
from .clone_menus import add_to_menus
from .gaf import with_picture_renamed
from .mentions import find_mentions
from .named_files import NamedFile, named_files
from .renaming import check_own_name
from .spelling import check_new_name, free_paths, in_case_of

CLONED_KINDS = ("unit", "weapon", "feature", "asset")

_MOST_IDS = 1 << 16  # a patched engine has no known limit


def plan_clone(game: Game, kind: str, old: str, new: str, with_weapons: bool) -> Plan:
    if kind not in CLONED_KINDS:
        message = f"a {kind} cannot be cloned; choose from {', '.join(CLONED_KINDS)}"
        raise UsageError(Diagnostic("bad-kind", "error", message))
    original = named(game, kind, old)
    check_own_name(game, original)
    if in_lua := defined_in_lua(original):
        raise InputError(in_lua._replace(message=in_lua.message.replace("changed", "cloned")))
    check_new_name(game, kind, new)
    cloner = _Cloner(game, original, new)
    if kind == "unit":
        cloner.clone_unit(with_weapons)
    elif kind == "asset":
        cloner.clone_asset()
    else:
        cloner.add_sections({original: new})
    files = cloner.draft.files()
    after = reloaded(game, files)
    if not after.index.find(kind, new):
        message = f"the game would not load the copy of {original.name}"
        faults = [
            found for found in after.mod.diagnostics + after.index.diagnostics if found.severity == "error"
        ]
        raise InputError(original.node.diagnostic("cannot-edit", "error", message), *faults)
    notes = [*cloner.notes, *(_unit_notes(game, after, original, new) if kind == "unit" else ())]
    is_addon = game.mod.base is None and not game.index.definitions("side")
    if is_addon and conventions(game).has_weapon_ids and kind != "feature":
        message = "a new button or weapon ID is free in this mod, but the game that it adds to may use it"
        notes.append(Diagnostic("no-base", "note", message, hint="Name the game with --base."))
    return Plan(files, notes, (game, after))


class _Cloner:
    def __init__(self, game: Game, original: Definition, name: str) -> None:
        self.draft = open_draft(game.mod)
        self.notes: list[Diagnostic] = []
        self._game, self._original, self._name = game, original, name
        self._engine = conventions(game)
        self._free_ids = list(islice(game.index.free_weapon_ids(), _MOST_IDS))

    def clone_unit(self, with_weapons: bool) -> None:
        game, unit = self._game, self._original
        parts = self._new_names(self._wrecks())
        if with_weapons:
            weapons = [weapon for weapon in game.references.weapons(unit).values() if not weapon.owner]
            parts |= self._new_names(weapons)
        variants = (game.index.find("unit", prefix + unit.name) for prefix in self._engine.unit_variants)
        for variant in (unit, *filter(None, variants)):
            document = self.draft.copy(variant.file, self._beside(variant))
            self._name_unit(document, variant)
            self._redirect(document, variant, parts)
        for kind in ("feature", "weapon"):
            self.add_sections({part: name for part, name in parts.items() if part.kind == kind})
        self._copy_named_files()
        self._take_same_damage()
        add_to_menus(game, self.draft, unit, self._name)

    def clone_asset(self) -> None:
        """Its whole folder, beside the original."""
        asset = self._original
        owner, folder = asset.file.mod, posixpath.dirname(asset.path)
        if not folder:
            message = "the copy needs a folder beside the asset's own, so name the folder that holds that"
            raise UsageError(Diagnostic("cannot-edit", "error", message, owner.label))
        new_folder = posixpath.join(posixpath.dirname(folder), f"kuid {self._name.replace(':', ' ')}")
        for path in owner.paths:
            if path == asset.path:
                document = self.draft.copy(asset.file, new_folder + path[len(folder) :])
                document.set((), ["kuid"], f"<kuid:{self._name}>")
            elif path.startswith(f"{folder}/"):
                self.draft.add_copy(owner, path, new_folder + path[len(folder) :])

    def add_sections(self, names: dict[Definition, str]) -> None:
        """Copies weapons or features, all of one kind, into a new file."""
        texts = []
        for definition, name in names.items():
            assert isinstance(definition.node, Node)
            document = TdfDocument(definition.file.tree)
            self._redirect(document, definition, names)
            if definition.kind == "weapon" and self._engine.has_weapon_ids:
                document.set(sections_of(definition), ["ID"], str(_take_id(self._free_ids, definition)))
            damage = written_text(definition, ["damage", self._original.key])
            if damage is not None and self._original.kind == "unit" and self._engine.damage_keys == "units":
                document.set(sections_of(definition), ["DAMAGE", self._name], damage)
            texts.append(document.copy_of(definition.node, name))
        if names:
            newline = b"\r\n" if b"\r\n" in texts[0] else b"\n"
            text = newline.join(text.strip(b"\r\n") + newline for text in texts)
            self.draft.add_text(self._beside(next(iter(names))), text)

    def _wrecks(self) -> list[Definition]:
        """What the unit leaves, and what that leaves in turn, as far as those are named after the unit."""
        references, unit = self._game.references, self._original
        links = [link for link in references.links(unit) if link.kind == "feature"]
        first = [found for link in links if (found := references.resolve(link))]
        return first + [wreck for wreck in references.wrecks(unit) if unit.key in wreck.key]

    def _new_names(self, parts: list[Definition]) -> dict[Definition, str]:
        names: dict[Definition, str] = {}
        for part in dict.fromkeys(parts):
            if defined_in_lua(part) is None:
                names[part] = self._name_for(part, set(map(fold, names.values())))
            elif part.node.file != self._original.node.file:
                message = f"the copy shares the {part.kind} {part.name}, which is defined in Lua"
                self.notes.append(part.node.diagnostic("defined-in-lua", "warning", message))
        return names

    def _name_for(self, part: Definition, taken: set[str]) -> str:
        pattern = re.compile(re.escape(self._original.name), re.IGNORECASE)
        name = pattern.sub(lambda match: in_case_of(match[0], self._name), part.name, count=1)
        if name == part.name:
            name = f"{in_case_of(part.name, self._name)}_{part.name}"
        longest = self._engine.longest_name if part.kind == "weapon" else None
        candidate, number = name[:longest], 1
        while fold(candidate) in taken or self._game.index.named(part.kind, candidate):
            number += 1
            candidate = f"{name[: longest and longest - len(str(number))]}{number}"
        return candidate

    def _beside(self, definition: Definition) -> str:
        """A path for the new file, which is spelt like that of a definition."""
        folder, suffix = posixpath.dirname(definition.path), posixpath.splitext(definition.path)[1]
        stem = posixpath.join(folder, in_case_of(definition.file.stem, self._name))
        return stem + suffix if definition.kind == "unit" else next(free_paths(self._game, stem, suffix))

    def _name_unit(self, document: Document, unit: Definition) -> None:
        sections, texts = sections_of(unit), unit.node.values()
        if "unitname" in texts or not self._engine.unit_is_named_by_file:
            document.set(sections, ["UnitName"], self._name)
        if not texts.get("objectname") and self._engine.model_defaults_to_name:
            document.set(sections, ["Objectname"], self._original.name)
        if texts.get("unitnumber"):
            numbers = (found.texts().get("unitnumber", "") for found in self._game.index.definitions("unit"))
            highest = max((int(text) for text in numbers if re.fullmatch("[0-9]{1,9}", text)), default=0)
            document.set(sections, ["UnitNumber"], str(highest + 1))

    def _redirect(self, document: Document, definition: Definition, names: dict[Definition, str]) -> None:
        """Makes the copy of a definition name the copies of its parts. Its explosions stay shared."""
        references = self._game.references
        for link in references.links(definition):
            target = references.resolve(link)
            is_part = link.kind == "feature" or link.key.startswith("weapon")
            if target in names and is_part and written_text(definition, [link.key]):
                document.set(sections_of(definition), [link.key], names[target])

    def _copy_named_files(self) -> None:
        game, unit = self._game, self._original
        files = named_files(game, unit)
        for file in files:
            path = file.renamed(lambda spelling: in_case_of(spelling, self._name))
            is_shared = file.what in ("definition", "model") or path.lower().endswith(".bos")
            if is_shared or game.art.find("", path):  # the modder may have made it already
                continue
            if _is_button(file):
                picture = file.mod.read(file.path)
                self.draft.add_bytes(path, with_picture_renamed(picture, unit.name, self._name))
            else:
                self.draft.add_copy(file.mod, file.path, path)
        button = f"anims/{self._name}_gadget.gaf"
        has_button = game.art.find("", button) or any(map(_is_button, files))
        if self._engine.has_build_pages and unit.key in game.menus.builders and not has_button:
            message = f"the button of {self._name} has no picture, since {unit.name} has no such file to copy"
            self.notes.append(Diagnostic("not-cloned", "note", message, button))

    def _take_same_damage(self) -> None:
        """Lists the copy wherever a weapon or an armour class lists the original."""
        index, unit = self._game.index, self._original
        places: list[tuple[Definition, tuple[str, ...]]] = []
        if self._engine.damage_keys == "units":
            places = [(weapon, ("DAMAGE",)) for weapon in index.loaded("weapon").values()]
        elif self._engine.damage_keys == "classes":
            places = [(armor, ()) for armor in index.loaded("armor").values()]
        left = []
        for holder, sections in places:
            if unit.key not in holder.texts(fold("".join(sections))):
                continue
            text = written_text(holder, (*sections, unit.key))
            if holder.from_base or text is None or defined_in_lua(holder):
                left.append(holder.name)
            else:
                self.draft.set(holder, (*sections, self._name), text)
        if left:
            message = (
                f"{self._name} may take other damage than {unit.name}, which is listed by {some_of(left)}"
            )
            self.notes.append(Diagnostic("not-cloned", "warning", message, hint="Add it there with set."))


def _is_button(file: NamedFile) -> bool:
    """The unit's own picture, unlike the GAF of one of its build pages."""
    return file.path.lower().endswith("_gadget.gaf")


def _take_id(free: list[int], weapon: Definition) -> int:
    """The next one above the original's: an add-on keeps to a range that the game beneath leaves free."""
    if not free:
        message = f"there is no free weapon ID for a copy of {weapon.name}"
        hint = "Remove a weapon that no unit carries."
        raise InputError(Diagnostic("no-free-id", "error", message, hint=hint))
    return free.pop(bisect(free, weapon.number("id")) % len(free))


def _unit_notes(before: Game, after: Game, unit: Definition, name: str) -> Iterator[Diagnostic]:
    had, has = before.menus.builders.get(unit.key, []), after.menus.builders.get(fold(name), [])
    if missing := [builder for builder in had if builder not in has]:
        message = f"{name} could not be added to the menu of {some_of(missing)}"
        yield Diagnostic("not-cloned", "warning", message)
    scripts = [path for path in before.mod.paths if path.lower().endswith(".lua")]
    if naming := list(
        dict.fromkeys(found.path for found in find_mentions(before.mod, scripts, "unit", unit.name))
    ):
        message = f"Lua that names {unit.name} does not know {name}: {some_of(naming)}"
        yield Diagnostic("not-cloned", "warning", message)
