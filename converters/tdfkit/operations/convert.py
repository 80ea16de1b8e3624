"""Convert one document."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

from ..formats.documents import (
    FORMATS,
    TEXT_FORMATS,
    check_format,
    encoding_notes,
    read_document,
    write_document,
)
from ..mods.detection import Detected, detect_bytes
from ..storage.limits import Limits
from ..storage.names import split_document_name
from ..syntax.codes import FORM_GROWTH, MAX_DOCUMENT_BYTES
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from ..text.encodings import find_codec
from ..text.errors import InputError, LimitError, UsageError

__all__ = [
    "FORMATS",
    "FORM_GROWTH",
    "TEXT_FORMATS",
    "Conversion",
    "TdfkitWarning",
    "convert",
    "convert_document",
    "converted_name",
    "find_codec",
]


class TdfkitWarning(UserWarning):
    """A diagnostic that no callback took."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


class Conversion(NamedTuple):
    document: bytes
    dialect: str
    encoding: str  # of the TDF or ACS text; JSON and YAML are always UTF-8
    diagnostics: list[Diagnostic]


def convert(
    data: bytes,
    *,
    to: str,
    source: str = "tdf",
    dialect: str | None = None,
    encoding: str | None = None,
    plain: bool = False,
    lenient: bool = False,
    name: str = "",
    on_warning: Callable[[Diagnostic], object] | None = None,
) -> bytes:
    """Convert between "tdf" or "acs", "json" and "yaml". `plain` asks for what the engine reads, not every byte.

    Text that its engine could not parse raises InputError, unless `lenient`. Other diagnostics go to
    `on_warning`, or else through Python's warnings. `name` labels them.
    """
    conversion = convert_document(data, to, source, dialect, encoding, plain, lenient, name)
    for diagnostic in conversion.diagnostics:
        if on_warning is None:
            warnings.warn(TdfkitWarning(diagnostic), stacklevel=2)
        else:
            on_warning(diagnostic)
    return conversion.document


def convert_document(
    data: bytes,
    to: str,
    source: str | None = None,
    dialect: str | None = None,
    encoding: str | None = None,
    plain: bool = False,
    lenient: bool = False,
    name: str = "",
    surroundings: Detected | None = None,
    limits: Limits | None = None,
) -> Conversion:
    """As `convert`, with all that is known of the result. Without `source`, the name's extension tells it.

    `surroundings` is what the folders around the document say of its dialect. `limits.file_bytes` bounds the
    game's text, and FORM_GROWTH times that bounds JSON and YAML, so that whatever is written can be read back.
    """
    check_format(to)
    if plain and to in TEXT_FORMATS:
        raise UsageError(Diagnostic("bad-option", "error", "only JSON and YAML have a plain form"))
    source = source or split_document_name(name)[1] or "tdf"
    text_bytes = min(limits.file_bytes, MAX_DOCUMENT_BYTES) if limits else MAX_DOCUMENT_BYTES
    _check_size(data, source, text_bytes, "the document", name)
    if dialect is None and (surroundings is None or surroundings.assumed) and source == "tdf":
        surroundings = detect_bytes(name, data, encoding=surroundings and surroundings.encoding)
    fallback = None if surroundings is None or surroundings.assumed else surroundings.dialect
    tree = read_document(
        data,
        source,
        name=name,
        dialect=dialect,
        encoding=encoding,
        fallback_dialect="trainz" if "acs" in (source, to) else fallback,
        fallback_encoding=surroundings and surroundings.encoding,
        keeps_entries=False,
    )
    if to in TEXT_FORMATS and to != tree.rules.text_format and not (to == "tdf" and dialect):
        message = f"the dialect {tree.dialect} is written as {tree.rules.text_format}, not as {to}"
        raise UsageError(Diagnostic("bad-option", "error", message, name))
    diagnostics = tree.diagnostics
    if not tree.ok and not lenient:
        if source in TEXT_FORMATS or plain:
            raise InputError(*diagnostics, *_wrong_format_note(tree, source))
        # The document says with $raw that it is broken, and converting it back needs no options.
        diagnostics = [diagnostic._replace(severity="warning") for diagnostic in diagnostics]
    if source in TEXT_FORMATS and to not in TEXT_FORMATS and not (encoding or (plain and tree.reads_utf8)):
        diagnostics = diagnostics + encoding_notes(tree)
    document = write_document(tree, to, plain=plain)
    _check_size(document, to, text_bytes, f"as {to}, the document could not be read back, since it", name)
    return Conversion(document, tree.dialect, tree.encoding, diagnostics)


def _check_size(document: bytes, form: str, text_bytes: int, subject: str, name: str) -> None:
    limit = text_bytes if form in TEXT_FORMATS else text_bytes * FORM_GROWTH
    if len(document) > limit:
        message = f"{subject} is larger than the limit of {limit:,} bytes"
        raise LimitError(Diagnostic("too-large", "error", message, name))


def _wrong_format_note(tree: Tree, source: str) -> list[Diagnostic]:
    if source not in TEXT_FORMATS or not (tree.data.lstrip().startswith(b"{") or b"\n$layout:" in tree.data):
        return []
    message = f"this looks like JSON or YAML, but was read as {source}"
    return [
        Diagnostic("wrong-format", "note", message, tree.name, hint="Name its format with --from, or from=.")
    ]


def converted_name(name: str, to: str) -> str:
    """`units/A.FBI` and `units/A.FBI.yaml` are each other's."""
    data_name = split_document_name(name)[0]
    return data_name if to in TEXT_FORMATS else f"{data_name}.{to}"
