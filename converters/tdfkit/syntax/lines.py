"""How a tree's nodes stand on its lines: what each is indented by, and which comments belong to it."""

import re
from array import array

from ..text.encodings import BOM
from ..text.spans import Span
from .codes import SECTION, VALUE_START
from .nodes import NodeTable

_TDF_COMMENT = rb"//[^\n]*|/\*(?s:.*?)\*/"
_ACS_COMMENT = rb";[^\n]*"


class Lines:
    def __init__(self, tree: NodeTable) -> None:
        self.tree = tree
        self.tree.attach()
        self.data = tree.data
        self.first = len(BOM) if tree.bom else 0
        comment = _ACS_COMMENT if tree.rules.is_acs else _TDF_COMMENT
        self.line_tail = re.compile(rb"(?:[ \t\r\v\f]++|%s)*+" % comment)
        self.comment_or_line_end = re.compile(comment + rb"|\n")
        self.has_parents = False

    def parent(self, index: int) -> int:
        if not self.has_parents:
            tree = self.tree
            self.parents = array("i", [0]) * tree.node_count
            section = 0
            for node in range(1, tree.node_count):
                while tree.after(section) <= node:
                    section = self.parents[section]
                self.parents[node] = section
                if tree.kind_at(node) == SECTION:
                    section = node
            self.has_parents = True
        return self.parents[index]

    def depth(self, index: int) -> int:
        """How many sections hold this one's children: 0 for the root."""
        depth = 0
        while index:
            index, depth = self.parent(index), depth + 1
        return depth

    def previous(self, index: int) -> int:
        """The sibling before a node, or 0."""
        parent, node = self.parent(index), index - 1
        while node != parent and self.parent(node) != parent:
            node = self.parent(node)
        return 0 if node == parent else node

    def body_start(self, section: int) -> int:
        return self.tree.slot(section, VALUE_START) + 1 if section else self.first

    def blanks_start(self, position: int) -> int:
        while position > self.first and self.data[position - 1] in b" \t":
            position -= 1
        return position

    def begins_line(self, position: int) -> bool:
        position = self.blanks_start(position)
        return position == self.first or self.data[position - 1] == ord("\n")

    def tail(self, position: int) -> bytes:
        """The blanks and comments that follow on this line."""
        match = self.line_tail.match(self.data, position)
        return match[0] if match else b""

    def next_line(self, position: int) -> int:
        """Where the next line begins or the file ends; -1 if another token comes first."""
        if self.data.startswith(b"\r\n", position):
            return position + 2
        position += len(self.tail(position))
        if position == len(self.data):
            return position
        return position + 1 if self.data[position] == ord("\n") else -1

    def gap_start(self, index: int) -> int:
        """The end of the token before a node."""
        previous = self.previous(index)
        return self.tree.end_at(previous) if previous else self.body_start(self.parent(index))

    def comments_start(self, index: int) -> int:
        """Where the lines of comment directly above a node begin, or else its own line. -1 within a line."""
        start, gap = self.tree.start_at(index), self.gap_start(index)
        found = gap if gap == self.first else -1
        is_empty = True
        for piece in self.comment_or_line_end.finditer(self.data, gap, start):
            ends_line = piece[0] == b"\n"
            if ends_line and (is_empty or found < 0):
                found = piece.end()
            is_empty = ends_line
        return found

    def follows_empty_line(self, index: int) -> bool:
        start = self.comments_start(index)
        return start > self.first and self.begins_line(start - 1 - self.data.endswith(b"\r\n", 0, start))

    def whole_lines(self, start: int, stop: int) -> Span:
        """The text with its lines if it is alone on them, or else with the blanks that set it apart."""
        if not self.begins_line(start):
            return Span(self.blanks_start(start), stop)
        tail = self.tail(stop)
        if self.next_line(stop) < 0 or tail.strip():
            return Span(start, stop + len(tail) - len(tail.lstrip(b" \t")))
        return Span(self.blanks_start(start), self.next_line(stop))

    def removal(self, index: int, with_comments_above: bool) -> Span:
        """What goes when a node does, which includes the comment on its line."""
        start, stop = self.tree.start_at(index), self.tree.end_at(index)
        if not self.begins_line(start) or self.next_line(stop) < 0:
            return self.whole_lines(start, stop)
        return Span(
            self.comments_start(index) if with_comments_above else self.blanks_start(start),
            self.next_line(stop),
        )
