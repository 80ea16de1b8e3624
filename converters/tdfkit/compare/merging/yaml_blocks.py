"""The blocks of a YAML file, and the merge of its `$layout`."""

import re
from collections.abc import Hashable, Iterator
from typing import Any

import yaml

from ...formats.yaml_writer import layout_text
from ...syntax.names import real_name, split_repeat
from ...text.encodings import fold
from .blocks import Block

LAYOUT_KEY = "$layout"

_TRIVIA = re.compile(r"([ \t]*+)(#[^\r\n]*+|---|\.\.\.|%[^\r\n]*+|(?=\r?\n))([^\n]*+\n)")


class NotInLines(Exception):
    """The document's keys do not each begin a line, as when all of it stands in braces."""


def yaml_blocks(text: str) -> Block:
    """The whole file as a section. The text is valid and ends with a line end."""
    return _Splitter(text).root()


class _Splitter:
    def __init__(self, text: str) -> None:
        self._text = text
        self._next: Any = yaml.CBaseLoader(text).get_event
        self._position = self._stop = 0  # how far the text is taken, and the end of the last value

    def root(self) -> Block:
        children: list[Block] = []
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.MappingStartEvent):
                if event.flow_style:
                    raise NotInLines
                children = list(self._children())
        return Block("", "", "", children=children + list(self._gap(len(self._text))))

    def _take(self, stop: int) -> str:
        start, self._position = self._position, stop
        return self._text[start:stop]

    def _tail(self) -> str:
        return self._take(self._text.index("\n", self._position) + 1)

    def _gap(self, stop: int, deeper_than: int = -1) -> Iterator[Block]:
        while (line := _TRIVIA.match(self._text, self._position, stop)) and len(line[1]) > deeper_than:
            yield Block(None, line[1], line[2], tail=line[3])
            self._position = line.end()

    def _children(self) -> Iterator[Block]:
        while not _is_end(key := self._next()):
            yield from self._gap(key.start_mark.index)
            lead, head = self._take(key.start_mark.index), self._take(key.end_mark.index)
            if lead.strip(" "):
                raise NotInLines
            block = Block(_identity(key.value), lead, head, name=real_name(key.value))
            value = self._next()
            if isinstance(value, yaml.MappingStartEvent) and not value.flow_style:
                block.between = self._tail()
                block.children = [*self._children(), *self._gap(len(self._text), len(lead))]
            else:
                self._value(block, value)
                block.between, block.value = self._take(value.start_mark.index), self._take(self._stop)
                block.tail = self._tail()
            yield block

    def _value(self, block: Block, event: Any) -> None:
        """Read what a value means. A flow mapping also gets its members, as if each had a line."""
        start = event.start_mark.index
        if isinstance(event, yaml.MappingStartEvent):
            members = []
            while not _is_end(key := self._next()):
                head = self._text[key.start_mark.index : key.end_mark.index]
                member = Block(_identity(key.value), "", head, ": ", tail="\n", name=real_name(key.value))
                self._value(member, value := self._next())
                member.value = self._text[value.start_mark.index : self._stop]
                members.append(member)
            self._stop = key.end_mark.index
            if event.anchor or " #" in self._text[start : self._stop]:
                block.content = tuple((member.key, member.meaning) for member in members)
            else:
                block.flow = members
        elif isinstance(event, yaml.SequenceStartEvent):
            items: list[Hashable] = []
            while not _is_end(item := self._next()):
                self._value(member := Block("", "", ""), item)
                items.append(member.meaning)
            block.content = " ".join(map(str, items))
            self._stop = item.end_mark.index if event.flow_style else self._stop
        else:
            block.content = f"*{event.anchor}" if isinstance(event, yaml.AliasEvent) else event.value
            # A block scalar's event takes in the empty lines after it.
            self._stop = start + len(self._text[start : event.end_mark.index].rstrip("\r\n"))


def _identity(key: str) -> str:
    """Without its ~N, which changes when an earlier repeat comes or goes."""
    return fold(split_repeat(key)[0])


def _is_end(event: Any) -> bool:
    return isinstance(event, yaml.CollectionEndEvent)


def merge_layouts(base: Block, ours: Block, theirs: Block) -> str:
    """`$layout` says nothing of meaning, so where both sides changed one setting, ours stands."""
    versions: list[Any] = [
        yaml.load(block.text, yaml.CBaseLoader)[LAYOUT_KEY] if block.key == LAYOUT_KEY else {}
        for block in (base, ours, theirs)
    ]
    settings = _merge_settings(*versions)
    if not isinstance(settings, dict):
        return ours.text
    text = layout_text(settings, settings.pop("except", {})).decode()
    return text.replace("\n", "\r\n") if ours.tail.endswith("\r\n") else text


def _merge_settings(base: Any, ours: Any, theirs: Any) -> Any:
    if not (isinstance(ours, dict) or isinstance(theirs, dict)) or not all(
        isinstance(side, dict | None) for side in (base, ours, theirs)
    ):
        return theirs if ours == base else ours
    base, ours, theirs = base or {}, ours or {}, theirs or {}
    merged = {key: _merge_settings(base.get(key), ours.get(key), theirs.get(key)) for key in ours | theirs}
    return {key: _typed(key, value) for key, value in merged.items() if value not in (None, {})}


def _typed(key: str, value: Any) -> Any:
    """The writer leaves numbers and booleans without quotes."""
    if key in ("v", "$after") and isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value):
        return int(value)
    return value == "true" if value in ("true", "false") else value
