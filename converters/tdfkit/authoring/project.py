"""Sorts a YAML project's files into documents, templates and files to copy."""

import os
import posixpath
from collections.abc import Iterable

from ..formats.documents import read_outline
from ..formats.header import Choices
from ..mods.config import Config
from ..mods.layouts import is_data_name
from ..mods.surroundings import look_around
from ..storage.files import Files, View
from ..storage.names import CONFIG_NAME, folder_of, split_document_name
from ..syntax.outline import Outline
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError
from .contents import Contents
from .records import outputs_inside


class Project(View):
    """The mod's files, of which a document still reads as its YAML. That is enough to find root and dialect."""

    awaits_compiling = True

    def __init__(self, source: Files, config: Config, outputs: Iterable[str] = ()) -> None:
        super().__init__({}, source.limits)
        self.source = source
        self.submodules = source.submodules
        self.home = folder_of(config.file)  # of tdfkit.yaml, within `source`
        self.documents: dict[str, str] = {}  # path -> its YAML's
        self.templates: list[str] = []
        self.errors: list[Diagnostic] = []  # what stops a build
        self.rivals: dict[str, tuple[str, Diagnostic]] = {}  # path -> a second file that would become it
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
                    self.errors.append(_clash(path, rival, target in self.providers))
                    if target in self.providers and is_data_name(target):
                        self.rivals[target] = (path, self.errors[-1])
                    continue
                self.providers[target] = (self.source, path)
                if purpose == "document":
                    self.documents[target] = path
        self.templates.sort()
        self.paths = sorted(sorted(self.providers), key=str.upper)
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
                return read_document(path, self.source.read(path), path, Choices()).rules.name
            except InputError:
                break
        return None

    def source_files(self) -> list[str | None]:
        """Where the files that go into the mod lie on disk."""
        return [
            self.source.on_disk(path) for path in (*self.templates, *(p for _, p in self.providers.values()))
        ]


def project_around(folder: str) -> str:
    """The project that a folder on disk lies in, or else that folder."""
    if os.path.isfile(os.path.join(folder, CONFIG_NAME)):
        return folder
    config = look_around(os.path.abspath(folder)).config
    return os.path.relpath(os.path.dirname(config.file)) if config.project else folder


def read_document(path: str, data: bytes, name: str, choices: Choices) -> Outline:
    return read_outline(data, split_document_name(path)[1] or "yaml", name, choices)


def relative_path(path: str, folder: str) -> str:
    """`path` as seen from `folder`, which is "" or ends with "/"."""
    return path[len(folder) :] if path.startswith(folder) else posixpath.relpath(f"/{path}", f"/{folder}")


def in_file_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Each once, however many units inherit it. A template's errors come first, since they may cause others."""

    def order(found: Diagnostic) -> tuple[object, ...]:
        is_cause = found.severity == "error" and "/templates/" in f"/{found.file.lower()}"
        return not is_cause, found.file, found.line, found.column, found.code, found.message

    return sorted(set(diagnostics), key=order)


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
