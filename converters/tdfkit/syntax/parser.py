"""Bytes to a tree."""

from ..text.diagnostics import Diagnostic
from ..text.encodings import find_codec
from .dialects import RULES, find_rules
from .tree import Tree


def parse(
    data: bytes, dialect: str = "ta", *, encoding: str | None = None, name: str = "", assumed: bool = False
) -> Tree:
    """Read any bytes as the dialect's engine would. What is wrong with them is in the tree's diagnostics.

    `name` labels those diagnostics. With `assumed`, they also say where Spring would read a line otherwise.
    """
    return _parse(data if type(data) is bytes else bytes(memoryview(data)), dialect, encoding, name, assumed)


def _parse(data: bytes, dialect: str, encoding: str | None, name: str, assumed: bool) -> Tree:
    rules = RULES.get(dialect) or find_rules(dialect)
    codec = rules.codec if encoding is None else find_codec(encoding)
    tree = Tree.__new__(Tree)
    tree.scan(data, rules, codec, name, assumed, False)
    return tree


def textless_tree(dialect: str, name: str, faults: list[Diagnostic]) -> Tree:
    """An empty tree that is not `ok`, for a file whose text cannot be had."""
    tree = parse(b"", dialect, name=name)
    tree.ok, tree.explained = False, list(faults)
    return tree
