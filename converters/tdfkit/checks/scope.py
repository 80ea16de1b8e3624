"""Works out which findings a change can affect, so that a diff need not lint two whole mods."""

from collections.abc import Hashable, Iterable, Iterator

from ..game.definitions import Definition
from ..game.loading import group
from ..game.unparsed import possible_names
from ..mods.mod import Mod
from ..text.encodings import fold
from .checker import Checker, Scope
from .setting import same_setting

Name = tuple[str, str]  # a kind and a key

_ART = ("objects3d/", "scripts/")
_TERRAIN = {".tnt": ".ota", ".smf": ".smd"}
# The kinds of definition that can name each kind, or a piece of art.
_NAMED_BY = {
    "unit": ("unit", "weapon", "side", "map"),
    "weapon": ("unit", "feature", "map"),
    "feature": ("unit", "feature", "map"),
    "moveclass": ("unit",),
    "sound": ("unit",),
    "armor": ("weapon",),
    "art": ("unit", "weapon", "feature"),
}


def affected(old: Checker, new: Checker, changed_paths: Iterable[str]) -> tuple[Scope, Scope] | None:
    """What to check on each side; None if it takes all of both."""
    came_or_went = set(old.mod.paths).symmetric_difference(new.mod.paths)
    if not same_setting(old, new, came_or_went):
        return None
    changed = came_or_went.union(changed_paths)
    changed |= _maps_of(changed, new.mod)
    changed -= _respelt(old, new, came_or_went)
    change = _Change(old, new, changed)
    art = {("art", _stem(path)) for path in came_or_went if fold(path).startswith(_ART)}
    change.follow(art | change.in_doubt())
    return change.scope(old), change.scope(new)


class _Change:
    """Definitions are chosen by name, so that both sides check the same ones wherever they lie."""

    def __init__(self, old: Checker, new: Checker, changed: set[str]) -> None:
        self.sides = old, new
        self.paths = {side: side.parse(sorted(changed.intersection(side.mod.paths))) for side in self.sides}
        # A file that has become unreadable has its error; what it held is not reported as gone.
        broken = {path for path in self.paths[new] if not new.tree(path).ok}
        self.touched = {
            side: [d for path in paths if path not in broken for d in side.game.index.definitions_in(path)]
            for side, paths in self.paths.items()
        }
        self.by_name = {side: group((_name(d), d) for d in found) for side, found in self.touched.items()}
        before, after = self.by_name[old], self.by_name[new]
        self.edited: set[Name] = set()
        self.joined: set[Name] = set()
        self.unsettled: set[Name] = set()  # the names that may lie elsewhere, or offer something else
        self.twins: dict[Definition, Definition] = {}
        for name in before.keys() | after.keys():
            self._sort(name, before.get(name, []), after.get(name, []))
        self.builders = {key for kind, key in self.edited if kind == "buildlist"}
        entries = (d for found in self.touched.values() for d in found if d.kind == "menuentry")
        self.builders |= {entry.key.rpartition("/")[0] for entry in entries}

    def _sort(self, name: Name, olds: list[Definition], news: list[Definition]) -> None:
        edited = list(map(_text, olds)) != list(map(_text, news))
        alike = not edited
        if edited:
            self.edited.add(name)
            if len(olds) == 1 == len(news):
                self.twins[olds[0]], self.twins[news[0]] = news[0], olds[0]
                alike = self.sides[1].joins_alike(olds[0], news[0])
        if not alike:
            self.joined.add(name)
        if not alike or [*map(self.sides[0].game.index.position, olds)] != [
            *map(self.sides[1].game.index.position, news)
        ]:
            self.unsettled.add(name)

    def in_doubt(self) -> set[Name]:
        """The names that one version of a file may hold and the other does not, where either is unreadable."""
        names: set[Name] = set()
        for path in {path for side in self.sides for path in self.paths[side] if not side.tree(path).ok}:
            before, after = (_held(side, path) for side in self.sides)
            names |= before ^ after
        return names

    def follow(self, others: set[Name]) -> None:
        """Add whatever names something that has come, gone or come to offer something else."""
        old, new = self.sides
        unsettled = (name for name in self.unsettled if name[0] != "menuentry")
        shifted = {name for name in unsettled if self._places(old, name) != self._places(new, name)}
        contested = {name for name in shifted if any(side.game.index.named(*name)[1:] for side in self.sides)}
        for kind in new.game.index.interdependent:
            before, after = ([_place(s, d) for d in self.touched[s] if d.kind == kind] for s in self.sides)
            if before != after:
                shifted |= {
                    _name(found) for side in self.sides for found in side.game.index.definitions(kind)
                }
        redefined = {name for name in shifted if _fate(old, name) != _fate(new, name)}
        self.joined |= contested | redefined
        self.builders |= {key for kind, key in contested | redefined if kind in ("buildlist", "unit")}
        if units := {key for kind, key in redefined | others if kind == "unit"}:
            self.builders |= new.game.menus.builders_naming(units)
        # What names them in the old version alone has been edited, and so is joined already.
        self.joined.update(map(_name, _naming(new, redefined | others)))
        units_joined = [
            (s, d) for s in self.sides for n in self.joined if n[0] == "unit" for d in s.game.index.named(*n)
        ]
        inline = (d for s, unit in units_joined for d in s.game.index.definitions_in(unit.path) if d.owner)
        self.joined.update(map(_name, inline))

    def scope(self, side: Checker) -> Scope:
        alone = [found for found in self.touched[side] if _name(found) in self.edited or found.kind == "map"]
        names = sorted(name for name in self.joined if name[0] != "menuentry")
        joined = [found for name in names for found in side.game.index.named(*name) if not found.from_base]
        return Scope(self.paths[side], alone, joined, self.builders, self.twins)

    def _places(self, side: Checker, name: Name) -> list[Hashable]:
        return [_place(side, found) for found in self.by_name[side].get(name, ())]


