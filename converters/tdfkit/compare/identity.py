"""Pairs the definitions of two versions by identity, looking only at the kinds that a changed file holds."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..game.definitions import Definition
from ..game.index import Index
from ..game.model import Game
from .entries import content
from .matching import Matcher, pair_shadowed
from .versions import Version

_ALIKE = 0.8  # the share of its values that a renamed unit keeps
_FEWEST_VALUES = 5  # below this, equal values alone are no sign of a rename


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


def match_definitions(old: Version, new: Version) -> list[Match]:
    """The pairs that may differ."""
    matches: list[Match] = []
    changed = [kind for kind in new.index.kinds if _files(old.index, kind) != _files(new.index, kind)]
    names = [(kind, key) for kind in changed for key in _changed_keys(old, new, kind)]
    if "sound" in changed and old.complete and new.complete:
        names += (("unit", key) for key in _units_with_other_sounds(old.game, new.game))
    for kind, key in dict.fromkeys(names):
        olds, news = old.index.named(kind, key), new.index.named(kind, key)
        if (new.complete or not any(map(new.may_hold, olds))) and (
            old.complete or not any(map(old.may_hold, news))
        ):
            matches += _match_rivals(old.index, new.index, olds, news)
        else:
            matches += _match_uncertain(old, new, olds, news)
    return _with_renames(matches, lone=old.mod.lone and new.mod.lone)


def _files(index: Index, kind: str) -> list[Hashable]:
    """Equal for two versions only if they read a kind from the same files in the same order."""
    return [(file.mod, file.path) if file.from_base else file for file in index.files_of(kind)]


def _changed_keys(old: Version, new: Version, kind: str) -> Iterator[str]:
    """The names whose text differs, or for which the engine takes something else because of other names."""
    interdependent = kind in new.index.interdependent and old.knows_all(kind) and new.knows_all(kind)
    for key in dict.fromkeys(
        found.key for version in (new, old) for found in version.index.definitions(kind)
    ):
        olds, news = old.index.named(kind, key), new.index.named(kind, key)
        if olds != news and _texts(old.index, olds) != _texts(new.index, news):
            yield key
        elif interdependent and _in_effect(old.game, kind, key) != _in_effect(new.game, kind, key):
            yield key


def _texts(index: Index, definitions: list[Definition]) -> list[Hashable]:
    return [(index.position(found), found.node.source) for found in definitions]


def _in_effect(game: Game, kind: str, key: str) -> object:
    found = game.index.find(kind, key)
    return found and (found.node.source, game.stats.inherited_damage(found))


def _units_with_other_sounds(old: Game, new: Game) -> Iterator[str]:
    """A unit that names no sound category takes one by its position in the list, which may have changed."""
    before, after = ([sound.key for sound in game.index.definitions("sound")] for game in (old, new))
    if before != after[: len(before)]:
        for key, unit in new.index.loaded("unit").items():
            if not new.index.find("sound", unit.texts().get("soundcategory", "")):
                yield key


def _match_rivals(old: Index, new: Index, olds: list[Definition], news: list[Definition]) -> Iterator[Match]:
    """Of the definitions of one name, pair the two that the engine takes, and then the others."""
    if len(olds) <= 1 and len(news) <= 1:
        yield Match(olds[0] if olds else None, news[0] if news else None)
        return
    if (news or olds)[0].kind == "menuentry":  # these do not compete for their name
        rest, first = pair_shadowed(olds, news, (None, None), _content), 1
    else:
        used = _in_use(old, olds), _in_use(new, news)
        yield Match(*used)
        unused = [found for found in olds if found is not used[0]], [f for f in news if f is not used[1]]
        rest, first = pair_shadowed(*unused, used, _content), 2
    pairs = [*rest.take(lambda found: found.path), *rest.rest()]
    yield from (Match(*pair, number) for number, pair in enumerate(pairs, first))


def _match_uncertain(
    old: Version, new: Version, olds: list[Definition], news: list[Definition]
) -> Iterator[Match]:
    matcher = Matcher(olds, news)
    for number, (before, after) in enumerate([*matcher.take(_file), *matcher.rest()], 1):
        if (before and after) or not (new.may_hold(before) if before else after and old.may_hold(after)):
            yield Match(before, after, number, certain=False)


def _in_use(index: Index, rivals: list[Definition]) -> Definition | None:
    return (index.find(rivals[0].kind, rivals[0].key) or rivals[0]) if rivals else None


def _content(definition: Definition) -> Hashable:
    return content(definition.node)


def _with_renames(matches: list[Match], lone: bool) -> list[Match]:
    """Join each removed unit to the added one that is the same under another name, with its inline weapons."""
    single = [match for match in matches if match.number == 1 and not (match.old and match.new)]
    kinds = ("unit", "asset") if lone else ("unit",)
    units = Matcher(
        (match.old for match in single if match.old and match.old.kind in kinds),
        (match.new for match in single if match.new and match.new.kind in kinds),
    )
    pairs = units.take(lambda unit: unit.kind, unique=True) if lone else []
    for sign in (_file, _title, _model, _all_values):
        pairs += units.take(sign, unique=True, accept=_alike)
    if not pairs:
        return matches
    renamed = dict(pairs)
    parts = Matcher(
        (match.old for match in single if match.old and match.old.owner in renamed),
        (match.new for match in single if match.new and match.new.owner),
    )
    pairs += parts.take(
        lambda old: (old.owner and renamed[old.owner], old.node.key), lambda new: (new.owner, new.node.key)
    )
    joined = {found for pair in pairs for found in pair}
    return [match for match in matches if match.latest not in joined] + [Match(*pair) for pair in pairs]


def _file(found: Definition) -> Hashable:
    return found.path.lower()


def _title(unit: Definition) -> Hashable:
    return (unit.title, unit.texts().get("side")) if unit.title else None


def _model(unit: Definition) -> Hashable:
    return unit.texts().get("objectname", "").lower() or None


def _all_values(unit: Definition) -> Hashable:
    values = _values(unit)
    return values if len(values) >= _FEWEST_VALUES else None


def _values(unit: Definition) -> frozenset[tuple[str, str]]:
    """Its values, but for those that repeat its name."""
    return frozenset((key, text) for key, text in unit.texts().items() if unit.key not in text.lower())


def _alike(old: Definition, new: Definition) -> bool:
    before, after = _values(old), _values(new)
    return len(before & after) >= _ALIKE * max(len(before), len(after), 1)
