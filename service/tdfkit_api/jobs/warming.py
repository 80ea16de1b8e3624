"""Does once, before forking, what every process would otherwise repeat."""

import pkgutil
from importlib import import_module

import tdfkit

from .. import tasks


def warm_up() -> None:
    """Load the whole library, which otherwise imports each part on first use."""
    for package in (tdfkit, tasks):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
