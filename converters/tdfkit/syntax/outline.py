"""A whole document as entries, with all that is needed to print it."""

from collections.abc import Sequence

from ..text.diagnostics import Diagnostic
from ..text.encodings import Codec
from .entries import Entry
from .rules import Rules
from .style import Style


class Outline:
    def __init__(self, entries: list[Entry], rules: Rules, codec: Codec, style: Style) -> None:
        self.entries = entries
        self.rules = rules
        self.codec = codec
        self.style = style
        self.has_encoding = False  # whether its document records `codec`, and so means those very bytes
        self.layout: Entry | None = None  # where its YAML has `$layout`
        self.warnings: Sequence[Diagnostic] = ()  # about the YAML or JSON that it was read from


def hoisted_comment(rules: Rules, source: str) -> str | None:
    """The comments inside a field or a head as one line, which the outline shows as the comment after it."""
    comments = rules.inner_comments(source)
    if not comments:
        return None
    return " ".join(" ".join(comments).removeprefix(rules.line_comment).replace("\r", "").split("\n"))
