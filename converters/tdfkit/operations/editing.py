"""The operations that change a mod, under one name until their callers import each from its own module."""

from .apply import apply
from .changing import Changed
from .clone import clone
from .rename import rename
from .set_values import set_values
from .table import KINDS
from .uses import USES_FORMATS, Uses, render_uses, uses

__all__ = [
    "KINDS",
    "USES_FORMATS",
    "Changed",
    "Uses",
    "apply",
    "clone",
    "rename",
    "render_uses",
    "set_values",
    "uses",
]
