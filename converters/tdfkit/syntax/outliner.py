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
    KIND_BITS,
    MAY_REPEAT,
    MORE_ROLE,
    NAME_START,
    NAME_STOP,
    NAMESAKES,
    NONE,
    ODD,
    OPEN_ROLE,
    PIECE_SHIFT,
    QUOTED,
    RAW,
    ROLES,
    ROW_CLOSE,
    ROW_COMMENT,
    ROW_NAME,
    ROW_OPEN,
    ROW_QUOTED,
    ROW_SHAPE,
    ROW_TAG,
    ROW_VALUE,
    SECTION,
    TAG,
    TAG_BITS,
    VALUE_START,
    VALUE_STOP,
)
from .nodes import NodeTable
from .outline import Outline, hoisted_comment
from .rows import Rows
from .rules import UnwritableError
from .shapes import read_shape
from .style import Style


def outline(tree: NodeTable) -> Outline:
    rows, style = flat_outline(tree)
    return Outline(rows.entries(), tree.rules, tree.codec, style)


def flat_outline(tree: NodeTable) -> tuple[Rows, Style]:
    outliner = _Outliner(tree)
    outliner.run()
    return outliner.rows, outliner.style


def newline_of(data: bytes) -> str:
    """What most of the first lines end with. A file of one line gets the games' own line end."""
    returns = feeds = 0
    for position in range(len(data)):
        returns += data[position] == ord("\r")
        feeds += data[position] == ord("\n")
        if position >= 500 and data[position] == ord("\n"):
            break
    return "\r\n" if returns * 2 >= feeds else "\n"


class _Vote:
    """Finds the usual shape of one piece by Boyer and Moore's majority vote, which needs no count of each shape."""

    def __init__(self, shape: int) -> None:
        self.shape = shape
        self.margin = 0


