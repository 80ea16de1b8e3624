"""The YAML files of a project, each parsed only when it is needed."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from ..formats.header import Choices
from ..formats.yaml_slips import top_level_names
from ..mods.mod import Mod
from ..output.rule import digest
from ..storage.unreadable import Unreadable
from ..syntax.codes import COMMENT, EMPTY_LINE, FIELD, SECTION
from ..syntax.entries import Entry
from ..syntax.outline import Outline
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import InputError, LimitError
from ..text.origins import Origin, TextOrigin
from .project import Project, read_document, relative_path

_LAYOUT = re.compile(rb"\n\$layout:.*(?:\n .*)*")
_NAME_VALUE = rb"""(?i)(?:name|kuid)['"]?:\s+['"]?([^\s'",}#]+)"""


class Documents:
    """Paths are those of `project.source`. Diagnostics name files from the folder `seen_from`."""

    def __init__(self, project: Project, mod: Mod, seen_from: str) -> None:
        self.project, self.seen_from = project, seen_from
        self.choices = Choices(mod.dialect, mod.encoding, mod.dialect)
        paths = [*project.templates, *project.documents.values()]
        self.data: dict[str, bytes] = {}
        for path, text in zip(paths, mod.parses.texts(project.source, paths), strict=True):
            if isinstance(text, Unreadable):
                raise InputError(*text.faults)
            self.data[path] = text
        # Those that may hold one. Most imported files do not, and skip the expansion.
        self.with_directives = {path for path, data in self.data.items() if b"$" in _LAYOUT.sub(b"", data)}
        self.faults: dict[str, list[Diagnostic]] = {}  # of the files found so far not to be valid YAML
        self.is_past_limit = False
        self.templates: dict[str, Entry] = {}  # by folded name
        self.template_faults: list[Diagnostic] = []
        self.broken_templates: dict[str, list[Diagnostic]] = {}  # by folded name
        self._outlines: dict[str, Outline | None] = {}
        self._bodies: dict[str, Entry] = {}
        self._origins: dict[str, Origin] = {}
        for path in project.templates:
            self._gather_templates(path)

    def name_of(self, path: str) -> str:
        """A file's name in diagnostics."""
        return relative_path(path, self.seen_from)

    def outline(self, path: str) -> Outline | None:
        """None if the file cannot be read; `faults` then says why."""
        if path not in self._outlines:
            try:
                self._outlines[path] = read_document(path, self.data[path], self.name_of(path), self.choices)
            except InputError as error:
                self._outlines[path], self.faults[path] = None, self.caught(error)
        return self._outlines[path]

    def body(self, path: str) -> Entry | None:
        """The whole file as a section without a name."""
        if path not in self._bodies and (outline := self.outline(path)):
            body = self._bodies[path] = Entry(SECTION, "", "")
            body.children = outline.entries
            origins = (entry.origin for entry in outline.entries if entry.origin.name)
            body.origin = next(origins, None) or Origin(self.name_of(path))
        return self._bodies.get(path)

    def origin(self, name: str) -> Origin:
        """What offsets into a valid YAML file refer to, by its name in diagnostics."""
        if name not in self._origins:
            text = self.data[posixpath.normpath(self.seen_from + name)].decode("utf-8-sig")
            self._origins[name] = TextOrigin(name, text.replace("\r\n", "\n").replace("\r", "\n"))
        return self._origins[name]

    def caught(self, error: InputError) -> list[Diagnostic]:
        self.is_past_limit |= isinstance(error, LimitError)
        return error.diagnostics

    def missing_dollars(self, path: str) -> list[Diagnostic]:
        """`extends` without its $ is valid YAML, and not what its author meant."""
        outline = self.outline(path) if b"extends" in self.data[path] else None
        return list(_plain_extends(outline.entries)) if outline else []

    @cached_property
    def templates_digest(self) -> str:
        return digest(ascii([(path, digest(self.data[path])) for path in self.project.templates]).encode())

    def unreadable(self, path: str, faults: list[Diagnostic], *also: bytes) -> Unreadable:
        """Stands for a document with errors. Its fingerprint covers the templates and the files at fault too."""
        data, blamed = self.data.get(path, b""), {fault.file for fault in faults}
        causes = [self.data[each] for each in self.faults if self.name_of(each) in blamed]
        fingerprint = digest([data, self.templates_digest.encode(), ascii(faults).encode(), *causes, *also])
        sections = frozenset(map(fold, top_level_names(data)))
        names = frozenset(fold(value.decode(errors="replace")) for value in re.findall(_NAME_VALUE, data))
        if b"\n$extends" in b"\n" + data:  # a unit that inherits as a whole need not name its section
            sections |= {"unitinfo"}
        return Unreadable(faults, sections, names, fingerprint.encode())

    def _gather_templates(self, path: str) -> None:
        outline = self.outline(path)
        if outline is None:
            self.template_faults += self.faults[path]
            self.broken_templates |= dict.fromkeys(
                map(fold, top_level_names(self.data[path])), self.faults[path]
            )
            return
        for entry in outline.entries:
            key, name = fold(entry.name), excerpt(entry.name)
            if entry.kind in (COMMENT, EMPTY_LINE):
                continue
            if entry.kind != SECTION:
                message = f"a template is a name with keys indented under it, and {name} is not"
                fault = entry.error("bad-template", message)
            elif (first := self.templates.setdefault(key, entry)) is not entry:
                message = f"the template {name} is already defined at {location_of(first)}"
                fault = entry.error("duplicate-template", message, "Rename one.")
            else:
                continue
            self.template_faults.append(fault)
            self.broken_templates[key] = [fault]


def location_of(entry: Entry) -> str:
    return f"{entry.origin.name}:{entry.origin.line(entry.offset)}"


def _plain_extends(entries: list[Entry]) -> Iterator[Diagnostic]:
    for entry in entries:
        if entry.kind == FIELD and entry.name == "extends":
            message = "'extends' is written as an ordinary key, and nothing is inherited"
            yield entry.error("missing-dollar", message, "Write $extends.")._replace(severity="warning")
        yield from _plain_extends(entry.children or [])
