"""Total Annihilation 3.1c."""

from .engine import Engine

__all__ = ["Engine"]
