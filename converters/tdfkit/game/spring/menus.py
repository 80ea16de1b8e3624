"""Build menus: [CANBUILD] and download entries, without TA's limits."""

import re
from collections.abc import Collection, Iterator
from itertools import chain

from ...text.encodings import fold
from ..definitions import Reason
from ..index import Index
from ..menus import MenuEntry, Menus

_NUMBERED_KEY = re.compile(r"canbuild([0-9]{1,18})")


class SpringMenus(Menus):
    def _read(self, builders: Collection[str] | None) -> Iterator[MenuEntry]:
        for entry in chain(_listed(self.index, builders), _downloaded(self.index)):
            if builders is not None and fold(entry.builder) not in builders:
                continue
            if entry.ignored:
                yield entry
            elif not self.index.find("unit", entry.builder):
                yield entry._replace(ignored=self._unknown("unknown-builder", entry.builder))
            elif not self.index.find("unit", entry.unit):
                yield entry._replace(ignored=self._unknown("unknown-unit", entry.unit))
            else:
                yield entry

    def _unknown(self, code: str, name: str) -> Reason:
        return super()._unknown(code, name)._replace(disputed=True)  # Lua may define it


def _listed(index: Index, builders: Collection[str] | None) -> Iterator[MenuEntry]:
    for source in index.definitions("buildlist"):
        if builders is not None and source.key not in builders:
            continue
        nodes = {node.key: node for node in source.node.fields()}
        order = sorted((int(match[1]), key) for key in nodes if (match := _NUMBERED_KEY.search(key)))
        ignored = index.why_ignored(source)
        for _, key in order:
            yield MenuEntry(source.name, nodes[key].value, nodes[key], source, ignored=ignored)


def _downloaded(index: Index) -> Iterator[MenuEntry]:
    sources = index.definitions("menuentry")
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
