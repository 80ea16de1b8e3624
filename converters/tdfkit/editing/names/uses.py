"""Finds every place that defines or names a definition."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...game.definitions import Definition
from ...game.loading import group
from ...game.model import Game
from ...mods.mod import Mod
from ...syntax.tree import Node
from ...text.diagnostics import Diagnostic, excerpt
from ...text.encodings import fold
from ...text.errors import UsageError
from ..writeback.documents import Document, TdfDocument
from ..writeback.opening import open_draft
from .mentions import find_mentions, lines_naming, readable
from .named_files import NamedFile, ai_line_pattern, is_ai_profile, named_files, visible_files
from .references import TEMPLATE, Reference, ReferenceFinder

JSON_VERSION = 1
NAMED_KINDS = ("unit", "weapon", "feature", "moveclass", "sound", "armor", "asset")
_ROLES = ("definition", "reference", "file", "mention")


class Use(NamedTuple):
    role: str
    """definition, reference, file (found by the name), or mention (which rename leaves alone)."""
    file: str
    line: int
    what: str
    from_base: bool = False


@dataclass(frozen=True)
class Uses:
    kind: str
    id: str
    uses: list[Use]

    def to_dict(self) -> dict[str, Any]:
        uses = [use._asdict() for use in self.uses]
        return {"version": JSON_VERSION, "kind": self.kind, "id": self.id, "uses": uses}


class Search:
    """The uses of a name, and for those in the mod's own files the means to change them."""

    def __init__(self, game: Game, kind: str, name: str) -> None:
        if kind not in NAMED_KINDS:
            message = f"nothing refers to a {kind} by name; choose from {', '.join(NAMED_KINDS)}"
            raise UsageError(Diagnostic("bad-kind", "error", message))
        self.draft = open_draft(game.mod)
        self.definition = game.index.find(kind, name) or next(iter(game.index.named(kind, name)), None)
        self.uses: list[Use] = []
        self.references: list[tuple[str, Document, Reference]] = []
        self.ai_profiles: dict[str, bytes] = {}
        self.files: list[NamedFile] = []
        self.ai_line = ai_line_pattern(name)
        self._game, self._kind, self._name = game, kind, name
        self._finder = ReferenceFinder(game, kind, name, self.draft.templates())
        self._needle = max(re.split(r"[^ -~]", fold(name)), key=len).encode()
        for mod, paths in group(visible_files(game.mod)).items():
            self._search_data(mod, [path for path in paths if mod.is_data(path)])
            if kind == "unit":
                self._search_ai_profiles(mod, list(filter(is_ai_profile, paths)))
            for mention in find_mentions(mod, paths, kind, name):
                self._add("mention", mod, *mention)
        for source, role, document in self.draft.unbuilt(game):
            self._search_document(game.mod, source, document, source, role or TEMPLATE)
        if self.definition:
            self._add_definition(self.definition)

    def _search_data(self, mod: Mod, paths: list[str]) -> None:
        is_own = mod is self._game.mod
        for path, tree in zip(paths, mod.trees(paths), strict=True):
            source = self.draft.source_of(path) if is_own else path
            if source is None:
                continue
            data = mod.read_source(source) if source != path else tree.data
            if self._needle not in data.lower():
                continue
            if tree.ok:
                document = self.draft.open(path) if is_own else TdfDocument(tree)
                self._search_document(mod, source, document, path, mod.role(path))
            else:
                for line, text in lines_naming(data, self._name):
                    self._add("mention", mod, source, line, f"in a file that cannot be parsed: {text}")

    def _search_document(
        self, mod: Mod, source: str, document: Document, path: str, role: str | None
    ) -> None:
        for reference in self._finder.find(document.items(), path, role):
            item = reference.item
            sections = "".join(f"[{name}] " for name in item.parents)
            text = f"[{item.name}]" if item.value is None else f"{item.name}={excerpt(item.value)[1:-1]}"
            self._add(reference.role, mod, source, item.line(), sections + text)
            if mod is self._game.mod and reference.role != "mention":
                self.references.append((source, document, reference))

    def _search_ai_profiles(self, mod: Mod, paths: list[str]) -> None:
        for path, data in readable(mod, paths):
            for line, text in lines_naming(data, self._name):
                if self.ai_line.match(text.encode("windows-1252", "replace")):
                    self._add("reference", mod, path, line, text)
                    if mod is self._game.mod:
                        self.ai_profiles[path] = data

    def _add_definition(self, definition: Definition) -> None:
        if not any(use.role == "definition" for use in self.uses):  # it is named by its file, or by Lua
            node = definition.node
            what = f"[{node.name}]" if isinstance(node, Node) else "in Lua"
            self.uses = [use for use in self.uses if (use.file, use.line) != (node.file, node.line)]
            self.uses.append(Use("definition", node.file, node.line, what, definition.from_base))
        if owner := definition.owner:
            self.uses.append(Use("reference", owner.node.file, owner.node.line, owner.name, owner.from_base))
        if definition.kind == "unit":
            self.files = named_files(self._game, definition)
            for file in self.files:
                source = self.draft.source_of(file.path) if file.mod is self._game.mod else None
                self._add("file", file.mod, source or file.path, 0, file.what)

    def _add(self, role: str, mod: Mod, file: str, line: int, what: str) -> None:
        self.uses.append(Use(role, file, line, what, mod is not self._game.mod))


def in_order(uses: list[Use]) -> list[Use]:
    return sorted(uses, key=lambda use: (_ROLES.index(use.role), use.from_base, use.file.lower(), use.line))
