"""One document in any format to a tree, and back. PyYAML is imported only when YAML is read."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ..syntax.dialects import DEFAULT_DIALECT
from ..syntax.entries import Entry
from ..syntax.outline import Outline
from ..syntax.outliner import flat_outline
from ..syntax.parser import parse
from ..syntax.printer import print_batches, print_outline
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import BOM, WINDOWS_1252, find_codec
from ..text.errors import InputError, UsageError
from .authored import BATCH_SIZE, NotSimple
from .header import Choices
from .json_reader import read_json, read_json_in_batches
from .json_writer import write_json
from .plain import plain as plain_form
from .plain import write_plain_json
from .yaml_writer import write_plain_yaml, write_rows

TEXT_FORMATS = ("tdf", "acs")
FORMATS = (*TEXT_FORMATS, "json", "yaml")
_UTF8 = find_codec("utf-8")


def check_format(name: str) -> None:
    if name not in FORMATS:
        message = f"{excerpt(str(name))} is not a format; choose from {', '.join(FORMATS)}"
        raise UsageError(Diagnostic("bad-format", "error", message))


def read_outline(data: bytes, source: str, name: str, choices: Choices) -> Outline:
    """Read JSON or YAML as far as its entries, which templates can still change."""
    if source == "json":
        return read_json(data, name, choices)
    from .yaml_reader import read_yaml

    return read_yaml(data, name, choices)


def read_document(
    data: bytes,
    source: str,
    *,
    name: str = "",
    dialect: str | None = None,
    encoding: str | None = None,
    fallback_dialect: str | None = None,
    fallback_encoding: str | None = None,
    keeps_entries: bool = True,
) -> Tree:
    """The fallbacks apply where neither the caller nor a lossless document names a dialect or an encoding.

    Without `keeps_entries` a large document takes far less memory, and its nodes know only their places in it.
    """
    check_format(source)
    default = fallback_dialect or ("trainz" if source == "acs" else DEFAULT_DIALECT)
    if source in TEXT_FORMATS:
        assumed = not (dialect or fallback_dialect) and source == "tdf"
        return parse(
            data, dialect or default, encoding=encoding or fallback_encoding, name=name, assumed=assumed
        )
    choices = Choices(dialect, encoding, default, fallback_encoding)
    if not keeps_entries and len(data) > 4 * BATCH_SIZE:
        with suppress(NotSimple, InputError):  # reading it whole gives all of its errors
            if tree := print_batches(*_read_in_batches(data, source, name, choices), name):
                return tree
    return print_outline(read_outline(data, source, name, choices), name)


def _read_in_batches(
    data: bytes, source: str, name: str, choices: Choices
) -> tuple[Outline, Iterator[list[Entry]]]:
    if source == "json":
        return read_json_in_batches(data, name, choices)
    from .yaml_reader import read_yaml_in_batches

    return read_yaml_in_batches(data, name, choices)


def write_document(tree: Tree, to: str, *, plain: bool = False, layout: bool = True) -> bytes:
    """With `layout` off, YAML keeps the comments but not the spacing."""
    check_format(to)
    if to in TEXT_FORMATS:
        return tree.data
    if plain:
        return write_plain_json(tree) if to == "json" else write_plain_yaml(plain_form(tree), tree.rules)
    if to == "json":
        return write_json(tree)
    rows, style = flat_outline(tree)
    return write_rows(rows, Outline([], tree.rules, tree.codec, style), layout)


def encoding_notes(tree: Tree) -> list[Diagnostic]:
    """A note if the file looks like UTF-8, whose letters a lossless form in a code page shows garbled."""
    data = tree.data
    if data.isascii() or tree.codec is not WINDOWS_1252 or _UTF8.first_invalid(data) >= 0:
        return []
    first = re.compile(rb"[\xc2-\xf4][\x80-\xbf]+").search(data, len(BOM) if tree.bom else 0)
    if first is None:
        return []
    message = (
        f"this file seems to be UTF-8, but is converted as {tree.encoding}, so {excerpt(first[0].decode())} "
        f"shows as {excerpt(tree.codec.decode(first[0]))}; no byte is lost"
    )
    hint = "Pass --encoding utf-8 to see the text as it was written."
    return [tree.origin.diagnostic(first.start(), "looks-like-utf8", "note", message, hint, first.end())]
