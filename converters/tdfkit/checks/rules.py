"""Every rule's name and default level, and the levels that a tdfkit.yaml sets."""

from typing import Literal, NamedTuple, cast

from ..mods.config import Config
from ..text.diagnostics import Diagnostic, Severity, excerpt
from ..text.suggestions import did_you_mean

Level = Severity | Literal["off"]


class Rule(NamedTuple):
    """An error that rests on files we cannot see, or on disputed sources, is reported as a warning."""

    level: Level
    summary: str


RULES = {
    "bom": Rule("error", "A TDF file begins with a byte order mark."),
    "unread-file": Rule("note", "A file lies in a subfolder that the game does not search."),
    "missing-section": Rule("error", "A unit or map file lacks its main section."),
    "key-outside-section": Rule(
        "warning", "A key stands outside every section, where the game does not look."
    ),
    # References
    "unknown-weapon": Rule("error", "A key names a weapon that does not exist."),
    "unknown-feature": Rule("error", "A key names a wreck or other feature that does not exist."),
    "unknown-movement-class": Rule("error", "A unit names a movement class that does not exist."),
    "unknown-sound-category": Rule("warning", "A unit names a sound category that does not exist."),
    "unknown-unit": Rule("error", "A menu, side or map names a unit that does not exist."),
    "unknown-damage-target": Rule("note", "A [DAMAGE] key names no unit, or in Spring no armour class."),
    "missing-model": Rule("error", "A model is not among those that are shipped."),
    "missing-script": Rule("warning", "A unit's script is not among those that are shipped."),
    "script-name": Rule("warning", "A script is named after Objectname but not after UnitName."),
    # Identity
    "duplicate-unit": Rule("warning", "Two units have one name."),
    "duplicate-name": Rule("warning", "Two weapons, features, classes or assets have one name."),
    "no-weapon-id": Rule("error", "A weapon has no ID."),
    "weapon-id-taken": Rule("error", "Two weapons have one ID, so the later replaces the earlier."),
    "weapon-id-range": Rule("warning", "A weapon's ID is outside 0 to 255, which needs a patched game."),
    "weapon-id-zero": Rule("warning", "A weapon has ID 0, which means no weapon."),
    "no-unit-name": Rule("warning", "A unit has no UnitName."),
    "file-name": Rule("warning", "A unit's file is not named after its UnitName."),
    "copyright-gate": Rule("warning", "A unit's Copyright is not the sentence that the game expects."),
    "version-gate": Rule("warning", "A unit's Version is above 3.1."),
    "no-model": Rule("warning", "A Spring unit has no ObjectName."),
    "unread-class": Rule("warning", "A movement class is in a section that is not read."),
    "unread-side": Rule("warning", "A side is in a section that is not read."),
    # Keys and values
    "misspelt-key": Rule("warning", "A key is not read, and is a slip away from one that is."),
    "unknown-key": Rule("off", "A key is not in the table of known keys."),
    "unread-key": Rule("off", "A key is known, and the game does nothing with it."),
    "dirty-number": Rule("warning", "A number holds other text, or is empty."),
    "fraction-dropped": Rule("note", "A fraction is given where the game reads a whole number."),
    "word-for-flag": Rule("warning", "A switch is written as a word, such as true, that is not read as 1."),
    "value-wraps": Rule("warning", "A number does not fit the bits that the game keeps."),
    "name-cut": Rule("warning", "A name or a category list is longer than the game keeps."),
    "text-cut": Rule("note", "A text for players is longer than the game keeps."),
    "several-categories": Rule("warning", "A key that takes one category holds several."),
    "set-by-class": Rule("note", "A movement class replaces a unit's own value with another."),
    "unread-weapon": Rule("warning", "A weapon is in a slot that is not read."),
    "zero-rate": Rule("warning", "A moving unit has a BrakeRate or TurnRate of 0."),
    "yardmap-size": Rule("warning", "A YardMap does not fit the footprint."),
    "yardmap-cell": Rule("warning", "A YardMap holds a character that is no cell."),
    "mobile-yardmap": Rule("off", "A mobile unit has a YardMap, which is not read."),
    # Menus
    "unknown-builder": Rule("error", "A menu belongs to a unit that does not exist."),
    "not-a-builder": Rule("warning", "A menu belongs to a unit without Builder=1."),
    "menu-incomplete": Rule("warning", "A download entry lacks UNITMENU or UNITNAME."),
    "menu-gap": Rule("warning", "A canbuild key follows a gap in the numbers."),
    "menu-sixth-section": Rule("warning", "A download file has more than five sections."),
    "menu-full": Rule("warning", "A builder's menu has more than 31 units."),
    "menu-button-taken": Rule("warning", "Two units are on one button of one page."),
    # Maps
    "no-schema": Rule("error", "A map has no schema that is read."),
    "schema-name": Rule("warning", "A schema's name is not of the form [Schema 0]."),
    "schema-gap": Rule("warning", "A schema follows a gap in the numbers."),
    "schema-type": Rule("warning", "A schema's Type is none that the game looks for."),
    "schema-shadowed": Rule("warning", "The game always takes another schema in this one's place."),
    "no-start-positions": Rule("warning", "A multiplayer map cannot start two players."),
    "start-position-gap": Rule("warning", "A player's start position is missing, and a later one is there."),
    "start-position-taken": Rule("warning", "Two start positions are for one player."),
    "start-position-outside": Rule("warning", "A start position lies outside the map."),
    "meteor-defaults": Rule("warning", "A schema's meteor settings are dropped, as one of them is 0."),
    "invalid-player": Rule("warning", "A placed unit belongs to a player above the tenth."),
    "unnamed-item": Rule("warning", "A placed unit or feature has no name."),
    "unplaced-feature": Rule("warning", "A placed feature's position is missing or negative."),
    # Trainz
    "malformed-kuid": Rule("error", "A KUID is malformed or out of range."),
    "no-kuid": Rule("warning", "An asset has no kuid."),
    "trailing-blank": Rule("warning", "A one-word string ends in a blank."),
}

# Raised while a mod is opened and parsed. Their levels can be set too.
READING_CODES = frozenset(
    """
    acs-comment bad-encoding bad-key binary-config comment-hides-lines comment-in-value empty-name
    extra-semicolon missing-brace missing-equals missing-key missing-semicolon not-text nul-byte
    quoted-value repeated-key repeated-section
    semicolon-after-section stray-brace stray-text text-after-string too-deep too-many-diagnostics
    unclosed-comment unclosed-name unclosed-quote unclosed-section unquoted-string utf8-text
    ambiguous-folder archive-mounted archive-not-mounted archive-trailer case-clash several-mods
    shadowed-files skipped-file
    """.split()  # noqa: SIM905
)


class Levels:
    """The level of each rule in one mod."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._chosen = cast("dict[str, Level]", dict(config.lint))
        defaults = {name: rule.level for name, rule in RULES.items()}
        self.off = {name for name, level in (defaults | self._chosen).items() if level == "off"}

    def severity(self, code: str, usual: Severity) -> Severity:
        """The level chosen for a rule that is not off, or else `usual`."""
        chosen = self._chosen.get(code, usual)
        return usual if chosen == "off" else chosen

    def faults(self) -> list[Diagnostic]:
        """An error for each name that is no rule."""
        known = [*RULES, *sorted(READING_CODES)]
        file, lines = self._config.file, self._config.lines
        return [
            Diagnostic(
                "bad-config",
                "error",
                f"there is no rule named {excerpt(name)}",
                file,
                lines.get(f"lint.{name}", 0),
                hint=did_you_mean(name, known),
            )
            for name in self._chosen
            if name not in known
        ]
