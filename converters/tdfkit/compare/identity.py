"""Pairs the definitions of two versions by identity, looking only at those that a changed file can reach."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..game.definitions import Definition
from ..game.files import DataFile, parse_all
from ..game.loading import group
from ..game.model import Game
from .entries import content
from .faults import Blindness
from .matching import Matcher, pair_shadowed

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
    revoiced: bool = False
    """A unit that takes its sound category by position, from a list that has changed."""

    @property
    def latest(self) -> Definition:
        found = self.new or self.old
        assert found is not None
        return found


class Side(NamedTuple):
    game: Game
    blind: Blindness


def touched_definitions(old: Game, new: Game) -> tuple[list[Definition], list[Definition]]:
    """What is defined by the files that differ in bytes, in name or in their place in the engine's order."""
    files: tuple[list[DataFile], list[DataFile]] = ([], [])
    for role in dict.fromkeys(new.index.roles.values()):
        before, after = old.files.listing(role), new.files.listing(role)
        if before != after:
            twins = _twins(before, after)
            in_order = [twins[file] for file in before if file in twins]
            kept = set(in_order)
            if in_order != [file for file in after if file in kept]:
                twins, kept = {}, set()
            files[0].extend(file for file in before if file not in twins)
            files[1].extend(file for file in after if file not in kept)
    parse_all([*files[0], *files[1]])
    olds = [found for file in files[0] for found in old.index.definitions_of(file)]
    return olds, [found for file in files[1] for found in new.index.definitions_of(file)]


def _twins(before: list[DataFile], after: list[DataFile]) -> dict[DataFile, DataFile]:
    shared = set(after)
    beneath = {file.path: file for file in after if file.from_base}
    twins = {file: file for file in before if file in shared}
    for file in before if beneath else ():
        twin = beneath.get(file.path) if file.from_base else None
        if twin and (twin.mod is file.mod or not file.mod.differs(file.path, twin.mod, twin.path)):
            twins[file] = twin
    return twins


def match_definitions(old: Side, new: Side, olds: list[Definition], news: list[Definition]) -> list[Match]:
    """The pairs that may differ, given the touched definitions of each version."""
    before, after = (group([((d.kind, d.key), d) for d in found]) for found in (olds, news))
    names = [
        name
        for name in after | before
        if _texts(old.game, before.get(name, [])) != _texts(new.game, after.get(name, []))
    ]
    for kind in sorted({kind for kind, _ in after | before}):
        if (
            kind in new.game.index.interdependent
            and new.game.index.roles[kind] not in old.blind.roles | new.blind.roles
        ):
            names += _otherwise_loaded(old.game, new.game, kind)
    sounds = any(kind == "sound" for kind, _ in after | before) and not (old.blind.roles or new.blind.roles)
    revoiced = dict.fromkeys(_otherwise_voiced(old.game, new.game) if sounds else ())
    in_doubt = old.blind.roles or new.blind.roles or old.blind.counterparts or new.blind.counterparts
    matches: list[Match] = []
    for name in dict.fromkeys(names) | revoiced:
        gone, come = before.get(name, []), after.get(name, [])
        if in_doubt and (any(map(new.blind.may_hold, gone)) or any(map(old.blind.may_hold, come))):
            matches += _match_in_doubt(old, new, gone, come)
        else:
            rivals = _match_rivals(old.game, new.game, name)
            matches += (match._replace(revoiced=True) for match in rivals) if name in revoiced else rivals
    return _with_renames(matches, lone=old.game.mod.lone and new.game.mod.lone)


def _texts(game: Game, definitions: list[Definition]) -> list[Hashable]:
    return [(game.index.position(found), found.node.source) for found in definitions]


def _otherwise_loaded(old: Game, new: Game, kind: str) -> Iterator[tuple[str, str]]:
    """The names for which the engine takes something else, though their own text may be the same."""
    before, after = old.index.loaded(kind), new.index.loaded(kind)
    for key in after | before:
        was, now = before.get(key), after.get(key)
        if (
            not (was and now)
            or was.node.source != now.node.source
            or old.stats.inherited_damage(was) != new.stats.inherited_damage(now)
        ):
            yield kind, key


def _otherwise_voiced(old: Game, new: Game) -> Iterator[tuple[str, str]]:
    """The units that may reach another sound category by its position."""
    before, after = ([sound.key for sound in game.index.definitions("sound")] for game in (old, new))
    if before != after[: len(before)]:
        for key, unit in new.index.loaded("unit").items():
            if not new.index.find("sound", unit.texts().get("soundcategory", "")):
                yield "unit", key


def _match_rivals(old_game: Game, new_game: Game, name: tuple[str, str]) -> Iterator[Match]:
    olds, news = old_game.index.named(*name), new_game.index.named(*name)
    if len(olds) <= 1 and len(news) <= 1:
        yield Match(olds[0] if olds else None, news[0] if news else None)
        return
    if (news or olds)[0].kind == "menuentry":  # these do not compete for their name
        rest, first = pair_shadowed(olds, news, (None, None), _content), 1
    else:
        used = _in_use(old_game, olds), _in_use(new_game, news)
        yield Match(*used)
        unused = (
            [found for found in rivals if found is not taken]
            for rivals, taken in zip((olds, news), used, strict=True)
        )
        rest, first = pair_shadowed(next(unused), next(unused), used, _content), 2
    pairs = [*rest.take(lambda found: found.path), *rest.rest()]
    for number, (old, new) in enumerate(pairs, first):
        yield Match(old, new, number)


def _match_in_doubt(old: Side, new: Side, olds: list[Definition], news: list[Definition]) -> Iterator[Match]:
    matcher = Matcher(olds, news)
    pairs = [*matcher.take(_file), *matcher.rest()]
    for number, (before, after) in enumerate(pairs, 1):
        unseen = (not after and before and new.blind.may_hold(before)) or (
            not before and after and old.blind.may_hold(after)
        )
        if not unseen:
            yield Match(before, after, number, certain=False)


def _in_use(game: Game, rivals: list[Definition]) -> Definition | None:
    return (game.index.find(rivals[0].kind, rivals[0].key) or rivals[0]) if rivals else None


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
    heirs = dict(pairs)
    parts = Matcher(
        (match.old for match in single if match.old and match.old.owner in heirs),
        (match.new for match in single if match.new and match.new.owner),
    )
    pairs += parts.take(
        lambda old: (old.owner and heirs[old.owner], old.node.key), lambda new: (new.owner, new.node.key)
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
