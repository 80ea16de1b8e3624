"""The models, scripts, pictures and sounds that definitions need."""

from collections.abc import Iterator

from ...game.art import Need
from ...game.definitions import Definition
from ...mods.mod import Mod
from ...text.diagnostics import excerpt
from ..findings import Finding, Findings, as_one_if_most, finding, if_certain
from ..registry import TA, TDF, rule
from ..scopes import file_names_in
from ..view import View

_WITH_MODELS = ("unit", "weapon", "feature")
_HINT = "Add the file, or correct the name."


def _missing(view: View, role: str, folder: str, *kinds: str) -> Iterator[tuple[Definition, Need]]:
    """The needs that are not met, where that can be known: the base, or else the mod, has such files."""
    art, known = view.game.art, view.names.mods[1:] or [view.mod.without_addon or view.mod]
    if view.names.is_blind or not any(name.startswith(folder) for mod in known for name in _folders(mod)):
        return
    for about in view.loaded(*kinds):
        for need in view.needs(about):
            is_met = need.role != role or need.optional or art.find(role, *need.paths)
            if not (is_met or _lies_beside(view.mod, need)) and any(art.ships(mod, need) for mod in known):
                yield about, need


def _worded(
    view: View, role: str, missing: Iterator[tuple[Definition, Need]]
) -> Iterator[tuple[Finding, Need]]:
    for about, need in missing:
        folder, _, file = need.paths[0].partition("/")
        name = about.text(need.key) or file if need.key else file
        hint = view.names.file_hint(folder, name) if need.key else ""
        message = f"there is no {role} {excerpt(name)} in {folder}"
        yield finding(about, message, key=need.key or "unitname", hint=hint), need


def _lies_beside(mod: Mod, need: Need) -> bool:
    """A download without a mod's folders leaves it to the player to put each file where it belongs."""
    names = tuple(f"/{path.rpartition('/')[2].lower()}" for path in need.paths)
    return mod.loose and any(f"/{path.lower()}".endswith(names) for path in mod.paths)


def _folders(mod: Mod) -> set[str]:
    if _folders not in mod.cache:
        mod.cache[_folders] = {path.partition("/")[0].lower() for path in mod.paths}
    folders: set[str] = mod.cache[_folders]
    return folders


@rule("missing-model", "error", _HINT, file_names_in("objects3d"), TDF)
def missing_model(view: View) -> Findings:
    """A model is neither in the mod nor in its base."""
    findings = (
        # A repository often leaves all its models out.
        found._replace(at_most=if_certain(view.names.complete and view.game.art.ships(view.mod, need)))
        for found, need in _worded(view, "model", _missing(view, "model", "objects3d", *_WITH_MODELS))
    )
    return as_one_if_most(findings, len(view.loaded("unit")), view.mod.base is not None)


@rule("missing-script", "warning", "Add the file.", file_names_in("scripts"), TDF)
def missing_script(view: View) -> Findings:
    """A unit's script is neither in the mod nor in its base."""
    missing = (
        pair for pair in _missing(view, "script", "scripts", "unit") if not _script_of_model(view, pair[0])
    )
    findings = (found for found, _ in _worded(view, "script", missing))
    return as_one_if_most(findings, len(view.loaded("unit")), view.mod.base is not None)


@rule("script-name", "warning", "Copy the script to the unit's own name.", file_names_in("scripts"), TA)
def script_name(view: View) -> Findings:
    """A script is named after Objectname but not after UnitName."""
    for unit, _ in _missing(view, "script", "scripts", "unit"):
        if other := _script_of_model(view, unit):
            message = f"its script is {excerpt(other)}, but the game may look only for {excerpt(f'{unit.name}.cob')}"
            yield finding(unit, message, key="objectname")


def _script_of_model(view: View, unit: Definition) -> str | None:
    name = f"{unit.text('objectname')}.cob"
    return name if view.game.dialect == "ta" and view.game.art.find("script", f"scripts/{name}") else None


@rule("missing-picture", "warning", _HINT, file_names_in("unitpic"), TDF)
def missing_picture(view: View) -> Findings:
    """A unit's picture is neither in the mod nor in its base."""
    if view.mod.base:
        yield from (
            found for found, _ in _worded(view, "picture", _missing(view, "picture", "unitpic", "unit"))
        )


@rule("missing-sound", "warning", _HINT, file_names_in("sounds"), TDF)
def missing_sound(view: View) -> Findings:
    """The sound of a weapon or a sound category is neither in the mod nor in its base."""
    if view.mod.base:
        missing = _missing(view, "sound", "sounds", "weapon", "sound")
        yield from (found for found, _ in _worded(view, "sound", missing))
