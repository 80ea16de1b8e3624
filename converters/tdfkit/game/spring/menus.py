"""Build menus: each unit's build options as loaded, traced to [CANBUILD], download entries or Lua."""

from collections.abc import Collection, Iterator
from functools import cached_property, partial
from itertools import chain

from ...text.encodings import fold
from ..definitions import Definition, Reason
from ..elements import TableNode
from ..index import Index
from ..loading import group
from ..menus import MenuEntry, Menus
from .definitions import SpringDefinition
from .defs.fbi import BUILD_KEY
from .fbi_keys import numbered
from .index import SpringIndex
from .lua_text import Path


class SpringMenus(Menus):
    index: SpringIndex

    def _read(self, builders: Collection[str] | None) -> Iterator[MenuEntry]:
        if builders is None:
            builders = dict.fromkeys(chain(self._in_tdf, self.index.load.build_options))
        for key in builders:
            if key not in self._by_key:
                self._by_key[key] = list(self._menu(key))
            yield from self._by_key[key]

    @cached_property
    def _by_key(self) -> dict[str, list[MenuEntry]]:
        return {}

    @cached_property
    def _in_tdf(self) -> dict[str, list[MenuEntry]]:
        return group((fold(e.builder), e) for e in chain(_listed(self.index), _downloaded(self.index)))

    def _menu(self, key: str) -> Iterator[MenuEntry]:
        """The builder's options in their order, and then the entries that did not become one."""
        builder, written = self.index.find("unit", key), self._in_tdf.get(key, [])
        if not isinstance(builder, SpringDefinition):
            for entry in written:
                yield entry._replace(ignored=entry.ignored or self._unknown("unknown-builder", entry.builder))
            return
        if builder.lua:
            reason = Reason("unread-list", "a unit that is written in Lua takes no [CANBUILD] list")
            in_tdf = [e._replace(ignored=reason) if e.source.kind == "buildlist" else e for e in written]
            own = _options((builder.as_returned or {}).get("buildoptions"))
            written = [*(_scripted(builder, name) for name in own), *in_tdf]
        waiting = group((fold(entry.unit), entry) for entry in written if not entry.ignored)
        script = builder.script_at(("buildoptions",)) or builder.maker
        for name in _options(self.index.load.build_options.get(key)):
            sources = waiting.get(fold(name))
            entry = sources.pop(0) if sources else _scripted(builder, name, script)
            if not self.has_unit(name):
                entry = entry._replace(ignored=self._unknown("unknown-unit", name))
            yield entry
        for entry in chain.from_iterable(waiting.values()):
            yield entry._replace(ignored=self._why_lost(entry, script))
        yield from (entry for entry in written if entry.ignored)

    def _why_lost(self, entry: MenuEntry, script: str) -> Reason:
        if not self.has_unit(entry.unit):
            return self._unknown("unknown-unit", entry.unit)
        if script or entry.source.kind != "menuentry":
            return Reason(
                "removed-by-lua",
                f"{script or 'a script'} takes it off the menu",
                None,
                self.index.scripts.failed,
            )
        return Reason("button-taken", "a later entry takes its place in the menu")

    def _unknown(self, code: str, name: str) -> Reason:
        certain = self.index.is_whole and not self.index.may_define("unit", name)
        return super()._unknown(code, name)._replace(disputed=not certain)


def _options(table: object) -> list[str]:
    return [name for name in numbered(table).values() if isinstance(name, str)]


def _scripted(builder: SpringDefinition, name: str, script: str = "") -> MenuEntry:
    """An option that stands in the builder's Lua table, or that a script added."""
    if script:
        return MenuEntry(builder.name, name, TableNode("buildoptions", name, script), builder)
    node = TableNode("buildoptions", name, builder.node.file, partial(_line, builder, name))
    return MenuEntry(builder.name, name, node, builder)


def _line(builder: SpringDefinition, name: str, _: Path) -> int:
    line = builder.lua and builder.lua.key_line(builder.key, [("buildoptions", fold(name))])
    return line or builder.node.line


def _listed(index: Index) -> Iterator[MenuEntry]:
    for source in index.definitions("buildlist"):
        nodes = {node.key: node for node in source.node.fields()}
        order = sorted((int(match[1]), key) for key in nodes if (match := BUILD_KEY.search(key)))
        ignored = index.why_ignored(source)
        for _, key in order:
            yield MenuEntry(source.name, nodes[key].value, nodes[key], source, ignored=ignored)


def _downloaded(index: Index) -> Iterator[MenuEntry]:
    sources = index.definitions("menuentry")
    last = {(source.file, source.node.key): source for source in sources}
    for source in sources:
        texts = source.texts()
        yield MenuEntry(
            texts.get("unitmenu", ""),
            texts.get("unitname", ""),
            source.node,
            source,
            int(source.number("menu")) if "menu" in texts else None,
            int(source.number("button")) if "button" in texts else None,
            _why_repeated(source, last[source.file, source.node.key]),
        )


def _why_repeated(source: Definition, last: Definition) -> Reason | None:
    message = f"only the last [{source.node.name}] of a file is read"
    return None if last is source else Reason("repeated-section", message, last)
