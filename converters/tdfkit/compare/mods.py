"""Compares two open mods."""

from collections.abc import Iterable

from ..game.definitions import Definition
from ..game.model import Game, load_game
from ..mods.mod import Mod
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold
from .definitions import Describer
from .documents import compare_documents
from .faults import Blindness, breaks_game, why_unreadable
from .files import Version, compare_files
from .identity import Side, match_definitions, touched_definitions
from .menus import compare_menus
from .model import Change, FileChange, Report, Status, UnitName

_KIND_ORDER = ("unit", "weapon", "feature", "menu", "map", "asset", "moveclass", "armor", "sound", "side")
KINDS = (*_KIND_ORDER, "buildlist", "menuentry", "file")


def compare_mods(old: Mod, new: Mod, *, findings: bool = True) -> Report:
    """Both must be of one dialect."""
    return _Comparison(old, new).run(findings)


class _Comparison:
    def __init__(self, old: Mod, new: Mod) -> None:
        self.report = Report(old.label, new.label, new.dialect, old.dialect_assumed and new.dialect_assumed)
        self.before, self.after = Version(old), Version(new)
        self.files = compare_files(self.before, self.after)
        old_game = load_game(old)
        new_game = load_game(new, twin=old_game, identical=self.files.identical)
        self.old = Side(old_game, Blindness(self.before, old_game))
        self.new = Side(new_game, Blindness(self.after, new_game))
        self.units: dict[str, UnitName] = {}
        self.explained: set[str | None] = set()  # the files that some change or fault accounts for

    def run(self, findings: bool) -> Report:
        report = self.report
        readable = [pair for pair in self.files.data if self._check_readable(*pair)]
        self._compare_definitions()
        for change, pair in compare_documents(
            self.before, self.after, self.old.game, self.new.game, readable
        ):
            report.changes.append(change)
            self.explained.update(pair)
        report.changes.sort(key=lambda change: (KINDS.index(change.kind), fold(change.id)))
        report.formatting_only, report.not_analysed = list(self.files.relined), list(self.files.others)
        for pair in readable:
            self._list_if_unexplained(*pair)
        report.formatting_only.sort()
        report.not_analysed.sort()
        report.unreadable.sort()
        report.moved = self.files.moved
        report.units = dict(sorted(self.units.items()))
        self._add_findings(findings)
        return report

    def _same_bytes(self, before: str | None, after: str | None) -> bool:
        return bool(before and after and self.before.contents[before] == self.after.contents[after])

    def _list_if_unexplained(self, before: str | None, after: str | None) -> None:
        """Other bytes that gave no change are formatting, unless a definition came or went out of sight."""
        if any(path in self.explained for path in (before, after) if path) or self._same_bytes(before, after):
            return
        path = after or before or ""
        if _loses_sight(self.old, before, self.new) or _loses_sight(self.new, after, self.old):
            status: Status = "changed" if before and after else "added" if after else "removed"
            self.report.not_analysed.append(FileChange(path, status))
        else:
            self.report.formatting_only.append(path)

    def _check_readable(self, before: str | None, after: str | None) -> bool:
        roles = self.before.mod.role(before or ""), self.after.mod.role(after or "")
        if self._same_bytes(before, after) and roles[0] == roles[1]:
            return True
        readable, faulty = True, ""
        for version, side, path, other in (
            (self.before, self.old, before, after),
            (self.after, self.new, after, before),
        ):
            if path is None or not breaks_game(tree := version.tree(path)):
                continue
            faulty = path
            faults = why_unreadable(path, tree)
            if side is self.new:
                self.report.introduced += faults
            else:
                self.report.add_old_faults(faults)
            if not tree.ok:
                side.blind.add(path, other)
                readable = False
        if faulty:
            self.report.unreadable.append(faulty)
            self.explained.update((before, after))
        return readable

    def _compare_definitions(self) -> None:
        olds, news = touched_definitions(self.old.game, self.new.game)
        matches = match_definitions(self.old, self.new, olds, news)
        for match, change, reached in Describer(self.old.game, self.new.game).describe_all(matches):
            self.report.changes.append(change)
            self.explained.update([found.path for found in (match.old, match.new) if found])
            self._remember([match.latest] if change.kind == "unit" else reached)
        for change, entries in compare_menus(self.old, self.new, olds + news, matches):
            self.report.changes.append(change)
            self.explained.update(entry.source.path for entry in entries)
            self._remember(_units_of(change, self.new.game, self.old.game))

    def _remember(self, units: Iterable[Definition]) -> None:
        for unit in units:
            if unit.name not in self.units:
                self.units[unit.name] = UnitName(unit.title, unit.texts().get("side", ""))

    def _add_findings(self, lint: bool) -> None:
        report, old, new = self.report, self.old.game, self.new.game
        found: list[Diagnostic] = []
        if lint and (report.has_differences or report.formatting_only or report.moved):
            from ..checks.introduced import introduced_findings

            paths = {path for pair in self.files.data for path in pair if path}
            found, report.fixed = introduced_findings(old, new, paths | {f.file for f in self.files.others})
        if lint and not (self.files.identical or self.files.data):  # a wrong path must not pass for no change
            found.append(Diagnostic("no-files", "warning", "neither version holds a file of TDF or ACS text"))
        usual = set(old.mod.diagnostics)
        found += [fault for fault in new.mod.diagnostics if fault.severity != "note" and fault not in usual]
        known = {(fault.code, fault.file, fault.line) for fault in report.introduced}
        report.introduced += [f for f in dict.fromkeys(found) if (f.code, f.file, f.line) not in known]


def _loses_sight(side: Side, path: str | None, other: Side) -> bool:
    """Whether the other version has one of a file's definitions, if at all, only in an unreadable file."""
    definitions = side.game.index.definitions_in(path) if path and other.blind.roles else []
    return any(other.blind.may_hold(d) and not other.game.index.named(d.kind, d.key) for d in definitions)


def _units_of(menu: Change, new: Game, old: Game) -> list[Definition]:
    units = (
        new.index.find("unit", name) or old.index.find("unit", name)
        for name in (menu.id, *menu.added, *menu.removed)
    )
    return [unit for unit in units if unit]
