"""List what a mod contains."""

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any, Unpack

from ..game.model import base_game, load_game
from ..mods.mod import Mod
from ..output.reports import write_reports
from ..reports.catalog import KINDS, build_catalog
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import InputError, UsageError
from ..text.suggestions import did_you_mean
from .opening import ModSource, ReadOptions, check_has_data, open_mod

__all__ = ["KINDS", "catalog", "preload"]


def catalog(
    source: ModSource,
    *,
    kinds: Iterable[str] = (),
    names: Iterable[str] = (),
    pictures: bool | str | os.PathLike[str] = False,
    **options: Unpack[ReadOptions],
) -> dict[str, Any]:
    """A mod's units, weapons, features, menus, sides, maps and assets, typed as its engine reads them.

    The result is ready for `json.dumps`. A file that cannot be parsed adds a diagnostic, and the rest loads.
    `kinds` and `names` narrow the lists; a name is an ID or a display name, and may hold * and ?.
    `pictures` is a folder to write PNG files to, or True for data: URLs.
    """
    kinds = _checked_kinds(_words(kinds))
    names = _words(names)
    patterns = [name.replace("[", "[[]") for name in names]

    def wanted(*labels: str) -> bool:
        return not patterns or any(
            fnmatchcase(label.lower(), pattern) for label in labels for pattern in patterns
        )

    with open_mod(source, partial=True, **options) as mod:
        check_has_data(mod)
        if mod.lone and not mod.tree(mod.paths[0]).ok:
            raise InputError(*mod.tree(mod.paths[0]).diagnostics)
        game = load_game(mod)
        result = build_catalog(game, kinds, wanted)
        if patterns and not any(result[f"{kind}s"] for kind in KINDS):
            known = [found.name for kind in kinds for found in game.index.loaded(kind).values()]
            message = f"nothing is named {' or '.join(map(excerpt, names))}"
            missed = Diagnostic("no-match", "warning", message, hint=did_you_mean(names[0], known))
            result["diagnostics"].append(missed.to_dict())
        if pictures:
            from ..reports.catalog_pictures import add_pictures  # imports Pillow

            files = add_pictures(result, game, inline=pictures is True)
            if not isinstance(pictures, bool):
                write_reports(os.fspath(pictures), files, [source, options.get("base")])
        return result


def preload(base: Mod) -> None:
    """Parse and index an open mod now, so that each later use of it as a `base` pays for neither."""
    game = base_game(base)
    for kind in game.index.kinds:
        for definition in game.index.loaded(kind).values():
            definition.texts()
    _ = game.menus.builders


def _words(given: Iterable[str]) -> list[str]:
    return [word.lower() for word in ([given] if isinstance(given, str) else given)]


def _checked_kinds(kinds: list[str]) -> list[str]:
    for kind in kinds:
        if kind not in KINDS:
            message = f"{excerpt(kind)} is not a kind; choose from {', '.join(KINDS)}"
            raise UsageError(Diagnostic("bad-option", "error", message, hint=did_you_mean(kind, KINDS)))
    return kinds or list(KINDS)
