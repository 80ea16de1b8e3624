"""Words for what went wrong in a load."""

from itertools import takewhile

from ...text.diagnostics import Diagnostic, Severity, excerpt
from .defs.loader import STOP
from .results import Fault, Load
from .vfs import Vfs

LUA_OFF = Diagnostic(
    "lua-not-run",
    "note",
    "Lua was not run, so figures are as written in the TDF files, and Lua definitions are missing",
)

_MOST_SHOWN = 1000
_NOTHING_LOADS = "no definition loads, so the figures shown are not the game's"
_WORDING = {
    "error": ("lua-error", "Lua error: {text}"),
    "missing": ("lua-unknown-call", "{text} is not available here"),
    "returns-nothing": ("lua-error", "the file returns no table"),
    "no-table": ("lua-error", "the script does not return the tables of definitions"),
    "limit": ("lua-limit", "the Lua was stopped, since {text}"),
    "assumed": ("lua-assumed", "this depends on the map or the match: {text} is assumed"),
    "menu-without-builder": ("menu-without-builder", "[{text}] has no UNITMENU"),
}
_HINTS = {
    "missing": "While definitions load, only part of the engine's API exists. See the Spring page of the manual.",
    "returns-nothing": "End it with `return { name = { ... } }`, or move it out of this folder.",
    "menu-without-builder": "Add UNITMENU with the builder's name, or remove the section.",
}


def describe_faults(load: Load, vfs: Vfs) -> list[Diagnostic]:
    reached = list(takewhile(lambda fault: fault.code != STOP, load.faults))
    fatal = reached[-1] if reached and len(reached) < len(load.faults) else None
    shown = [*list(dict.fromkeys(reached))[:_MOST_SHOWN], *filter(None, [fatal])]
    return [_describe(fault, fault == fatal, vfs) for fault in dict.fromkeys(shown)]


def describe_missing_games(vfs: Vfs) -> list[Diagnostic]:
    path = vfs.spelling("modinfo.lua" if "modinfo.lua" in vfs else "modinfo.tdf")
    message = "the mod builds on {}, whose definitions and scripts are not at hand, so figures may differ"
    hint = "Name that game with --base."
    return [
        Diagnostic("missing-game", "note", message.format(excerpt(name)), path, hint=hint)
        for name in vfs.missing_games
    ]


def _describe(fault: Fault, fatal: bool, vfs: Vfs) -> Diagnostic:
    code, wording = _WORDING[fault.code]
    message = wording.format(
        text=" ".join("".join(c if c.isprintable() else " " for c in fault.text).split())
    )
    severity: Severity = "note" if fault.code == "assumed" else "error"
    if fault.code == "limit":
        message += "; what it defines is unknown, and the figures shown are as written"
    elif fault.code == "menu-without-builder" or fatal:
        message += f"; {_NOTHING_LOADS}"
    elif fault.code in ("error", "missing"):
        message += f"; what {vfs.spelling(fault.script or fault.path)} defines is unknown"
    hint = _HINTS.get(fault.code, "")
    if fault.code == "menu-without-builder" and (
        section := vfs.file(fault.path).tree.root.section(fault.text)
    ):
        return section.diagnostic(code, severity, message, hint)
    source_line = vfs.text(fault.path).line(fault.line) if fault.line > 0 else ""
    return Diagnostic(
        code, severity, message, vfs.spelling(fault.path), max(fault.line, 0), 0, source_line, hint
    )
