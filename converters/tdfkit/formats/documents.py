"""One document in any format to a tree, and back. Each format is imported only when it is used."""

from ..syntax.diagnostics import Diagnostic, excerpt
from ..syntax.errors import UsageError
from ..syntax.outline import Outline
from ..syntax.parser import parse
from ..syntax.tree import Tree
from .header import Choices

TEXT_FORMATS = ("tdf", "acs")
FORMATS = (*TEXT_FORMATS, "json", "yaml")


def check_format(name: str) -> None:
    if name not in FORMATS:
        message = f"{excerpt(str(name))} is not a format; choose from {', '.join(FORMATS)}"
        raise UsageError(Diagnostic("bad-format", "error", message))


def read_outline(data: bytes, source: str, name: str, choices: Choices) -> Outline:
    """Read JSON or YAML as far as its entries, which templates can still change."""
    if source == "json":
        from .json_reader import read_json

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
) -> Tree:
    """The fallbacks apply where neither the caller nor a lossless document names a dialect or an encoding."""
    check_format(source)
    default = fallback_dialect or ("trainz" if source == "acs" else "ta")
    if source in TEXT_FORMATS:
        assumed = not (dialect or fallback_dialect) and source == "tdf"
        return parse(data, dialect or default, encoding=encoding or fallback_encoding, name=name, assumed=assumed)
    from ..syntax.printer import print_outline

    return print_outline(read_outline(data, source, name, Choices(dialect, encoding, default, fallback_encoding)), name)


def write_document(tree: Tree, to: str, *, plain: bool = False, layout: bool = True) -> bytes:
    """With `layout` off, YAML keeps the comments but not the spacing."""
    check_format(to)
    if to in TEXT_FORMATS:
        return tree.data
    if plain:
        return _write_plain(tree, to)
    from ..syntax.outliner import outline

    if to == "json":
        from .json_writer import write_json

        return write_json(outline(tree))
    from .yaml_writer import write_yaml

    return write_yaml(outline(tree), layout)


def _write_plain(tree: Tree, to: str) -> bytes:
    from .plain import plain

    if to == "json":
        import orjson

        return orjson.dumps(plain(tree), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    from .yaml_writer import write_plain_yaml

    return write_plain_yaml(plain(tree), tree.rules)
