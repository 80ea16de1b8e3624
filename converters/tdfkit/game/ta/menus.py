"""Build menus: the [CANBUILD] lists of sidedata.tdf, then the download entries."""

from collections import Counter
from collections.abc import Collection, Iterator

from ...text.encodings import fold
from ..definitions import Definition, Reason
from ..index import Index
from ..loading import numbered_run
from ..menus import MenuEntry, Menus

MAX_UNITS = 31
MAX_SECTIONS = 5

# Disputed, as a gap is: by other sources that leaves a blank button, and the excess overruns a buffer.
_SIXTH_SECTION = Reason("menu-sixth-section", "only the first five sections of a file are read", None, True)
_FULL = Reason("menu-full", f"the builder's menu already holds {MAX_UNITS} units", None, True)


class TaMenus(Menus):
    def _read(self, builders: Collection[str] | None) -> Iterator[MenuEntry]:
        lengths: Counter[str] = Counter()
        for entry in (*_listed(self.index, builders), *_downloaded(self.index)):
            builder = fold(entry.builder)
            if builders is not None and builder not in builders:
                continue
            reason = (
                entry.ignored
                or self._why_refused(entry)
                or (_FULL if lengths[builder] >= MAX_UNITS else None)
            )
            if reason is None:
                lengths[builder] += 1
            yield entry._replace(ignored=reason) if reason else entry

    def _why_refused(self, entry: MenuEntry) -> Reason | None:
        builder = self.index.find("unit", entry.builder)
        if builder is None:
            return self._unknown("unknown-builder", entry.builder)
        if not builder.value("builder"):
            return Reason("not-a-builder", f"{builder.name} does not have Builder=1")
        return None if self.index.find("unit", entry.unit) else self._unknown("unknown-unit", entry.unit)


def _listed(index: Index, builders: Collection[str] | None) -> Iterator[MenuEntry]:
    for source in index.definitions("buildlist"):
        if builders is not None and source.key not in builders:
            continue
        nodes = {node.key: node for node in source.node.fields() if node.key.startswith("canbuild")}
        ignored = index.why_ignored(source)
        run = list(numbered_run("canbuild", nodes, first=1))
        for key in run:
            node = nodes.pop(key)
            yield MenuEntry(source.name, node.value, node, source, ignored=ignored)
        gap = Reason("menu-gap", f"there is no canbuild{len(run) + 1}, and the list ends there", None, True)
        for node in nodes.values():
            yield MenuEntry(source.name, node.value, node, source, ignored=ignored or gap)


def _downloaded(index: Index) -> Iterator[MenuEntry]:
    sections: Counter[object] = Counter()
    for source in index.definitions("menuentry"):
        sections[source.file] += 1
        yield MenuEntry(
            _name(source, "unitmenu"),
            _name(source, "unitname"),
            source.node,
            source,
            int(source.number("menu")),
            int(source.number("button")),
            _SIXTH_SECTION if sections[source.file] > MAX_SECTIONS else None,
        )


def _name(source: Definition, key: str) -> str:
    return str(source.value(key))
