"""The base games that the server holds. A request chooses one by name, and never by path."""

from collections.abc import Mapping
from contextlib import ExitStack
from functools import cache

from tdfkit.operations.catalog import preload
from tdfkit.operations.opening import Mod, check_has_data, open_mod

from .settings import Settings

_KEPT_OPEN = ExitStack()


@cache
def open_bases(settings: Settings) -> Mapping[str, Mod]:
    """Each game by its name, parsed on the first call. Processes forked after that share the result."""
    games = {}
    for name, path in settings.bases:
        game = games[name] = _KEPT_OPEN.enter_context(
            open_mod(path, limits=settings.limits, lua=settings.lua)
        )
        check_has_data(game)
        preload(game)
    return games
