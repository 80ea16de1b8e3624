"""Pairs the items of two versions, in linear time."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from ..game.definitions import Definition
from ..game.loading import group

T = TypeVar("T")


class Match(NamedTuple):
    """Two versions of a definition; one is None if it was added or removed."""

    old: Definition | None
    new: Definition | None
    number: int = 1
    """From 2, a further definition of the same name."""
    certain: bool = True
    """False when an unreadable file leaves it open which definition the engine takes."""

    @property
    def latest(self) -> Definition:
        found = self.new or self.old
        assert found is not None
        return found


class Matcher(Generic[T]):
    """Each call takes pairs out of `old` and `new`, so the surest sign of identity is tried first."""

    def __init__(self, old: Iterable[T], new: Iterable[T]) -> None:
        self.old = list(old)
        self.new = list(new)

    def take(
        self,
        key: Callable[[T], Hashable],
        new_key: Callable[[T], Hashable] | None = None,
        *,
        unique: bool = False,
        accept: Callable[[T, T], bool] | None = None,
    ) -> list[tuple[T, T]]:
        """Pair items of equal keys in order; None is no key. With `unique`, a shared key pairs nothing."""
        if not (self.old and self.new):
            return []
        olds = group((key(item), index) for index, item in enumerate(self.old))
        news = group(((new_key or key)(item), index) for index, item in enumerate(self.new))
        olds.pop(None, None)
        taken: dict[int, int] = {}
        for shared, indexes in news.items():
            waiting = deque(olds.get(shared, ()))
            if unique and len(waiting) + len(indexes) > 2:
                continue
            for index in indexes:
                if waiting and (accept is None or accept(self.old[waiting[0]], self.new[index])):
                    taken[index] = waiting.popleft()
        pairs = [(self.old[taken[index]], self.new[index]) for index in sorted(taken)]
        gone = set(taken.values())
        self.old = [item for index, item in enumerate(self.old) if index not in gone]
        self.new = [item for index, item in enumerate(self.new) if index not in taken]
        return pairs

    def rest(self) -> list[tuple[T | None, T | None]]:
        """What is left, paired in order."""
        return list(zip_longest(self.old, self.new))

    def unpaired(self) -> list[tuple[T | None, T | None]]:
        """What is left, each with no partner."""
        return [*((item, None) for item in self.old), *((None, item) for item in self.new)]


def pair_shadowed(
    old: list[T], new: list[T], used: tuple[T | None, T | None], content: Callable[[T], Hashable]
) -> Matcher[T]:
    """The unused repeats of a name that differ. One that only traded places with the `used` one does not."""
    matcher = Matcher(old, new)
    matcher.take(content)
    before, after = used
    if before is not None and after is not None and content(before) != content(after):
        promoted, demoted = Matcher(matcher.old, [after]), Matcher([before], matcher.new)
        promoted.take(content)
        demoted.take(content)
        matcher.old, matcher.new = promoted.old, demoted.new
    return matcher
