# cython: wraparound=False
"""Takes a tree apart into entries, and finds the style in which most of them are laid out."""

from ..text.encodings import BOM, WINDOWS_1252
from .codes import (
    BLANK_ROLE,
    CLOSE_ROLE,
    COMMENT,
    COMMENT_ROLE,
    EMPTY_LINE,
    FIELD,
    FIELD_ROLE,
    HEAD_ROLE,
    MORE_ROLE,
    NAME_START,
    NAME_STOP,
    ODD,
    OPEN_ROLE,
    QUOTED,
    RAW,
    ROLES,
    SECTION,
    TAG,
    TAG_BITS,
    VALUE_START,
    VALUE_STOP,
)
from .entries import Entry, new_entry
from .nodes import NodeTable
from .outline import Outline, hoisted_comment
from .rules import UnwritableError
from .shapes import read_shape
from .style import Style


def outline(tree: NodeTable) -> Outline:
    return _Outliner(tree).run()


class _Habit:
    """The shapes seen for one piece. A majority vote finds the usual one without counting each."""

    def __init__(self, role: int) -> None:
        self.role = role
        self.shape = ""
        self.lead = 0
        self.entries: list[Entry] = []


class _Outliner:
    """Walks the bytes between tokens. A piece's shape is complete only at the end of its line, so one is pending."""

    def __init__(self, tree: NodeTable) -> None:
        self.tree = tree
        self.tree.attach()
        self.data = tree.data
        self.rules = tree.rules
        self.is_acs = tree.rules.is_acs
        self.style = Style(tree.rules)
        self.style.bom = tree.bom
        self.style.newline = newline_of(tree.data)
        self.crlf = len(self.style.newline) == 2
        self.position = len(BOM) if tree.bom else 0
        self.habits: list[_Habit | None] = []
        self.pending: Entry | None = None
        self.pending_piece = 0
        self.pending_shape = ""
        # Most fields are spaced like the one before, and can share its shape.
        self.last_lead = self.last_between = self.last_behind = self.last_shape = "_"
        self.ended = False  # by unread bytes

    def run(self) -> Outline:
        entries = self.body(0, 0, [])
        if not self.ended:
            blanks = self.trivia(len(self.data), entries, 0)
            if blanks and self.pending is None:
                self.begin(self.add(entries, EMPTY_LINE, ""), BLANK_ROLE, 0, "")
            self.style.final_newline = self.pending is None
            self.finish(blanks)
        self.settle_style()
        return Outline(entries, self.rules, self.tree.codec, self.style)

    def body(self, section: int, depth: int, entries: list[Entry]) -> list[Entry]:
        tree = self.tree
        index, stop = section + 1, tree.after(section)
        while index < stop:
            kind = tree.kind_at(index)
            if kind == RAW:
                self.finish("")
                self.add(entries, RAW, WINDOWS_1252.decode(self.data[self.position :]))
                self.ended = True
            elif kind == FIELD:
                self.field(index, depth, entries)
            else:
                self.section(index, depth, entries)
            index = tree.after(index)
        return entries

    def add(self, entries: list[Entry], kind: int, value: str) -> Entry:
        entry = new_entry(kind, "", value)
        entries.append(entry)
        return entry

    def lead_up_to(self, stop: int, entries: list[Entry], depth: int) -> str:
        """Take the trivia before a token, and return the start of that token's shape."""
        lead = self.trivia(stop, entries, depth)
        if self.pending is None:
            return lead
        self.finish("+")
        return "+" + lead

    def field(self, index: int, depth: int, entries: list[Entry]) -> None:
        tree = self.tree
        start, tag = tree.slot(index, NAME_START), tree.slot(index, TAG)
        end = tag >> TAG_BITS
        lead = self.lead_up_to(start, entries, depth)
        entry = new_entry(FIELD, tree.written_name(index), tree.written_value(index))
        entries.append(entry)
        value_start, value_stop = tree.slot(index, VALUE_START), tree.slot(index, VALUE_STOP)
        entry.quoted = not self.is_acs or tag & QUOTED != 0
        name_stop = tree.slot(index, NAME_STOP)
        if value_start == name_stop + 1 and end == value_stop + 1 and not self.is_acs:
            between, behind = "=", ";"
        else:
            between, behind = tree.short_text(name_stop, value_start), tree.short_text(value_stop, end)
        if self.is_acs:
            between, behind = self.rules.column_gap(lead, entry.name, between.removesuffix('"')), ""
        if lead is not self.last_lead or between is not self.last_between or behind is not self.last_behind:
            self.last_lead, self.last_between, self.last_behind = lead, between, behind
            self.last_shape = f"{lead}_{between}_{behind}"
        shape = self.last_shape
        if tag & ODD and not self.is_spelt_plainly(entry, index, shape):
            shape = lead + self.keep_source(entry, start, end, self.rules.field_shape)
            entry.quoted |= self.rules.bare_kind(entry.value) == "string"  # a bare word is a string too
        self.begin(entry, FIELD_ROLE, depth, shape)
        self.position = end

    def section(self, index: int, depth: int, entries: list[Entry]) -> None:
        tree = self.tree
        start, end = tree.start_at(index), tree.slot(index, NAME_STOP) + self.rules.has_brackets
        lead = self.lead_up_to(start, entries, depth)
        entry = new_entry(SECTION, tree.written_name(index), "")
        entries.append(entry)
        core = self.rules.head_shape
        if tree.slot(index, TAG) & ODD:
            spelt = tree.text(start, end)
            padded = spelt.replace(entry.name, "_", 1) if entry.name else "_"
            is_plain = self.is_spelt_plainly(entry, index, padded)
            core = padded if is_plain else self.keep_source(entry, start, end, core)
        self.begin(entry, HEAD_ROLE, depth, lead + core)
        self.position = end
        children: list[Entry] = []
        brace = tree.slot(index, VALUE_START)
        lead = self.lead_up_to(brace, children, depth + 1)
        self.begin(entry, OPEN_ROLE, depth, "^" * len(children) + lead + "{")
        self.position = brace + 1
        entry.children = self.body(index, depth + 1, children)
        if not self.ended:
            lead = self.lead_up_to(tree.end_at(index) - 1, children, depth + 1)
            self.begin(entry, CLOSE_ROLE, depth, lead + "}")
            self.position = tree.end_at(index)

    def is_spelt_plainly(self, entry: Entry, index: int, shape: str) -> bool:
        """Whether the printer, given this shape, would write an unusual node's very bytes."""
        is_section = entry.kind == SECTION
        try:
            self.rules.check_name(entry.name, is_section)
            value = "" if is_section else self.rules.spell_value(entry.value, entry.quoted)
        except UnwritableError:
            return False
        if read_shape(self.rules, HEAD_ROLE if is_section else FIELD_ROLE, shape) is None:
            return False
        tree, newline = self.tree, self.style.newline
        name = tree.text(tree.slot(index, NAME_START), tree.slot(index, NAME_STOP))
        if is_section:
            return "\n" not in entry.name and name.strip(" \t\r\n") == entry.name.strip(" \t\r\n")
        quotes = self.is_acs and entry.quoted
        spelt = tree.text(tree.slot(index, VALUE_START) - quotes, tree.slot(index, VALUE_STOP) + quotes)
        return name == entry.name.replace("\n", newline) and spelt == value.replace("\n", newline)

    def keep_source(self, entry: Entry, start: int, end: int, core: str) -> str:
        entry.source = self.tree.text(start, end)
        entry.comment = hoisted_comment(self.rules, entry.source)
        return core

    def trivia(self, stop: int, entries: list[Entry], depth: int) -> str:
        """Turn the comments and empty lines from here into entries. Returns the blanks left over before `stop`."""
        data = self.data
        start = position = self.position
        while position < stop:
            byte = data[position]
            if byte == ord("\n"):
                if self.pending is None:
                    self.begin(self.add(entries, EMPTY_LINE, ""), BLANK_ROLE, depth, "")
                self.finish(self.line_tail(start, position))
                start = position = position + 1
            elif byte > ord(" "):
                start = position = self.comment(
                    self.tree.short_text(start, position), position, stop, entries, depth
                )
            else:
                position += 1
        self.position = stop
        return self.tree.short_text(start, stop)

    def line_tail(self, start: int, line_feed: int) -> str:
        """The blanks before a line end, and the line end itself if it is not the file's."""
        has_return = line_feed > start and self.data[line_feed - 1] == ord("\r")
        if has_return != self.crlf:
            return self.tree.text(start, line_feed + 1)
        return "" if line_feed - start == has_return else self.tree.text(start, line_feed - has_return)

    def line_stop(self, start: int, stop: int) -> int:
        """Where the text of this line ends, before any CR."""
        data, position = self.data, start
        while position < stop and data[position] != ord("\n"):
            position += 1
        while position > start and data[position - 1] == ord("\r"):
            position -= 1
        return position

    def comment(self, gap: str, start: int, stop: int, entries: list[Entry], depth: int) -> int:
        """Add the comment that begins here, and return its end."""
        tree = self.tree
        is_block = self.data[start] == ord("/") and self.data[start + 1] == ord("*")
        if is_block:
            stop = self.data.index(b"*/", start + 2) + 2
        else:
            start += 2 if self.data[start] == ord("/") else 1
        end = self.line_stop(start, stop)
        text = tree.text(start, end)
        mark = "//#" if not is_block and text.startswith("/*") else "#"
        pending = self.pending
        if pending is not None:
            role = self.pending_piece % ROLES
            if role in (FIELD_ROLE, HEAD_ROLE) and pending.comment is None and not (is_block and end < stop):
                pending.comment = text
                self.pending_piece += 1
                self.pending_shape += gap + mark
                return end
            self.finish("+")
            gap = "+" + gap
        self.begin(self.add(entries, COMMENT, text), COMMENT_ROLE, depth, gap + mark)
        while is_block and end < stop:
            line_feed = self.data.index(b"\n", end)
            self.finish(self.line_tail(end, line_feed))
            end = self.line_stop(line_feed + 1, stop)
            self.begin(self.add(entries, COMMENT, tree.text(line_feed + 1, end)), MORE_ROLE, depth, "#")
        return end

    def begin(self, entry: Entry, role: int, depth: int, shape: str) -> None:
        self.pending = entry
        self.pending_piece = depth * ROLES + role
        self.pending_shape = shape

    def finish(self, tail: str) -> None:
        entry, piece = self.pending, self.pending_piece
        if entry is None:
            return
        self.pending = None
        while len(self.habits) <= piece:
            self.habits.append(None)
        habit = self.habits[piece]
        if habit is None:
            habit = self.habits[piece] = _Habit(piece % ROLES)
        shape = self.pending_shape + tail if tail else self.pending_shape
        if shape is habit.shape or shape == habit.shape:
            shape = habit.shape  # one string for all, not one each
            habit.lead += 1
        elif habit.lead:
            habit.lead -= 1
        else:
            habit.shape, habit.lead = shape, 1
        habit.entries.append(entry)
        if habit.role == OPEN_ROLE:
            entry.open_shape = shape
        elif habit.role == CLOSE_ROLE:
            entry.close_shape = shape
        else:
            entry.shape = shape

    def settle_style(self) -> None:
        """Leave a shape only on the entries that depart from the style."""
        shapes = {}
        for piece, habit in enumerate(self.habits):
            if habit is None or self.is_never_generated(habit):
                continue
            usual = shapes[piece] = habit.shape
            for entry in habit.entries:
                if habit.role == OPEN_ROLE:
                    entry.open_shape = None if entry.open_shape == usual else entry.open_shape
                elif habit.role == CLOSE_ROLE:
                    entry.close_shape = None if entry.close_shape == usual else entry.close_shape
                elif entry.shape is usual or entry.shape == usual:
                    entry.shape = None
        self.style.adopt(shapes)

    def is_never_generated(self, habit: _Habit) -> bool:
        """Where comments are only tolerated, the printer writes just those that have a shape of their own."""
        return not self.rules.has_comments and habit.role in (COMMENT_ROLE, FIELD_ROLE + 1, HEAD_ROLE + 1)


def newline_of(data: bytes) -> str:
    """What most of the first lines end with. A file of one line gets the games' own line end."""
    stop = data.find(b"\n", 500) + 1 or len(data)
    return "\r\n" if data.count(b"\r", 0, stop) * 2 >= data.count(b"\n", 0, stop) else "\n"
