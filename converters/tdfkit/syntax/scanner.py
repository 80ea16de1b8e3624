# cython: wraparound=False, initializedcheck=False
"""What the grammars' scanners share: runs of bytes, the flat array of nodes, and notes of what looks wrong."""

import os
from array import array

from .codes import (
    BLANK,
    CLASS_BITS,
    CLOSE_BRACE,
    EQUALS,
    FEED,
    FIELD,
    HIGH,
    KIND_MASK,
    LINE_FEED,
    MAX_DEPTH,
    MAX_NOTES,
    NAME_END,
    NAME_START,
    NAME_STOP,
    NAMESAKES,
    ODD,
    OPEN_BRACE,
    QUOTE,
    RAW,
    RETURN,
    SECTION,
    SEMICOLON,
    SLASH,
    SLOTS,
    TAG,
    TAG_BITS,
    VALUE_START,
    VALUE_STOP,
)

# Code, node, offset, and a second node where the note concerns two. Messages are made only when asked for.
Note = tuple[str, int, int, int]

_CLASS_OF = {
    " ": BLANK,
    "\t": BLANK,
    "\n": LINE_FEED,
    "\r": RETURN,
    "\v": FEED,
    "\f": FEED,
    "=": EQUALS,
    ";": SEMICOLON,
    "/": SLASH,
    "]": NAME_END,
    '"': QUOTE,
    "{": OPEN_BRACE,
    "}": CLOSE_BRACE,
}
# For each byte its classes and, above them, its lower case, so that one look-up also serves to hash a name.
CLASSES = [
    (_CLASS_OF.get(chr(code), 0) if code < 128 else HIGH) | folded << CLASS_BITS
    for code, folded in enumerate(bytes(range(256)).lower())
]
# Unpredictable, so that no upload can be built to make its names collide.
HASH_SEED = int.from_bytes(os.urandom(4)) >> 1
ENDS_PLAIN_NAME = (1 << CLASS_BITS) - 1
ENDS_PLAIN_VALUE = ENDS_PLAIN_NAME & ~(BLANK | NAME_END | OPEN_BRACE | CLOSE_BRACE)
REUSED_NODES = 4096
MAX_FLOOR = 1 << 30


def _zeros(count: int) -> "array[int]":
    return array("i", [0]) * count


