"""The models and scripts that definitions need."""

from functools import partial

from ...game.definitions import Definition
from ...game.kingdoms import CRUSADES
from ...text.diagnostics import excerpt
from ..findings import Findings, finding, if_certain
from ..names import MODEL_SUFFIXES
from ..registry import TA, TDF, rule
from ..scopes import file_names
from ..view import View

_MODEL_KEYS = {"unit": "objectname", "feature": "object", "weapon": "model"}


@rule("missing-model", "error", "Add the file, or correct the name.", file_names, TDF)
def missing_model(view: View) -> Findings:
    """A model is not among those that are shipped."""
    suffixes = ("", *MODEL_SUFFIXES) if view.game.dialect == "spring" else (".3do",)
    for about in view.loaded(*_MODEL_KEYS):
        key, models = _MODEL_KEYS[about.kind], view.names.models
        if models.shipped and (name := about.text(key)) and not models.holds([name + s for s in suffixes]):
            message, hint = f"there is no model {excerpt(name)} in objects3d", partial(models.suggest, name)
            level = if_certain(view.names.complete and models.in_base)
            yield finding(about, message, key=key, hint=hint, at_most=level)


@rule("missing-script", "warning", "Add the file.", file_names, TDF)
def missing_script(view: View) -> Findings:
    """A unit's script is not among those that are shipped."""
    for unit in view.loaded("unit"):
        scripts, names = view.names.scripts, _script_names(view, unit)
        holds = scripts.holds_anywhere if view.game.dialect == "spring" else scripts.holds
        if scripts.shipped and not (scripts.holds(names) or holds(names)):
            hint = partial(scripts.suggest, names[0].rpartition(".")[0])
            yield finding(unit, f"there is no {excerpt(names[0])} in scripts", key="unitname", hint=hint)


def _script_names(view: View, unit: Definition) -> list[str]:
    if view.game.dialect != "spring":
        return [f"{unit.name.removeprefix(CRUSADES)}.cob", f"{unit.text('objectname')}.cob"]
    named = unit.texts().get("script")
    return [named] if named else [f"{unit.name}.cob", f"{unit.name}.lua"]


@rule("script-name", "warning", "Copy the script to the unit's own name.", file_names, TA)
def script_name(view: View) -> Findings:
    """A script is named after Objectname but not after UnitName."""
    for unit in view.loaded("unit"):
        own, by_model = _script_names(view, unit)
        if view.names.scripts.holds([by_model]) and not view.names.scripts.holds([own]):
            message = f"its script is {excerpt(by_model)}, but the game may look only for {excerpt(own)}"
            yield finding(unit, message, key="objectname")
