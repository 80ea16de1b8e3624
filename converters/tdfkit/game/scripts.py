"""What is known of the scripts through which an engine passes its definitions."""

from collections.abc import Collection, Mapping
from typing import NamedTuple


class Scripts(NamedTuple):
    """Paths are as the mod spells them."""

    ran: bool
    """Whether the mod's own scripts were run. If not, it has none, or figures are as written."""
    failed: bool
    """An error would stop the engine, or a limit stopped us, so that every definition is unknown."""
    unknown: frozenset[str]
    """The scripts that failed or were not run. What they define is unknown."""
    read: frozenset[str]
    """Every file other than TDF that went into the definitions."""
    included: Mapping[str, list[str]]
    """By script, the files that it read."""

    def cause(self, script: str, changed: Collection[str]) -> str:
        """What to blame for a value that `script` set: itself, or the one changed file that it included."""
        suspects = [path for path in self.included.get(script, ()) if path in changed]
        return suspects[0] if len(suspects) == 1 and script not in changed else script
