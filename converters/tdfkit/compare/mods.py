"""Compares two open mods."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ..checks.introduced import introduced_findings
from ..checks.severity import as_the_game_takes_it, is_never_opened
from ..game.definitions import Definition
from ..game.model import Game, load_game
from ..mods.mod import Mod
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold
from .art import with_units
from .changes import KINDS, FileChange, UnitName, status_of
from .definitions import Describer
from .documents import compare_documents
from .files import FileDifferences, Pair, compare_files, without_renamed
from .identity import match_definitions
from .menus import compare_menus
from .model import Report
from .renames import Renames
from .scripted import TABLE_FOLDERS
from .terrain import with_terrain
from .versions import Version


def compare_mods(old: Mod, new: Mod, *, findings: bool = True) -> Report:
    """What changed between two open mods of one dialect. With `findings`, also what lint finds anew."""
    return Comparison.of_mods(old, new).run(findings)


def compare_games(old: Game, new: Game, *, findings: bool = True) -> Report:
    """The same, for a caller that has loaded the games already."""
    return Comparison(old, new, compare_files(old.mod, new.mod)).run(findings)


class Comparison:
    def __init__(self, old: Game, new: Game, files: FileDifferences) -> None:
        self.old, self.new, self.files = Version(old), Version(new), files
        assumed = old.mod.dialect_assumed and new.mod.dialect_assumed
        self.report = Report(old.mod.label, new.mod.label, new.dialect, assumed)
        self.report.addon = new.mod.without_addon is not None
        self.changed = {*filter(None, chain.from_iterable(files.data)), *(file.file for file in files.others)}
        self.explained: set[str | None] = set()  # the files that some change or fault accounts for

    @classmethod
    def of_mods(cls, old: Mod, new: Mod, like_new: Game | None = None) -> "Comparison":
        """The two games share what they read from the same files. `like_new` may spare running scripts again."""
        files, game = compare_files(old, new), load_game(new, twin=like_new)
        return cls(load_game(old, twin=game, identical=files.identical), game, files)

    def run(self, findings: bool) -> Report:
        report, files, old, new = self.report, self.files, self.old.game, self.new.game
        self._check_archives_and_scripts()
        readable = [pair for pair in files.data if self._check_readable(*pair)]
        renames = self._compare_definitions()
        for change, pair in compare_documents(old, new, readable, renames):
            report.changes.append(change)
            self.explained.update(pair)
        report.changes = with_terrain(report.changes, old, new, files.others)
        report.changes.sort(key=lambda change: (KINDS.index(change.kind), fold(change.id)))
        report.formatting_only = list(files.line_ends_only)
        others, moves = without_renamed(old.mod, new.mod, files, renames.successors)
        for file, units in with_units(list(self._untold(others)), new):
            report.not_analysed.append(file)
            self._name_units(units)
        for pair in readable:
            self._list_if_unexplained(pair)
        report.formatting_only.sort()
        report.not_analysed.sort()
        report.unreadable = sorted(set(report.unreadable))
        report.moved = moves
        report.units = dict(sorted(report.units.items()))
        self._add_findings(findings, renames)
        return report

    def _check_archives_and_scripts(self) -> None:
        report = self.report
        for version, other in ((self.old, self.new), (self.new, self.old)):
            faults = [fault for archive in version.mod.unopened.values() for fault in archive.faults]
            report.unreadable += version.mod.unopened
            scripts = version.add_unknown_scripts(other, self.changed) if self.changed else []
            if version.mod.config.lua and not version.complete:
                errors = [d for d in version.index.diagnostics if d.code in ("lua-error", "lua-limit")]
                errors = [error for error in errors if error.file in scripts] or errors
                report.unreadable += scripts or [error.file for error in errors]
                faults += errors
            report.add_faults(faults, old=version is self.old)
        report.as_written = bool(self.new.index.scripts and not self.new.mod.config.lua)

    def _untold(self, files: list[FileChange]) -> Iterator[FileChange]:
        """The files, but for the scripts of which the changes say all. Other code may use one that is included."""
        scripts = [s for version in (self.old, self.new) if (s := version.index.scripts) and s.ran]
        known = scripts if self.old.complete and self.new.complete else []
        for file in (file for file in files if file.file not in self.report.unreadable):
            path, mod = file.file, (self.old if file.status == "removed" else self.new).mod
            is_table = fold(path).startswith(TABLE_FOLDERS)
            if not any(path in version.read for version in known):
                yield file
            elif path in self.explained:
                yield from () if is_table or fold(path).startswith("gamedata/") else (file,)
            elif not is_table or b"modoption" in mod.read(path).lower():
                yield file._replace(note="with these mod options, it changes no definition")
            elif file.status == "changed":
                self.report.formatting_only.append(path)

    def _same_bytes(self, before: str | None, after: str | None) -> bool:
        return bool(
            before and after and before != after and not self.old.mod.differs(before, self.new.mod, after)
        )

    def _list_if_unexplained(self, pair: Pair) -> None:
        """A file that differs and gave no change was reformatted, unless a definition of it is now unknown."""
        before, after = pair
        if any(path in self.explained for path in pair if path) or self._same_bytes(*pair):
            return
        if _has_unknowns(self.old, before, self.new) or _has_unknowns(self.new, after, self.old):
            self.report.not_analysed.append(FileChange(after or before or "", status_of(*pair)))
        else:
            self.report.formatting_only.append(after or before or "")

    def _check_readable(self, before: str | None, after: str | None) -> bool:
        roles = self.old.mod.role(before or ""), self.new.mod.role(after or "")
        if roles[0] == roles[1] and self._same_bytes(before, after):
            return True
        readable, faulty = True, ""
        for version, path, other in ((self.old, before, after), (self.new, after, before)):
            if path is None or not (faults := _faults(path, tree := version.mod.tree(path))):
                continue
            if not tree.ok and is_never_opened(version.mod, path, tree):
                note = "it cannot be parsed, and the game never opens it"
                self.report.not_analysed.append(FileChange(after or path, status_of(before, after), note))
                return False
            faulty = path
            self.report.add_faults(faults, old=version is self.old)
            if not tree.ok:
                version.add_unreadable(path, other)
                readable = False
        if faulty:
            self.report.unreadable.append(faulty)
            self.explained.update((before, after))
        return readable

    def _compare_definitions(self) -> Renames:
        old, new = self.old, self.new
        matches = match_definitions(old, new)
        renames = Renames(matches)
        for match, change, reached in Describer(old.game, new.game, renames, self.changed).describe_all(
            matches
        ):
            self.report.changes.append(change)
            self.explained.update([found.path for found in (match.old, match.new) if found])
            self.explained.update([field.via for field in change.fields])
            self._name_units([match.latest] if change.kind == "unit" else reached)
        for change, entries in compare_menus(old, new, self.files.data, matches):
            self.report.changes.append(change)
            self.explained.update(path for entry in entries for path in (entry.source.path, entry.node.file))
            names = (change.id, *change.added, *change.removed)
            self._name_units(new.index.find("unit", name) or old.index.find("unit", name) for name in names)
        return renames

    def _name_units(self, units: Iterable[Definition | None]) -> None:
        for unit in units:
            if unit and unit.name not in self.report.units:
                game = (self.new if self.new.index.find("unit", unit.key) else self.old).game
                self.report.units[unit.name] = UnitName(unit.title, game.sides.of(unit))

    def _add_findings(self, lint: bool, renames: Renames) -> None:
        report, old, new, files = self.report, self.old.game, self.new.game, self.files
        found: list[Diagnostic] = []
        if lint and (report.has_differences or report.formatting_only or report.moved):
            found, report.fixed = introduced_findings(old, new, self.changed, renames.keys)
        has_data = any(
            mod.is_data(p) or mod.layout.is_script(p) for mod in (old.mod, new.mod) for p in mod.paths
        )
        if lint and not (has_data or files.data):  # as when a path is wrong
            found.append(Diagnostic("no-files", "warning", "neither version holds a file of TDF or ACS text"))
        usual = set(old.mod.diagnostics)
        report.add_faults(
            [*found, *(d for d in new.mod.diagnostics if d.severity != "note" and d not in usual)]
        )


def _faults(path: str, tree: Tree) -> list[Diagnostic]:
    """Why the game cannot read a file. A BOM leaves the values readable to us, but not to a TDF engine."""
    if tree.ok and not (tree.bom and not tree.rules.wants_bom):
        return []
    judged = ((found, as_the_game_takes_it(found, path, tree)) for found in tree.diagnostics)
    return [taken for found, taken in judged if "error" in (found.severity, taken.severity)]


def _has_unknowns(version: Version, path: str | None, other: Version) -> bool:
    """Whether the other version has one of this file's definitions, if at all, only in an unreadable file."""
    definitions = version.index.definitions_in(path) if path and not other.complete else []
    return any(
        other.may_hold(found) and not other.index.named(found.kind, found.key) for found in definitions
    )
