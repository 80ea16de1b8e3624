"""Scans on past the faults that stop an engine, by assuming what the author most likely left out.

The grammar's own scanner reads every sound statement. Only the end of a faulty one is found here.
"""

import re

from .codes import FIELD, MAX_DEPTH, NAME_START, ODD, QUOTED, SECTION, SLOTS, TAG, TAG_BITS, VALUE_STOP
from .scanner import Scanner

MAX_FAULTS = 100_000  # past this many, the file is not TDF or ACS text at all

# Compiled when they are used, since most runs meet no broken file.
_CONFLICT_MARKER = rb"(?<![^\n])(?:<{7}|={7}|>{7}|\|{7})[^\n]*"
_NAME = rb"[^\]\n{}]*"
_KEY = rb"[^=;\n{}\]]*"
_JUNK = rb"(?s).[^\n{};]*"
# A value ends at its semicolon, with its line, or at a brace that is followed like a section's last.
_VALUE = rb"[ \t]*+((?:[^;\n}]++|\}(?![ \t]*+(?:[\[}\r\n]|//|\Z)))*+)"
_LINE_COMMENT = rb"(?<!:)//"
_ACS_STRING = rb'([^ \t\r\n"]*+)[ \t\r\n]*+"([^\r\n]*)'
NEXT_STATEMENT = rb"(?:\s|//[^\n]*+)*+(?:[}\[]|/\*|<{7}|={7}|>{7}|\Z|[^\s=;]++[ \t]*+=)"


