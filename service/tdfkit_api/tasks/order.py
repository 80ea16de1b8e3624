"""What a task is given."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tdfkit.storage.limits import Limits
from tdfkit.storage.upload import Upload

from ..replies import Reply


class Order(NamedTuple):
    """Files reach the library only as uploads, so that no request can name a path or a git revision."""

    options: Mapping[str, Any]  # the validated query string, shared between requests
    files: dict[str, Upload]  # by the name of their part
    limits: Limits

    def pick(self, *names: str) -> dict[str, Any]:
        """Those of these options that have a value, as keyword arguments."""
        return {name: self.options[name] for name in names if name in self.options}

    def reading(self) -> dict[str, Any]:
        """The keyword arguments of every operation that opens a mod."""
        return {**self.pick("dialect", "encoding"), "base": self.files.get("base"), "limits": self.limits}


Task = Callable[[Order], Reply]
