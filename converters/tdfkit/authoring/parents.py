"""Finds what `$extends` names: a template, a section of the same file, or a definition of the mod or its base."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

from ..mods.mod import Mod
from ..storage.names import TDF_SUFFIXES
from ..syntax.codes import FIELD, SECTION
from ..syntax.entries import Entry
from ..syntax.tree import Node
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import InputError
from ..text.suggestions import did_you_mean
from .operators import list_hint

KIND_OF_ROLE = {"units": "unit", "weapons": "weapon", "features": "feature", "assets": "asset"}
_NO_BASE = "To extend the game's own, name the game as 'base' in tdfkit.yaml."
_MOST_HINTS = 50  # each one searches every name


class BaseGame(Protocol):
    """The definitions of the game beneath the mod, as its engine picks them."""

    def find(self, kind: str, name: str) -> Node | None: ...

    def names(self, kinds: Iterable[str]) -> Iterable[str]: ...


class Parent(NamedTuple):
    """`kind` is "template", "section" or a kind of definition. `body` is a whole file for a unit or an asset."""

    kind: str
    name: str
    body: Entry
    from_base: bool = False

    @property
    def label(self) -> str:
        return f"{self.kind} {self.name}" + (" of the base" if self.from_base else "")


class Parents:
    """`documents` holds each YAML file as a section without a name, by its path in the mod."""

    def __init__(
        self,
        mod: Mod,
        documents: Mapping[str, Entry],
        templates: Mapping[str, Entry],
        unreadable: Mapping[str, list[Diagnostic]],
        open_base: Callable[[Mod], BaseGame],
    ) -> None:
        self._mod = mod
        self._documents = documents
        self._templates = templates
        self._unreadable = unreadable
        self._open_base = open_base
        self._sections: dict[str, dict[str, Entry]] = {}
        self._from_base: dict[tuple[str, str], Parent | None] = {}
        self._hints: dict[str, str] = {}

    def find(self, name: str, directive: Entry, asker: Entry) -> Parent | None:
        """Nothing is its own parent, so a definition can extend the one of its name in the base."""
        key = fold(name)
        template = self._templates.get(key)
        if template is not None and template is not asker:
            return Parent("template", template.name, template)
        path = self._path_of.get(directive.origin.name, "")
        own_kind = KIND_OF_ROLE.get(self._mod.role(path) or "")
        section = self._sections_of(path).get(key)
        if section is not None and section is not asker and own_kind not in ("weapon", "feature"):
            return Parent("section", section.name, section)
        file = self._documents.get(path)
        for kind in sorted(KIND_OF_ROLE.values(), key=lambda kind: kind != own_kind):
            found = [p for p in self._definitions.get((kind, key), [])[:3] if p.body not in (asker, file)]
            if len(found) > 1:
                places = " and ".join(place_of(parent.body) for parent in found[:2])
                message = f"the {kind} {excerpt(name)} is defined more than once: {places}"
                raise InputError(directive.error("ambiguous-parent", message, "Rename or delete one."))
            if parent := (found[0] if found else self._base_definition(kind, name)):
                return parent
        if (
            section is asker
            or template is asker
            or any((kind, key) in self._definitions for kind in KIND_OF_ROLE.values())
        ):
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
        if name not in self._hints and len(self._hints) < _MOST_HINTS:
            self._hints[name] = did_you_mean(name[:100], self._names)
        hint = self._hints.get(name) or list_hint(directive, name)
        if name.lower().endswith((".yaml", ".yml", *TDF_SUFFIXES)):
            hint = "Write the name of a template, a unit or a weapon, not that of its file."
        if self._unreadable:
            hint = f"It may be in {min(self._unreadable)}, which could not be read. {hint}".strip()
        elif not (hint or self._mod.base):
            hint = _NO_BASE
        message = f"there is no template or definition named {excerpt(name)}"
        return InputError(directive.error("unknown-parent", message, hint))

    @cached_property
    def _names(self) -> list[str]:
        names = [template.name for template in self._templates.values()]
        names += [parents[0].name for parents in self._definitions.values()]
        return [*names, *self._base.names(KIND_OF_ROLE.values())] if self._base else names

    @cached_property
    def _path_of(self) -> dict[str, str]:
        return {document.origin.name: path for path, document in self._documents.items()}

    @cached_property
    def _base(self) -> BaseGame | None:
        return self._open_base(self._mod.base) if self._mod.base else None

    def _sections_of(self, path: str) -> dict[str, Entry]:
        if path not in self._sections:
            entries = self._documents[path].children if path in self._documents else None
            self._sections[path] = {fold(e.name): e for e in reversed(entries or ()) if e.kind == SECTION}
        return self._sections[path]

    def _base_definition(self, kind: str, name: str) -> Parent | None:
        key = (kind, fold(name))
        if key not in self._from_base:
            node = self._base.find(kind, name) if self._base else None
            body = entry_of(node.tree.root if kind in ("unit", "asset") else node) if node else None
            self._from_base[key] = Parent(kind, name, body, from_base=True) if body else None
        return self._from_base[key]

    @cached_property
    def _definitions(self) -> dict[tuple[str, str], list[Parent]]:
        found: dict[tuple[str, str], list[Parent]] = {}
        for role, kind in KIND_OF_ROLE.items():
            for path in self._mod.files(role):
                if (file := self._file(path)) is not None:
                    for name, body in _defined(kind, self._mod.root + path, file):
                        found.setdefault((kind, fold(name)), []).append(Parent(kind, name, body))
        return found

    def _file(self, path: str) -> Entry | None:
        """A file of the mod, whether it is written in YAML or in the game's own text."""
        if path in self._documents:
            return self._documents[path]
        tree = self._mod.tree(path)
        return entry_of(tree.root) if tree.ok else None


def _defined(kind: str, path: str, file: Entry) -> list[tuple[str, Entry]]:
    """A unit goes by its file's name and by its UnitName, and an asset by its folder's name."""
    *folders, name = path.split("/")
    if kind == "asset":
        return [(folders[-1], file)] if folders else []
    if kind != "unit":
        return [(entry.name, entry) for entry in file.children or () if entry.kind == SECTION]
    info = child_section(file, "unitinfo")
    written = [
        e.value for e in (info and info.children) or () if e.kind == FIELD and fold(e.name) == "unitname"
    ]
    names = {fold(name): name for name in (name.rpartition(".")[0], *written[-1:])}
    return [(name, file) for name in names.values()]


def child_section(entry: Entry, name: str) -> Entry | None:
    key = fold(name)
    return next((e for e in entry.children or () if e.kind == SECTION and fold(e.name) == key), None)


def place_of(entry: Entry) -> str:
    return f"{entry.origin.name}:{entry.origin.line(entry.offset)}"


def entry_of(node: Node) -> Entry:
    """A node of the game's text as an entry, without its comments and spacing."""
    entry = Entry(SECTION if node.is_section else FIELD, node.name if node.index else "", node.value)
    entry.origin, entry.offset = node.tree.place(node.index, node.start if node.index else 0)
    if not node.is_section:
        entry.quoted = node.tree.rules.has_kinds and node.value_kind == "string"
        return entry
    entry.children = [entry_of(child) for child in node.children()]
    counts: dict[tuple[int, str], int] = {}
    for child in entry.children:
        key = (child.kind, fold(child.name))
        child.repeat = counts[key] = counts.get(key, 0) + 1
    return entry
