"""What both lossless forms record about a document: the format's version, the dialect, the encoding and the style."""

from collections.abc import Mapping
from typing import NamedTuple

from ..syntax.dialects import DEFAULT_DIALECT, find_rules
from ..syntax.entries import Entry
from ..syntax.outline import Outline
from ..syntax.style import Style
from ..text.diagnostics import excerpt
from ..text.encodings import find_codec
from ..text.errors import InputError, UsageError

FORMAT_VERSION = 1


class Choices(NamedTuple):
    """The caller's dialect and encoding. They win over the document's own, which win over the fallbacks."""

    dialect: str | None = None
    encoding: str | None = None
    fallback_dialect: str = DEFAULT_DIALECT
    fallback_encoding: str | None = None


def make_outline(
    entries: list[Entry], header: Mapping[str, object], place: Entry, choices: Choices
) -> Outline:
    """`header` holds `v`, `dialect`, `encoding` and the style's settings, all optional. Faults point at `place`."""
    version = str(header.get("v", FORMAT_VERSION))
    if version.removesuffix(".0") != str(FORMAT_VERSION):
        message = (
            f"this is version {excerpt(version)} of the format; this tdfkit reads version {FORMAT_VERSION}"
        )
        raise InputError(place.error("unknown-version", message, "Upgrade tdfkit."))
    try:
        own_rules = find_rules(str(header.get("dialect", choices.dialect or choices.fallback_dialect)))
        own_codec = find_codec(str(header["encoding"])) if "encoding" in header else None
    except UsageError as error:
        raise InputError(place.error("bad-layout", error.diagnostics[0].message)) from None
    rules = find_rules(choices.dialect) if choices.dialect else own_rules
    if rules.text_format != own_rules.text_format:
        message = (
            f"this document is of the dialect {own_rules.name}, which has another grammar than {rules.name}"
        )
        raise InputError(place.error("wrong-dialect", message, "Leave the dialect out."))
    encoding = choices.encoding or (None if own_codec else choices.fallback_encoding)
    style = Style(rules)
    for setting, value in header.items():
        if setting not in ("v", "dialect", "encoding"):
            try:
                style.apply(setting, value)
            except ValueError as error:
                raise InputError(place.error("bad-layout", str(error), "Delete the setting.")) from None
    outline = Outline(entries, rules, find_codec(encoding) if encoding else own_codec or rules.codec, style)
    outline.has_encoding = own_codec is not None
    return outline
