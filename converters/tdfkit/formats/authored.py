"""What people write in YAML and JSON that has no direct form in a game's text: lists, booleans, null, duplicates."""

from ..fields.table import is_flag, list_separator
from ..syntax.codes import MAX_NOTES
from ..syntax.entries import Entry
from ..syntax.rules import Rules
from ..text import conflicts
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import find_codec, fold
from ..text.errors import InputError
from ..text.origins import TextOrigin

BOOLEANS = {"true": "1", "True": "1", "TRUE": "1", "false": "0", "False": "0", "FALSE": "0"}
NULLS = ("~", "null", "Null", "NULL")
WORDS = frozenset((*BOOLEANS, *NULLS))
BATCH_SIZE = 1 << 16  # about how much of a large document is held as entries at a time


class NotSimple(Exception):
    """A document is not laid out as tdfkit writes it, so the general reader has to take it."""


def decode(data: bytes, name: str, language: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"{language} must be UTF-8, and this file is not: it may be UTF-16 or ANSI"
        raise InputError(
            Diagnostic("bad-encoding", "error", message, name, line, hint="Save it as UTF-8.")
        ) from None


def refuse_conflicts(data: bytes, name: str) -> None:
    if offsets := conflicts.conflict_offsets(data, MAX_NOTES):
        origin = TextOrigin(name, data, find_codec("utf-8"))
        wording = (conflicts.MESSAGE, conflicts.HINT)
        raise InputError(
            *(origin.diagnostic(offset, "merge-conflict", "error", *wording) for offset in offsets)
        )


def settle_value(entry: Entry, rules: Rules) -> None:
    """Give a list, or one of WORDS that stood without quotes, the text that its key expects."""
    if entry.items is not None:
        entry.value = list_separator(rules.name, fold(entry.name)).join(entry.items)
    elif rules.is_acs:
        entry.value = "" if entry.value in NULLS else entry.value
    elif entry.value in BOOLEANS and is_flag(rules.name, fold(entry.name)):
        entry.value = BOOLEANS[entry.value]


def duplicate_error(earlier: Entry, entry: Entry) -> Diagnostic:
    line = earlier.origin.line(earlier.offset)
    message = f"{excerpt(entry.name)} is already given" + (f" at line {line}" if line else "")
    if earlier.name != entry.name:
        message += f", as {excerpt(earlier.name)}; the game ignores letter case"
    return entry.error("duplicate-key", message, "Delete one, or end the later key with ~2 to keep both.")


def duplicate_errors(pairs: list[tuple[Entry, Entry]], rules: Rules) -> list[Diagnostic]:
    """All but a key and a section whose spellings differ, where the engine keeps those apart."""
    return [
        duplicate_error(earlier, entry)
        for earlier, entry in pairs
        if rules.one_namespace or earlier.kind == entry.kind or earlier.name == entry.name
    ]
