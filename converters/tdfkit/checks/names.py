"""Whether the things that a mod names exist, as far as the files at hand can tell."""

from functools import cached_property, partial

from ..game.model import Game
from ..game.unparsed import may_hold_any, possible_names
from ..mods.mod import Mod
from ..text.encodings import fold
from ..text.suggestions import did_you_mean
from .findings import Hint

MODEL_SUFFIXES = (".3do", ".s3o", ".obj", ".dae", ".gltf", ".glb")
_SCRIPT_SUFFIXES = (".cob", ".lua")
_WHOLE_TABLES = ("moveclass", "sound", "armor")
_MOST_SUGGESTIONS = 500  # each compares one name with all the others
_LETTERS_PER_SLIP = 4
_NO_BASE = "Define it, or correct the name. If the game beneath the mod has it, name that game with --base."
_LUA_TABLES = {"moveclass": "gamedata/movedefs.lua", "armor": "gamedata/armordefs.lua"}
_LUA_FOLDERS = ("units/", "weapons/", "features/", "gamedata/")


class Names:
    def __init__(self, game: Game) -> None:
        mod = game.mod
        self._game = game
        scripts = _scripts(mod) if game.dialect == "spring" else set()
        self._hidden = {kind for kind, path in _LUA_TABLES.items() if path in scripts}
        scripted = any(path.startswith(_LUA_FOLDERS) for path in scripts)
        # A lone file may inherit a base from its mod's tdfkit.yaml, but its own mod stays out of sight.
        self._blind = mod.lone and not (mod.base and not mod.config.base)
        self.complete = not (mod.base is None or mod.loose or scripted)
        """Whether a name that is not found is surely missing in the game too."""
        self.earlier: Game | None = None
        """The version before a change, if the findings are those of a diff."""
        self._visible: dict[str, bool] = {}
        self._absent: dict[tuple[str, str], bool] = {}
        self._broken: dict[str, set[str]] = {}
        self._lost: set[str] = set()  # the kinds of which a damaged member may hold any name
        self._names: dict[tuple[str, bool], list[str]] = {}
        self._hints: dict[tuple[str, str], str] = {}

    def can_see(self, kind: str) -> bool:
        """Is enough at hand to say that a name of this kind is missing?"""
        if kind not in self._visible:
            game = self._game
            needs_files = kind in _WHOLE_TABLES or game.mod.loose
            self._visible[kind] = (
                kind in game.index.kinds
                and not (self._blind or kind in self._hidden)
                and (not needs_files or bool(game.index.files_of(kind)))
            )
        return self._visible[kind]

    def absent(self, kind: str, name: str) -> bool:
        """True if nothing has the name. A file that cannot be parsed may hold it, and has its own error."""
        absent = self._absent.get((kind, name))
        if absent is None:
            absent = (
                self.can_see(kind)
                and not self._game.index.find(kind, name)
                and not self._in_broken(kind, name)
            )
            self._absent[kind, name] = absent
        return absent

    def hint(self, kind: str, name: str) -> Hint:
        return partial(self._suggest, kind, name)

    @cached_property
    def models(self) -> "Shelf":
        return Shelf(self._game.mod, "objects3d/", MODEL_SUFFIXES, self._blind)

    @cached_property
    def scripts(self) -> "Shelf":
        return Shelf(self._game.mod, "scripts/", _SCRIPT_SUFFIXES, self._blind)

    def _in_broken(self, kind: str, name: str) -> bool:
        if kind not in self._broken:
            files = self._game.index.unreadable((kind,))
            self._broken[kind] = {key for file in files for key in possible_names(file.tree, file.path, kind)}
            if any(may_hold_any(file.tree, kind) for file in files):
                self._lost.add(kind)
        return kind in self._lost or fold(name) in self._broken[kind]

    def _suggest(self, kind: str, name: str) -> str:
        if (kind, name) not in self._hints:
            gone = self.earlier.index.find(kind, name) if self.earlier else None
            asked = len(self._hints) < _MOST_SUGGESTIONS
            suggest = did_you_mean if gone else _slip_away  # a new name may be far from the old
            hint = suggest(name, self._choices(kind, only_new=bool(gone))) if asked else ""
            if gone:
                hint = f"This change takes it out of {gone.node.file}{f'; {hint}' if hint else '.'}"
            elif not (hint or self._game.mod.base or kind in _WHOLE_TABLES):  # such a table hides the base's
                hint = _NO_BASE
            self._hints[kind, name] = hint
        return self._hints[kind, name]

    def _choices(self, kind: str, only_new: bool) -> list[str]:
        if (kind, only_new) not in self._names:
            old = self.earlier.index.loaded(kind) if self.earlier and only_new else {}
            loaded = self._game.index.loaded(kind).items()
            self._names[kind, only_new] = [found.name for key, found in loaded if key not in old]
        return self._names[kind, only_new]


class Shelf:
    """The art files in one folder of a mod and of its bases."""

    def __init__(self, mod: Mod, folder: str, suffixes: tuple[str, ...], blind: bool) -> None:
        self.names = set() if blind else _names_in(mod, folder, suffixes)
        self.shipped = bool(self.names)
        self.in_base = False
        self._suggestions = 0
        base = mod.base
        while base and self.shipped:
            beneath = _names_in(base, folder, suffixes)
            self.in_base = self.in_base or bool(beneath)
            self.names |= beneath
            base = base.base

    def holds(self, spellings: list[str]) -> bool:
        return any(name.lower().replace("\\", "/") in self.names for name in spellings)

    def holds_anywhere(self, spellings: list[str]) -> bool:
        """As `holds`, counting the files of subfolders too."""
        return any(name.lower() in self._base_names for name in spellings)

    def suggest(self, name: str) -> str:
        self._suggestions += 1
        return _slip_away(name, self._stems) if self._suggestions < _MOST_SUGGESTIONS else ""

    @cached_property
    def _base_names(self) -> set[str]:
        return {name.rpartition("/")[2] for name in self.names}

    @cached_property
    def _stems(self) -> list[str]:
        return sorted({name.rpartition(".")[0] for name in self.names})


def _slip_away(name: str, choices: list[str]) -> str:
    """A mod's names share their sides' prefixes, so mere likeness would suggest CORSHAD for CORTHUD."""
    if not choices:
        return ""  # and saves the import
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    slips = max(len(name) // _LETTERS_PER_SLIP, 1)
    near = extractOne(name, choices, scorer=OSA.distance, processor=str.lower, score_cutoff=slips)
    return did_you_mean(name, near[:1]) if near else ""


def _names_in(mod: Mod, folder: str, suffixes: tuple[str, ...]) -> set[str]:
    size = len(folder)
    names = (path[size:].lower() for path in mod.paths if path[:size].lower() == folder)
    return {name for name in names if name.endswith(suffixes)}


def _scripts(mod: Mod) -> set[str]:
    own = {path.lower() for path in mod.paths if path.endswith((".lua", ".LUA"))}
    return own | _scripts(mod.base) if mod.base else own
