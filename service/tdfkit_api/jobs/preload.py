"""Does once, before forking, what every process would otherwise repeat."""

import gc
import pkgutil
from importlib import import_module

import tdfkit

from .. import tasks
from ..bases import open_bases
from ..settings import Settings


def preload(settings: Settings) -> None:
    """Import the whole library, which loads each part on first use, and parse the base games."""
    for package in (tdfkit, tasks):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    open_bases(settings)
    gc.freeze()  # a collection would write to these objects, and so copy the pages that forks share
