"""Whether the things that a mod names exist, as far as the files at hand can tell, and what was meant if not."""

from collections.abc import Callable
from functools import cache, partial

from ..game.model import Game
from ..mods.mod import Mod
from ..text.encodings import fold
from ..text.suggestions import did_you_mean
from .findings import Hint

_WHOLE_TABLES = ("moveclass", "sound", "armor")
_DELIBERATE = ("none", "blank", "null")  # the usual ways to name nothing
_MOST_SUGGESTIONS = 500  # each compares one name with all the others
_LONG_ENOUGH_FOR_TWO_SLIPS = 10
_NO_BASE = "Define it, or correct the name. If the game beneath the mod has it, name that game with --base."


class Names:
    def __init__(self, game: Game) -> None:
        self._game = game
        mod = game.mod
        self.mods = [mod]
        """The mod and its bases."""
        while base := self.mods[-1].base:
            self.mods.append(base)
        self.is_blind = mod.lone and not (mod.base and not mod.config.base)
        """A lone file may inherit a base from its mod's tdfkit.yaml, but its own mod stays out of sight."""
        self.earlier: Game | None = None
        """The version before a change, if the findings are those of a diff."""
        self.may_define = game.index.may_define
        self._suggestions = 0
        self.can_see, self.absent = cache(self._can_see), cache(self._absent)
        self._hint, self._choices, self._stems = cache(self._suggest), cache(self._names), cache(self._files)

    @property
    def complete(self) -> bool:
        """Whether a name that is not found is surely missing in the game too."""
        mod, index = self._game.mod, self._game.index
        is_scripted = index.scripts and index.scripts.unknown
        return not (mod.loose or is_scripted) and mod.base is not None

    def hint(self, kind: str, name: str) -> Hint:
        return partial(self._hint, kind, name)

    def file_hint(self, folder: str, name: str) -> Hint:
        return lambda: self._similar(name, lambda: self._stems(folder), _slip_away)

    def _can_see(self, kind: str) -> bool:
        """Whether enough is at hand to say that a name of this kind is missing."""
        index = self._game.index
        if self.is_blind or kind not in index.kinds:
            return False
        needs_files = kind in _WHOLE_TABLES or self._game.mod.loose
        return not needs_files or bool(index.files_of(kind) or index.definitions(kind))

    def _absent(self, kind: str, name: str) -> bool:
        """Whether a name leads nowhere. A file that cannot be read may hold it, and has its own error."""
        if fold(name) in _DELIBERATE or not self.can_see(kind):
            return False
        return not (self._game.index.find(kind, name) or self.may_define(kind, name))

    def _suggest(self, kind: str, name: str) -> str:
        if gone := self.earlier and self.earlier.index.find(kind, name):
            hint = self._similar(
                name, lambda: self._choices(kind, True), did_you_mean
            )  # it may be far from the old
            return f"This change takes it out of {gone.node.file}{f'; {hint}' if hint else '.'}"
        hint = self._similar(name, lambda: self._choices(kind, False), _slip_away)
        # A table of the mod hides all of the base's.
        is_whole = self._game.mod.base or self._game.index.is_whole or kind in _WHOLE_TABLES
        return hint or ("" if is_whole else _NO_BASE)

    def _similar(
        self, name: str, choices: Callable[[], list[str]], pick: Callable[[str, list[str]], str]
    ) -> str:
        self._suggestions += 1
        return pick(name, choices()) if self._suggestions <= _MOST_SUGGESTIONS and choices() else ""

    def _names(self, kind: str, only_new: bool) -> list[str]:
        index = self._game.index
        if only_new and self.earlier:
            return [
                found.name
                for key, found in index.loaded(kind).items()
                if not self.earlier.index.find(kind, key)
            ]
        # Loaded or not: to ask would take time for each of the base's definitions.
        return [found.name for found in index.definitions(kind)]

    def _files(self, folder: str) -> list[str]:
        return [stem for mod in self.mods for stem in _stems_in(mod, folder)]


def _stems_in(mod: Mod, folder: str) -> list[str]:
    """Kept with the mod, since one base serves many uploads."""
    if (_stems_in, folder) not in mod.cache:
        paths = (path.lower().partition("/") for path in mod.paths)
        mod.cache[_stems_in, folder] = sorted(
            {rest.rpartition(".")[0] for top, _, rest in paths if top == folder}
        )
    stems: list[str] = mod.cache[_stems_in, folder]
    return stems


def _slip_away(name: str, choices: list[str]) -> str:
    """A mod's names share their sides' prefixes, so mere likeness would suggest CORSHAD for CORTHUD."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    slips = 2 if len(name) >= _LONG_ENOUGH_FOR_TWO_SLIPS else 1
    near = extractOne(name, choices, scorer=OSA.distance, processor=str.lower, score_cutoff=slips)
    return did_you_mean(name, near[:1]) if near and near[1] else ""
