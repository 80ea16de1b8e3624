"""Turns each YAML file of a project into the game's text."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from ..formats.header import Choices
from ..mods.mod import Mod
from ..mods.salvage import unreadable_tree
from ..storage.limits import past_limit
from ..syntax.codes import COMMENT, EMPTY_LINE, FIELD, SECTION
from ..syntax.dialects import find_rules
from ..syntax.entries import Entry
from ..syntax.outline import Outline
from ..syntax.printer import print_outline
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import InputError, LimitError
from ..text.origins import Origin
from .project import Project, in_file_order

if TYPE_CHECKING:
    from .inheritance import Inheritance
    from .parents import BaseGame

_LAYOUT_BLOCK = re.compile(rb"\n\$layout:.*(?:\n .*)*")
_TOP_LEVEL_KEY = rb"""(?m)^['"]?(\w[\w .-]*)"""


class Compilation:
    """One run over a project. A document with errors becomes a file that cannot be parsed."""

    def __init__(self, project: Project, mod: Mod, open_base: "Callable[[Mod], BaseGame]") -> None:
        self._project, self._mod, self._open_base = project, mod, open_base
        self._outlines: dict[str, Outline] = {}  # by the YAML's path
        self._unreadable: dict[str, list[Diagnostic]] = {}  # by its name in diagnostics
        self._directed: set[str] = set()  # the paths that may hold a directive; most imported ones do not
        self._files: dict[str, Entry] = {}  # each readable document as a section, by the path that it becomes
        self._templates: dict[str, Entry] = {}
        self._errors: list[Diagnostic] = []

    def run(self) -> None:
        project, mod = self._project, self._mod
        project.awaits_compiling = False
        self._read_all()
        for path in project.templates:
            self._gather_templates(path)
        for template in self._templates.values():
            self._errors += self._expand(template, is_template=True)[1]
        mod.diagnostics += [*project.errors, *map(project.located, dict.fromkeys(self._errors))]
        made = 0
        for target, path in project.documents.items():
            made += self._compile(target, path)
            if made > project.limits.data_bytes:
                excess = f"the project expands to more than {project.limits.data_bytes:,} bytes"
                raise past_limit("project-too-large", excess, project.name_of(path))
        mod.forget_contents()
        project.errors = in_file_order([*project.errors, *map(project.located, self._errors)])

    def _read_all(self) -> None:
        project, mod = self._project, self._mod
        choices = Choices(mod.dialect, mod.encoding, mod.dialect)
        for path, data in project.source.read_many([*project.templates, *project.documents.values()]):
            try:
                outline = self._outlines[path] = project.outline(path, data, choices)
            except InputError as error:
                self._unreadable[project.name_of(path)] = self._caught(error)
                continue
            if b"extends" in data:
                mod.diagnostics += map(project.located, _forgotten_signs(outline.entries))
            if b"$" in _LAYOUT_BLOCK.sub(b"", data):
                self._directed.add(path)
        for target, path in project.documents.items():
            if path in self._outlines:
                self._files[target] = _as_section(self._outlines[path].entries, project.name_of(path))
            else:
                self._fail(target, self._unreadable[project.name_of(path)])

    def _gather_templates(self, path: str) -> None:
        from .parents import place_of

        if path not in self._outlines:
            self._errors += self._unreadable[self._project.name_of(path)]
            return
        self._mod.diagnostics += map(self._project.located, self._outlines[path].warnings)
        for entry in self._outlines[path].entries:
            name = excerpt(entry.name)
            if entry.kind == SECTION:
                if (first := self._templates.setdefault(fold(entry.name), entry)) is not entry:
                    message = f"the template {name} is already defined at {place_of(first)}"
                    self._errors.append(entry.error("duplicate-template", message, "Rename one."))
            elif entry.kind not in (COMMENT, EMPTY_LINE):
                message = f"a template is a name with keys indented under it, and {name} is not"
                self._errors.append(entry.error("bad-template", message))

    @cached_property
    def _inheritance(self) -> "Inheritance":
        """Loaded only for a project that has a template or a directive."""
        from .inheritance import Inheritance
        from .parents import Parents

        root = self._mod.root
        in_mod = {path[len(root) :]: file for path, file in self._files.items() if path.startswith(root)}
        parents = Parents(self._mod, in_mod, self._templates, self._unreadable, self._open_base)
        inheritance = Inheritance(parents, find_rules(self._mod.dialect))
        self._project.steps = inheritance.steps
        return inheritance

    def _expand(self, body: Entry, is_template: bool) -> tuple[list[Entry], list[Diagnostic]]:
        try:
            return ([], self._inheritance.check(body)) if is_template else self._inheritance.expand(body)
        except LimitError as error:
            if self._inheritance.is_exhausted:
                raise
            return [], self._caught(error)

    def _compile(self, target: str, path: str) -> int:
        """Returns the length of the text."""
        if path not in self._outlines:
            return 0
        outline, errors = self._outlines[path], list[Diagnostic]()
        if path in self._directed:
            outline.entries, errors = self._expand(self._files[target], is_template=False)
        try:
            tree = print_outline(outline, target.removeprefix(self._project.seen_from))
        except InputError as error:
            errors = errors + self._caught(error)
        if errors:
            self._fail(target, list(dict.fromkeys(errors)))
            return 0
        self._project.hold(target, tree)
        return len(tree.data)

    def _caught(self, error: InputError) -> list[Diagnostic]:
        self._project.is_past_limit |= isinstance(error, LimitError)
        return error.diagnostics

    def _fail(self, target: str, errors: list[Diagnostic]) -> None:
        # The bytes follow the YAML and its errors, so that a diff sees a change in either, and they name the
        # sections, so that it takes none of them for deleted.
        import hashlib

        project = self._project
        text = project.source.read(project.documents[target])
        sections = b"".join(b"[%s]" % name for name in re.findall(_TOP_LEVEL_KEY, text))
        content = sections + hashlib.sha256(ascii(errors).encode() + text).hexdigest().encode()
        name = target.removeprefix(project.seen_from)
        self._errors += errors
        project.hold(target, unreadable_tree(content, self._mod.dialect, name, errors))


def _as_section(entries: list[Entry], name: str) -> Entry:
    file = Entry(SECTION, "", "")
    file.children = entries
    file.origin = next((entry.origin for entry in entries if entry.origin.name), Origin(name))
    return file


def _forgotten_signs(entries: list[Entry]) -> Iterator[Diagnostic]:
    """`extends` without its $ is valid YAML, and not what its author meant."""
    for entry in entries:
        if entry.kind == FIELD and entry.name == "extends":
            message = "'extends' is written as an ordinary key, and nothing is inherited"
            yield entry.error("missing-dollar", message, "Write $extends.")._replace(severity="warning")
        yield from _forgotten_signs(entry.children or [])
