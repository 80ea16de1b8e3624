"""A file as blocks of text that can be merged piece by piece, and the blocks of TDF and ACS text."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

from ...syntax.lines import Lines
from ...syntax.tree import Node, Tree

# An empty line, or a comment with the blanks around it.
_TDF_TRIVIA = re.compile(r"([^\S\n]*+)(//[^\r\n]*+(?:\r[^\r\n]++)*+|/\*(?s:.*?)\*/|(?=\n))([^\S\n]*+\n|)")
_ACS_TRIVIA = re.compile(r"([^\S\n]*+)(;[^\n]*+|(?=\n))(\n|)")


@dataclass(eq=False)
class Block:
    """A field, a section, a comment or an empty line. Its text is its pieces in order, see `text`."""

    key: str | None  # the folded name; None for a comment or an empty line
    lead: str  # the indent, or the gap before it within a line
    head: str  # the name as it is spelt, or the comment
    between: str = ""  # up to the value, or to a section's first child
    value: str = ""  # a field's, with its quotes and semicolon
    children: "list[Block] | None" = None
    close: str = ""  # a section's closing brace, with its indent
    tail: str = ""  # the rest of its last line
    name: str = ""  # as messages show it
    content: Hashable = ""  # what a field's value means
    begins_line: bool = True
    flow: "list[Block] | None" = field(default=None, repr=False)  # the members of a YAML `{...}` value

    @cached_property
    def text(self) -> str:
        body = self.value if self.children is None else "".join(child.text for child in self.children)
        return f"{self.lead}{self.head}{self.between}{body}{self.close}{self.tail}"

    @property
    def members(self) -> "list[Block] | None":
        return self.flow if self.children is None else self.children

    @cached_property
    def meaning(self) -> Hashable:
        """Equal for two versions that differ only in layout, comments and the order of different names."""
        if self.members is None:
            return self.content
        pairs = ((child.key, child.meaning) for child in self.members if child.key is not None)
        return tuple(sorted(pairs, key=itemgetter(0)))

    def comments(self) -> Iterator[str]:
        """Without their blanks, so that a new layout makes none of them new."""
        own = (self.head if self.key is None else self.between.strip("=:{ \t\r\n"), self.tail)
        yield from filter(None, ("".join(text.split()) for text in own))
        for child in self.children or ():
            yield from child.comments()


# The base of a block that both sides added. It equals neither in any piece.
ABSENT = Block("\0", "\0", "\0", "\0", "\0", None, "\0", content=None)


def text_blocks(tree: Tree) -> Block:
    """The whole file as a section. Each character of the blocks stands for one byte."""
    return _Splitter(tree).root()


class _Splitter:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._lines = tree, Lines(tree)
        self._text = tree.data.decode("latin-1")
        self._trivia = _ACS_TRIVIA if tree.rules.is_acs else _TDF_TRIVIA
        self._position = 0

    def root(self) -> Block:
        children = [*self._children(self._tree.root), *self._gap()]
        if rest := self._take(len(self._text)):  # which the engine does not read
            children.append(Block("\0", "", "", value=rest, name="the end of the file", content=rest.strip()))
        return Block("", "", "", children=children)

    def _take(self, stop: int) -> str:
        start, self._position = self._position, stop
        return self._text[start:stop]

    def _tail(self) -> str:
        return self._take(max(self._position, self._lines.next_line(self._position)))

    def _begins_line(self) -> bool:
        return not self._position or self._text[self._position - 1] == "\n"

    def _gap(self) -> Iterator[Block]:
        while match := self._trivia.match(self._text, self._position):
            yield Block(None, match[1], match[2], tail=match[3], begins_line=self._begins_line())
            self._position = match.end()

    def _children(self, section: Node) -> Iterator[Block]:
        for node in section.children():
            yield from self._gap()
            yield self._block(node)

    def _block(self, node: Node) -> Block:
        rules, begins_line = self._tree.rules, self._begins_line()
        is_section = node.is_section
        # In TA a field and a section of one name are two things.
        key = f"[{node.key}" if is_section and not rules.one_namespace else node.key
        lead, head = (
            self._take(node.start),
            self._take(node.key_span.stop + (is_section and rules.has_brackets)),
        )
        block = Block(key, lead, head, name=node.name, begins_line=begins_line)
        block.between = self._take(node.value_span.start + is_section)
        if is_section:
            block.between += self._tail()
            block.children = [*self._children(node), *self._gap()]
            block.close = self._take(node.end)
        else:
            block.value = self._take(node.end)
            block.content = f"{node.value}\0{node.value_kind}" if rules.is_acs else node.value
        block.tail = self._tail()
        return block
