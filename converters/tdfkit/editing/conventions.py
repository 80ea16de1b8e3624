"""What editing must know of each engine, beyond the game model."""

from typing import Literal, NamedTuple

from ..game.kingdoms import CRUSADES
from ..game.model import Game
from ..game.ta.index import NAME_LENGTH
from ..game.ta.menus import MAX_SECTIONS

_SCRIPTS = ("script", r"scripts/(?:.*/)?NAME\.(?:cob|bos)")  # in subfolders too, and with its source


class Conventions(NamedTuple):
    longest_name: int = 100
    unit_is_named_by_file: bool = False
    """In lower case. `UnitName` then means nothing."""
    model_defaults_to_name: bool = False
    unit_variants: tuple[str, ...] = ()
    """Prefixes under which a unit has further definitions, which share its name and files."""
    has_weapon_ids: bool = False
    damage_keys: Literal["units", "classes", "factors"] = "classes"
    """What [DAMAGE] holds besides `default`: damage by unit, by armour class, or factors for the default."""
    has_build_pages: bool = False
    """A player's buttons then stand at fixed places, each with a picture from a GAF."""
    entries_per_download: int | None = None
    more_unit_files: tuple[tuple[str, str], ...] = ()
    """Files named after a unit that `game.art` does not list: what each is, and a pattern for its path."""


_CONVENTIONS = {
    "ta": Conventions(
        longest_name=NAME_LENGTH,
        model_defaults_to_name=True,
        has_weapon_ids=True,
        damage_keys="units",
        has_build_pages=True,
        entries_per_download=MAX_SECTIONS,
        more_unit_files=(_SCRIPTS,),
    ),
    "kingdoms": Conventions(
        longest_name=NAME_LENGTH,
        model_defaults_to_name=True,
        unit_variants=(CRUSADES,),
        damage_keys="factors",
        more_unit_files=(
            _SCRIPTS,
            ("model", r"objects3d/NAME\.3do"),
            ("menu entry", r"canbuild\w*/[^/]+/NAME\.tdf"),
            ("menu entry", r"canbuild\w*/NAME/[^/]+\.tdf"),
        ),
    ),
    "spring": Conventions(unit_is_named_by_file=True, more_unit_files=(_SCRIPTS,)),
}


def conventions(game: Game) -> Conventions:
    return _CONVENTIONS.get(game.dialect, Conventions())
