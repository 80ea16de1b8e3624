"""Finds the comments and empty lines of a YAML text, which lie in the gaps between the parser's events."""

from ..syntax.codes import COMMENT, EMPTY_LINE
from ..syntax.entries import Entry, new_entry
from .yaml_scalars import read_comment_text


class CommentFinder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0  # the end of the last event
        self.last: Entry | None = None  # owns a comment on the rest of that line
        # Sections that have ended since, innermost first, with their keys' columns.
        self.ended: list[tuple[int, list[Entry]]] = []
        self.empty_lines = 0

    def read_gap(self, stop: int, entries: list[Entry]) -> None:
        """Add what stands before `stop` to these entries or, by its indent, to a section that just ended."""
        text = self.text
        line_start = position = self.position
        has_content = position > 0 and text[position - 1] != "\n"
        while position < stop:
            char = text[position]
            if char == "\n":
                self.empty_lines += not has_content
                line_start, has_content = position + 1, False
            elif char == "#":
                end = text.find("\n", position, stop)
                end = stop if end < 0 else end
                comment = read_comment_text(text[position + 1 : end])
                if has_content and self.last is not None and self.last.comment is None:
                    self.last.comment = comment
                else:
                    owner = entries if has_content else self.owner(position - line_start, entries)
                    self.add_empty_lines(owner)
                    owner.append(new_entry(COMMENT, "", comment))
                position, has_content = end - 1, True
            elif char != " " and char != "\t":
                has_content = True
            position += 1
        self.position = stop

    def owner(self, column: int, entries: list[Entry]) -> list[Entry]:
        while self.ended and column <= self.ended[0][0]:
            del self.ended[0]
        return self.ended[0][1] if self.ended else entries

    def add_empty_lines(self, entries: list[Entry]) -> None:
        while self.empty_lines:
            entries.append(new_entry(EMPTY_LINE, "", ""))
            self.empty_lines -= 1

    def before_key(self, start: int, entries: list[Entry]) -> None:
        self.read_gap(start, entries)
        self.add_empty_lines(entries)
        if self.ended:
            self.ended.clear()
