"""Build menus: [CANBUILD] and download entries, without TA's limits."""

import re
from collections.abc import Collection, Iterator
from itertools import chain

from ...text.encodings import fold
from ..definitions import MenuEntry, Reason
from ..loading import unknown_unit
from ..model import Game

_NUMBERED_KEY = re.compile(r"canbuild([0-9]{1,18})")


def read_menus(game: Game, builders: Collection[str] | None) -> Iterator[MenuEntry]:
    for entry in chain(_listed(game, builders), _downloaded(game)):
        if builders is not None and fold(entry.builder) not in builders:
            continue
        if entry.ignored:
            yield entry
        elif not game.find("unit", entry.builder):
            yield entry._replace(ignored=_unknown(game, "unknown-builder", entry.builder))
        elif not game.find("unit", entry.unit):
            yield entry._replace(ignored=_unknown(game, "unknown-unit", entry.unit))
        else:
            yield entry


def _unknown(game: Game, code: str, name: str) -> Reason:
    return unknown_unit(game, code, name)._replace(disputed=True)  # Lua may define it


def _listed(game: Game, builders: Collection[str] | None) -> Iterator[MenuEntry]:
    for source in game.definitions("buildlist"):
        if builders is not None and source.key not in builders:
            continue
        nodes = {node.key: node for node in source.node.fields()}
        order = sorted((int(match[1]), key) for key in nodes if (match := _NUMBERED_KEY.search(key)))
        ignored = source.ignored
        for _, key in order:
            yield MenuEntry(source.name, nodes[key].value, nodes[key], source, ignored=ignored)


def _downloaded(game: Game) -> Iterator[MenuEntry]:
    sources = game.definitions("menuentry")
    last = {(source.file, source.node.key): source for source in sources}
    for source in sources:
        texts = source.texts()
        winner = last[source.file, source.node.key]
        message = f"only the last [{source.node.name}] of a file is read"
        yield MenuEntry(
            texts.get("unitmenu", ""),
            texts.get("unitname", ""),
            source.node,
            source,
            int(source.number("menu")) if "menu" in texts else None,
            int(source.number("button")) if "button" in texts else None,
            None if winner is source else Reason("repeated-section", message, winner),
        )
