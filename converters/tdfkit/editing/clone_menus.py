"""Gives a cloned unit a button wherever the original has one, and the original's menu if it builds."""

import re
from collections.abc import Iterator, Mapping

from ..game.definitions import Definition
from ..game.loading import group
from ..game.menus import MenuEntry
from ..game.model import Game
from ..game.ta.menus import MAX_SECTIONS
from ..syntax.tree import Node
from ..text.encodings import fold
from .draft import Draft
from .spelling import in_case_of

_BUTTONS = 6  # on a page


def add_to_menus(game: Game, draft: Draft, unit: Definition, name: str) -> None:
    """Kingdoms needs nothing here, and neither do TA's build pages: those are files named after the unit."""
    if "buildlist" not in game.index.kinds:
        return
    downloads = []
    for builder in game.menus.builders.get(unit.key, ()):
        entry = next(entry for entry in game.menus.by_builder[builder] if fold(entry.unit) == unit.key)
        if slot := game.menus.free_button(builder):
            downloads.append(_download(entry.builder, name, {"MENU": slot[0], "BUTTON": slot[1]}))
        elif _is_own_list(entry.source):
            numbers = (
                int(m[1])
                for key in entry.source.node.values()
                if (m := re.fullmatch(r"canbuild([0-9]{1,9})", key))
            )
            draft.set(entry.source, (f"canbuild{max(numbers, default=0) + 1}",), name)
        else:
            downloads.append(_download(entry.builder, name, {"afterName": unit.name}))
    downloads += _for_outside_builders(game, unit, name)
    downloads += _own_menu(game, draft, game.menus.by_builder.get(unit.key, []), name)
    newline = "\r\n" if b"\r\n" in unit.file.tree.data else "\n"
    size = MAX_SECTIONS if game.dialect == "ta" else len(downloads) + 1
    number = 0
    for start in range(0, len(downloads), size):
        path = ""
        while not path or game.art.find("", path):
            number += 1
            stem = name if number == 1 else f"{name}_{number}"
            path = f"{game.mod.folder('download')}/{in_case_of(unit.file.name, f'{stem}.tdf')}"
        draft.add_text(path, _download_file(downloads[start : start + size]).replace("\n", newline).encode())


def _for_outside_builders(game: Game, unit: Definition, name: str) -> Iterator[dict[str, object]]:
    """An add-on that is read without its game: the button after the last one that the add-on takes."""
    outside = (e for e in game.menus.entries if e.ignored and e.ignored.code == "unknown-builder" and e.page)
    for entries in group((fold(entry.builder), entry) for entry in outside).values():
        if any(fold(entry.unit) == unit.key for entry in entries):
            last = max((entry.page or 0) * _BUTTONS + (entry.button or 0) for entry in entries)
            page, button = divmod(last + 1, _BUTTONS)
            yield _download(entries[0].builder, name, {"MENU": page, "BUTTON": button})


def _is_own_list(source: Definition) -> bool:
    return source.kind == "buildlist" and not source.from_base and isinstance(source.node, Node)


def _own_menu(game: Game, draft: Draft, menu: list[MenuEntry], name: str) -> list[dict[str, object]]:
    """Copies the build list, and returns the download entries that make up the rest."""
    listed = [entry for entry in menu if _is_own_list(entry.source)]
    if listed and isinstance(parent := listed[0].source.parent, Node):
        keys = {f"canbuild{number}": entry.unit for number, entry in enumerate(listed, 1)}
        draft.edit(listed[0].source.file).set([parent], [name], keys)
    downloads = []
    for entry in menu:
        if entry.source.kind == "menuentry" and entry.page is not None:
            downloads.append(_download(name, entry.unit, {"MENU": entry.page, "BUTTON": entry.button or 0}))
        elif game.dialect == "spring" and entry not in listed:
            downloads.append(_download(name, entry.unit, {}))
    return downloads


def _download(builder: str, unit: str, place: Mapping[str, object]) -> dict[str, object]:
    return {"UNITMENU": builder, **place, "UNITNAME": unit}


def _download_file(entries: list[dict[str, object]]) -> str:
    bodies = ("".join(f"\t{key}={value};\n" for key, value in entry.items()) for entry in entries)
    return "\n".join(f"[MENUENTRY{number}]\n\t{{\n{body}\t}}\n" for number, body in enumerate(bodies, 1))
