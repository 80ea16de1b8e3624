"""The findings that are left out by their path, or by a comment such as `// tdfkit: ignore unknown-weapon`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from ..mods.mod import Mod
from ..storage.patterns import path_matcher
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError

_COMMENT = re.compile(
    rb"(?i)(?://|/\*|#|--|;)[ \t]*tdfkit:[ \t]*ignore(-file)?\b((?:[ \t,]+[a-z0-9][\w-]*)*)"
)
_WHOLE_FILE = 0
_ANY_RULE = ""


class Ignored:
    def __init__(self, mod: Mod, patterns: Iterable[str]) -> None:
        self._mod = mod
        self._paths = path_matcher((*mod.config.lint_ignore, *patterns))
        self._comments: dict[str, _Comments] = {}

    def has_path(self, path: str) -> bool:
        return bool(path and self._paths and self._paths.match(path))

    def covers(self, found: Diagnostic, path: str) -> bool:
        """`path` is the file of the mod, which in a project is not the one that the diagnostic names."""
        if self.has_path(path) or self.has_path(found.file):
            return True
        # A project that patches a file of its base ships a copy of it, whose other lines are not its author's.
        if found.severity != "error" and found.file in getattr(self._mod.container, "patched", ()):
            return True
        if found.file not in self._comments:
            mod, data = self._mod, b""
            with suppress(InputError, KeyError, OSError):  # the file's own fault is reported elsewhere
                is_parsed = mod.is_data(path) and not mod.compiled_from
                data = mod.tree(path).data if is_parsed else mod.read_source(found.file)
            self._comments[found.file] = _Comments(data)
        return self._comments[found.file].silence(found.code, found.line)


class _Comments:
    """One file's. A comment applies to its own line, or if it stands alone there, to the next that has text."""

    def __init__(self, data: bytes) -> None:
        self._codes: dict[int, set[str]] = defaultdict(set)
        waiting: set[str] = set()
        for number, line in enumerate(data.split(b"\n") if b"tdfkit:" in data.lower() else (), 1):
            # Where lines end in CR alone the whole file is one line, and a fault that must be shown.
            if b"\r" not in line.rstrip() and (comment := _COMMENT.search(line)):
                codes = set(comment[2].decode().lower().replace(",", " ").split()) or {_ANY_RULE}
                (self._codes[_WHOLE_FILE] if comment[1] else waiting).update(codes)
                line = line[: comment.start()]
            if line.strip() and waiting:
                self._codes[number], waiting = waiting, set()

    def silence(self, code: str, line: int) -> bool:
        return any(not self._codes[where].isdisjoint((code, _ANY_RULE)) for where in (_WHOLE_FILE, line))
