"""An outline as a tree: writes the text, parses it, and checks that the engine reads what was given."""

from ..text.diagnostics import excerpt
from ..text.errors import InputError
from .outline import Outline
from .parser import parse
from .style import Style
from .text_writer import TextWriter
from .tree import Tree


def print_outline(outline: Outline, name: str = "") -> Tree:
    """The text, parsed again. Its nodes report the places of the entries that they were made from.

    InputError lists every name and value that cannot be written.
    """
    writer = TextWriter(outline, True)
    tree = _print(writer, outline, name)
    if writer.needs_check and writer.first_misread(tree) is not None:
        # A stale layout may change spacing but never meaning, so the tidy one takes its place.
        writer = TextWriter(outline, False)
        writer.style = Style(outline.rules)
        writer.style.newline, writer.style.bom = outline.style.newline, outline.style.bom
        tree = _print(writer, outline, name)
        misread = writer.first_misread(tree)
        if misread is not None:
            message = f"{excerpt(misread.name or '$raw')} cannot be written so that it is read back as it is"
            raise InputError(misread.error("unwritable", message))
    if outline.warnings:
        tree.diagnostics[:0] = outline.warnings
    return tree


def _print(writer: TextWriter, outline: Outline, name: str) -> Tree:
    tree = parse(writer.document(outline.entries), outline.rules.name, encoding=outline.codec.name, name=name)
    writer.printed += [writer.raw] * (tree.node_count - len(writer.printed))
    tree.made_from = writer.printed
    return tree