class Recovery:
    """Leaves a note in the scanner for each fault."""

    def __init__(self, scanner: Scanner, is_acs: bool, values_wrap: bool) -> None:
        self.scanner = scanner
        self.data = self.scanner.data
        self.is_acs = is_acs
        self.values_wrap = values_wrap
        self.faults: list[tuple[str, int, int, int]] = []
        self.quiet_at = (
            -1
        )  # the node count at the last fault; junk before the next node belongs to that fault
        self.braceless: set[int] = set()  # the sections whose { is assumed

    def run(self, position: int) -> None:
        scanner = self.scanner
        mended = 0
        while position >= 0 and mended < MAX_FAULTS and scanner.depth < MAX_DEPTH:
            start = scanner.next_statement(position)
            if start >= len(self.data):
                break
            position = self.mend(start)
            if position > start:
                mended += 1
                continue
            position = scanner.statement(start)
            if position < 0 and self.is_acs:
                mended += 1
                position = self.mend_acs(start)
            elif position < 0:
                mended += MAX_FAULTS // 100  # the scanner may have searched to the end of the file
                scanner.count -= 1
                position = self.junk(scanner.notes.pop()[0], start)
        self.close_sections()
        scanner.notes = self.faults

    def fault(self, code: str, offset: int, node: int) -> None:
        self.faults.append((code, node, offset, 0))
        self.quiet_at = self.scanner.count

    def junk(self, code: str, start: int) -> int:
        if self.quiet_at != self.scanner.count:
            self.fault(code, start, 0)
        return _end_of(_JUNK, self.data, start)

    def mend(self, start: int) -> int:
        """Take the statement here if it is faulty, and return its end. Returns `start` for a sound one."""
        scanner, data = self.scanner, self.data
        byte = data[start]
        marker = re.compile(_CONFLICT_MARKER).match(data, start)
        if marker:
            return int(marker.end())
        if byte == ord("}"):
            if scanner.depth:
                return start
            self.fault("stray-brace", start, 0)
            return start + 1
        if byte == ord("{"):
            if scanner.count - 1 in self.braceless:
                self.braceless.remove(scanner.count - 1)
            else:
                self.junk("missing-key" if self.is_acs else "missing-equals", start)
                scanner.open(ODD, start + (not self.is_acs), start + (not self.is_acs), start, start)
            return start + 1
        if self.is_acs:
            return self.junk("missing-key", start) if byte == ord('"') else start
        if data.startswith(b"/*", start):
            return self.junk("unclosed-comment", start)
        return self.mend_head(start, start + 1) if byte == ord("[") else self.mend_field(start)

    def mend_head(self, start: int, name_start: int) -> int:
        scanner = self.scanner
        name_stop = _end_of(_NAME, self.data, name_start)
        is_closed = scanner.at(name_stop) == ord("]")
        brace = scanner.past_trivia(name_stop + is_closed)
        has_brace = scanner.at(brace) == ord("{")
        if name_start == start:
            code = "missing-equals"
        elif not is_closed:
            code, name_stop = "unclosed-name", self.text_end(name_start, name_stop)
        elif not has_brace:
            code = "missing-brace"
        elif name_stop == name_start and not self.values_wrap:
            code = "empty-name"
        else:
            return start
        if not has_brace:
            self.braceless.add(scanner.count)
        scanner.open(ODD, name_start, name_stop, brace, start)
        self.fault(code, start, 0)
        return brace + has_brace

    def mend_field(self, start: int) -> int:
        scanner, data = self.scanner, self.data
        equals = _end_of(_KEY, data, start)
        if scanner.at(equals) == ord("]") and scanner.at(scanner.past_trivia(equals + 1)) == ord("{"):
            return self.mend_head(start, start)
        if scanner.at(equals) == ord(";"):
            self.junk("missing-equals", start)
            return equals + 1
        if scanner.at(equals) != ord("="):
            return self.junk("missing-equals", start)
        key = data[start:equals].rstrip()
        if not self.values_wrap and len(key.split()) != 1:
            self.fault("missing-equals" if key else "empty-name", start, 0)
            stop = _end_of(_VALUE, data, equals + 1)
            return stop + (scanner.at(stop) == ord(";"))
        value_start, stop = _match(_VALUE, data, equals + 1).span(1)
        line_start = value_start
        while True:
            is_hidden = self.values_wrap and data.find(b"//", line_start, stop) >= 0
            if scanner.at(stop) == ord(";") and not is_hidden:
                return start
            value_stop = self.text_end(line_start, stop)
            if is_hidden:
                stop = scanner.line_end(stop)
            if not self.values_wrap or re.compile(NEXT_STATEMENT).match(data, stop):
                break
            line_start, stop = _match(_VALUE, data, scanner.past_trivia(stop)).span(1)
        node = scanner.add(FIELD | ODD, start, start + len(key), value_start, value_stop, value_stop)
        self.fault("missing-semicolon", start, node)
        return stop

    def text_end(self, start: int, stop: int) -> int:
        """Where the text ends, before any comment and blanks."""
        comment = re.compile(_LINE_COMMENT).search(self.data, start, stop)
        return start + len(self.data[start : comment.start() if comment else stop].rstrip())

    def mend_acs(self, start: int) -> int:
        """The scanner refused a string, so take the rest of its line for it."""
        scanner = self.scanner
        code, _, offset, _ = scanner.notes.pop()
        scanner.count -= 1  # the unread rest of the file
        string = _match(_ACS_STRING, self.data, start)
        stop = string.start(2) + len(string[2].rstrip().removesuffix(b'"'))
        node = scanner.add(FIELD | QUOTED, start, string.end(1), string.start(2), stop, string.end())
        self.fault(code, offset, node)
        return string.end()

    def close_sections(self) -> None:
        """End each section that is still open before the first subsection that looks like its sibling."""
        scanner = self.scanner
        unclosed = [scanner.parents[depth] for depth in range(scanner.depth, 0, -1)]
        while scanner.depth >= 0:
            scanner.close(len(self.data))
        inner_names = self.inner_names(unclosed) if unclosed else set()
        is_cut_off = False  # a file that just stops has one fault, however deep it stops
        for section in unclosed:
            sibling = self.first_sibling(section, inner_names)
            if section not in self.braceless and (sibling or not is_cut_off):
                self.fault("unclosed-section", len(self.data), section)
            if sibling:
                start = scanner.slots[sibling * SLOTS + NAME_START]
                start -= self.data[start - 1] == ord("[")
                tag = scanner.slots[section * SLOTS + TAG] & ((1 << TAG_BITS) - 1)
                scanner.slots[section * SLOTS + TAG] = start << TAG_BITS | tag
                scanner.slots[section * SLOTS + VALUE_STOP] = sibling
            is_cut_off = is_cut_off or not sibling

    def inner_names(self, unclosed: list[int]) -> set[bytes]:
        """The names of the sections that are certainly inside another, such as DAMAGE."""
        scanner = self.scanner
        names = set()
        closed_until = 0
        for node in range(1, scanner.count):
            if scanner.kind_of(node) != SECTION:
                continue
            if node < closed_until:
                names.add(scanner.name_of(node))
            elif node not in unclosed:
                closed_until = scanner.next_sibling(node)
        return names

    def first_sibling(self, section: int, inner_names: set[bytes]) -> int:
        """The first child that is indented no more than the section and follows all its fields, or 0."""
        scanner = self.scanner
        indent = self.indent(section)
        found, child = 0, section + 1
        while child < scanner.count:
            if scanner.kind_of(child) == FIELD and not self.is_acs:
                found = 0
            elif not found and self.indent(child) <= indent and scanner.name_of(child) not in inner_names:
                found = child
            child = scanner.next_sibling(child)
        return found

    def indent(self, node: int) -> int:
        start = position = self.scanner.slots[node * SLOTS + NAME_START]
        while position > 0 and self.data[position - 1] in b" \t[":
            position -= 1
        return start - position


def _match(pattern: bytes, data: bytes, start: int) -> re.Match[bytes]:
    match = re.compile(pattern).match(data, start)
    assert match is not None
    return match


def _end_of(pattern: bytes, data: bytes, start: int) -> int:
    return _match(pattern, data, start).end()
