"""Collects edits to a YAML project: overrides in its documents, and patches for what the base defines."""

from functools import partial

from ...authoring.contents import VERBATIM
from ...authoring.patches import patch_document
from ...authoring.provenance import document_of, templates
from ...formats.documents import write_document
from ...game.definitions import Definition
from ...game.model import Game
from ...mods.mod import Mod
from ...storage.names import split_document_name
from ...syntax.tree import Tree
from .documents import Document, Sections, TdfDocument
from .draft import Draft, path_taken, sections_of
from .yaml_document import YamlDocument

_PATCHED_KINDS = ("unit", "weapon", "feature", "moveclass", "buildlist")


class ProjectDraft(Draft):
    _NEW_SUFFIX = ".yaml"

    def __init__(self, mod: Mod) -> None:
        super().__init__(mod)
        self._sources = frozenset(mod.source.paths)

    def source_of(self, path: str) -> str | None:
        if self.mod.lone:
            return self.mod.source.paths[0]
        return document_of(self.mod, path) or next(filter(self._exists, (path, path + VERBATIM)), None)

    def parents(self, definition: Definition) -> list[str]:
        is_own = not definition.from_base and self.source_of(definition.path)
        document = self.open(definition.path) if is_own else None
        return document.parents(sections_of(definition)) if isinstance(document, YamlDocument) else []

    def templates(self) -> dict[str, str]:
        return {key: entry.origin.name for key, entry in templates(self.mod).items()}

    def unbuilt(self, game: Game) -> list[tuple[str, str | None, Document]]:
        roles: dict[str, str | None] = dict.fromkeys(self.templates().values())
        patched = [path for path in self.mod.paths if self.source_of(path) is None]
        for definition in (found for path in patched for found in game.index.definitions_in(path)):
            if source := self._patch_of(definition):
                roles[source] = definition.file.role
        return [(source, role, self._open_yaml(source)) for source, role in roles.items()]

    def _locate(self, definition: Definition) -> tuple[Document, Sections, tuple[str, ...]]:
        if definition.from_base or self.source_of(definition.path) is None:
            if source := self._patch_of(definition):
                return self.keep(source, self._open_yaml(source)), sections_of(definition), ()
            if definition.kind in _PATCHED_KINDS:
                return self._new_patch(definition)
        return super()._locate(definition)

    def _read(self, path: str) -> Document:
        source, tree = self._source(path), self.mod.tree(path)
        form = split_document_name(source)[1]
        if source == path or form is None:
            return TdfDocument(tree)
        data = self.mod.read_source(source)
        if form == "json" and write_document(tree, form) == data:
            return TdfDocument(tree, partial(write_document, to=form))
        return YamlDocument(data, source, self.mod.dialect)

    def _encode(self, tree: Tree) -> bytes:
        return write_document(tree, "yaml")

    def _exists(self, source: str) -> bool:
        return self.mod.root + source in self._sources

    def _open_yaml(self, source: str) -> Document:
        if source not in self._opened:
            self._opened[source] = YamlDocument(self.mod.read_source(source), source, self.mod.dialect)
        return self._opened[source]

    def _patch_of(self, definition: Definition) -> str | None:
        """The source that patches a definition in a file of the base, if one does."""
        file = definition.node.file
        return (
            file if not definition.from_base and split_document_name(file)[1] and self._exists(file) else None
        )

    def _new_patch(self, definition: Definition) -> tuple[Document, Sections, tuple[str, ...]]:
        whole = definition.owner or definition
        source, text, keys = patch_document(self.mod, whole.kind, whole.name, definition.path)
        source = self._free(source)
        if self._exists(source):
            raise path_taken(source)
        document = self._edited.get(source) or self.keep(source, YamlDocument(text, source, self.mod.dialect))
        return document, (), (definition.node.name,) if definition.owner else keys
