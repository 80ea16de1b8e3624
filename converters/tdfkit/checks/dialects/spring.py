"""What Spring punishes in silence. Lua can define or change anything, so less is certain here."""

from collections.abc import Iterator
from functools import cached_property

from ...game.definitions import Definition
from ...mods.mod import Mod
from ...text.diagnostics import excerpt
from ..checker import Checker
from ..findings import Finding, finding
from ..references import MODEL_SUFFIXES, References
from ..units import check_script, check_yardmap_size

_LATER_SLOTS = frozenset(f"weapon{slot}" for slot in range(4, 65))
_LUA_TABLES = {"moveclass": "gamedata/movedefs.lua", "armor": "gamedata/armordefs.lua"}
_LUA_FOLDERS = ("units/", "weapons/", "features/", "gamedata/")


class Checks(Checker):
    main_sections = {"units": "UNITINFO", "maps": "MAP"}  # noqa: RUF012
    joined_keys = ("script",)
    damage_targets = "armor"

    @cached_property
    def references(self) -> References:
        scripts: set[str] = set()
        mod: Mod | None = self.mod
        while mod:
            scripts |= {path.lower() for path in mod.paths if path.endswith((".lua", ".LUA"))}
            mod = mod.base
        hidden = frozenset(kind for kind, path in _LUA_TABLES.items() if path in scripts)
        return References(self.game, hidden, any(path.startswith(_LUA_FOLDERS) for path in scripts))

    def alone(self, definition: Definition) -> Iterator[Finding]:
        yield from super().alone(definition)
        if definition.kind != "unit":
            return
        texts = definition.texts()
        if not _LATER_SLOTS.isdisjoint(texts):
            for key, reason in self.game.stats.inert_keys(definition).items():
                yield finding("unread-weapon", definition, reason.message, key=key, detail=key)
        cells = "".join(texts.get("yardmap", "").split())
        if len(cells) > 1 and not definition.number("speed"):
            fine = cells[0] in "hH"  # two cells to a square's side
            yield from check_yardmap_size(definition, len(cells) - fine, definition, 2 if fine else 1)

    def joined(self, definition: Definition) -> Iterator[Finding]:
        yield from super().joined(definition)
        if (
            definition.kind == "unit"
            and self.references.scripts.shipped
            and not self.game.why_ignored(definition)
        ):
            named = definition.texts().get("script")
            spellings = [named] if named else [f"{definition.name}.cob", f"{definition.name}.lua"]
            if not self.references.scripts.holds_anywhere(spellings):
                yield from check_script(definition, self.references.scripts, spellings)

    def model_files(self, name: str) -> list[str]:
        return [name + suffix for suffix in ("", *MODEL_SUFFIXES)]

    def damage_fault(self, name: str) -> str:
        return f"[DAMAGE] names {excerpt(name)}, which is no armour class"
