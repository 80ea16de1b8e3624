"""Comments that silence findings, such as `// tdfkit: ignore unknown-weapon`."""

import re
from collections import defaultdict

_COMMENT = re.compile(
    rb"(?i)(?://|/\*|#|--|;)[ \t]*tdfkit:[ \t]*ignore(-file)?\b((?:[ \t,]+[a-z0-9][\w-]*)*)"
)
_WHOLE_FILE = 0
_ANY_RULE = ""


class IgnoreComments:
    """One file's. A comment applies to its own line, or if it stands alone there, to the next that has text."""

    def __init__(self, data: bytes) -> None:
        self._codes: dict[int, set[str]] = defaultdict(set)
        waiting: set[str] = set()
        for number, line in enumerate(data.split(b"\n") if b"tdfkit:" in data.lower() else (), 1):
            if comment := _COMMENT.search(line):
                codes = set(comment[2].decode().lower().replace(",", " ").split()) or {_ANY_RULE}
                (self._codes[_WHOLE_FILE] if comment[1] else waiting).update(codes)
                line = line[: comment.start()]
            if line.strip() and waiting:
                self._codes[number], waiting = waiting, set()

    def silence(self, code: str, line: int) -> bool:
        return any(not self._codes[where].isdisjoint((code, _ANY_RULE)) for where in (_WHOLE_FILE, line))
