"""Spring and Recoil, as far as their TDF files go: Lua can change any definition afterwards."""

from .engine import Engine

__all__ = ["Engine"]
