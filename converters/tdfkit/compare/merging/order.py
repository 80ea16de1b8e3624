"""Merges the order of three lists."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence


def merge_order(
    base: Sequence[Hashable], ours: Sequence[Hashable], theirs: Sequence[Hashable]
) -> tuple[list[Hashable], set[Hashable]]:
    """Every item of any list, once, and those that both sides moved to different places, where ours stands.

    What a side added or moved follows the item that it follows there. Our additions precede theirs.
    """
    if base == ours == theirs:
        return list(base), set()
    places = {item: place for place, item in enumerate(base)}
    our_moves, their_moves = _moved(ours, places), _moved(theirs, places)
    fixed = places.keys() - our_moves - their_moves
    our_runs = _runs(ours, fixed, their_moves - our_moves)
    their_runs = _runs(theirs, fixed, our_moves - their_moves)
    our_anchors = {item: anchor for anchor, run in our_runs.items() for item in run}
    disputed: set[Hashable] = {
        item
        for anchor, run in their_runs.items()
        for item in run
        if item in our_moves and our_anchors[item] != anchor
    }
    order: list[Hashable] = []
    for anchor in (None, *base):
        if anchor is None or anchor in fixed:
            order += [] if anchor is None else [anchor]
            their_run = [
                item for item in their_runs.get(anchor, ()) if our_anchors.get(item, anchor) == anchor
            ]
            order += _interleave(our_runs.get(anchor, []), their_run)
    return order, disputed


def _moved(side: Sequence[Hashable], places: dict[Hashable, int]) -> set[Hashable]:
    """The fewest items whose moving explains a side's order: those outside a longest increasing subsequence."""
    items = [item for item in side if item in places]
    ends: list[int] = []  # by length, the least place with which a subsequence ends
    lengths = []
    for item in items:
        length = bisect_left(ends, places[item])
        ends[length : length + 1] = [places[item]]
        lengths.append(length)
    moved, wanted = set(), len(ends) - 1
    for item, length in zip(reversed(items), reversed(lengths), strict=True):
        if length == wanted:
            wanted -= 1
        else:
            moved.add(item)
    return moved


def _runs(
    side: Iterable[Hashable], fixed: set[Hashable], skipped: set[Hashable]
) -> dict[Hashable, list[Hashable]]:
    """A side's added and moved items, by the fixed item that they follow."""
    runs = defaultdict(list)
    anchor = None
    for item in side:
        if item in fixed:
            anchor = item
        elif item not in skipped:
            runs[anchor].append(item)
    return runs


def _interleave(ours: list[Hashable], theirs: list[Hashable]) -> list[Hashable]:
    """What only they have goes before the next item that both have."""
    shared = set(ours)
    before: dict[Hashable, list[Hashable]] = {}
    waiting: list[Hashable] = []
    for item in theirs:
        if item in shared:
            before[item], waiting = waiting, []
        else:
            waiting.append(item)
    return [each for item in ours for each in (*before.get(item, ()), item)] + waiting
