"""The steps of loading, each under the name of the engine's script that a game may include or replace."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count, takewhile
from typing import Any

from . import fbi, finishing
from .downloads import add_downloads
from .finishing import named_tables
from .host import Host, Parsed, ScriptError, Table, is_true, sequence
from .listing import MODELS, lower, normal

MAIN_SCRIPT = "gamedata/defs.lua"
STOP = "stop"
"""The code that follows the last fault which the engine would reach."""
FOLDERS = {"unit": "units/", "feature": "features/", "weapon": "weapons/"}
STEPS = {
    "unit": "unitDefs",
    "feature": "featureDefs",
    "weapon": "weaponDefs",
    "armor": "armorDefs",
    "moveclass": "moveDefs",
}
"""Each kind in the order of loading, with its key in DEFS, which also names its script."""

_HELPERS = ("parse_tdf", "parse_fbi", "parse_snd", "download_builds", "system", "vfsutils")
SCRIPTS = frozenset(
    f"gamedata/{name.lower()}.lua"
    for name in (
        *("defs", "defs_post", "sidedata", *STEPS.values(), *_HELPERS),
        *(f"{kind}defs_{when}" for kind in FOLDERS for when in ("pre", "post")),
    )
)
"""The scripts of a game that the engine's own would run."""


class Loader:
    def __init__(self, host: Host) -> None:
        self.sources: dict[str, dict[str, str]] = {kind: {} for kind in FOLDERS}
        """By kind and name, the TDF file that defined it last."""
        self.dropped: dict[str, dict[str, str]] = {kind: {} for kind in STEPS}
        """By kind and name, what the rules removed: the missing model, if that is why."""
        self.failed = False
        """Whether an error would have stopped the engine. Loading goes on, to show what is written."""
        self._host = host
        self._key_filter: Any = None
        self._provided: dict[str, Callable[[Table], Any]] = {
            "defs": self._everything,
            "defs_post": self._drop_unused_classes,
            "unitdefs": self._units,
            "unitdefs_post": lambda scope: finishing.finish_units(host, scope["UnitDefs"]),
            "featuredefs": partial(self._sections, "feature"),
            "featuredefs_post": lambda s: finishing.finish_features(
                host, s["FeatureDefs"], self._unit_table(s)
            ),
            "weapondefs": self._weapons,
            "weapondefs_post": lambda s: finishing.finish_weapons(host, s["WeaponDefs"], self._unit_table(s)),
            "armordefs": self._armor,
            "movedefs": lambda scope: host.table(self._numbered(scope, "gamedata/moveinfo.tdf", "class")),
            "sidedata": self._sides,
            "parse_tdf": self._tdf_parser,
            "parse_fbi": self._fbi_parser,
            "parse_snd": lambda scope: self._module(Parse=partial(self._parse_sounds, scope)),
            "download_builds": self._downloads,
            "vfsutils": self._file_search,
        }

    def provided(self, path: str) -> Callable[[Table], Any] | None:
        """Our version of one of the engine's scripts, as a function of the globals that it runs in."""
        folder, _, name = normal(path).partition("/")
        return self._provided.get(name[:-4]) if folder == "gamedata" and name.endswith(".lua") else None

    def include(self, name: str, scope: Table) -> Any:
        """Run the game's script of this name, or else ours, if there is one."""
        path = f"gamedata/{name.lower()}.lua"
        if self._host.has_script(path):
            return self._host.run(path, scope)
        script = self.provided(path)
        return script(scope) if script else None

    def load(self) -> dict[str, Table]:
        """The table of each kind."""
        host, scope = self._host, self._host.globals
        result = self._attempt("defs", scope)
        found = {name.lower(): table for name, table in named_tables(host, result)}
        tables = {kind: found.get(key.lower()) for kind, key in STEPS.items()}
        if not all(map(host.is_table, tables.values())):
            self._fail(MAIN_SCRIPT)
            found = self._steps(scope, scope["DEFS"] if host.is_table(scope["DEFS"]) else host.table({}))
            tables = {kind: found[key] for kind, key in STEPS.items()}
        return tables

    def _attempt(self, name: str, scope: Table) -> Any:
        try:
            return self.include(name, scope)
        except ScriptError:
            self._fail()
            return None

    def _fail(self, script_without_tables: str = "") -> None:
        """Mark the point at which the engine would stop. Faults after it only follow from the first."""
        if not self.failed:
            if script_without_tables:
                self._host.fault(script_without_tables, "no-table", "")
            self._host.fault("", STOP, "")
        self.failed = True

    def _everything(self, scope: Table) -> Table:
        tables = self._steps(scope, self._host.table({}))
        self._attempt("defs_post", scope)
        return self._host.table({key.lower(): tables[key] for key in STEPS.values()})

    def _steps(self, scope: Table, tables: Table) -> Table:
        """Load each kind that `tables` lacks."""
        host = self._host
        scope["DEFS"] = tables
        for key in STEPS.values():
            if host.is_table(tables[key]):
                continue
            table = self._attempt(key, scope)
            if not host.is_table(table):
                self._fail(f"gamedata/{key.lower()}.lua")
                table = host.table({})
                with suppress(ScriptError):
                    table = self._provided[key.lower()](scope)
            tables[key] = table
        return tables

    # Units, weapons and features

    def _units(self, scope: Table) -> Table:
        host = self._host
        parser, downloads = self._parser("fbi", scope), self.include("download_builds", scope)
        units, shared = self._begin("unit", scope)
        for path in self._search(scope, "unit", "*.fbi"):
            unit, _ = host.call(parser["Parse"], path)
            if host.is_table(unit) and isinstance(unit["unitname"], str):
                name = unit["unitname"] = lower(unit["unitname"])
                units[name], self.sources["unit"][name] = unit, path
        self._add_scripted("unit", scope, units, shared)
        host.call(downloads["Execute"], units)
        self._hook("unit", "post", scope, units, shared)
        if host.runs_all and not self.failed:
            self._drop_unseen(units)
        return units

    def _drop_unseen(self, units: Table) -> None:
        """Remove the units that have no model, and then the build options that name no unit."""
        host = self._host
        for name, unit in named_tables(host, units) if host.listing.has_all_models else ():
            model = _either(unit, "objectName")
            if not self.has_model(model):
                units[name], self.dropped["unit"][name] = None, model if isinstance(model, str) else ""
        for _, unit in named_tables(host, units):
            if host.is_table(options := _either(unit, "buildOptions")):
                listed = list(sequence(options))
                kept = [option for option in listed if isinstance(option, str) and units[option] is not None]
                for index in range(len(listed)) if len(kept) < len(listed) else ():
                    options[index + 1] = kept[index] if index < len(kept) else None

    def _weapons(self, scope: Table) -> Table:
        weapons = self._sections("weapon", scope)
        for name, weapon in named_tables(self._host, weapons) if self._host.runs_all else ():
            if isinstance(model := weapon["model"], str) and model and not self.has_model(model):
                weapons[name], self.dropped["weapon"][name] = None, model
        return weapons

    def _sections(self, kind: str, scope: Table) -> Table:
        """Load a kind whose TDF files hold one definition in each section."""
        table, shared = self._begin(kind, scope)
        for path in self._search(scope, kind, "*.tdf"):
            for name, section in named_tables(self._host, self._parse(scope, path)):
                table[name], self.sources[kind][name] = section, path
        self._add_scripted(kind, scope, table, shared)
        self._hook(kind, "post", scope, table, shared)
        return table

    def _begin(self, kind: str, scope: Table) -> tuple[Table, Table]:
        table, shared = self._host.table({}), self._host.table({})
        self._parser("tdf", scope)
        self.include("vfsutils", scope)
        self._host.prepare_definitions(scope)
        self._hook(kind, "pre", scope, table, shared)
        return table, shared

    def _add_scripted(self, kind: str, scope: Table, table: Table, shared: Table) -> None:
        for returned in self._host.run_definitions(self._search(scope, kind, "*.lua"), scope, shared):
            for name, definition in named_tables(self._host, returned):
                table[name] = definition

    def _search(self, scope: Table, kind: str, pattern: str) -> list[str]:
        """Through the global, since games replace it to leave files out."""
        paths, _ = self._host.call(scope["RecursiveFileSearch"], FOLDERS[kind], pattern)
        return (
            [path for path in sequence(paths) if isinstance(path, str)] if self._host.is_table(paths) else []
        )

    def _hook(self, kind: str, when: str, scope: Table, table: Table, shared: Table) -> None:
        name = f"{kind.title()}Defs"
        scope[name], scope["Shared"] = table, shared
        self._attempt(f"{kind}defs_{when}", scope)
        scope[name] = scope["Shared"] = None

    def has_model(self, name: object) -> bool:
        exists = self._host.listing.exists
        return isinstance(name, str | int) and any(
            exists(f"{MODELS}{name}{end}") for end in ("", ".3do", ".s3o")
        )

    def _unit_table(self, scope: Table) -> Table:
        return scope["DEFS"]["unitDefs"] if self._host.is_table(scope["DEFS"]) else None

    # Armour, movement and sides

    def _armor(self, scope: Table) -> Table:
        classes = named_tables(self._host, self._parse(scope, "armor.txt"))
        return self._host.table({name: [unit for unit, _ in members.items()] for name, members in classes})

    def _sides(self, scope: Table) -> Table:
        sides = self._numbered(scope, "gamedata/sidedata.tdf", "side")
        for side in sides:
            side["startunit"], side["commander"] = side["commander"], None
        return self._host.table(sides)

    def _numbered(self, scope: Table, path: str, prefix: str) -> list[Table]:
        """The sections PREFIX0, PREFIX1 and so on, up to the first gap."""
        sections = self._parse(scope, path)
        if sections is None:
            return []
        return list(takewhile(self._host.is_table, (sections[f"{prefix}{number}"] for number in count())))

    def _drop_unused_classes(self, scope: Table) -> Table:
        host = self._host
        if (
            host.runs_all
            and host.is_table(scope["DEFS"])
            and host.is_table(classes := scope["DEFS"]["moveDefs"])
        ):
            names = finishing.drop_unused_classes(host, classes, self._unit_table(scope))
            self.dropped["moveclass"] = dict.fromkeys(names, "")
        return host.table({})

    # Parsers

    def _module(self, **functions: Callable[..., Any]) -> Table:
        return self._host.table({name: self._host.function(call) for name, call in functions.items()})

    def _parser(self, name: str, scope: Table) -> Table:
        """A game may put a parser of its own in the global, or ship the script."""
        parser = scope[f"{name.upper()}parser"]
        parser = parser if is_true(parser) else self.include(f"parse_{name}", scope)
        return parser if self._host.is_table(parser) else self._module()

    def _parse(self, scope: Table, path: str) -> Table:
        """A TDF file as a table; None if it is missing or broken."""
        table, _ = self._host.call(self._parser("tdf", scope)["Parse"], path)
        return table if self._host.is_table(table) else None

    def _tdf_parser(self, scope: Table) -> Table:
        host = self._host

        def parse(read: Callable[[str, bool], Parsed], source: str) -> tuple[Table, str | None]:
            parsed = read(source, self._key_filter is not None)
            if isinstance(parsed, str):
                return None, parsed
            return host.table(parsed if self._key_filter is None else self._filter_keys(parsed)), None

        if not is_true(scope["TDFparser"]):
            usual_filter = host.function(lower)
            scope["TDFparser"] = self._module(
                Parse=partial(parse, host.parse_file),
                ParseFile=partial(parse, host.parse_file),
                ParseText=partial(parse, host.parse_text),
                GetKeyFilter=lambda: self._key_filter or usual_filter,
                SetKeyFilter=partial(setattr, self, "_key_filter"),
            )
        return scope["TDFparser"]

    def _filter_keys(self, parsed: dict[str, Any]) -> dict[str, Any]:
        return {
            self._host.call(self._key_filter, key)[0]: self._filter_keys(v) if isinstance(v, dict) else v
            for key, v in parsed.items()
        }

    def _parse_sounds(self, scope: Table, path: str) -> tuple[Table, str | None]:
        categories = self._parse(scope, path)
        if categories is None:
            return None, f"{path} cannot be read"
        named = named_tables(self._host, categories)
        return self._host.table({name: fbi.sound_table(category) for name, category in named}), None

    def _fbi_parser(self, scope: Table) -> Table:
        host = self._host

        def parse(path: str) -> tuple[Table, str | None]:
            sections = self._parse(scope, path)
            if sections is None or not host.is_table(unit := sections["unitinfo"]):
                return None, f"{path} has no readable [UNITINFO]"
            fbi.convert_unit(host, unit, path, sounds, builds)
            return unit, None

        if not is_true(scope["FBIparser"]):
            sounds, _ = host.call(self._parser("snd", scope)["Parse"], "gamedata/sound.tdf")
            sounds = sounds if host.is_table(sounds) else host.table({})
            builds = fbi.build_lists(host, self._parse(scope, "gamedata/sidedata.tdf"))
            scope["FBIparser"] = self._module(Parse=parse)
        return scope["FBIparser"]

    def _downloads(self, scope: Table) -> Table:
        def execute(units: Table) -> None:
            faulty = add_downloads(self._host, units, partial(self._parse, scope))
            for path, section in faulty:
                self._host.fault(path, "menu-without-builder", section)
            if faulty:
                self._fail()

        return self._module(Execute=execute)

    def _file_search(self, scope: Table) -> None:
        def search(folder: str, pattern: str | None = None, _modes: object = None) -> Table:
            return self._host.table(self._host.listing.walk(folder, pattern or "*"))

        scope["RecursiveFileSearch"] = self._host.function(search)


def _either(table: Table, key: str) -> Any:
    """Keys are put in lower case only at the very end, so the engine's scripts try both spellings."""
    return table[key] if is_true(table[key]) else table[key.lower()]
