"""The rules that several dialects share, a module for each subject. Importing a module registers its rules."""

from . import addons, assets, identity, keys, maps, menus, references, syntax, units, values

__all__ = ["addons", "assets", "identity", "keys", "maps", "menus", "references", "syntax", "units", "values"]
