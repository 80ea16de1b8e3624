"""TA: Kingdoms."""

from ..findings import Findings, finding
from ..registry import rule
from ..scopes import own_text
from ..view import View


@rule("no-schema", "error", "Add [Map Data] inside [GlobalHeader].", own_text, ("kingdoms",))
def no_map_data(view: View) -> Findings:
    """A map has no schema that is read."""
    for about in view.loaded("map"):
        if not view.game.maps[about].schemas:
            yield finding(about, "there is no [Map Data]")