class _Outliner:
    """Walks the bytes between tokens. A piece's shape is complete only at the end of its line, so one is pending."""

    def __init__(self, tree: NodeTable) -> None:
        self.tree = tree
        self.tree.attach()
        self.data = self.tree.data
        self.rules = self.tree.rules
        self.is_acs = self.rules.is_acs
        self.is_utf8 = self.data.isascii() or self.tree.codec.name == "utf-8"
        self.rows = Rows(self.data, self.tree.after(0) * 5 // 4)
        self.rows.may_repeat = self.tree.slot(0, TAG) & NAMESAKES != 0
        self.shapes = self.rows.shapes
        self.style = Style(self.rules)
        self.style.bom = self.tree.bom
        self.style.newline = newline_of(self.data)
        self.crlf = len(self.style.newline) == 2
        self.position = len(BOM) if self.tree.bom else 0
        self.votes: list[_Vote | None] = []  # by piece
        # The pending piece: its row, the slot there for its shape, and where that shape begins in `shapes`.
        self.pending = NONE
        self.pending_slot = self.pending_piece = self.pending_shape = 0
        self.ended = False  # by unread bytes

    def run(self) -> None:
        self.body(0, 0)
        if not self.ended:
            blanks = self.trivia(len(self.data), 0)
            if blanks < len(self.data) and self.pending == NONE:
                self.begin(self.rows.add(EMPTY_LINE, BLANK_ROLE), ROW_SHAPE, BLANK_ROLE)
            self.style.final_newline = self.pending == NONE
            if self.pending != NONE:
                self.shapes.copy(self.data, blanks, len(self.data))
                self.finish()
        self.settle_style()
        self.rows.finish()

    def body(self, section: int, depth: int) -> None:
        tree = self.tree
        index, stop = section + 1, tree.after(section)
        while index < stop:
            kind = tree.kind_at(index)
            if kind == RAW:
                self.finish()
                rest = WINDOWS_1252.decode(self.data[self.position :])
                self.rows.put_text(self.rows.add(RAW, depth * ROLES), ROW_VALUE, rest)
                self.ended = True
            elif kind == FIELD:
                self.field(index, depth)
            else:
                self.section(index, depth)
            index = tree.after(index)

    def put_span(self, row: int, slot: int, start: int, stop: int) -> None:
        """Text of the file, which stays where it is unless its code page makes it differ from UTF-8."""
        if not self.is_utf8:
            for position in range(start, stop):
                if self.data[position] > 127:
                    self.rows.put_text(row, slot, self.tree.text(start, stop))
                    return
        self.rows.put_range(row, slot, start, stop)

    def begin_after_trivia(self, row: int, slot: int, piece: int, lead: int, start: int) -> None:
        """Begin a piece at `start`, with the blanks from `lead` on. It shares a line with any that is pending."""
        self.join_or_begin(row, slot, piece, 0)
        self.shapes.copy(self.data, lead, start)

    def join_or_begin(self, row: int, slot: int, piece: int, lifted: int) -> None:
        joins = self.pending != NONE
        if joins:
            self.shapes.add_byte(ord("+"))
            self.finish()
        self.begin(row, slot, piece)
        for _ in range(lifted):
            self.shapes.add_byte(ord("^"))
        if joins:
            self.shapes.add_byte(ord("+"))

    def field(self, index: int, depth: int) -> None:
        tree, shapes = self.tree, self.shapes
        start, tag = tree.slot(index, NAME_START), tree.slot(index, TAG)
        name_stop, end = tree.slot(index, NAME_STOP), tag >> TAG_BITS
        value_start, value_stop = tree.slot(index, VALUE_START), tree.slot(index, VALUE_STOP)
        lead, piece = self.trivia(start, depth), depth * ROLES + FIELD_ROLE
        row = self.rows.add(FIELD | ROW_QUOTED if tag & QUOTED or not self.is_acs else FIELD, piece)
        self.begin_after_trivia(row, ROW_SHAPE, piece, lead, start)
        self.position = end
        if tag & ODD or self.is_acs:
            self.unusual_field(index, row)
            return
        self.put_span(row, ROW_NAME, start, name_stop)
        self.put_span(row, ROW_VALUE, value_start, value_stop)
        if value_start == name_stop + 1 and end == value_stop + 1:
            shapes.add(b"_=_;")
        else:
            shapes.add_byte(ord("_"))
            shapes.copy(self.data, name_stop, value_start)
            shapes.add_byte(ord("_"))
            shapes.copy(self.data, value_stop, end)

    def unusual_field(self, index: int, row: int) -> None:
        tree, rows = self.tree, self.rows
        name, value = tree.written_name(index), tree.written_value(index)
        rows.put_text(row, ROW_NAME, name)
        rows.put_text(row, ROW_VALUE, value)
        between = tree.short_text(tree.slot(index, NAME_STOP), tree.slot(index, VALUE_START))
        behind = tree.short_text(tree.slot(index, VALUE_STOP), tree.end_at(index))
        if self.is_acs:
            lead = self.shapes.data[self.pending_shape : self.shapes.size].decode()
            between, behind = self.rules.column_gap(lead, name, between.removesuffix('"')), ""
        core = f"_{between}_{behind}"
        if tree.slot(index, TAG) & ODD and not self.is_spelt_plainly(index, name, value, core):
            core = self.rules.field_shape
            self.keep_source(row, tree.start_at(index), tree.end_at(index))
            if self.rules.bare_kind(value) == "string":  # a bare word is a string too
                rows.put(row, ROW_TAG, rows.get(row, ROW_TAG) | ROW_QUOTED)
        self.shapes.add(core.encode())

    def section(self, index: int, depth: int) -> None:
        tree, rows = self.tree, self.rows
        start, end = tree.start_at(index), tree.slot(index, NAME_STOP) + (not self.is_acs)
        lead, piece = self.trivia(start, depth), depth * ROLES
        row = rows.add(
            SECTION | MAY_REPEAT if tree.slot(index, TAG) & NAMESAKES else SECTION, piece + HEAD_ROLE
        )
        rows.put_range(row, ROW_OPEN, NONE, NONE)
        self.begin_after_trivia(row, ROW_SHAPE, piece + HEAD_ROLE, lead, start)
        if tree.slot(index, TAG) & ODD:
            name = tree.written_name(index)
            rows.put_text(row, ROW_NAME, name)
            core = tree.text(start, end).replace(name, "_", 1) if name else "_"
            if not self.is_spelt_plainly(index, name, "", core):
                core = self.rules.head_shape
                self.keep_source(row, start, end)
            self.shapes.add(core.encode())
        else:
            self.put_span(row, ROW_NAME, tree.slot(index, NAME_START), tree.slot(index, NAME_STOP))
            self.shapes.add(b"_" if self.is_acs else b"[_]")
        self.position = end
        self.brace(row, ROW_OPEN, piece + OPEN_ROLE, tree.slot(index, VALUE_START))
        self.body(index, depth + 1)
        if not self.ended:
            self.brace(row, ROW_CLOSE, piece + CLOSE_ROLE, tree.end_at(index) - 1)

    def brace(self, row: int, slot: int, piece: int, position: int) -> None:
        lead = self.trivia(position, piece // ROLES + 1)
        self.join_or_begin(row, slot, piece, self.rows.count - row - 1 if slot == ROW_OPEN else 0)
        self.shapes.copy(self.data, lead, position + 1)
        self.position = position + 1

    def is_spelt_plainly(self, index: int, name: str, value: str, core: str) -> bool:
        """Whether the writer, given this shape, would write an unusual node's very bytes."""
        tree, newline = self.tree, self.style.newline
        is_section = tree.kind_at(index) == SECTION
        quotes = self.is_acs and tree.slot(index, TAG) & QUOTED != 0
        try:
            self.rules.check_name(name, is_section)
            value = "" if is_section else self.rules.spell_value(value, quotes or not self.is_acs)
        except UnwritableError:
            return False
        if read_shape(self.rules, HEAD_ROLE if is_section else FIELD_ROLE, core) is None:
            return False
        spelt = tree.text(tree.slot(index, NAME_START), tree.slot(index, NAME_STOP))
        if is_section:
            return "\n" not in name and spelt.strip(" \t\r\n") == name.strip(" \t\r\n")
        spelt_value = tree.text(tree.slot(index, VALUE_START) - quotes, tree.slot(index, VALUE_STOP) + quotes)
        return spelt == name.replace("\n", newline) and spelt_value == value.replace("\n", newline)

    def keep_source(self, row: int, start: int, end: int) -> None:
        source = self.rows.sources[row] = self.tree.text(start, end)
        comment = hoisted_comment(self.rules, source)
        if comment is not None:
            self.rows.put_text(row, ROW_COMMENT, comment)

    def trivia(self, stop: int, depth: int) -> int:
        """Turn the comments and empty lines from here into rows. Returns where the blanks before `stop` begin."""
        data = self.data
        start = position = self.position
        while position < stop:
            byte = data[position]
            if byte == ord("\n"):
                if self.pending == NONE:
                    piece = depth * ROLES + BLANK_ROLE
                    self.begin(self.rows.add(EMPTY_LINE, piece), ROW_SHAPE, piece)
                self.finish_line(start, position)
                start = position = position + 1
            elif byte > ord(" "):
                start = position = self.comment(start, position, stop, depth)
            else:
                position += 1
        self.position = stop
        return start

    def finish_line(self, start: int, line_feed: int) -> None:
        """The shape gets the blanks before a line end, and the line end itself if it is not the file's."""
        has_return = line_feed > start and self.data[line_feed - 1] == ord("\r")
        stop = line_feed + 1 if has_return != self.crlf else line_feed - has_return
        if stop > start:
            self.shapes.copy(self.data, start, stop)
        self.finish()

    def line_stop(self, start: int, stop: int) -> int:
        """Where the text of this line ends, before any CR."""
        data, position = self.data, start
        while position < stop and data[position] != ord("\n"):
            position += 1
        while position > start and data[position - 1] == ord("\r"):
            position -= 1
        return position

    def comment(self, gap: int, marker: int, stop: int, depth: int) -> int:
        """Add the comment that begins at `marker`, after the blanks from `gap` on, and return its end."""
        data, rows = self.data, self.rows
        start = marker
        is_block = data[marker] == ord("/") and data[marker + 1] == ord("*")
        if is_block:
            stop = data.index(b"*/", marker + 2) + 2
        else:
            start += 2 if data[marker] == ord("/") else 1
        end = self.line_stop(start, stop)
        role = self.pending_piece % ROLES
        if (
            self.pending != NONE
            and role in (FIELD_ROLE, HEAD_ROLE)
            and rows.get(self.pending, ROW_COMMENT) == NONE
            and not (is_block and end < stop)
        ):
            self.put_span(self.pending, ROW_COMMENT, start, end)
            self.pending_piece += 1
            rows.put(self.pending, ROW_TAG, rows.get(self.pending, ROW_TAG) + (1 << PIECE_SHIFT))
            self.shapes.copy(data, gap, marker)
        else:
            row = rows.add(COMMENT, depth * ROLES + COMMENT_ROLE)
            self.put_span(row, ROW_VALUE, start, end)
            self.begin_after_trivia(row, ROW_SHAPE, depth * ROLES + COMMENT_ROLE, gap, marker)
        looks_like_block = (
            not is_block and end > start + 1 and data[start] == ord("/") and data[start + 1] == ord("*")
        )
        self.shapes.add(b"//#" if looks_like_block else b"#")
        while is_block and end < stop:
            line_feed = data.index(b"\n", end)
            self.finish_line(end, line_feed)
            end = self.line_stop(line_feed + 1, stop)
            row = rows.add(COMMENT, depth * ROLES + MORE_ROLE)
            self.put_span(row, ROW_VALUE, line_feed + 1, end)
            self.begin(row, ROW_SHAPE, depth * ROLES + MORE_ROLE)
            self.shapes.add_byte(ord("#"))
        return end

    def begin(self, row: int, slot: int, piece: int) -> None:
        self.pending, self.pending_slot, self.pending_piece = row, slot, piece
        self.pending_shape = self.shapes.size

    def finish(self) -> None:
        if self.pending == NONE:
            return
        piece, shape = self.pending_piece, self.pending_shape
        self.shapes.add_byte(0)
        while len(self.votes) <= piece:
            self.votes.append(None)
        vote = self.votes[piece]
        if vote is None:
            vote = self.votes[piece] = _Vote(shape)
        if shape != vote.shape and self.rows.same_shape(shape, vote.shape):
            self.shapes.size, shape = shape, vote.shape  # one copy serves them all
            vote.margin += 1
        elif vote.margin:
            vote.margin -= 1
        else:
            vote.shape, vote.margin = shape, 1
        self.rows.put(self.pending, self.pending_slot, shape)
        self.pending = NONE

    def settle_style(self) -> None:
        """Leave a shape only on the rows that depart from the style."""
        rows, usual = self.rows, {}
        for piece, vote in enumerate(self.votes):
            # Where comments are only tolerated, the writer writes just those that have a shape of their own.
            if self.is_acs and piece % ROLES in (COMMENT_ROLE, FIELD_ROLE + 1, HEAD_ROLE + 1):
                self.votes[piece] = None
            elif vote is not None:
                usual[piece] = rows.shape_at(vote.shape)
        self.style.adopt(usual)
        for row in range(rows.count):
            tag = rows.get(row, ROW_TAG)
            piece = tag >> PIECE_SHIFT
            self.drop_if_usual(row, ROW_SHAPE, piece)
            if tag & KIND_BITS == SECTION:
                self.drop_if_usual(row, ROW_OPEN, piece - piece % ROLES + OPEN_ROLE)
                self.drop_if_usual(row, ROW_CLOSE, piece - piece % ROLES + CLOSE_ROLE)

    def drop_if_usual(self, row: int, slot: int, piece: int) -> None:
        shape = self.rows.get(row, slot)
        vote = None if shape == NONE else self.votes[piece]
        if vote is not None and (shape == vote.shape or self.rows.same_shape(shape, vote.shape)):
            self.rows.put(row, slot, NONE)
