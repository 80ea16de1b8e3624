"""Reads YAML from libyaml's events, which give every scalar as it was typed, and where."""

from typing import Any, cast

from yaml import (
    AliasEvent,
    CBaseLoader,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from ..syntax.codes import DIRECTIVE, FIELD, MAX_DEPTH, MAX_NOTES, RAW, SECTION
from ..syntax.entries import Entry, new_entry, tdf_habit_hint
from ..syntax.names import is_directive, real_name, repeat_number, suffix_start
from ..syntax.outline import Outline
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import InputError, LimitError
from ..text.origins import DecodedOrigin
from .authored import WORDS, duplicate_errors, settle_value
from .header import Choices, make_outline
from .yaml_comments import CommentFinder
from .yaml_layout import apply_exceptions
from .yaml_slips import COLON_HINT, check_wrapped_value, false_indent

MAX_ALIAS_EXPANSION = 10_000_000  # characters
_LAYOUT_DEPTH = 4  # how far $layout nests beyond the sections that it describes
_STRING_TAG = "tag:yaml.org,2002:str"


class EventReader:
    def __init__(self, origin: DecodedOrigin) -> None:
        self.text = str(origin.text)
        self.origin = origin
        self.next_event: Any = None
        self.comments = CommentFinder(self.text)
        self.anchors: dict[str, tuple[Entry, int]] = {}
        self.expansion = 0
        self.last_stop = self.closed_at = 0  # the end of the last value, and of the last mapping or list
        self.layout: Any = {}
        self.layout_entry = new_entry(DIRECTIVE, "$layout", "")
        self.unsettled: list[Entry] = []  # those whose text depends on the dialect
        self.like_tdf: list[Entry] = []
        self.duplicates: list[tuple[Entry, Entry]] = []
        self.warnings: list[Diagnostic] = []

    def refuse(self, event: Any, code: str, message: str, hint: str) -> InputError:
        return InputError(self.origin.diagnostic(event.start_mark.index, code, "error", message, hint))

    def document(self, choices: Choices) -> Outline:
        entries: list[Entry] = []
        self.next_event = CBaseLoader(self.text).get_event
        self.next_event()
        if type(self.next_event()) is DocumentStartEvent:
            event = self.next_event()
            if type(event) is MappingStartEvent:
                entries = self.mapping(0)
            elif type(event) is not ScalarEvent or event.value:
                message = "the document is not a mapping of names to values and sections"
                raise self.refuse(event, "bad-yaml", message, COLON_HINT)
            self.next_event()
            event = self.next_event()
            if type(event) is DocumentStartEvent:
                raise self.refuse(event, "bad-yaml", "a second YAML document begins here", "Delete the ---.")
        self.comments.read_gap(len(self.text), entries)
        exceptions = self.layout.pop("except", None)
        if isinstance(exceptions, dict):
            entries = apply_exceptions(entries, exceptions, {})
        outline = make_outline(entries, self.layout, self.layout_entry, choices)
        self.settle(outline)
        outline.warnings, outline.layout = self.warnings, self.layout_entry
        return outline

    def settle(self, outline: Outline) -> None:
        if self.duplicates and (errors := duplicate_errors(self.duplicates, outline.rules)):
            raise InputError(*errors)
        for entry in self.unsettled:
            settle_value(entry, outline.rules)
        self.unsettled.clear()
        # TA cannot hold such a value, so there the writer refuses it, with the same hint.
        for entry in () if outline.rules.values_wrap else self.like_tdf:
            if hint := tdf_habit_hint(entry):
                message = f"all of {excerpt(entry.value)} becomes the value of {excerpt(entry.name)}"
                hint += " If it is meant so, put it in quotes."
                self.warnings.append(entry.error("tdf-in-yaml", message, hint)._replace(severity="warning"))
        self.like_tdf.clear()

    def mapping(self, depth: int) -> list[Entry]:
        entries: list[Entry] = []
        seen: dict[str, Entry] = {}
        merges: list[tuple[int, list[Entry]]] = []
        while True:
            event = self.next_event()
            event_type = type(event)
            if event_type is not ScalarEvent:
                if event_type is MappingEndEvent:
                    self.closed_at = event.end_mark.index
                    return _merge(entries, merges, seen) if merges else entries
                raise self.refuse(
                    event, "bad-yaml", "a key must be text", "Put it in quotes; a section needs no [ ]."
                )
            key: str = event.value
            entry = self.key(key, event.start_mark.index, event.end_mark.index, not event.style, entries)
            if entry.kind == DIRECTIVE and key == "$layout" and depth == 0:
                self.read_layout(entry)
            elif key == "<<" and not event.style:
                merges.append((len(entries), self.merged(entry, depth)))
                continue
            else:
                entries.append(entry)
                self.value(entry, self.next_event(), entries, depth)
                if entry.children is not None:
                    self.comments.ended.append((event.start_mark.column, entry.children))
            self.note_key(key, entry, seen)

    def note_key(self, key: str, entry: Entry, seen: dict[str, Entry]) -> None:
        earlier = seen.setdefault(key.lower() if key.isascii() else fold(key), entry)
        if earlier is not entry and len(self.duplicates) < MAX_NOTES:
            self.duplicates.append((earlier, entry))

    def key(self, key: str, start: int, stop: int, is_plain: bool, entries: list[Entry]) -> Entry:
        entry = new_entry(FIELD, key, "")
        entry.origin, entry.offset = self.origin, start
        self.comments.before_key(entry.offset, entries)
        entry.key_stop = self.comments.position = stop
        self.comments.last = entry
        if is_directive(key):
            entry.kind = RAW if key == "$raw" else DIRECTIVE
        elif suffix_start(key) >= 0 or (len(key) > 0 and key[0] == "$"):
            entry.name, entry.repeat = real_name(key), repeat_number(key)
        if len(key) > 0 and key[0] > "~" and key[0].isspace() and is_plain:
            raise false_indent(entry.offset, self.origin)
        return entry

    def value(self, entry: Entry, event: Any, entries: list[Entry], depth: int) -> None:
        """Fill in the entry. Comments within a value that is not a section go after it."""
        entry.value_start = event.start_mark.index
        if type(event) is AliasEvent:
            self.alias(entry, event)
            return
        expansion = self.expansion
        if type(event) is ScalarEvent:
            self.scalar(entry, event, entries)
        elif depth >= MAX_DEPTH:
            raise self.refuse(event, "too-deep", f"this is nested more than {MAX_DEPTH} deep", "")
        elif type(event) is MappingStartEvent:
            entry.children = self.mapping(depth + 1)
            entry.kind = SECTION if entry.kind == FIELD else entry.kind
        else:
            entry.items = [self.item_text(item, entry) for item in self.sequence(entries, depth)]
            self.comments.last = entry
            self.unsettled.append(entry)
        entry.stop = self.comments.position
        if type(event) is not ScalarEvent and event.flow_style:
            entry.stop = self.closed_at
        elif entry.children is not None:
            entry.stop = self.last_stop
        self.last_stop = entry.stop
        if event.tag is not None:
            if event.tag != _STRING_TAG:
                message = f"the tag {excerpt(event.tag)} has no meaning here"
                raise self.refuse(event, "bad-yaml", message, "Put a value that begins with ! in quotes.")
            entry.quoted = True
        if entry.kind == RAW and type(event) is not ScalarEvent:
            raise self.refuse(event, "bad-yaml", "$raw holds text", "")
        if event.anchor is not None:
            size = self.comments.position - entry.offset + self.expansion - expansion
            self.anchors[event.anchor] = (entry, size)

    def scalar(self, entry: Entry, event: Any, entries: list[Entry]) -> None:
        text: str = event.value
        style, end = event.style, event.end_mark.index
        if end - self.comments.position > len(text) + 2:
            if not style:
                check_wrapped_value(entry.name, self.text, self.comments.position, end, self.origin)
            self.comments.read_gap(event.start_mark.index, entries)
        self.comments.position = end
        entry.value = text
        if style:
            entry.quoted = True
            if style in "|>":
                entry.value = text.removesuffix("\n")
                self.comments.position = self.block_end(end)
        elif event.tag is None:
            self.check_plain(entry, end)

    def check_plain(self, entry: Entry, end: int) -> None:
        """Look at a value without quotes for what its author may have meant otherwise."""
        value = entry.value
        if (";" in value or "/" in value) and len(self.like_tdf) < MAX_NOTES:
            self.like_tdf.append(entry)
        if len(value) <= 5 and value in WORDS:
            self.unsettled.append(entry)
        elif end + 2 < len(self.text) and self.text[end] == " " and self.text[end + 1] == "#":
            self.doubt_comment(entry, end)

    def block_end(self, end: int) -> int:
        """A block scalar's event takes in the empty lines after it."""
        while end > 0 and self.text[end - 1] == "\n":
            end -= 1
        return end

    def doubt_comment(self, entry: Entry, end: int) -> None:
        """`Tank #2` was probably meant whole, unlike `5 #was 4` and `Tank # note`."""
        if self.text[end + 2].isspace() or entry.value[-1:].isdigit() or len(self.warnings) >= MAX_NOTES:
            return
        message = f"YAML reads # as the start of a comment, so the value is only {excerpt(entry.value)}"
        hint = "Put the whole value in quotes, or put a space after the # if it is a comment."
        self.warnings.append(
            self.origin.diagnostic(end + 1, "value-cut-by-comment", "warning", message, hint)
        )

    def sequence(self, entries: list[Entry], depth: int) -> list[Entry]:
        items = []
        while type(event := self.next_event()) is not SequenceEndEvent:
            item = new_entry(FIELD, "", "")
            item.origin, item.offset = self.origin, event.start_mark.index
            self.value(item, event, entries, depth + 1)
            items.append(item)
        self.closed_at = cast(Any, event).end_mark.index
        return items

    def item_text(self, item: Entry, entry: Entry) -> str:
        if item.children is not None or item.items is not None:
            hint = "Write a repeated section as name, name~2, name~3."
            raise InputError(
                item.error("bad-list", f"the list under {excerpt(entry.name)} may hold only text", hint)
            )
        entry.quoted |= item.quoted
        return item.value

    def alias(self, entry: Entry, event: Any) -> None:
        if event.anchor not in self.anchors:
            message = f"no anchor {excerpt(event.anchor)} is complete before this alias"
            raise self.refuse(event, "bad-yaml", message, "Put a value that begins with * in quotes.")
        target, size = self.anchors[event.anchor]
        self.expansion += size
        if self.expansion > MAX_ALIAS_EXPANSION:
            message = f"aliases expand to more than {MAX_ALIAS_EXPANSION:,} characters"
            raise LimitError(
                self.origin.diagnostic(event.start_mark.index, "alias-expansion", "error", message)
            )
        entry.value, entry.quoted, entry.items = target.value, target.quoted, target.items
        if target.children is not None:
            entry.children = list(target.children)
            entry.kind = SECTION if entry.kind == FIELD else entry.kind
        elif entry.items is not None or (not entry.quoted and entry.value in WORDS):
            self.unsettled.append(entry)
        entry.stop = self.last_stop = self.comments.position = event.end_mark.index

    def merged(self, entry: Entry, depth: int) -> list[Entry]:
        """The entries that `<<` offers, those that win first."""
        event = self.next_event()
        parents = [entry]
        if type(event) is SequenceStartEvent:
            parents = self.sequence([], depth)
            self.last_stop = self.closed_at if event.flow_style else self.last_stop
        else:
            self.value(entry, event, [], depth)
        if any(parent.kind != SECTION for parent in parents):
            raise InputError(
                entry.error("bad-yaml", "<< takes a mapping or a list of them", 'As a name, write "<<".')
            )
        return [child for parent in parents for child in parent.children or []]

    def read_layout(self, entry: Entry) -> None:
        self.layout_entry = entry
        self.layout = self.plain_data(self.next_event(), 0) or {}
        self.comments.last = None
        entry.stop = self.comments.position
        if not isinstance(self.layout, dict):
            raise InputError(entry.error("bad-layout", "$layout is not a mapping", "Delete it."))

    def plain_data(self, event: Any, depth: int) -> Any:
        event_type = type(event)
        if event_type is ScalarEvent:
            if depth < 2:
                self.comments.position = event.end_mark.index
            return event.value
        if depth > MAX_DEPTH + _LAYOUT_DEPTH or event_type is AliasEvent:
            raise self.refuse(
                event, "bad-layout", "$layout is nested too deep, or holds an alias", "Delete it."
            )
        items = []
        while type(item := self.next_event()) not in (MappingEndEvent, SequenceEndEvent):
            items.append(self.plain_data(item, depth + 1))
        self.comments.position = item.end_mark.index
        if event_type is SequenceStartEvent:
            return items
        return {str(items[index]): items[index + 1] for index in range(0, len(items), 2)}


def _merge(
    entries: list[Entry], merges: list[tuple[int, list[Entry]]], seen: dict[str, Entry]
) -> list[Entry]:
    """As YAML's `<<`: shallow, and a mapping's own keys win. Letter case is ignored, as the game ignores it."""
    taken = {(entry.kind == DIRECTIVE, fold(entry.name), entry.repeat) for entry in seen.values()}
    merged: list[Entry] = []
    done = 0
    for place, offered in merges:
        merged += entries[done:place]
        done = place
        for entry in offered:
            identity = (entry.kind == DIRECTIVE, fold(entry.name), entry.repeat)
            if entry.kind in (FIELD, SECTION, DIRECTIVE) and identity not in taken:
                taken.add(identity)
                merged.append(entry)
    return merged + entries[done:]
