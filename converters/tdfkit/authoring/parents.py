"""Finds what `$extends` names: a template, a section of the same file, or a definition of the mod or its base."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

from ..formats.yaml_slips import top_level_names
from ..mods.mod import Mod
from ..storage.names import TDF_SUFFIXES
from ..syntax.codes import FIELD, SECTION
from ..syntax.entries import Entry
from ..syntax.tree import Node
from ..text.diagnostics import excerpt
from ..text.encodings import fold
from ..text.errors import InputError
from ..text.suggestions import did_you_mean
from .documents import Documents, location_of
from .operators import list_hint

KIND_OF_ROLE = {"units": "unit", "weapons": "weapon", "features": "feature", "assets": "asset"}
# The kinds of which a game has one file each. Only the base's can be extended.
TABLE_KINDS = {
    "moveinfo.tdf": ("moveclass",),
    "sidedata.tdf": ("buildlist", "side"),
    "sound.tdf": ("sound",),
    "armor.txt": ("armor",),
}
_NO_BASE = "To extend the game's own, name the game as 'base' in tdfkit.yaml."
_MOST_HINTS = 50  # each one searches every name


class BaseDefinition(NamedTuple):
    name: str
    path: str  # of its file, in the base
    node: Node | None  # None where a script defines it


class BaseGame(Protocol):
    """The definitions of the game beneath the mod, as its engine picks them."""

    def find(self, kind: str, name: str) -> BaseDefinition | None: ...

    def names(self, kinds: Iterable[str]) -> Iterable[str]: ...


class Parent(NamedTuple):
    """`kind` is "template", "section" or a kind of definition. `body` is a whole file for a unit or an asset."""

    kind: str
    name: str
    body: Entry
    in_base: BaseDefinition | None = None

    @property
    def label(self) -> str:
        return f"{self.kind} {self.name}" + (" of the base" if self.in_base else "")


class Parents:
    """`known_names` gives what some documents define, by their path in the container, to save parsing them."""

    def __init__(
        self,
        mod: Mod,
        documents: Documents,
        known_names: Mapping[str, list[str]],
        open_base: Callable[[Mod], BaseGame],
    ) -> None:
        self.dependent_files: set[str] = set()  # the names of the files that looked beyond the templates
        self._mod = mod
        self._documents = documents
        self._known_names = known_names
        self._open_base = open_base
        self._sections: dict[str, dict[str, Entry]] = {}
        self._defined: dict[str, dict[str, list[Parent]]] = {}
        self._from_base: dict[tuple[str, str], Parent | None] = {}
        self._hints: dict[str, str] = {}

    def find(self, name: str, directive: Entry, asker: Entry) -> Parent | None:
        """Nothing is its own parent, so a definition can extend the one of its name in the base."""
        key = fold(name)
        if faults := self._documents.broken_templates.get(key):
            raise InputError(*faults)
        template = self._documents.templates.get(key)
        if template is not None and template is not asker:
            return Parent("template", template.name, template)
        self.dependent_files.add(directive.origin.name)
        path = self._path_of.get(directive.origin.name, "")
        own_kind = KIND_OF_ROLE.get(self._mod.role(path) or "")
        section = self._sections_of(path).get(key)
        if section is not None and section is not asker and own_kind not in ("weapon", "feature"):
            return Parent("section", section.name, section)
        for kind in self._table_kinds(path, asker):
            if parent := self._base_definition(kind, name, directive):
                return parent
        for kind in sorted(KIND_OF_ROLE.values(), key=lambda kind: kind != own_kind):
            parent = self._own_definition(kind, name, directive, asker)
            if parent := parent or self._base_definition(kind, name, directive):
                return parent
        if asker in (section, template) or any((kind, key) in self._files for kind in KIND_OF_ROLE.values()):
            message = f"{excerpt(name)} extends itself"
            hint = "" if self._mod.base else _NO_BASE
            raise InputError(directive.error("extends-cycle", message, hint))
        return None

    def unknown(self, name: str, directive: Entry) -> InputError:
        """The error for a name that `find` did not find."""
        if ".." in name.replace("\\", "/").split("/") or name[0] in "/\\" or name[1:3] in (":/", ":\\"):
            message = (
                f"{excerpt(name)} is a path outside the project; $extends takes a name and opens no file"
            )
            return InputError(directive.error("unsafe-path", message, "Put the template under templates/."))
        faults = self._documents.faults
        if broken := [fault for path in self._documents.project.templates for fault in faults.get(path, ())]:
            return InputError(*broken)  # that file may hold the name, and one error is enough
        if name not in self._hints and len(self._hints) < _MOST_HINTS:
            self._hints[name] = did_you_mean(name[:100], self._all_names)
        hint = self._hints.get(name) or list_hint(directive, name)
        if name.lower().endswith((".yaml", ".yml", *TDF_SUFFIXES)):
            hint = "Write the name of a template, a unit or a weapon, not that of its file."
        if faults:
            hint = f"It may be in {self._documents.name_of(min(faults))}, which could not be read. {hint}".strip()
        elif not (hint or self._mod.base):
            hint = _NO_BASE
        message = f"there is no template or definition named {excerpt(name)}"
        return InputError(directive.error("unknown-parent", message, hint))

    def names_in(self, target: str) -> list[str]:
        """What a file defines, or may define if it cannot be read. `target` is its path in the container."""
        if target in self._known_names:
            return self._known_names[target]
        path = target.removeprefix(self._mod.root)
        kind = KIND_OF_ROLE.get(self._mod.role(path) or "")
        if kind is None:
            return []
        if (file := self._file(path)) is not None:
            return [name for name, _ in _definitions(kind, target, file)]
        data = self._documents.data.get(self._yaml_of(path), b"")
        empty = Entry(SECTION, "", "")
        return [name for name, _ in _definitions(kind, target, empty)] or top_level_names(data)

    def _own_definition(self, kind: str, name: str, directive: Entry, asker: Entry) -> Parent | None:
        found = []
        for path in self._files.get((kind, fold(name)), [])[:3]:
            file = self._file(path)
            if file is None:
                if faults := self._documents.faults.get(self._yaml_of(path)):
                    raise InputError(*faults)
                continue
            if path not in self._defined:
                self._defined[path] = {}
                for each, body in _definitions(kind, self._mod.root + path, file):
                    self._defined[path].setdefault(fold(each), []).append(Parent(kind, each, body))
            own_file = file if file.origin.name == directive.origin.name else None
            found += [p for p in self._defined[path][fold(name)][:3] if p.body not in (asker, own_file)]
        if len(found) > 1:
            places = " and ".join(location_of(parent.body) for parent in found[:2])
            message = f"the {kind} {excerpt(name)} is defined more than once: {places}"
            raise InputError(directive.error("ambiguous-parent", message, "Rename or delete one."))
        return found[0] if found else None

    def _table_kinds(self, path: str, asker: Entry) -> Iterable[str]:
        """The kinds that a section of a file in gamedata/ may extend, the likeliest first."""
        folder = path.lower().partition("/")[0]
        if self._mod.role(path) != "gamedata" and folder != self._mod.folder("gamedata"):
            return ()
        lists = self._sections_of(path).get("canbuild")
        if lists and asker in (lists.children or ()):
            return ("buildlist",)
        every = (kind for kinds in TABLE_KINDS.values() for kind in kinds)
        return TABLE_KINDS.get(path.lower().rpartition("/")[2], every)

    def _base_definition(self, kind: str, name: str, directive: Entry) -> Parent | None:
        key = (kind, fold(name))
        if key not in self._from_base:
            found = self._base.find(kind, name) if self._base else None
            if found and found.node is None:
                message = f"the base defines the {kind} {excerpt(name)} in Lua, which YAML cannot extend"
                raise InputError(directive.error("scripted-parent", message, f"Copy and edit {found.path}."))
            node = found and found.node
            body = node and entry_of(node.tree.root if kind in ("unit", "asset") else node)
            self._from_base[key] = Parent(kind, found.name, body, found) if found and body else None
        return self._from_base[key]

    @cached_property
    def _base(self) -> BaseGame | None:
        return self._open_base(self._mod.base) if self._mod.base else None

    @cached_property
    def _files(self) -> dict[tuple[str, str], list[str]]:
        """The mod's files that define each kind and folded name."""
        files: dict[tuple[str, str], list[str]] = {}
        for kind, path, names in self._names_by_file():
            for key in dict.fromkeys(map(fold, names)):
                files.setdefault((kind, key), []).append(path)
        return files

    def _names_by_file(self) -> Iterator[tuple[str, str, list[str]]]:
        for role, kind in KIND_OF_ROLE.items():
            yield from ((kind, path, self.names_in(self._mod.root + path)) for path in self._mod.files(role))

    @cached_property
    def _all_names(self) -> list[str]:
        names = [template.name for template in self._documents.templates.values()]
        names += [name for _, _, in_file in self._names_by_file() for name in in_file]
        return [*names, *self._base.names(KIND_OF_ROLE.values())] if self._base else names

    @cached_property
    def _path_of(self) -> dict[str, str]:
        """Each document's path in the mod, by its name in diagnostics."""
        root, documents = self._mod.root, self._documents
        targets = documents.project.documents.items()
        return {
            documents.name_of(path): target[len(root) :]
            for target, path in targets
            if target.startswith(root)
        }

    def _yaml_of(self, path: str) -> str:
        return self._documents.project.documents.get(self._mod.root + path, "")

    def _sections_of(self, path: str) -> dict[str, Entry]:
        if path not in self._sections:
            file = self._file(path) if path else None
            entries = (file and file.children) or []
            self._sections[path] = {fold(e.name): e for e in reversed(entries) if e.kind == SECTION}
        return self._sections[path]

    def _file(self, path: str) -> Entry | None:
        """A file of the mod, whether it is written in YAML or in the game's own text."""
        if yaml := self._yaml_of(path):
            return self._documents.body(yaml)
        tree = self._mod.tree(path)
        return entry_of(tree.root) if tree.ok else None


