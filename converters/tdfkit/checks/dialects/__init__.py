"""The rules that belong to one engine, a module for each. Importing a module registers its rules."""

from . import kingdoms, spring, ta, ta_maps, trainz

__all__ = ["kingdoms", "spring", "ta", "ta_maps", "trainz"]
