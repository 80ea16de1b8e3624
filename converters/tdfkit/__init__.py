"""Lossless TDF and ACS text to and from JSON and YAML, and what a game makes of it.

Each name is imported on first use, so that converting one file does not pay for loading the rest.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .operations.build import build as build
    from .operations.catalog import catalog as catalog
    from .operations.convert import TdfkitWarning as TdfkitWarning
    from .operations.convert import convert as convert
    from .operations.convert_many import convert_many as convert_many
    from .operations.diff import diff as diff
    from .operations.explain import explain as explain
    from .operations.importing import import_mod as import_mod
    from .operations.init import init as init
    from .operations.lint import lint as lint
    from .operations.packing import pack as pack
    from .operations.packing import unpack as unpack
    from .sources.limits import Limits as Limits
    from .sources.upload import Upload as Upload
    from .syntax.diagnostics import Diagnostic as Diagnostic
    from .syntax.errors import InputError as InputError
    from .syntax.errors import LimitError as LimitError
    from .syntax.errors import TdfkitError as TdfkitError
    from .syntax.errors import UsageError as UsageError
    from .syntax.parser import parse as parse
    from .syntax.tree import Node as Node
    from .syntax.tree import Tree as Tree

__version__ = "0.1.0"

_MODULE_OF = {
    "parse": "syntax.parser",
    "Tree": "syntax.tree",
    "Node": "syntax.tree",
    "Diagnostic": "syntax.diagnostics",
    "TdfkitError": "syntax.errors",
    "InputError": "syntax.errors",
    "LimitError": "syntax.errors",
    "UsageError": "syntax.errors",
    "Limits": "sources.limits",
    "Upload": "sources.upload",
    "convert": "operations.convert",
    "TdfkitWarning": "operations.convert",
    "diff": "operations.diff",
    "lint": "operations.lint",
    "catalog": "operations.catalog",
    "convert_many": "operations.convert_many",
    "import_mod": "operations.importing",
    "init": "operations.init",
    "build": "operations.build",
    "explain": "operations.explain",
    "pack": "operations.packing",
    "unpack": "operations.packing",
}
__all__ = list(_MODULE_OF)


class _Package(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'tdfkit' has no attribute {name!r}")
        value = self.__dict__[name] = getattr(import_module(f"tdfkit.{_MODULE_OF[name]}"), name)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        # Importing the folder tdfkit.lint would otherwise replace the function of that name.
        if not (name in _MODULE_OF and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return [*__all__, "__version__"]


sys.modules[__name__].__class__ = _Package
