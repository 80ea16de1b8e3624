"""A YAML project's files as the game will get them."""

import posixpath
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..formats.documents import read_outline
from ..formats.header import Choices
from ..mods.config import Config
from ..storage.files import Document, Files, View
from ..storage.names import folder_of, split_document_name
from ..syntax.entries import Entry
from ..syntax.outline import Outline
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError
from .contents import Contents
from .records import outputs_inside

if TYPE_CHECKING:
    from .inheritance import Step


class Project(View):
    """Until it is compiled, a document reads as its YAML, which is enough to find the root and the dialect."""

    def __init__(
        self, source: Files, config: Config, location: str | None, outputs: Iterable[str] = ()
    ) -> None:
        super().__init__({}, source.limits)
        self.awaits_compiling = True
        self.source = source
        self.home = folder_of(config.file)  # of tdfkit.yaml, within `source`
        self.location = location  # of `source` on disk
        self.documents: dict[str, str] = {}  # path -> its YAML's
        self.templates: list[str] = []
        self.errors: list[Diagnostic] = []  # what stops a build
        self.is_past_limit = False
        self.steps: dict[Entry, Step] = {}
        self.seen_from = ""  # the folder from which diagnostics name files
        self._sort(Contents(config, [*outputs_inside(source, self.home), *outputs]))

    def _sort(self, contents: Contents) -> None:
        first: dict[str, str] = {}
        for path in self.source.paths:
            if not path.startswith(self.home):
                continue
            purpose, target = contents.classify(path[len(self.home) :])
            if purpose == "template":
                self.templates.append(path)
            elif purpose == "misnamed":
                self.errors.append(_misnamed(path, target))
            elif purpose != "own":
                target = self.home + target
                if (rival := first.setdefault(target.lower(), path)) != path:
                    self.errors.append(_clash(path, rival, target in self.origins))
                    continue
                self.origins[target] = (self.source, path)
                if purpose == "document":
                    self.documents[target] = path
        self.templates.sort()
        self.paths = sorted(sorted(self.origins), key=str.upper)
        for found in self.source.diagnostics:
            if found.code != "skipped-file":
                self.diagnostics.append(found)
            elif contents.classify(found.file.removeprefix(self.home))[0] != "own":
                message = found.message.removeprefix("left out: ").replace("the mod", "the project")
                hint = "Copy the file into the project, or list it under 'exclude' in tdfkit.yaml."
                self.errors.append(
                    Diagnostic("unsafe-path", "error", f"this is {message}", found.file, hint=hint)
                )

    def recorded_dialect(self) -> str | None:
        """What the first document's `$layout` says, for a folder that `convert` wrote."""
        for path in list(self.documents.values())[:1]:
            try:
                return self.outline(path, self.source.read(path), Choices()).rules.name
            except InputError:
                break
        return None

    def source_files(self) -> list[str | None]:
        """Where the files that go into the mod lie on disk."""
        copies = (name for files, name in self.origins.values() if files is self.source)
        return [self.source.on_disk(path) for path in (*self.templates, *self.documents.values(), *copies)]

    def name_of(self, path: str) -> str:
        """A source file's name in diagnostics."""
        if path.startswith(self.seen_from):
            return path[len(self.seen_from) :]
        return posixpath.relpath(f"/{path}", f"/{self.seen_from}")

    def located(self, found: Diagnostic) -> Diagnostic:
        """The inverse: a diagnostic with its file named as in `source`."""
        return found._replace(file=posixpath.normpath(self.seen_from + found.file)) if found.file else found

    def outline(self, path: str, data: bytes, choices: Choices) -> Outline:
        return read_outline(data, split_document_name(path)[1] or "yaml", self.name_of(path), choices)

    def hold(self, target: str, tree: Tree) -> None:
        """From now on, the document that becomes `target` reads as this text."""
        self.origins[target] = (Document(target, tree.data, self.limits, tree), target)

    read_many = Files.read_many  # each compiled document is a provider of its own, so batches gain nothing

    def prefetch(self, paths: Iterable[str]) -> None:
        super().prefetch(path for path in paths if path not in self.documents)


def in_file_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Each once, however many units inherit it."""
    return sorted(set(diagnostics), key=lambda found: (found.file, found.line, found.column, found))


def _misnamed(path: str, meant: str) -> Diagnostic:
    message = "under this name the file is not read as YAML, so it would have no effect"
    name = posixpath.basename(meant)
    remedy = "Move it into templates/ beside tdfkit.yaml" if path.endswith(name) else f"Name it {name}"
    hint = f"{remedy}, or list it under 'exclude' or 'include' in tdfkit.yaml."
    return Diagnostic("misnamed-file", "error", message, path, hint=hint)


def _clash(path: str, rival: str, is_same: bool) -> Diagnostic:
    if is_same:
        return Diagnostic(
            "same-output", "error", f"'{rival}' becomes the same file", path, hint="Remove one."
        )
    message = f"differs from '{rival}' only in letter case, so the game would see just one of them"
    return Diagnostic("case-clash", "error", message, path, hint="Rename or remove one.")
