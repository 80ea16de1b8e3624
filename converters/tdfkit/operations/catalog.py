"""List what a mod contains."""

from ..game.model import load_game
from ..reports.catalog import build_catalog
from ..reports.catalog_types import Catalog
from ..storage.limits import Limits
from ..text.errors import InputError
from .collector import collector_paused
from .opening import ModSource, check_has_data, open_mod


@collector_paused
def catalog(
    source: ModSource,
    *,
    dialect: str | None = None,
    encoding: str | None = None,
    base: ModSource | None = None,
    limits: Limits | None = None,
) -> Catalog:
    """A mod's units, weapons, features, menus, maps and assets, typed as its engine reads them.

    The result is ready for `json.dumps`. A file that cannot be parsed adds a diagnostic, and the rest loads.
    """
    with open_mod(source, dialect=dialect, encoding=encoding, base=base, limits=limits, partial=True) as mod:
        check_has_data(mod)
        if mod.lone and not mod.tree(mod.paths[0]).ok:
            raise InputError(*mod.tree(mod.paths[0]).diagnostics)
        return build_catalog(load_game(mod))
