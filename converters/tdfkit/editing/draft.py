"""Collects edits to the files of a mod, and gives the bytes of each file that the user wrote."""

from ..authoring.contents import VERBATIM
from ..authoring.patches import patch_document
from ..authoring.provenance import document_of
from ..formats.documents import write_document
from ..game.definitions import Definition
from ..game.files import DataFile
from ..mods.mod import Mod
from ..storage.names import split_document_name
from ..syntax.parser import parse
from ..syntax.tree import Node
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError
from .documents import Content, Document, Sections, TdfDocument, YamlDocument

_PATCHED_KINDS = ("unit", "weapon", "feature", "moveclass", "buildlist")


def sections_of(definition: Definition) -> Sections:
    nodes = (definition.parent, definition.node)
    return [node for node in nodes if isinstance(node, Node) and node.index]


class Draft:
    """Paths are the mod's, as the game sees it. Only `files` names the user's own, such as units/A.FBI.yaml."""

    def __init__(self, mod: Mod) -> None:
        self.mod = mod
        self._is_project = mod.compiled_from is not None
        self._sources = frozenset(mod.source.paths if self._is_project else ())
        self._opened: dict[str, Document] = {}  # by source path, as are the others
        self._edited: dict[str, Document] = {}
        self._written: dict[str, bytes | None] = {}
        self._moves: dict[str, str] = {}

    def source_path(self, path: str) -> str | None:
        """None for a file of the base that a project builds only to carry its patches."""
        if not self._is_project:
            return path
        if self.mod.lone:
            return self.mod.source.paths[0]
        copied = (name for name in (path, path + VERBATIM) if self.mod.root + name in self._sources)
        return document_of(self.mod, path) or next(copied, None)

    def open(self, path: str) -> Document:
        """One of the mod's own data files, which must be readable. Pass it to `keep` once it is edited."""
        source = self._source(path)
        if source not in self._opened:
            self._opened[source] = self._read(path, source)
        return self._opened[source]

    def open_yaml(self, source: str) -> Document:
        """As `open`, for a file that becomes none of the mod's: templates, or patches."""
        if source not in self._opened:
            self._opened[source] = YamlDocument(self.mod.read_source(source), source, self.mod.dialect)
        return self._opened[source]

    def keep(self, source: str, document: Document) -> None:
        self._edited[source] = document

    def edit(self, file: DataFile) -> Document:
        """A file of the base is copied into the mod, where it hides the original."""
        if not file.from_base:
            return self._edited.setdefault(self._source(file.path), self.open(file.path))
        source = self._new_source(file.path)
        if source not in self._edited:
            self._edited[source] = TdfDocument(file.tree, self._new_form)
        return self._edited[source]

    def set(self, definition: Definition, path: tuple[str, ...], content: Content | None) -> None:
        """None removes the key."""
        sections, source = sections_of(definition), self.written_in(definition)
        if source and self.source_path(definition.path) is None:
            document = self._edited.setdefault(source, self.open_yaml(source))
        elif self._is_project and source is None and definition.kind in _PATCHED_KINDS:
            document, keys = self._patch(definition)
            sections, path = (), (*keys, *path)
        else:
            document = self.edit(definition.file)
        if content is None:
            document.remove(sections, path)
        else:
            document.set(sections, path, content)

    def written_in(self, definition: Definition) -> str | None:
        """The source path of the file that holds a definition; None if only the base has it."""
        if definition.from_base:
            return None
        file = definition.node.file
        is_patch = split_document_name(file)[1] and self.mod.root + file in self._sources
        return self.source_path(definition.path) or (file if is_patch else None)

    def parents(self, definition: Definition) -> list[str]:
        """The folded names that it extends."""
        if not self._is_project or definition.from_base or self.source_path(definition.path) is None:
            return []
        return self.open(definition.path).parents(sections_of(definition))

    def copy(self, file: DataFile, path: str) -> Document:
        """A new data file that starts as a copy of another."""
        if file.from_base:
            source, document = self._new_source(path), TdfDocument(file.tree, self._new_form)
            return self._edited.setdefault(source, document)
        original = self._source(file.path)
        source = self._free(path) + original[len(file.path) :]
        return self._edited.setdefault(source, self._read(file.path, original))

    def add_text(self, path: str, text: bytes) -> None:
        """A new data file. A project gets it as YAML."""
        tree = parse(text, self.mod.dialect, encoding=self.mod.encoding, name=path)
        self._written[self._new_source(path)] = write_document(tree, self._new_form)

    def add_bytes(self, path: str, data: bytes) -> None:
        self._written[self._free(path)] = data

    def add_copy(self, owner: Mod, original: str, path: str) -> None:
        """A new file with the bytes of one that the mod or a base has."""
        if owner is self.mod:
            source = self._source(original)
            self._written[self._free(path) + source[len(original) :]] = owner.read_source(source)
        else:
            self.add_bytes(path, owner.read(original))

    def replace_bytes(self, path: str, data: bytes | None) -> None:
        """One of the mod's own files that is no data file. None removes it."""
        self._written[self._source(path)] = data

    def move(self, path: str, new_path: str) -> None:
        source = self._source(path)
        is_respelt = new_path.lower() == path.lower()
        self._moves[source] = (new_path if is_respelt else self._free(new_path)) + source[len(path) :]

    def files(self) -> dict[str, bytes | None]:
        files = self._written | {source: document.result() for source, document in self._edited.items()}
        for source, new_source in self._moves.items():
            files[new_source] = files[source] if source in files else self.mod.read_source(source)
            files[source] = None
        return files

    def _source(self, path: str) -> str:
        if source := self.source_path(path):
            return source
        message = "the project builds this file from the base's, so it cannot be changed in this way"
        raise UsageError(Diagnostic("cannot-edit", "error", message, path))

    def _patch(self, definition: Definition) -> tuple[Document, tuple[str, ...]]:
        """A new file that extends a definition of the base, and the keys that lead to its section there."""
        whole = definition.owner or definition
        source, text, keys = patch_document(self.mod, whole.kind, whole.name, definition.path)
        source = self._free(source)
        if self.mod.root + source in self._sources:
            raise _taken(source)
        if source not in self._edited:
            self._edited[source] = YamlDocument(text, source, self.mod.dialect)
        return self._edited[source], (definition.node.name,) if definition.owner else keys

    def _read(self, path: str, source: str) -> Document:
        tree, form = self.mod.tree(path), split_document_name(source)[1]
        if source == path or form is None:
            return TdfDocument(tree)
        data = self.mod.read_source(source)
        if form == "json" and write_document(tree, form) == data:
            return TdfDocument(tree, form)
        return YamlDocument(data, source, self.mod.dialect)

    @property
    def _new_form(self) -> str:
        return "yaml" if self._is_project else "tdf"

    def _new_source(self, path: str) -> str:
        return self._free(path) + (".yaml" if self._is_project else "")

    def _free(self, path: str) -> str:
        """A path that no file has, in folders that are spelt as the mod spells them."""
        if taken := self.mod.find(path):
            raise _taken(taken)
        if self.mod.lone:
            message = "this change needs a new file, so name the mod's folder instead of one file"
            raise UsageError(Diagnostic("cannot-edit", "error", message, self.mod.label))
        folder = path
        while folder := folder.rpartition("/")[0]:
            inside = f"{folder.lower()}/"
            if sibling := next((other for other in self.mod.paths if other.lower().startswith(inside)), None):
                return sibling[: len(inside)] + path[len(inside) :]
        return path


def _taken(path: str) -> UsageError:
    return UsageError(Diagnostic("name-taken", "error", "this file exists already", path))