def _definitions(kind: str, path: str, file: Entry) -> list[tuple[str, Entry]]:
    """A unit goes by its file's name and by its UnitName, and an asset by its folder's name."""
    *folders, name = path.split("/")
    if kind == "asset":
        return [(folders[-1], file)] if folders else []
    if kind != "unit":
        return [(entry.name, entry) for entry in file.children or () if entry.kind == SECTION]
    info = child_section(file, "unitinfo")
    written = info and child_value(info, "unitname")
    names = {fold(name): name for name in (name.rpartition(".")[0], written) if name}
    return [(name, file) for name in names.values()]


def child_section(entry: Entry, name: str) -> Entry | None:
    key = fold(name)
    return next((e for e in entry.children or () if e.kind == SECTION and fold(e.name) == key), None)


def child_value(section: Entry, key: str) -> str:
    """The value of the last field with this lower-case name, or ""."""
    fields = reversed(section.children or ())
    return next((e.value for e in fields if e.name.lower() == key and e.kind == FIELD), "")


def entry_of(node: Node) -> Entry:
    """A node of the game's text as an entry, without its comments and spacing."""
    entry = Entry(SECTION if node.is_section else FIELD, node.name if node.index else "", node.value)
    entry.origin, entry.offset = node.tree.place(node.index, node.start if node.index else 0)
    if not node.is_section:
        entry.quoted = node.tree.rules.is_acs and node.value_kind == "string"
        return entry
    entry.children = [entry_of(child) for child in node.children()]
    counts: dict[tuple[int, str], int] = {}
    for child in entry.children:
        key = (child.kind, fold(child.name))
        child.repeat = counts[key] = counts.get(key, 0) + 1
    return entry
