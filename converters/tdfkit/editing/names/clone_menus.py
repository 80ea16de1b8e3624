"""Gives a cloned unit a button wherever the original has one, and the original's menu if it builds."""

import re
from collections.abc import Iterator, Mapping

from ...game.definitions import Definition
from ...game.loading import group
from ...game.menus import MenuEntry
from ...game.model import Game
from ...game.ta.pages import BUTTONS_ON_A_PAGE
from ...syntax.tree import Node
from ...text.encodings import fold
from ..conventions import conventions
from ..writeback.draft import Draft
from .spelling import free_paths, in_case_of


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
            draft.set(entry.source, (_next_key(entry.source),), name)
        else:
            downloads.append(_download(entry.builder, name, {"afterName": unit.name}))
    downloads += _for_outside_builders(game, unit, name)
    downloads += _own_menu(game, draft, game.menus.by_builder.get(unit.key, []), name)
    _add_download_files(game, draft, downloads, unit, name)


def _next_key(build_list: Definition) -> str:
    matches = (re.fullmatch("canbuild([0-9]{1,9})", key) for key in build_list.node.values())
    return f"canbuild{max((int(match[1]) for match in matches if match), default=0) + 1}"


def _add_download_files(
    game: Game, draft: Draft, entries: list[dict[str, object]], unit: Definition, name: str
) -> None:
    """Their names and line ends follow the original's file."""
    newline = "\r\n" if b"\r\n" in unit.file.tree.data else "\n"
    size = conventions(game).entries_per_download or len(entries) + 1
    stem = in_case_of(unit.file.stem, name)
    paths = free_paths(game, f"{game.mod.folder('download')}/{stem}", ".TDF" if stem.isupper() else ".tdf")
    for start in range(0, len(entries), size):
        text = _download_file(entries[start : start + size])
        draft.add_text(next(paths), text.replace("\n", newline).encode())


def _for_outside_builders(game: Game, unit: Definition, name: str) -> Iterator[dict[str, object]]:
    """An add-on that is read without its game: the button after the last one that the add-on takes."""
    outside = (e for e in game.menus.entries if e.ignored and e.ignored.code == "unknown-builder" and e.page)
    for entries in group((fold(entry.builder), entry) for entry in outside).values():
        if any(fold(entry.unit) == unit.key for entry in entries):
            last = max((entry.page or 0) * BUTTONS_ON_A_PAGE + (entry.button or 0) for entry in entries)
            page, button = divmod(last + 1, BUTTONS_ON_A_PAGE)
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
        elif entry not in listed and not conventions(game).has_build_pages:
            downloads.append(_download(name, entry.unit, {}))
    return downloads


def _download(builder: str, unit: str, place: Mapping[str, object]) -> dict[str, object]:
    return {"UNITMENU": builder, **place, "UNITNAME": unit}


def _download_file(entries: list[dict[str, object]]) -> str:
    bodies = ("".join(f"\t{key}={value};\n" for key, value in entry.items()) for entry in entries)
    return "\n".join(f"[MENUENTRY{number}]\n\t{{\n{body}\t}}\n" for number, body in enumerate(bodies, 1))
