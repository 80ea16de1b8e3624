"""Compares two sections entry by entry, whatever their layout."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import zip_longest

from ..game.elements import Element, last_repeat_wins
from ..game.loading import group
from .changes import FieldChange
from .matching import pair_shadowed

Path = tuple[str, ...]

EMPTY_SECTION = "{}"


class Comparer:
    """Compares entries by their text alone. Subclasses add what a game makes of them."""

    last_key_wins = True
    """Whether the engine is known to read the last of a repeated key."""

    def text(self, node: Element) -> Hashable:
        """What must differ for a field to have changed."""
        return node.value

    def describe(self, change: FieldChange, old: Element | None, new: Element | None) -> FieldChange:
        """Add the label and the effect to a change of a field that is read."""
        return change

    def inside(self, old: Element | None, new: Element | None) -> "Comparer":
        """The comparer of a child section."""
        return self

    def section_in_use(self, repeats: list[Element]) -> Element | None:
        """The only one of these sections that is read, or None if others may be."""
        return repeats[-1] if last_repeat_wins(repeats[0]) else None

    def compare(self, old: Sequence[Element], new: Sequence[Element], path: Path) -> Iterator[FieldChange]:
        """The changes between two lists of entries, in the order of the new one."""
        keys = [node.key for node in new]
        if keys == [node.key for node in old] and len(set(keys)) == len(keys):  # the usual case, kept quick
            for was, now in zip(old, new, strict=True):
                if was.source != now.source:
                    yield from self.compare_pair(was, now, path)
            return
        before, after = _by_name(old), _by_name(new)
        for name in after | before:
            olds, news = before.get(name, []), after.get(name, [])
            if len(olds) > 1 or len(news) > 1:
                yield from self._compare_repeats(olds, news, path)
            elif not (olds and news and olds[0].source == news[0].source):
                yield from self.compare_pair(olds[0] if olds else None, news[0] if news else None, path)

    def compare_pair(
        self, old: Element | None, new: Element | None, path: Path, name: str | None = None
    ) -> Iterator[FieldChange]:
        node = either(old, new)
        if old and new and old.is_section != new.is_section:
            yield from self.compare_pair(old, None, path, name)
            yield from self.compare_pair(None, new, path, name)
        elif node.is_section:
            inner = (*path, node.name if name is None else name)
            olds, news = old.children() if old else [], new.children() if new else []
            if olds or news:
                changes = self.inside(old, new).compare(olds, news, inner)
                yield from changes if old and new else (c._replace(section_depth=len(inner)) for c in changes)
            elif not (old and new):
                texts = (EMPTY_SECTION if old else None, EMPTY_SECTION if new else None)
                yield FieldChange(inner, *texts, node.file, node.line, section=True)
        elif not (old and new) or self.text(old) != self.text(new):
            texts = (old.value if old else None, new.value if new else None)
            change = FieldChange((*path, node.name if name is None else name), *texts, node.file, node.line)
            yield self.describe(change, old, new)

    def _compare_repeats(self, olds: list[Element], news: list[Element], path: Path) -> Iterator[FieldChange]:
        used = self._in_use(olds), self._in_use(news)
        if (olds and not used[0]) or (news and not used[1]):
            for number, (old, new) in enumerate(zip_longest(olds, news), 1):
                yield from self.compare_pair(old, new, path, numbered(either(old, new).name, number))
            return
        yield from self.compare_pair(*used, path)
        unused = ([node for node in nodes if node not in used] for nodes in (olds, news))
        for number, (old, new) in enumerate(
            pair_shadowed(next(unused), next(unused), used, content).rest(), 2
        ):
            node, winner = either(old, new), either(used[1] if new else None, None if new else used[0])
            name = numbered(node.name, number) if node.is_section else None
            shown = f"[{winner.name}]" if winner.is_section else winner.name
            reason = f"the {shown} on line {winner.line} is read instead"
            yield from without_effect(Comparer().compare_pair(old, new, path, name), reason)

    def _in_use(self, repeats: list[Element]) -> Element | None:
        if not repeats:
            return None
        if repeats[-1].is_section:
            return self.section_in_use(repeats)
        return repeats[-1] if self.last_key_wins else None


class AnyRepeatComparer(Comparer):
    """For an engine that may read any repeat of a name."""

    last_key_wins = False

    def section_in_use(self, repeats: list[Element]) -> Element | None:
        return None


def either(old: Element | None, new: Element | None) -> Element:
    """The new node, or else the old one."""
    node = new or old
    assert node is not None
    return node


def numbered(name: str, number: int) -> str:
    """The name of a repeat, as the YAML form writes it."""
    return name if number == 1 else f"{name}~{number}"


def content(node: Element) -> Hashable:
    """Equal for two nodes that differ only in layout, letter case and their own names."""
    if not node.is_section:
        return node.value
    return tuple((child.key, content(child)) for child in node.children())


def without_effect(changes: Iterable[FieldChange], reason: str) -> Iterator[FieldChange]:
    return (change._replace(reason=reason) for change in changes)


def _by_name(nodes: Sequence[Element]) -> dict[Hashable, list[Element]]:
    if nodes and last_repeat_wins(nodes[0]):
        return group([(node.key, node) for node in nodes])
    return group([((node.key, node.is_section), node) for node in nodes])
