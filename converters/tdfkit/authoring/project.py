"""A YAML project's files as the game will get them."""

import hashlib
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator

from ..formats.documents import read_outline
from ..formats.header import Choices
from ..sources.config import Config
from ..sources.files import Document, Files, View
from ..sources.limits import past_limit
from ..sources.mod import Mod
from ..sources.names import folder_of, split_document_name
from ..sources.salvage import unreadable_tree
from ..syntax.codes import COMMENT, EMPTY_LINE, SECTION
from ..syntax.diagnostics import Diagnostic, excerpt
from ..syntax.dialects import find_rules
from ..syntax.entries import Entry
from ..syntax.errors import InputError, LimitError
from ..syntax.origins import Origin
from ..syntax.outline import Outline
from ..syntax.printer import print_outline
from ..syntax.text import fold
from ..syntax.tree import Tree
from .contents import Contents
from .inheritance import MAX_PROJECT_EXPANSION, Inheritance, Step
from .parents import BaseGame, Parents, place_of
from .records import outputs_inside
from .slips import forgotten_signs

_LAYOUT_BLOCK = re.compile(rb"\n\$layout:.*(?:\n .*)*")
_TOP_LEVEL_KEY = re.compile(rb"""(?m)^['"]?(\w[\w .-]*)""")


