"""Finds the definitions that only took another name, and the references that followed them."""

import re
from collections.abc import Callable, Hashable, Iterator

from ..game.definitions import Definition
from ..text.encodings import fold
from .changes import FOLLOWS_RENAME, FieldChange
from .entries import content
from .matching import Match, Matcher

_ALIKE = 0.8  # the share of its values that a renamed definition keeps
_FEWEST_VALUES = 5  # below this, equal values alone are no sign of a rename
_WORD = re.compile(r"[^\s,;=/]+")
_OWN_NAMES = ("text", "translation", "art", "identity", "sound")  # groups whose values refer to no unit


def with_renames(matches: list[Match], lone: bool) -> list[Match]:
    """Join each removed definition to the added one that is the same under another name."""
    single = [match for match in matches if match.number == 1 and not (match.old and match.new)]

    def unpaired(*kinds: str) -> Matcher[Definition]:
        own = [match for match in single if match.latest.kind in kinds]
        return Matcher((match.old for match in own if match.old), (match.new for match in own if match.new))

    units = unpaired("unit", "asset") if lone else unpaired("unit")
    pairs = units.take(lambda unit: unit.kind, unique=True) if lone else []
    for sign in (_file, _title, _model, _all_values):
        pairs += units.take(sign, unique=True, accept=_alike)
    if len(units.old) == 1 == len(units.new):  # with no rival, a few equal values are enough
        pairs += units.take(lambda unit: _values(unit, unit.key) or None)
    successors = dict(pairs)
    names = {old.key: new.key for old, new in pairs}
    for kind in ("weapon", "feature", "moveclass", "sound", "armor"):
        parts = unpaired(kind)
        pairs += parts.take(
            lambda old: (successors[old.owner], old.node.key) if old.owner in successors else None,
            lambda new: (new.owner, new.node.key),
        )
        pairs += parts.take(_all_entries, unique=True)
        pairs += parts.take(lambda found: (_place(found), _all_entries(found)), unique=True, accept=_alike)
        pairs += parts.take(_all_values, unique=True, accept=_alike)
        pairs += parts.take(lambda found: found.node.key, unique=True, accept=_alike)  # as in [CLASS3]
    for kind in ("buildlist", "menuentry") if names else ():
        pairs += unpaired(kind).take(lambda old: _respelt(old.key, names), lambda new: new.key)
    joined = {found for pair in pairs for found in pair}
    return [match for match in matches if match.latest not in joined] + [Match(*pair) for pair in pairs]


class Renames:
    """The new key of each renamed definition, by kind and old key."""

    def __init__(self, matches: list[Match]) -> None:
        self.keys: dict[str, dict[str, str]] = {}
        for old, new, *_ in matches:
            if old and new and old.key != new.key:
                self.keys.setdefault(new.kind, {})[old.key] = new.key

    def follow(self, fields: tuple[FieldChange, ...]) -> tuple[FieldChange, ...]:
        """The fields, with no effect for those in which only an old name gave way to the new."""
        if not self.keys:
            return fields
        following = {id(field) for field in fields if self._follows(field)}
        following.update(id(field) for pair in self._replaced(fields) for field in pair)
        return tuple(
            f._replace(reason=FOLLOWS_RENAME) if id(f) in following and not f.reason else f for f in fields
        )

    def successor(self, old: Definition) -> str | None:
        return self.keys.get(old.kind, {}).get(old.key)

    def explains(self, old_path: str, new_path: str) -> bool:
        """Whether a file that the game finds by a definition's name only took the new name."""
        return fold(new_path) in self.successors(old_path)

    def successors(self, path: str) -> list[str]:
        folder, slash, name = fold(path).rpartition("/")
        pairs = (pair for names in self.keys.values() for pair in names.items())
        return [folder + slash + new + name[len(old) :] for old, new in pairs if name.startswith(old)]

    def _follows(self, field: FieldChange) -> bool:
        kind = (
            field.type[4:] if field.type.startswith("ref:") else "" if field.group in _OWN_NAMES else "unit"
        )
        names = self.keys.get(kind)
        return bool(names and field.old and field.new and _respelt(field.old, names) == fold(field.new))

    def _replaced(self, fields: tuple[FieldChange, ...]) -> Iterator[tuple[FieldChange, FieldChange]]:
        """An entry that is named after a unit, such as damage against it, goes and comes."""
        entries = Matcher((f for f in fields if f.new is None), (f for f in fields if f.old is None))

        def entry(names: dict[str, str]) -> Callable[[FieldChange], str]:
            return lambda field: _respelt("/".join((*field.path, field.old or field.new or "")), names)

        yield from entries.take(entry(self.keys.get("unit", {})), entry({}))


def _respelt(text: str, names: dict[str, str]) -> str:
    return _WORD.sub(lambda word: names.get(word[0], word[0]), fold(text))


def _file(found: Definition) -> Hashable:
    return found.path.lower()


def _place(found: Definition) -> Hashable:
    return found.path.lower(), found.node.line


def _title(unit: Definition) -> Hashable:
    return (_balance(unit), unit.title, unit.texts().get("side")) if unit.title else None


def _model(unit: Definition) -> Hashable:
    model = unit.texts().get("objectname", "").lower()
    return (_balance(unit), model) if model else None


def _balance(unit: Definition) -> str:
    """Kingdoms has a second set of units, whose IDs begin with their folder."""
    return unit.key.rpartition("/")[0]


def _all_entries(found: Definition) -> Hashable:
    return content(found.loaded) or None


def _all_values(found: Definition) -> Hashable:
    values = _values(found, found.key)
    return values if len(values) >= _FEWEST_VALUES else None


def _values(found: Definition, *names: str) -> frozenset[tuple[str, str]]:
    """Its values, but for those that repeat a name or lead to a feature, which may be renamed with it."""
    texts = found.texts() | {f"damage.{key}": text for key, text in found.texts("damage").items()}
    texts.pop("featuredead", None)
    return frozenset(item for item in texts.items() if not any(name in item[1].lower() for name in names))


def _alike(old: Definition, new: Definition) -> bool:
    shared = _values(old) & _values(new)
    before, after = (shared | _values(found, found.key.rpartition("/")[2]) for found in (old, new))
    return len(shared) >= _ALIKE * max(len(before), len(after), 1)
