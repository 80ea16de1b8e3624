"""Compares definitions that pass through scripts: what counts is what is loaded, whichever file did it."""

from collections.abc import Collection, Iterator

from ..game.definitions import Definition
from ..game.elements import Element
from ..game.model import Game
from ..syntax.tree import Node
from ..text.encodings import fold
from .changes import FieldChange
from .comparers import definition_comparer
from .entries import Path

UNKNOWN_SCRIPT = "gamedata/defs.lua"
TABLE_FOLDERS = ("units/", "weapons/", "features/")
"""Where a script only returns definitions."""

_SELF_CONTAINED = ("weapon", "feature")  # without scripts, these load from their own text alone


class ScriptedComparer:
    def __init__(self, old: Game, new: Game, changed_paths: Collection[str]) -> None:
        self._games = old, new
        self._changed = changed_paths
        self._scripts = [scripts for game in self._games if (scripts := game.index.scripts)]
        self._ran = any(scripts.ran for scripts in self._scripts)
        self.is_certain = not any(s.failed or (s.unknown and not s.ran) for s in self._scripts)
        """Whether what is loaded is known for both versions."""

    def compare(self, old: Definition, new: Definition) -> list[FieldChange]:
        """Each edit to the text, judged by what is loaded, and then what changed without one."""
        is_port = isinstance(old.node, Node) != isinstance(new.node, Node)
        both_loaded = old.loaded is not old.node and new.loaded is not new.node
        if not both_loaded or any(scripts.failed for scripts in self._scripts):
            return self._written(old, new)
        edits = [] if is_port else self._written(old, new)
        if not (self._ran or is_port) and all(self._is_direct(new, edit) for edit in edits):
            return edits
        tables = old.loaded, new.loaded
        if is_port:  # an FBI file names a sound category, where Lua lists its sounds
            tables = self._games[0].index.spelt_out(old), self._games[1].index.spelt_out(new)
        changes = definition_comparer(self._games, old, new).compare(*_differing(*tables), ())
        loaded = {_folded(change): change for change in changes}
        effective = {path for path, change in loaded.items() if not (change.reason or _same_numbers(change))}
        unexplained = {path: loaded[path] for path in effective}
        for edit in edits:
            unexplained.pop(_folded(edit), None)
        fields = [self._judged(edit, old, new, loaded, effective, unexplained) for edit in edits]
        for path in list(unexplained):  # leave out what the engine derives from another of these
            for derived in self._targets(new, path):
                is_written = len({found.written.texts().get(derived[0]) for found in (old, new)}) > 1
                if derived != path and not (is_written or self._via(old, new, derived)):
                    unexplained.pop(derived, None)
        unknown = UNKNOWN_SCRIPT if self._ran and not is_port else ""
        others = [
            c._replace(via=self._via(old, new, path) or unknown) for path, c in sorted(unexplained.items())
        ]
        if others:  # an edit that looks idle may be their cause
            repeats = list(filter(_is_unread_repeat, edits))
            all_idle = all(field.reason for field in fields)
            fields = [doubted(f) if (all_idle or f.via) and f not in repeats else f for f in fields]
        return fields + others

    def _written(self, old: Definition, new: Definition) -> list[FieldChange]:
        if old.node is new.node or old.node.source == new.node.source:
            return []
        comparer = definition_comparer(self._games, old.written, new.written)
        changes = list(comparer.compare(*_differing(old.node, new.node), ()))
        return changes if isinstance(new.node, Node) else sorted(changes, key=lambda f: (f.line, f.path))

    def _judged(
        self,
        edit: FieldChange,
        old: Definition,
        new: Definition,
        loaded: dict[Path, FieldChange],
        effective: set[Path],
        unexplained: dict[Path, FieldChange],
    ) -> FieldChange:
        """An edit with what became of it. The loaded changes that it accounts for leave `unexplained`."""
        if _is_unread_repeat(edit):
            return edit
        path = _folded(edit)
        targets = list(self._targets(new, path))
        result = next((loaded[target] for target in targets if target in loaded), None)
        via = next(filter(None, (self._via(old, new, target) for target in targets)), "")
        if effective.isdisjoint(targets):
            if via and not result:
                return edit._replace(reason="Lua replaces it", percent=None, note="", via=via)
            return edit._replace(
                reason=edit.reason or (result and result.reason) or "the engine loads the same"
            )
        assert result is not None
        if via and _differs_from(edit, result):
            unexplained.pop(_folded(result), None)
            return result._replace(
                path=edit.path if _folded(result) == path else result.path,
                file=edit.file,
                line=edit.line,
                via=via,
                written=(edit.old, edit.new),
            )
        for target in () if edit.reason else targets:  # where the edit looks idle, these say why it is not
            if not self._via(old, new, target) or loaded.get(target) is result:
                unexplained.pop(target, None)
        return edit._replace(reason="")

    def _is_direct(self, found: Definition, edit: FieldChange) -> bool:
        """Whether an edit has an effect, and without scripts on just the value of its name."""
        if found.kind not in _SELF_CONTAINED:
            return False
        return not edit.reason and len(list(self._targets(found, _folded(edit)))) == 1

    def _targets(self, found: Definition, path: Path) -> Iterator[Path]:
        """The loaded values that the engine takes from a written one, the main one first."""
        yield path
        if len(path) == 1:
            yield from (
                (key,) for key in self._games[1].index.loaded_keys(found.kind, path[0]) if key != path[0]
            )

    def _via(self, old: Definition, new: Definition, path: Path) -> str:
        for found, scripts in zip((new, old), reversed(self._scripts), strict=True):
            if script := found.via(path):
                return scripts.cause(script, self._changed)
        return ""


def _differing(old: Element, new: Element) -> tuple[list[Element], list[Element]]:
    """The entries of each that may differ. Most values of two tables are equal, and need no element."""
    if isinstance(old, Node) or isinstance(new, Node):
        return list(old.children()), list(new.children())
    keys = sorted({key for key, _ in old.values().items() ^ new.values().items()})
    before, after = ([*filter(None, map(table.field, keys)), *table.sections()] for table in (old, new))
    return before, after


def doubted(change: FieldChange) -> FieldChange:
    """The change without its claim to have no effect."""
    return change._replace(reason="", note=f"as written, {change.reason}") if change.reason else change


def _is_unread_repeat(edit: FieldChange) -> bool:
    return bool(edit.reason and not edit.label)


def _folded(change: FieldChange) -> Path:
    return tuple(map(fold, change.path))


def _same_numbers(change: FieldChange) -> bool:
    old, new = change.numbers
    return None not in (change.old, change.new, old) and old == new


def _differs_from(edit: FieldChange, result: FieldChange) -> bool:
    texts = [tuple(text and fold(text) for text in (change.old, change.new)) for change in (edit, result)]
    return texts[0] != texts[1] and (None in edit.numbers or edit.numbers != result.numbers)