class Project(View):
    """Until `compile` has run, a document reads as its YAML, which is enough to find the root and the dialect."""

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
        self._root = ""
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
                return self._outline(path, self.source.read(path), Choices()).rules.name
            except InputError:
                break
        return None

    def compile(self, mod: Mod, open_base: Callable[[Mod], BaseGame], seen_from: str | None = None) -> None:
        """Make every document the game's text. One with errors becomes a file that cannot be parsed.

        Diagnostics name files from the folder `seen_from`, or else from the mod's root.
        """
        self.awaits_compiling = False
        self._root = mod.root if seen_from is None else seen_from
        misplaced, self.errors = self.errors, []
        choices = Choices(mod.dialect, mod.encoding, mod.dialect)
        unreadable: dict[str, list[Diagnostic]] = {}
        outlines: dict[str, Outline] = {}
        directed = set()
        for path, data in self.source.read_many([*self.templates, *self.documents.values()]):
            try:
                outlines[path] = self._outline(path, data, choices)
            except InputError as error:
                unreadable[self.name_of(path)] = self._caught(error)
            if b"extends" in data and path in outlines:
                mod.diagnostics += map(self.located, forgotten_signs(outlines[path].entries))
            if b"$" in _LAYOUT_BLOCK.sub(b"", data):  # most imported files have no directive to follow
                directed.add(path)
        templates = self._gather_templates(outlines, unreadable, mod)
        files = {}
        for target, path in self.documents.items():
            if path in outlines:
                files[target] = _as_section(outlines[path].entries, self.name_of(path))
            else:
                self._fail(target, unreadable[self.name_of(path)], mod)
        in_mod = {path[len(mod.root) :]: file for path, file in files.items() if path.startswith(mod.root)}
        parents = Parents(mod, in_mod, templates, unreadable, open_base)
        inheritance = Inheritance(parents, find_rules(mod.dialect))
        for template in templates.values():
            self.errors += self._guarded(inheritance, template, is_template=True)[1]
        mod.diagnostics += [*misplaced, *map(self.located, dict.fromkeys(self.errors))]
        made = 0
        for target, file in files.items():
            path = self.documents[target]
            outline, errors = outlines[path], list[Diagnostic]()
            if path in directed:
                outline.entries, errors = self._guarded(inheritance, file, is_template=False)
            made += self._print(target, outline, errors, mod)
            if made > self.limits.data_bytes:
                excess = f"the project expands to more than {self.limits.data_bytes:,} bytes"
                raise past_limit("project-too-large", excess, self.name_of(path))
        mod.forget_contents()
        self.steps = inheritance.steps
        self.errors = in_file_order([*misplaced, *map(self.located, self.errors)])

    def name_of(self, path: str) -> str:
        """A source file's name in diagnostics: relative to the mod's root, as every mod's are."""
        if path.startswith(self._root):
            return path[len(self._root) :]
        return posixpath.relpath(f"/{path}", f"/{self._root}")

    def located(self, found: Diagnostic) -> Diagnostic:
        """The inverse: a diagnostic with its file named as in `source`."""
        return found._replace(file=posixpath.normpath(self._root + found.file)) if found.file else found

    def _outline(self, path: str, data: bytes, choices: Choices) -> Outline:
        return read_outline(data, split_document_name(path)[1] or "yaml", self.name_of(path), choices)

    def _caught(self, error: InputError) -> list[Diagnostic]:
        self.is_past_limit |= isinstance(error, LimitError)
        return error.diagnostics

    def _guarded(
        self, inheritance: Inheritance, body: Entry, is_template: bool
    ) -> tuple[list[Entry], list[Diagnostic]]:
        try:
            return ([], inheritance.check(body)) if is_template else inheritance.expand(body)
        except LimitError as error:
            if inheritance.spent > MAX_PROJECT_EXPANSION:
                raise
            return [], self._caught(error)

    def _gather_templates(
        self, outlines: dict[str, Outline], unreadable: dict[str, list[Diagnostic]], mod: Mod
    ) -> dict[str, Entry]:
        templates: dict[str, Entry] = {}
        for path in self.templates:
            if path not in outlines:
                self.errors += unreadable[self.name_of(path)]
                continue
            mod.diagnostics += map(self.located, outlines[path].warnings)
            for entry in outlines[path].entries:
                if entry.kind == SECTION:
                    if (first := templates.setdefault(fold(entry.name), entry)) is not entry:
                        message = (
                            f"the template {excerpt(entry.name)} is already defined at {place_of(first)}"
                        )
                        self.errors.append(entry.error("duplicate-template", message, "Rename one."))
                elif entry.kind not in (COMMENT, EMPTY_LINE):
                    message = (
                        f"a template is a name with keys indented under it, and {excerpt(entry.name)} is not"
                    )
                    self.errors.append(entry.error("bad-template", message))
        return templates

    def _print(self, target: str, outline: Outline, errors: list[Diagnostic], mod: Mod) -> int:
        name = target.removeprefix(self._root)
        try:
            tree = print_outline(outline, name)
        except InputError as error:
            errors = errors + self._caught(error)
        if errors:
            self._fail(target, list(dict.fromkeys(errors)), mod)
            return 0
        self._hold(target, tree)
        return len(tree.data)

    def _fail(self, target: str, errors: list[Diagnostic], mod: Mod) -> None:
        # The bytes follow the YAML and its errors, so that a diff sees a change in either, and they name the
        # sections, so that it takes none of them for deleted.
        text = self.source.read(self.documents[target])
        sections = b"".join(b"[%s]" % name for name in _TOP_LEVEL_KEY.findall(text))
        content = sections + hashlib.sha256(ascii(errors).encode() + text).hexdigest().encode()
        self.errors += errors
        self._hold(target, unreadable_tree(content, mod.dialect, target.removeprefix(self._root), errors))

    def _hold(self, target: str, tree: Tree) -> None:
        self.origins[target] = (Document(target, tree.data, self.limits, tree), target)

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        paths = list(paths)
        self.prefetch(path for path in paths if path not in self.documents)
        return ((path, self.read(path)) for path in paths)


def in_file_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Each once, however many units inherit it."""
    return sorted(set(diagnostics), key=lambda found: (found.file, found.line, found.column, found))


def _as_section(entries: list[Entry], name: str) -> Entry:
    file = Entry(SECTION, "", "")
    file.children = entries
    file.origin = next((entry.origin for entry in entries if entry.origin.name), Origin(name))
    return file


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