class Scanner:
    """Reusable between files, one at a time: setting up its buffers costs more than scanning a unit."""

    def __init__(self, one_namespace: bool, spaces: int) -> None:
        self.spaces = spaces  # the classes of bytes that may stand between statements
        self.one_namespace = one_namespace
        self.capacity = REUSED_NODES
        self.storage = _zeros(REUSED_NODES * SLOTS)
        self.slots = self.storage
        self.hashes = _zeros(REUSED_NODES)
        self.table = _zeros(REUSED_NODES * 4)
        self.parents = _zeros(MAX_DEPTH + 1)
        self.children = _zeros(MAX_DEPTH + 1)
        self.data = b""
        self.notes: list[Note] = []
        self.count = self.depth = self.end = self.size = self.kept = 0
        self.hash = self.byte = self.noted_comment = self.floor = 0
        self.failed = False
        self.comments_close = True

    def reset(self, data: bytes) -> None:
        self.data = data
        self.end = self.size = len(data)
        self.notes = []
        self.failed = False
        self.count = self.depth = 0
        self.noted_comment = -1
        self.comments_close = True
        self.add(SECTION, 0, 0, 0, 0, self.end)
        self.children[0] = 0

    def stop_at(self, end: int) -> None:
        """Read no further. The loops run to the data's own end, which lets C fold the bounds check into theirs."""
        self.data, self.end = self.data[:end], end

    def scan(self, position: int) -> None:
        """Add the nodes from this position to the end, or to the first fault."""
        while position >= 0:
            position = self.statement(self.next_statement(position))

    def next_statement(self, position: int) -> int:
        """Where the next statement begins that needs the grammar's own code. Sets `byte` and `kept`."""
        return self.past_trivia(self.plain_lines(position))

    def past_trivia(self, position: int) -> int:
        """Like `past`, for blanks and comments. Stops at a comment that is never closed."""
        while True:
            position = self.past(position, self.spaces)
            if self.byte != ord("/"):
                return position
            after = self.comment_end(position)
            if after <= position:
                self.byte = ord("/")
                return position
            position = after

    def statement(self, start: int) -> int:
        """Read a field, a section's head or a closing brace. Returns its end, or -1 where the engine stops."""
        raise NotImplementedError

    def finish(self) -> "array[int]":
        """Close what is still open, and return the nodes."""
        while self.depth >= 0:
            self.close(self.size)
        self.data = b""
        if self.capacity == REUSED_NODES:
            return self.storage[: self.count * SLOTS]
        self.slots = self.parents  # lets go of the storage, so that it can shrink
        del self.storage[self.count * SLOTS :]
        return self.storage

    def is_reusable(self) -> bool:
        return self.capacity == REUSED_NODES

    def until(self, start: int, stop: int) -> int:
        """The first byte from here that is of one of these classes, or the end. Sets `byte` to it, or to -1."""
        data = self.data
        size = len(data)
        for position in range(start, size):
            if CLASSES[data[position]] & stop:
                self.byte = data[position]
                return position
        self.byte = -1
        return max(start, self.end)

    def past(self, start: int, classes: int) -> int:
        """Like `until`, for the first byte that is of none of these classes."""
        data = self.data
        size = len(data)
        for position in range(start, size):
            if not CLASSES[data[position]] & classes:
                self.byte = data[position]
                return position
        self.byte = -1
        return max(start, self.end)

    def back(self, start: int, position: int, classes: int) -> int:
        """Where the text from start to here ends, without trailing bytes of these classes."""
        while position > start and CLASSES[self.data[position - 1]] & classes:
            position -= 1
        return position

    def classes_in(self, start: int, stop: int) -> int:
        found = 0
        for position in range(start, stop):
            found |= CLASSES[self.data[position]]
        return found & ((1 << CLASS_BITS) - 1)

    def name_until(self, data: bytes, start: int, stop: int) -> int:
        """Like `until`, in the file or a name cut from it. Keeps the hash of the bytes passed for the next node."""
        size, mixed = len(data), HASH_SEED
        for position in range(start, size):
            classes = CLASSES[data[position]]
            if classes & stop:
                self.byte, self.hash = data[position], mixed
                return position
            mixed = ((mixed ^ classes) * 0x2F0B4C47) & 0x7FFFFFFF
        self.byte, self.hash = -1, mixed
        return size

    def at(self, position: int) -> int:
        """The byte here, or -1 past the end."""
        return self.data[position] if position < self.end else -1

    def plain_lines(self, position: int) -> int:
        """Read on through the `name=value;` fields and // comments that every TDF dialect reads alike.

        That is nearly all of a file, and here C can inline the loops. Sets `kept` to the end of the last token.
        """
        self.kept = position
        while True:
            start = self.past(position, BLANK | LINE_FEED | RETURN)
            if self.byte == ord("/") and self.at(start + 1) == ord("/"):
                position = self.line_comment_end(start)
                continue
            if self.byte == ord("["):
                return start
            name_stop = equals = self.name_until(self.data, start, ENDS_PLAIN_NAME)
            if self.byte != ord("="):
                equals = self.past(name_stop, BLANK)
            if self.byte != ord("=") or name_stop == start:
                return start
            value_start = self.past(equals + 1, BLANK)
            semicolon = self.until(value_start, ENDS_PLAIN_VALUE)
            if (
                self.byte != ord(";")
                or self.at(semicolon - 1) <= ord(" ")
                or self.at(semicolon + 1) == ord(";")
            ):
                return start
            position = self.kept = semicolon + 1
            self.add(FIELD, start, name_stop, value_start, semicolon, position)

    def comment_end(self, position: int) -> int:
        """Past the // or /* */ comment that starts at this slash; the same position if none does; -1 if unclosed."""
        second = self.at(position + 1)
        if second == ord("/"):
            return self.line_comment_end(position)
        if second != ord("*"):
            return position
        position += 2
        while self.comments_close and position < self.end:
            position = self.until(position + 1, SLASH)
            if position < self.end and self.data[position - 1] == ord("*"):
                return position + 1
        self.comments_close = False  # searching again from each later /* would take quadratic time
        return -1

    def line_end(self, position: int) -> int:
        return self.until(position, LINE_FEED)

    def line_comment_end(self, start: int) -> int:
        position = self.until(start, LINE_FEED | RETURN)
        if self.byte == ord("\n"):
            return position
        if self.byte < 0:
            # As `curl -d` sends a file.
            hides_lines = b"\n" not in self.data and self.data.find(b"}", start) >= 0
        else:
            position = self.past(position, RETURN | BLANK)
            hides_lines = self.byte != ord("\n") and self.byte >= 0
        if hides_lines and start > self.noted_comment:
            self.noted_comment = start  # a scanner may pass one comment twice
            self.note("comment-hides-lines", 0, start, 0)
        return self.until(position, LINE_FEED)

    def add(
        self, kind: int, name_start: int, name_stop: int, value_start: int, value_stop: int, end: int
    ) -> int:
        node = self.count
        if node == self.capacity:
            self.grow()
        base = node * SLOTS
        self.slots[base + NAME_START] = name_start
        self.slots[base + NAME_STOP] = name_stop
        self.slots[base + VALUE_START] = value_start
        self.slots[base + VALUE_STOP] = value_stop
        self.slots[base + TAG] = end << TAG_BITS | kind
        self.hashes[node] = self.hash
        self.children[self.depth] += 1
        self.count = node + 1
        return node

    def grow(self) -> None:
        self.slots = self.parents  # lets go of the storage, so that it can grow in place
        self.storage.extend(_zeros(self.capacity // 2 * SLOTS))
        self.slots = self.storage
        hashes = _zeros(self.capacity + self.capacity // 2)
        for node in range(self.capacity):
            hashes[node] = self.hashes[node]
        self.hashes = hashes
        self.capacity += self.capacity // 2

    def open(self, flags: int, name_start: int, name_stop: int, brace: int, kept: int) -> bool:
        """Begin a section, unless it lies too deep."""
        if self.depth == MAX_DEPTH:
            self.fail("too-deep", name_start, kept)
            return False
        section = self.add(SECTION | flags, name_start, name_stop, brace, 0, 0)
        self.depth += 1
        self.parents[self.depth] = section
        self.children[self.depth] = 0
        return True

    def close(self, end: int) -> None:
        section, children = self.parents[self.depth], self.children[self.depth]
        self.depth -= 1
        self.slots[section * SLOTS + VALUE_STOP] = self.count
        self.slots[section * SLOTS + TAG] |= end << TAG_BITS
        if children > 1:
            self.note_repeats(section, children)

    def close_brace(self, position: int, kept: int) -> int:
        if not self.depth:
            self.fail("stray-brace", position, kept)
            return -1
        self.close(position + 1)
        return position + 1

    def end_of_text(self, kept: int) -> None:
        if self.depth:
            self.fail("unclosed-section", self.end, kept)

    def note(self, code: str, node: int, offset: int, other: int) -> None:
        if len(self.notes) < MAX_NOTES:
            self.notes.append((code, node, offset, other))
        elif len(self.notes) == MAX_NOTES:
            self.notes.append(("too-many-diagnostics", node, offset, other))

    def give_up(self, kept: int) -> int:
        """Keep all from this position on as bytes that are not read."""
        return self.add(RAW, kept, kept, kept, self.size, self.size)

    def fail(self, code: str, offset: int, kept: int) -> None:
        """Record the fault that stops the engine. `kept` is the end of the last token that it read."""
        self.failed = True
        self.notes.append((code, self.give_up(kept), offset, self.parents[self.depth]))

    def kind_of(self, node: int) -> int:
        return self.slots[node * SLOTS + TAG] & KIND_MASK

    def next_sibling(self, node: int) -> int:
        if self.kind_of(node) == SECTION:
            return self.slots[node * SLOTS + VALUE_STOP]
        return node + 1

    def note_repeats(self, section: int, children: int) -> None:
        """Find children of one name, with a hash table that is no larger than this section needs."""
        bits = 2
        while 1 << bits < children * (8 if children < 1000 else 2):
            bits += 1
        size = 1 << bits
        if size > len(self.table) or self.floor > MAX_FLOOR:
            self.table, self.floor = _zeros(max(size, len(self.table))), 0
        # Each section stores larger numbers than the one before, so the table need not be cleared.
        floor = self.floor
        self.floor += self.count - section
        node, flags = section + 1, 0
        while node < self.count:
            flags |= self.slots[node * SLOTS + TAG]
            place = self.hashes[node] >> (31 - bits)
            while self.table[place] > floor:
                earlier = self.table[place] - floor + section
                if self.hashes[earlier] == self.hashes[node]:
                    flags |= ODD
                    if self.same_name(earlier, node):
                        self.note("repeat", node, self.slots[node * SLOTS + NAME_START], earlier)
                        break
                place = (place + 1) & (size - 1)
            self.table[place] = floor + node - section
            node = self.next_sibling(node)
        if flags & ODD:  # two hashes are equal, or a name may be another once it is cleaned
            self.slots[section * SLOTS + TAG] |= NAMESAKES

    def same_name(self, first: int, second: int) -> bool:
        kind = self.kind_of(second)
        if kind == RAW or not (self.one_namespace or kind == self.kind_of(first)):
            return False
        return self.name_of(first) == self.name_of(second)

    def name_of(self, node: int) -> bytes:
        return self.data[self.slots[node * SLOTS + NAME_START] : self.slots[node * SLOTS + NAME_STOP]].lower()

    def note_value(self, node: int, start: int, stop: int, found: int) -> None:
        """Note a TDF value that may hold more than was meant, or UTF-8. `found` is its classes of bytes."""
        if found & EQUALS:
            self.note("crowded-value", node, start, 0)
        if not found & HIGH:
            return
        # A lead byte with its first continuation byte is rare enough in Windows-1252 text to look closer.
        for position in range(start, stop - 1):
            if self.data[position] >= 0xC2 and 0x80 <= self.data[position + 1] < 0xC0:
                self.note("utf8-text", node, position, 0)
                return
