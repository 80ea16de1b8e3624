"""The part of one version of a mod that differs from another version."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cached_property, partial
from typing import Self, TypeVar

from ..game.definitions import Definition, Link, Reason
from ..game.elements import Element
from ..game.loading import group
from .view import Section, SectionType, View

T = TypeVar("T")
State = tuple[Definition, Reason | None]


def without(items: Iterable[T], others: Iterable[T], identity: Callable[[T], Hashable]) -> list[T]:
    """The items that are left when each of the others has cancelled one with the same identity."""
    counts = Counter(map(identity, others))
    left = []
    for item in items:
        key = identity(item)
        if counts[key]:
            counts[key] -= 1
        else:
            left.append(item)
    return left


class EditedView(View):
    """Lists only the files, definitions, references and values that the `other` version lacks."""

    other: "EditedView"

    def __init__(self, whole: View, changed_paths: Collection[str]) -> None:
        super().__init__(whole.game, changed_paths)
        self.names, self.needs = whole.names, whole.needs
        self.menu_entries = []  # a change to any entry is within the scope of the rules that read them
        self.changed_paths = changed_paths
        self._edited: dict[str, list[State]] = {}

    @classmethod
    def pair(cls, old: View, new: View, changed_paths: Collection[str]) -> tuple[Self, Self]:
        before, after = cls(old, changed_paths), cls(new, changed_paths)
        before.other, after.other = after, before
        return before, after

    def edited(self, kind: str) -> list[State]:
        """The definitions, the base's too, that differ in their text or in why the game ignores them."""
        if kind not in self._edited:
            may_differ = self.game.index.may_differ(self.other.game.index, kind)
            all_own, all_others = (view._all(kind) if may_differ else {} for view in (self, self.other))
            own, others = _unshared(all_own, all_others), _unshared(all_others, all_own)
            same_texts = {found.node.source for found, _ in own} & {found.node.source for found, _ in others}
            identity = partial(_identity, same_texts)
            self._edited[kind] = without(own, others, identity)
            self.other._edited[kind] = without(others, own, identity)
        return self._edited[kind]

    def new_names(self, kind: str) -> list[Definition]:
        return without(self.loaded(kind), self.other.loaded(kind), lambda found: found.key)

    def links(self, kind: str) -> list[tuple[Link, Element]]:
        def identity(found: tuple[Link, Element]) -> Hashable:
            return _name(found[0].source), found[0].key, found[0].name

        return without(super().links(kind), View.links(self.other, kind), identity)

    @cached_property
    def sections(self) -> dict[SectionType, list[Section]]:
        sections: dict[SectionType, list[Section]] = {}
        for type_, found in self._whole_sections.items():
            before = group((_name(s.about), s) for s in self.other._whole_sections.get(type_, ()))
            sections[type_] = kept = []
            for name, own in group((_name(section.about), section) for section in found).items():
                others = before.get(name, [])
                if len(own) == 1 == len(others):
                    kept.append(own[0]._replace(texts=dict(own[0].texts.items() - others[0].texts.items())))
                else:
                    kept += without(own, others, lambda section: section.node.source)
        return sections

    @cached_property
    def _whole_sections(self) -> dict[SectionType, list[Section]]:
        return self._read_sections()

    def _read_kind(self, kind: str) -> dict[Definition, Reason | None]:
        return {found: why for found, why in self.edited(kind) if not found.from_base}

    def touches(self, kind: str) -> bool:
        """Whether the definitions of this kind may differ between the versions, in their order if nothing else."""
        # A script can make a menu or a table depend on any file.
        scripted = any(view.game.index.scripts and view.game.index.scripts.ran for view in (self, self.other))
        return scripted or self.game.index.may_differ(self.other.game.index, kind)

    def _all(self, kind: str) -> dict[Definition, Reason | None]:
        definitions = self.game.index.definitions(kind)
        return {d: None if kind == "menuentry" else self.game.why_ignored(d) for d in definitions}


def _unshared(own: dict[Definition, Reason | None], others: dict[Definition, Reason | None]) -> list[State]:
    """Two versions share most definitions as objects, which spares comparing their text."""
    return [(found, why) for found, why in own.items() if why or found not in others or others[found]]


def _name(definition: Definition) -> Hashable:
    return definition.path, definition.kind, definition.name


def _identity(same_texts: set[bytes], state: State) -> Hashable:
    """What is loaded is slow to compare, and tells two versions apart only where their text does not."""
    found, why = state
    reason = why and (why.code, why.disputed, why.by and (_name(why.by), why.by.node.key, why.by.from_base))
    return (
        _name(found),
        found.from_base,
        found.node.source,
        found.loaded is not found.node and found.node.source in same_texts and found.loaded.source,
        reason,
    )
