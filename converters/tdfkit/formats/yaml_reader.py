"""Reads YAML: line by line where it is as simple as tdfkit writes it, and otherwise through libyaml."""

from collections.abc import Iterator

from yaml import MarkedYAMLError
from yaml.reader import ReaderError

from ..syntax.codes import FORM_GROWTH
from ..syntax.entries import Entry
from ..syntax.nodes import check_size
from ..syntax.outline import Outline
from ..text.errors import InputError
from ..text.origins import DecodedOrigin
from .authored import BATCH_SIZE, NotSimple, decode, refuse_conflicts
from .header import Choices
from .yaml_events import EventReader
from .yaml_lines import LineReader
from .yaml_slips import control_character, syntax_error


def read_yaml(data: bytes, name: str, choices: Choices) -> Outline:
    """Any YAML mapping, with or without `$layout`. Directives other than `$raw` are left as entries."""
    origin = _decoded(data, name)
    try:
        reader = LineReader(origin, choices)
        reader.outline.entries = reader.batch(len(data) + 1)
    except (NotSimple, InputError):
        return read_by_events(origin, choices)  # which also words every error
    return reader.outline


def read_yaml_in_batches(data: bytes, name: str, choices: Choices) -> tuple[Outline, Iterator[list[Entry]]]:
    """An outline without its entries, and those a few at a time. Either may raise NotSimple."""
    reader = LineReader(_decoded(data, name), choices)
    return reader.outline, iter(lambda: reader.batch(BATCH_SIZE), [])


def read_by_events(origin: DecodedOrigin, choices: Choices) -> Outline:
    text = str(origin.text)
    try:
        return EventReader(origin).document(choices)
    except MarkedYAMLError as error:
        raise InputError(syntax_error(error, text, origin)) from None
    except ReaderError as error:
        raise InputError(control_character(error, text, origin)) from None


def _decoded(data: bytes, name: str) -> DecodedOrigin:
    check_size(len(data), name, FORM_GROWTH)
    refuse_conflicts(data, name)
    text = decode(data, name, "YAML")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return DecodedOrigin(name, text, data)
