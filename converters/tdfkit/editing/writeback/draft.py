"""Collects edits to the files of a mod, and gives the new bytes of each."""

from ...game.definitions import Definition
from ...game.files import DataFile
from ...game.model import Game
from ...mods.mod import Mod
from ...syntax.parser import parse
from ...syntax.tree import Node, Tree
from ...text.diagnostics import Diagnostic
from ...text.errors import UsageError
from .documents import Content, Document, Sections, TdfDocument


def sections_of(definition: Definition) -> Sections:
    nodes = (definition.parent, definition.node)
    return [node for node in nodes if isinstance(node, Node) and node.index]


def path_taken(path: str) -> UsageError:
    return UsageError(Diagnostic("name-taken", "error", "this file exists already", path))


class Draft:
    """A path is the mod's, as the game sees it. A source is the file that the user wrote for it."""

    _NEW_SUFFIX = ""  # of the source of a new data file

    def __init__(self, mod: Mod) -> None:
        self.mod = mod
        self._opened: dict[str, Document] = {}  # by source, as are the others
        self._edited: dict[str, Document] = {}
        self._written: dict[str, bytes | None] = {}
        self._moves: dict[str, str] = {}

    def open(self, path: str) -> Document:
        """One of the mod's own data files, which must be readable. Pass it to `keep` once it is edited."""
        source = self._source(path)
        if source not in self._opened:
            self._opened[source] = self._read(path)
        return self._opened[source]

    def keep(self, source: str, document: Document) -> Document:
        return self._edited.setdefault(source, document)

    def edit(self, file: DataFile) -> Document:
        """A file of the base is copied into the mod, where it hides the original."""
        if not file.from_base:
            return self.keep(self._source(file.path), self.open(file.path))
        return self._edited.get(self._free(file.path) + self._NEW_SUFFIX) or self.copy(file, file.path)

    def set(self, definition: Definition, path: tuple[str, ...], content: Content | None) -> None:
        """None removes the key."""
        document, sections, keys = self._locate(definition)
        if content is None:
            document.remove(sections, (*keys, *path))
        else:
            document.set(sections, (*keys, *path), content)

    def copy(self, file: DataFile, path: str) -> Document:
        """A new data file that starts as a copy of another."""
        if file.from_base:
            return self.keep(self._free(path) + self._NEW_SUFFIX, TdfDocument(file.tree, self._encode))
        return self.keep(self._free(path) + self._suffix(file.path), self._read(file.path))

    def add_text(self, path: str, text: bytes) -> None:
        """A new data file."""
        tree = parse(text, self.mod.dialect, encoding=self.mod.encoding, name=path)
        self._written[self._free(path) + self._NEW_SUFFIX] = self._encode(tree)

    def add_bytes(self, path: str, data: bytes) -> None:
        self._written[self._free(path)] = data

    def add_copy(self, owner: Mod, original: str, path: str) -> None:
        """A new file with the bytes of one that the mod or a base has."""
        if owner is self.mod:
            self._written[self._free(path) + self._suffix(original)] = owner.read_source(
                self._source(original)
            )
        else:
            self.add_bytes(path, owner.read(original))

    def replace_bytes(self, path: str, data: bytes | None) -> None:
        """One of the mod's own files that is no data file. None removes it."""
        self._written[self._source(path)] = data

    def move(self, path: str, new_path: str) -> None:
        is_respelt = new_path.lower() == path.lower()
        self._moves[self._source(path)] = (new_path if is_respelt else self._free(new_path)) + self._suffix(
            path
        )

    def files(self) -> dict[str, bytes | None]:
        """By source."""
        files = self._written | {source: document.result() for source, document in self._edited.items()}
        for source, new_source in self._moves.items():
            files[new_source] = files[source] if source in files else self.mod.read_source(source)
            files[source] = None
        return files

    def _source(self, path: str) -> str:
        if source := self.source_of(path):
            return source
        message = "the project builds this file from the base's, so it cannot be changed in this way"
        raise UsageError(Diagnostic("cannot-edit", "error", message, path))

    def _suffix(self, path: str) -> str:
        """What the source's name has after the path, such as ".yaml"."""
        return self._source(path)[len(path) :]

    def _free(self, path: str) -> str:
        """A path that no file has, in folders that are spelt as the mod spells them."""
        if taken := self.mod.find(path):
            raise path_taken(taken)
        if self.mod.lone:
            message = "this change needs a new file, so name the mod's folder instead of one file"
            raise UsageError(Diagnostic("cannot-edit", "error", message, self.mod.label))
        folder = path
        while folder := folder.rpartition("/")[0]:
            inside = f"{folder.lower()}/"
            if sibling := next((other for other in self.mod.paths if other.lower().startswith(inside)), None):
                return sibling[: len(inside)] + path[len(inside) :]
        return path

    # What a YAML project does in its own way

    def source_of(self, path: str) -> str | None:
        """None for a file of the base that a project builds only to carry its patches."""
        return path

    def parents(self, definition: Definition) -> list[str]:
        """The folded names that it extends."""
        return []

    def templates(self) -> dict[str, str]:
        """The source of each template, by its folded name."""
        return {}

    def unbuilt(self, game: Game) -> list[tuple[str, str | None, Document]]:
        """The sources that become no file of their own, each with its role: None for templates."""
        return []

    def _locate(self, definition: Definition) -> tuple[Document, Sections, tuple[str, ...]]:
        """Where a definition's keys are to be written: a document, its sections, and further keys below those."""
        return self.edit(definition.file), sections_of(definition), ()

    def _read(self, path: str) -> Document:
        return TdfDocument(self.mod.tree(path))

    def _encode(self, tree: Tree) -> bytes:
        """A new data file's source."""
        return tree.data
