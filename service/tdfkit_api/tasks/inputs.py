"""What a task is given."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tdfkit import Limits, Upload

from ..bases import open_bases
from ..replies import Reply
from ..settings import Settings


class TaskInput(NamedTuple):
    """Files reach the library only as uploads, so that no request can name a path or a git revision."""

    options: Mapping[str, Any]  # the validated query string, shared between requests
    files: dict[str, Upload]  # by the name of their part
    settings: Settings

    @property
    def limits(self) -> Limits:
        """The bounds that the library enforces."""
        return self.settings.limits

    def pick(self, *names: str) -> dict[str, Any]:
        """Those of these options that have a value, as keyword arguments."""
        return {name: self.options[name] for name in names if name in self.options}

    def reading(self) -> dict[str, Any]:
        """The keyword arguments of every operation that opens a mod."""
        held = self.options.get("base")
        base = open_bases(self.settings)[held] if held else self.files.get("base")
        choices = {**self.pick("dialect", "encoding", "root"), "base": base, "limits": self.limits}
        if not (self.settings.lua and self.options.get("lua", True)):
            choices["lua"] = False
        if "mod_options" in self.options:
            choices["mod_options"] = dict(option.split("=", 1) for option in self.options["mod_options"])
        return choices


Task = Callable[[TaskInput], Reply]
