"""One document in any format to a tree, and back. PyYAML and orjson are imported only when they are used."""

from functools import cache
from importlib import import_module
from typing import Any

from ..syntax.dialects import DEFAULT_DIALECT
from ..syntax.outline import Outline
from ..syntax.outliner import outline
from ..syntax.parser import parse
from ..syntax.printer import print_outline
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError
from .header import Choices
from .plain import plain as plain_form
from .yaml_writer import write_plain_yaml, write_yaml

TEXT_FORMATS = ("tdf", "acs")
FORMATS = (*TEXT_FORMATS, "json", "yaml")


def check_format(name: str) -> None:
    if name not in FORMATS:
        message = f"{excerpt(str(name))} is not a format; choose from {', '.join(FORMATS)}"
        raise UsageError(Diagnostic("bad-format", "error", message))


@cache
def _load(module: str, function: str) -> Any:
    """An import statement inside a function would cost more, on every call, than parsing a small file."""
    return getattr(import_module(module, __package__), function)


def read_outline(data: bytes, source: str, name: str, choices: Choices) -> Outline:
    """Read JSON or YAML as far as its entries, which templates can still change."""
    document: Outline = _load(f".{source}_reader", f"read_{source}")(data, name, choices)
    return document


def read_document(
    data: bytes,
    source: str,
    *,
    name: str = "",
    dialect: str | None = None,
    encoding: str | None = None,
    fallback_dialect: str | None = None,
    fallback_encoding: str | None = None,
) -> Tree:
    """The fallbacks apply where neither the caller nor a lossless document names a dialect or an encoding."""
    check_format(source)
    default = fallback_dialect or ("trainz" if source == "acs" else DEFAULT_DIALECT)
    if source in TEXT_FORMATS:
        assumed = not (dialect or fallback_dialect) and source == "tdf"
        return parse(
            data, dialect or default, encoding=encoding or fallback_encoding, name=name, assumed=assumed
        )
    document = read_outline(data, source, name, Choices(dialect, encoding, default, fallback_encoding))
    return print_outline(document, name)


def write_document(tree: Tree, to: str, *, plain: bool = False, layout: bool = True) -> bytes:
    """With `layout` off, YAML keeps the comments but not the spacing."""
    check_format(to)
    if to in TEXT_FORMATS:
        return tree.data
    document: bytes
    if to == "yaml":
        document = (
            write_plain_yaml(plain_form(tree), tree.rules) if plain else write_yaml(outline(tree), layout)
        )
    elif plain:
        document = _load(".json_writer", "write_plain_json")(plain_form(tree))
    else:
        document = _load(".json_writer", "write_json")(outline(tree))
    return document
