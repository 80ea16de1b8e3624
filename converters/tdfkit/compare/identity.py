"""Pairs the definitions of two versions by identity, looking only at the kinds that a changed file holds."""

from collections.abc import Hashable, Iterator

from ..game.definitions import Definition
from ..game.index import Index
from ..game.model import Game
from .entries import content
from .matching import Match, Matcher, pair_shadowed
from .renames import with_renames
from .versions import Version


def match_definitions(old: Version, new: Version) -> list[Match]:
    """The pairs that may differ."""
    matches: list[Match] = []
    changed = [kind for kind in new.index.kinds if new.index.may_differ(old.index, kind)]
    names = [(kind, key) for kind in changed for key in _changed_keys(old, new, kind)]
    if "sound" in changed and old.complete and new.complete:
        names += (("unit", key) for key in _units_with_other_sounds(old.game, new.game))
    for kind, key in dict.fromkeys(names):
        olds, news = old.index.named(kind, key), new.index.named(kind, key)
        if _may_hold_any(new, olds) or _may_hold_any(old, news):
            matches += _match_uncertain(old, new, olds, news)
        else:
            matches += _match_rivals(old.index, new.index, olds, news)
    return with_renames(matches, lone=old.mod.lone and new.mod.lone)


def _may_hold_any(version: Version, others: list[Definition]) -> bool:
    return not version.complete and any(map(version.may_hold, others))


def _changed_keys(old: Version, new: Version, kind: str) -> Iterator[str]:
    """The names whose text differs, or for which the engine takes something else because of other names."""
    recheck = _depends_on_others(old.index, new.index, kind) and old.knows_all(kind) and new.knows_all(kind)
    ran = any(index.scripts and index.scripts.ran for index in (old.index, new.index))  # so text tells little
    before, after = old.index.definitions(kind), new.index.definitions(kind)
    for key in dict.fromkeys([found.key for found in after + before]) if recheck or before != after else ():
        olds, news = old.index.named(kind, key), new.index.named(kind, key)
        is_edited = olds != news and (ran or _texts(old.index, olds) != _texts(new.index, news))
        if is_edited or (recheck and _in_effect(old.game, kind, key) != _in_effect(new.game, kind, key)):
            yield key


def _depends_on_others(old: Index, new: Index, kind: str) -> bool:
    if kind == "unit" and new.scripts:  # Spring rejects a unit whose movement class is missing
        return (
            old.is_whole != new.is_whole or old.loaded("moveclass").keys() != new.loaded("moveclass").keys()
        )
    return kind in new.interdependent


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
    for number, (before, after) in enumerate(
        [*matcher.take(lambda found: found.path.lower()), *matcher.rest()], 1
    ):
        if (before and after) or not (new.may_hold(before) if before else after and old.may_hold(after)):
            yield Match(before, after, number, certain=False)


def _in_use(index: Index, rivals: list[Definition]) -> Definition | None:
    return (index.find(rivals[0].kind, rivals[0].key) or rivals[0]) if rivals else None


def _content(definition: Definition) -> Hashable:
    return content(definition.node)
