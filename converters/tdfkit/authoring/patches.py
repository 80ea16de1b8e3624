"""Puts a project's patches into copies of the base's files.

A game takes whole files, and a second definition of a name may lose to the first. So a change to one weapon,
feature, movement class or build list of the base works only in a copy of the file that defines it.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import count

from ..formats.yaml_scalars import text_scalar
from ..mods.mod import Mod
from ..syntax.codes import FIELD, SECTION
from ..syntax.entries import Entry
from ..syntax.outline import Outline
from ..syntax.outliner import outline
from ..syntax.parser import parse
from ..syntax.tree import Node
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold
from .documents import location_of
from .parents import TABLE_KINDS, Parent, child_value

_TABLES = frozenset(kind for kinds in TABLE_KINDS.values() for kind in kinds)


class _BaseFile:
    """One file of the base as entries, to be changed."""

    def __init__(self, node: Node) -> None:
        tree = node.tree
        self.outline = outline(parse(tree.data, tree.dialect, encoding=tree.encoding))
        self.faults: list[Diagnostic] = []
        self._patched: dict[Entry, Entry] = {}
        self._entries: dict[Node, Entry] = {}
        for section, entry in zip(tree.root.sections(), _sections(self.outline.entries), strict=True):
            self._entries[section] = entry
            if section.key == "canbuild":
                self._entries.update(zip(section.sections(), _sections(entry.children), strict=True))

    def patch(self, node: Node, section: Entry) -> None:
        self._replace(self._entries[node], section)

    def add(self, section: Entry, is_build_list: bool = False) -> None:
        """Put a section in place of the one that it redefines, or else after the others."""
        siblings = self.outline.entries
        lists = next((entry for entry in _sections(siblings) if fold(entry.name) == "canbuild"), None)
        if lists and lists.children is not None:
            if fold(section.name) == "canbuild":
                for each in _sections(section.children):
                    self.add(each, is_build_list=True)
                return
            siblings = lists.children if is_build_list else siblings
        names = {fold(entry.name) for entry in _sections(siblings)}
        identify = _class_name if "class0" in names else lambda entry: fold(entry.name)
        if old := next(
            (entry for entry in _sections(siblings) if identify(entry) == identify(section)), None
        ):
            self._replace(old, section)
            return
        section = section.copy()
        if "class0" in names and (
            fold(section.name) in names or not re.fullmatch(r"(?i)class\d+", section.name)
        ):
            section.name = next(f"CLASS{number}" for number in count() if f"class{number}" not in names)
        siblings.append(section)

    def _replace(self, old: Entry, section: Entry) -> None:
        if (first := self._patched.setdefault(old, section)) is not section:
            message = f"this is already patched at {location_of(first)}"
            self.faults.append(section.error("duplicate-patch", message, "Put both changes in one place."))
        old.children = section.children
        old.take_place(section)


class Patches:
    """`base_parents` gives, for an expanded section, the definitions of the base that it extends."""

    def __init__(self, mod: Mod, base_parents: Mapping[Entry, list[Parent]]) -> None:
        self.files: dict[str, _BaseFile] = {}  # by path in the container
        self._mod, self._base_parents = mod, base_parents
        self._extended: set[str] = set()  # the documents that add to the base's file of their own name
        self._first_patch: dict[str, Entry] = {}

    def take_from(self, target: str, document: Outline) -> bool:
        """Move the patches out of an expanded document. True if that leaves nothing to build."""
        path = target.removeprefix(self._mod.root)
        lists = next((entry for entry in _sections(document.entries) if fold(entry.name) == "canbuild"), None)
        candidates = [*_sections(document.entries), *_sections(lists.children if lists else None)]
        patches = {section: found for section in candidates if (found := self._patch(path, section))}
        if not patches:
            return False
        for section, (host, parent) in patches.items():
            self._apply(host, section, parent)
        rest = [entry for entry in document.entries if entry not in patches]
        if lists and lists not in patches:
            left = lists.copy()
            left.children = [entry for entry in lists.children or () if entry not in patches]
            position = rest.index(lists)
            rest[position : position + 1] = [left] if _sections(left.children) else []
        if target in self.files:
            self._extended.add(target)
            for section in _sections(rest):
                self.files[target].add(section)
            return True
        document.entries = rest
        return not any(entry.kind in (FIELD, SECTION) for entry in rest)

    def finish(self) -> Iterator[tuple[str, Outline, list[Diagnostic], Entry]]:
        """Each patched file's path in the container, its entries, the faults of its patches, and the first patch."""
        for target, file in self.files.items():
            path = target.removeprefix(self._mod.root)
            if self._mod.find(path) and target not in self._extended:
                message = f"this patches the base's {path}, which the project replaces with its own"
                file.faults.append(
                    self._first_patch[target].error("hidden-patch", message, "Change it there.")
                )
            yield target, file.outline, file.faults, self._first_patch[target]

    def _patch(self, path: str, section: Entry) -> tuple[str, Parent] | None:
        """The file that a section belongs in, if not its own, and the definition that it extends there."""
        for parent in self._base_parents.get(section, ()):
            is_patch = parent.kind in _TABLES or (
                parent.kind in ("weapon", "feature") and _is_same(section, parent)
            )
            if is_patch and parent.in_base:
                # The base's path, under the project's own spelling of the folder.
                folder, slash, rest = parent.in_base.path.partition("/")
                host = f"{path.partition('/')[0] if '/' in path else folder}/{rest}" if slash else folder
                own = self._mod.find(host)
                # A project's own weapons or features of that name replace the base's file as a whole.
                if own is None or parent.kind in _TABLES:
                    return self._mod.root + (own or host), parent
        return None

    def _apply(self, host: str, section: Entry, parent: Parent) -> None:
        node = parent.in_base and parent.in_base.node
        assert node
        if host not in self.files:
            self.files[host], self._first_patch[host] = _BaseFile(node), section
        if _is_same(section, parent):
            self.files[host].patch(node, section)
        else:
            self.files[host].add(section, is_build_list=parent.kind == "buildlist")


def _is_same(section: Entry, parent: Parent) -> bool:
    return fold(parent.name) == (_class_name(section) if parent.kind == "moveclass" else fold(section.name))


def _class_name(section: Entry) -> str:
    return fold(child_value(section, "name") or section.name)


def _sections(entries: list[Entry] | None) -> list[Entry]:
    return [entry for entry in entries or () if entry.kind == SECTION]


def patch_document(mod: Mod, kind: str, name: str, base_path: str) -> tuple[str, bytes, tuple[str, ...]]:
    """The shortest YAML that patches a definition of the base: its path, its text, and its section's path."""
    extends = f"$extends: {text_scalar(name)}\n"
    if kind in ("unit", "asset"):  # the whole file, since a Kingdoms unit's weapons stand beside its section
        section = "UNITINFO: {}\n" if kind == "unit" else ""
        return f"{base_path}.yaml", (extends + section).encode(), ("UNITINFO",) if section else ()
    folder = base_path.partition("/")[0] if "/" in base_path else mod.folder("gamedata")
    path = f"{folder}/patch-{re.sub(r'[^a-z0-9_]', '-', fold(name))}.tdf.yaml"
    if kind == "buildlist":
        return path, f"CANBUILD:\n  {text_scalar(name)}:\n    {extends}".encode(), ("CANBUILD", name)
    return path, f"{text_scalar(name)}:\n  {extends}".encode(), (name,)
