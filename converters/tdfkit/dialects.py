"""The one list of dialects. Each names its part in every layer, which that layer imports when it needs it."""

from typing import NamedTuple


class Dialect(NamedTuple):
    """The parts are named as `pkgutil.resolve_name` takes them."""

    rules: str
    """Its grammar: a subclass of `syntax.rules.Rules`."""
    layout: str
    """Where its files lie, and what gives it away: a `mods.layouts.rules.Layout`."""
    engine: str
    """How its definitions load: a subclass of `game.engine.Engine`."""
    checks: str
    """The module that registers its own lint rules."""
    comparer: str
    """How a diff treats repeated names: a subclass of `compare.entries.Comparer`."""
    precedence: int
    """Where a source has the markers of several dialects, the lowest number wins."""


DIALECTS = {
    "ta": Dialect(
        "tdfkit.syntax.ta:TaRules",
        "tdfkit.mods.layouts.ta:LAYOUT",
        "tdfkit.game.ta:TaEngine",
        "tdfkit.checks.dialects.ta",
        "tdfkit.compare.entries:Comparer",
        precedence=4,
    ),
    "kingdoms": Dialect(
        "tdfkit.syntax.ta:KingdomsRules",
        "tdfkit.mods.layouts.kingdoms:LAYOUT",
        "tdfkit.game.kingdoms:KingdomsEngine",
        "tdfkit.checks.dialects.kingdoms",
        "tdfkit.compare.entries:AnyRepeatComparer",
        precedence=2,
    ),
    "spring": Dialect(
        "tdfkit.syntax.spring:SpringRules",
        "tdfkit.mods.layouts.spring:LAYOUT",
        "tdfkit.game.spring:SpringEngine",
        "tdfkit.checks.dialects.spring",
        "tdfkit.compare.entries:Comparer",
        precedence=1,
    ),
    "trainz": Dialect(
        "tdfkit.syntax.trainz:TrainzRules",
        "tdfkit.mods.layouts.trainz:LAYOUT",
        "tdfkit.game.trainz:TrainzEngine",
        "tdfkit.checks.dialects.trainz",
        "tdfkit.compare.trainz:AcsComparer",
        precedence=3,
    ),
}
