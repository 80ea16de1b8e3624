"""Does once, before forking, what every process would otherwise repeat."""

import gc
import pkgutil
from importlib import import_module
from io import BytesIO

from PIL import Image

import tdfkit
from tdfkit.operations.diff import render_diff

from ..bases import open_bases
from ..settings import Settings

_UNIT = b"[UNITINFO]{UnitName=A;BuildTime=%d;MaxDamge=1;}"  # the misspelling loads what suggests names


def preload(settings: Settings) -> None:
    """Load the parts of the library that it leaves until their first use, and parse the base games."""
    for module in pkgutil.walk_packages(tdfkit.__path__, "tdfkit."):
        import_module(module.name)
    Image.init()
    for dialect in ("ta", "spring"):  # a trial run reads the field tables and compiles the report's template
        old, new = (tdfkit.Upload("A.fbi", BytesIO(_UNIT % number)) for number in (1, 2))
        render_diff(tdfkit.diff(old, new, dialect=dialect), "html")
    open_bases(settings)
    gc.freeze()  # a collection would write to these objects, and so copy the pages that forks share
