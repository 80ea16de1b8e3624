"""Build pages: guis/ARMLAB1.GUI holds the buttons on the first page of ARMLAB's menu. Page 0 has its orders."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...syntax.numbers import leading_int
from ...syntax.tree import Node
from ...text.encodings import fold
from ..definitions import Definition
from ..files import DataFile
from ..index import Index

BUTTONS_ON_A_PAGE = 6

_EMPTY_BUTTON = "igpatch"
_BUTTON_GADGET = 1
_BUILDS, _STOCKPILES = 4, 8  # bits of commonattribs
_PAGE_NAME = re.compile(r"(.+)([0-9])")


class Button(NamedTuple):
    number: int
    """From 0, as a download entry's BUTTON counts."""
    unit: str
    """Empty for a free button."""
    node: Node


class Page(NamedTuple):
    builder: str
    number: int
    source: Definition
    """The file as a definition of kind "page", which no index lists."""
    buttons: list[Button]


def page_files(index: Index) -> Iterator[tuple[str, int, DataFile]]:
    """Each file that is named like a page, with its builder and number. A dialog such as TALK2.GUI is too."""
    for file in index.files.listing("guis"):
        if match := _PAGE_NAME.fullmatch(file.stem):
            yield match[1], int(match[2]), file


def read_page(builder: str, number: int, file: DataFile) -> Page:
    if "page" not in file.cache:
        gadgets = filter(None, (section.section("common") for section in file.sections))
        names = (gadget.field("name") or gadget for gadget in gadgets if _is_build_button(gadget))
        buttons = [
            Button(position, "" if fold(node.value) == _EMPTY_BUTTON else node.value, node)
            for position, node in enumerate(names)
        ]
        file.cache["page"] = Page(
            builder, number, Definition("page", file.stem, file.tree.root, file), buttons
        )
    page: Page = file.cache["page"]
    return page


def _is_build_button(gadget: Node) -> bool:
    """A name is not enough: the tab that opens the Core's menus is called CORBUILD, and so is a unit."""
    texts = gadget.values()
    if leading_int(texts.get("id", "")) != _BUTTON_GADGET:
        return False
    flags = leading_int(texts.get("commonattribs", ""))
    return bool(flags & _BUILDS or (texts.get("width") == texts.get("height") and not flags & _STOCKPILES))
