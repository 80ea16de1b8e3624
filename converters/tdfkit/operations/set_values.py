"""Assign, scale and remove values in a mod."""

from collections.abc import Iterable
from typing import Unpack

from ..editing.edits import Edit, bad_edit, parse_edit, parse_removal
from ..editing.plan import Plan
from ..editing.selection import asset_name, checked_kind, named, unreadable_note
from ..editing.setting import plan_edits
from ..editing.tables.table import matching
from ..editing.writeback.opening import open_draft
from ..game.model import Game, load_game
from ..mods.mod import Mod
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import UsageError
from .changing import Changed, ChangeOptions, change_mod
from .opening import ModSource

__all__ = ["set_values"]


def set_values(
    source: ModSource,
    edits: Iterable[str] = (),
    *,
    kind: str = "unit",
    ids: Iterable[str] = (),
    where: str | None = None,
    template: str | None = None,
    remove: Iterable[str] = (),
    with_base: bool = False,
    **options: Unpack[ChangeOptions],
) -> Changed:
    """Edit the definitions that `ids` names or that `where` selects, or else a project's `template`.

    An edit is `KEY=VALUE`, `KEY*=1.1`, `KEY/=2`, `KEY+=5`, `KEY-=5`, or `+=` and `-=` with words for a list.
    The keys in `remove` are removed. `with_base` lets `where` select the base's definitions too.
    """
    parsed = [*map(parse_edit, _listed(edits)), *map(parse_removal, _listed(remove))]
    names = [name.strip() for text in _listed(ids) for name in text.split(",")]
    if not parsed:
        raise bad_edit("there is no edit to make", "Give one such as MaxDamage*=1.1.")
    if bool(names) + (where is not None) + (template is not None) != 1:
        raise bad_edit("say what to change in just one way: by id, by a condition or by template")

    def plan(mod: Mod) -> Plan:
        game = load_game(mod)
        chosen = checked_kind(game, kind)
        is_template = len(names) == 1 and not game.index.named(chosen, names[0])
        if template is not None or (is_template and fold(names[0]) in open_draft(mod).templates()):
            from ..editing.templates import plan_template_edits  # it loads PyYAML

            return plan_template_edits(game, chosen, names[0] if template is None else template, parsed)
        if where is not None:
            return _plan_where(game, chosen, where, with_base, parsed)
        found = dict.fromkeys(named(game, chosen, asset_name(name)) for name in names)
        return plan_edits(game, list(found), parsed)

    return change_mod(source, plan, **options)


def _plan_where(game: Game, kind: str, where: str, with_base: bool, edits: list[Edit]) -> Plan:
    found = matching(game, kind, where, with_base)
    if not found:
        hint = "For the base's too, pass --with-base." if game.mod.base and not with_base else ""
        raise UsageError(Diagnostic("no-match", "error", f"no {kind} matches {excerpt(where)}", hint=hint))
    plan = plan_edits(game, found, edits)
    return plan._replace(notes=[*unreadable_note(game, kind), *plan.notes])


def _listed(texts: Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)
