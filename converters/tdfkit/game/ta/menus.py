"""Build menus. A player's buttons are the build pages and the download entries; the computer player has the
[CANBUILD] lists and the download entries."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import count

from ...text.encodings import fold
from ..definitions import Definition, Reason
from ..files import parse_all
from ..loading import group, numbered_run
from ..menus import MenuEntry, Menus
from .index import NAME_LENGTH
from .pages import BUTTONS_ON_A_PAGE, Page, page_files, read_page

MAX_UNITS = 31
MAX_SECTIONS = 5

_BLANK_PAGE = re.compile(r"(?i).{1,3}dl")
# Disputed, as a gap is: by other sources that leaves a blank button, and the excess overruns a buffer.
_SIXTH_SECTION = Reason("menu-sixth-section", "only the first five sections of a file are read", None, True)
_FULL = Reason("menu-full", f"the builder's menu already holds {MAX_UNITS} units", None, True)


class TaMenus(Menus):
    def buttons_on(self, builder: str, menu: int) -> int | None:
        own = (len(page.buttons) for page in self._pages({fold(builder)}) if page.number + 1 == menu)
        return next(own, 0) or self._buttons_on_blank_page or (None if self._patched else BUTTONS_ON_A_PAGE)

    def free_button(self, builder: str) -> tuple[int, int]:
        taken = {(entry.page, entry.button) for entry in self.entries_of({fold(builder)})}
        slots = (
            (menu, button)
            for menu in count(2)
            for button in range(self.buttons_on(builder, menu) or BUTTONS_ON_A_PAGE)
        )
        return next(slot for slot in slots if slot not in taken)

    def builder_of(self, path: str) -> str | None:
        file = self.index.files.file(path)
        return next((fold(name) for name, _, page in page_files(self.index) if page is file), None)

    @cached_property
    def _buttons_on_blank_page(self) -> int:
        """A page that has no file of its own is drawn from its side's blank one, such as ARMDL.GUI."""
        blanks = (file for file in self.index.files.listing("guis") if _BLANK_PAGE.fullmatch(file.stem))
        return max((len(read_page("", 0, file).buttons) for file in blanks), default=0)

    @property
    def _patched(self) -> bool:
        return self.index.files.patched

    def _read(self, builders: Collection[str] | None) -> Iterator[MenuEntry]:
        downloads = list(self._downloaded(builders))
        lengths: Counter[str] = Counter()
        for entry in (*self._listed(builders), *self._on_pages(builders, downloads), *downloads):
            reason = entry.ignored or self._why_refused(entry)
            if reason is None and entry.for_computer and not self._patched:
                lengths[fold(entry.builder)] += 1
                reason = _FULL if lengths[fold(entry.builder)] > MAX_UNITS else None
            yield entry._replace(ignored=reason) if reason else entry

    def _why_refused(self, entry: MenuEntry) -> Reason | None:
        builder = self.index.find("unit", entry.builder)
        if builder is None:
            return self._unknown("unknown-builder", entry.builder)
        # A patched engine lets any unit have a page: extractors upgrade themselves that way.
        if not builder.value("builder") and (entry.for_computer or not self._patched):
            return Reason(
                "not-a-builder", f"{builder.name} does not have Builder=1", None, not entry.for_computer
            )
        return None if self.has_unit(entry.unit) else self._unknown("unknown-unit", entry.unit)

    def _listed(self, builders: Collection[str] | None) -> Iterator[MenuEntry]:
        for source in self.index.definitions("buildlist"):
            if builders is not None and source.key not in builders:
                continue
            nodes = {node.key: node for node in source.node.fields() if node.key.startswith("canbuild")}
            ignored = self.index.why_ignored(source)
            run = [nodes.pop(key) for key in list(numbered_run("canbuild", nodes, first=1))]
            gap = Reason(
                "menu-gap", f"there is no canbuild{len(run) + 1}, and the list ends there", None, True
            )
            for part, reason in ((run, ignored), (list(nodes.values()), ignored or gap)):
                for node in part:
                    yield MenuEntry(source.name, node.value, node, source, ignored=reason, for_player=False)

    def _pages(self, builders: Collection[str] | None) -> list[Page]:
        named = [
            page
            for page in page_files(self.index)
            if page[1] and (builders is None or fold(page[0]) in builders)
        ]
        parse_all(file for _, _, file in named)
        return [read_page(*page) for page in sorted(named, key=lambda page: (fold(page[0]), page[1]))]

    def _on_pages(self, builders: Collection[str] | None, downloads: list[MenuEntry]) -> Iterator[MenuEntry]:
        menus = group((fold(entry.builder), entry.page or 0) for entry in downloads)
        for builder, pages in group((fold(page.builder), page) for page in self._pages(builders)).items():
            missing = next(number for number in count(1) if all(page.number != number for page in pages))
            shown = max(
                missing, *menus.get(builder, ()), 0
            )  # a download entry also opens the pages up to its own
            gap = Reason("page-gap", f"there is no page {missing}, and the pages end there", None, True)
            for page in pages:
                for number, unit, node in page.buttons:
                    # With neither name a unit's, the file is a dialog.
                    if unit and (self.has_unit(builder) or self.has_unit(unit)):
                        reason = gap if page.number >= shown and self.has_unit(builder) else None
                        yield MenuEntry(
                            page.builder,
                            unit,
                            node,
                            page.source,
                            page.number + 1,
                            number,
                            reason,
                            for_computer=False,
                        )

    def _downloaded(self, builders: Collection[str] | None) -> Iterator[MenuEntry]:
        sections: Counter[object] = Counter()
        for source in self.index.definitions("menuentry"):
            sections[source.file] += 1
            if builders is not None and source.key.rpartition("/")[0][:NAME_LENGTH] not in builders:
                continue
            yield MenuEntry(
                _name(source, "unitmenu"),
                _name(source, "unitname"),
                source.node,
                source,
                int(source.number("menu")),
                int(source.number("button")),
                _SIXTH_SECTION if sections[source.file] > MAX_SECTIONS and not self._patched else None,
            )


def _name(source: Definition, key: str) -> str:
    return str(source.value(key))
