"""TA: Kingdoms. Little of its loader has been traced, so no finding about it is an error."""

from collections.abc import Iterator

from ...game.definitions import Definition
from ...game.kingdoms import CRUSADES
from ...game.maps import GameMap
from ..checker import Checker, Scope
from ..findings import Finding, finding
from ..units import check_script


class Checks(Checker):
    joined_keys = ("unitname",)

    def run(self, scope: Scope) -> list[Finding]:
        return [found._replace(unsure=True) for found in super().run(scope)]

    def joined(self, definition: Definition) -> Iterator[Finding]:
        yield from super().joined(definition)
        if definition.kind == "unit" and not self.game.why_ignored(definition):
            spellings = [
                f"{definition.name.removeprefix(CRUSADES)}.cob",
                f"{definition.text('objectname')}.cob",
            ]
            yield from check_script(definition, self.references.scripts, spellings)

    def check_map(self, game_map: GameMap) -> Iterator[Finding]:
        if not game_map.schemas:
            yield finding("no-schema", game_map.definition, "there is no [Map Data]")
        yield from super().check_map(game_map)
