"""Finds which blocks of a side are which blocks of the base."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import product
from operator import attrgetter

from .blocks import Block

Identity = (
    Hashable  # the base's block, or for an added one what it shares with the same addition on the other side
)

_NAME = attrgetter("key", "head")
_MOST_COMPARED = 40_000  # pairs of repeated sections, beyond which they are paired in order


def identify(
    base: list[Block], side: list[Block], other: list[Block], first_wins: bool
) -> dict[Identity, Block]:
    """One side's blocks by identity, in order. `first_wins` if repeated sections all count, as in TA."""
    keys = [block.key for block in base if block.key is not None]
    if list(map(_NAME, base)) == list(map(_NAME, side)) and len(set(keys)) == len(keys):
        return dict(zip(base, side, strict=True))  # only values or spacing changed, as is usual
    partners: dict[Block, Block] = {}

    def pair(old_keys: Iterable[tuple[Hashable, Block]], new_keys: Iterable[tuple[Hashable, Block]]) -> None:
        """Pair the blocks that are still single and have equal keys, in order."""
        taken = set(partners.values())
        waiting: dict[Hashable, deque[Block]] = defaultdict(deque)
        for key, block in old_keys:
            if block not in taken:
                waiting[key].append(block)
        for key, block in new_keys:
            if block not in partners and waiting.get(key):
                partners[block] = waiting[key].popleft()

    old, new = _by_key(base), _by_key(side)
    for key in old.keys() & new.keys():
        partners.update(_namesakes(old[key], new[key], first_wins))
    if any(key not in old for key in new):
        # A section with a new name and the same content was renamed, unless the other side uses that name.
        in_other = _by_key(other)
        gone = (block for block in base if block.children and block.meaning and block.key not in new)
        fresh = (b for b in side if b.children and b.key not in old and b.key not in in_other)
        pair(((block.meaning, block) for block in gone), ((block.meaning, block) for block in fresh))
    for context in (_above, _below, _anywhere):
        pair(context(base, lambda block: block), context(side, lambda block: partners.get(block, block)))

    counts: Counter[Hashable] = Counter()

    def added(block: Block, key: Hashable) -> Identity:
        counts[key] += 1
        return key, counts[key]

    repeats = {key for blocks in (old, new, _by_key(other)) for key in blocks if len(blocks[key]) > 1}
    identities: dict[Block, Identity] = dict(partners)
    for block in reversed(
        side
    ):  # so that the last of a repeated key, which counts, is the same on both sides
        if block.key is not None and block not in partners:
            stands_alone = first_wins and block.children is not None and block.key in repeats
            identities[block] = added(block, (block.key, block.meaning if stands_alone else None))
    for place, block in _above(side, identities.__getitem__):
        if block not in partners:
            identities[block] = added(block, place)
    return {identities[block]: block for block in side}


def _by_key(blocks: list[Block]) -> dict[str, list[Block]]:
    found = defaultdict(list)
    for block in blocks:
        if block.key is not None:
            found[block.key].append(block)
    return found


def _namesakes(old: list[Block], new: list[Block], first_wins: bool) -> Iterator[tuple[Block, Block]]:
    """Pairs (new, old) among the blocks of one name."""
    old, new = list(old), list(new)
    if len(old) == len(new) == 1 or not (first_wins and old[0].children is not None):
        yield new.pop(), old.pop()  # the last is the one that the engine reads
    equals: dict[Hashable, deque[Block]] = defaultdict(deque)
    for block in old:
        equals[block.meaning].append(block)
    pairs = {block: equals[block.meaning].popleft() for block in new if equals.get(block.meaning)}
    paired = set(pairs.values())
    old, new = [block for block in old if block not in paired], [block for block in new if block not in pairs]
    if len(old) == len(new) == 1 or len(old) * len(new) > _MOST_COMPARED:
        pairs.update(zip(new, old, strict=False))
    else:
        members = {
            block: {(child.key, child.meaning) for child in block.children or () if child.key}
            for block in old + new
        }
        for one, other in sorted(
            product(new, old), key=lambda both: -len(members[both[0]] & members[both[1]])
        ):
            if one not in pairs and other not in paired:
                pairs[one] = other
                paired.add(other)
    yield from pairs.items()


def _words(trivia: Block) -> str:
    return "".join(trivia.head.split())


def _above(blocks: list[Block], identity: Callable[[Block], Hashable]) -> Iterable[tuple[Hashable, Block]]:
    """Each comment and empty line, by its text and the entry that it stands above."""
    return reversed(list(_below(blocks[::-1], identity)))


def _below(blocks: list[Block], identity: Callable[[Block], Hashable]) -> Iterable[tuple[Hashable, Block]]:
    entry = None
    for block in blocks:
        if block.key is None:
            yield (_words(block), entry), block
        else:
            entry = identity(block)


def _anywhere(blocks: list[Block], _: Callable[[Block], Hashable]) -> Iterable[tuple[Hashable, Block]]:
    return ((_words(block), block) for block in blocks if block.key is None and block.head)