def _name(definition: Definition) -> Name:
    return definition.kind, definition.key


def _held(side: Checker, path: str) -> set[Name]:
    file = side.game.files.file(path)
    if file is None:
        return set()
    if file.tree.ok:
        return set(map(_name, side.game.index.definitions_of(file)))
    kinds = [kind for kind, role in side.game.index.roles.items() if role == file.role]
    return {(kind, key) for kind in kinds for key in possible_names(file.tree, path, kind)}


def _text(definition: Definition) -> Hashable:
    return definition.node.source, definition.kind == "unit" and fold(definition.file.stem)


def _place(side: Checker, definition: Definition) -> Hashable:
    return side.game.index.position(definition), side.offer(definition)


def _fate(side: Checker, name: Name) -> list[Hashable]:
    """What each definition of a name offers, and whether it is loaded."""
    rivals = ((found, side.game.why_ignored(found)) for found in side.game.index.named(*name))
    return [
        (side.offer(d), why and (why.code, why.by and (why.by.key, why.by.from_base))) for d, why in rivals
    ]


def _naming(side: Checker, names: set[Name]) -> Iterator[Definition]:
    """The definitions whose text may hold one of the names."""
    game = side.game
    for kind in group(names):
        for namer in (namer for namer in _NAMED_BY.get(kind, ()) if namer in game.index.kinds):
            yield from game.index.definitions(namer)


def _respelt(old: Checker, new: Checker, came_or_went: set[str]) -> set[str]:
    """The paths, in both spellings, of the files that have changed only the letter case of their paths."""
    gone = (path for path in old.mod.paths if path in came_or_went and old.mod.role(path))
    pairs = ((path, new.mod.find(path)) for path in gone if old.mod.find(path) == path)
    return {
        path
        for before, after in pairs
        if after in came_or_went and after and old.data(before) == new.data(after)
        for path in (before, after)
    }


def _maps_of(changed: set[str], mod: Mod) -> set[str]:
    """The maps whose size may have changed with their terrain."""
    named = (path[:-4] + _TERRAIN[suffix] for path in changed if (suffix := fold(path[-4:])) in _TERRAIN)
    return {found for path in named if (found := mod.find(path))}


def _stem(path: str) -> str:
    return fold(path.rpartition("/")[2].partition(".")[0])
