"""Bytes to a tree."""

from ..text.diagnostics import Diagnostic
from ..text.encodings import BOM, WINDOWS_1252, find_codec
from ..text.errors import LimitError
from .codes import MAX_DOCUMENT_BYTES
from .dialects import RULES, find_rules
from .scanner import Scanner
from .tree import Tree


def check_size(size: int, name: str) -> None:
    if size > MAX_DOCUMENT_BYTES:
        message = f"the document is larger than the limit of {MAX_DOCUMENT_BYTES:,} bytes (five times that for JSON)"
        raise LimitError(Diagnostic("too-large", "error", message, name))


def parse(
    data: bytes, dialect: str = "ta", *, encoding: str | None = None, name: str = "", assumed: bool = False
) -> Tree:
    """Read any bytes as the dialect's engine would. What is wrong with them is in the tree's diagnostics.

    `name` labels those diagnostics. With `assumed`, they also say where Spring would read a line otherwise.
    """
    return _parse(data if type(data) is bytes else bytes(memoryview(data)), dialect, encoding, name, assumed)


def _parse(data: bytes, dialect: str, encoding: str | None, name: str, assumed: bool) -> Tree:
    check_size(len(data), name)
    rules = RULES.get(dialect) or find_rules(dialect)
    codec = rules.codec if encoding is None else find_codec(encoding)
    idle = rules.idle_scanners
    try:
        scanner: Scanner = idle.pop()
    except IndexError:
        scanner = rules.scanner_class()
    scanner.reset(data)
    bom = data.startswith(BOM)
    start = len(BOM) if bom else 0
    if bom and not rules.wants_bom:
        scanner.note("bom", 0, start, 0)
    invalid = -1 if codec is WINDOWS_1252 else codec.first_invalid(data)
    if invalid < 0:
        scanner.scan(start)
    else:
        scanner.fail("bad-encoding", invalid, start)
    storage = scanner.finish()
    tree = Tree(data, name, rules, codec, storage, scanner.notes, not scanner.failed, bom, assumed)
    if scanner.is_reusable():
        idle.append(scanner)
    return tree
