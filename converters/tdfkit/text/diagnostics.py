"""What is wrong with an input, and where."""

from typing import Any, Literal, NamedTuple

from .spans import Span

Severity = Literal["error", "warning", "note"]

EXCERPT_LENGTH = 60


class Diagnostic(NamedTuple):
    """One problem. Lines and columns count from 1; 0 means that the problem has no such place."""

    code: str
    severity: Severity
    message: str
    file: str = ""
    line: int = 0
    column: int = 0
    source_line: str = ""
    hint: str = ""
    span: Span | None = None  # the bytes of `file` that it concerns

    @property
    def place(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)

    def to_dict(self) -> dict[str, Any]:
        """The documented JSON object. `Diagnostic(**object)` reads it back."""
        return dict(zip(self._fields[:-1], self[:-1], strict=True))

    def __str__(self) -> str:
        prefix = f"{self.place}: " if self.place else ""
        return f"{prefix}{self.severity}: {self.message} [{self.code}]"


def excerpt(text: str) -> str:
    """Quote a user's text for a message: short, and on one line."""
    if not (len(text) <= EXCERPT_LENGTH and text.isprintable()):
        text = " ".join(text[: EXCERPT_LENGTH * 8].encode(errors="replace").decode().split())
    return f"'{text}'" if len(text) <= EXCERPT_LENGTH else f"'{text[:EXCERPT_LENGTH]}...'"
