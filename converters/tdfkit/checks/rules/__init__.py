"""The rules that several dialects share, a module for each subject. Importing a module registers its rules."""

from . import assets, identity, keys, maps, menus, references, syntax, units, values

__all__ = ["assets", "identity", "keys", "maps", "menus", "references", "syntax", "units", "values"]
