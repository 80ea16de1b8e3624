"""The user's own cache folder. No repository can plant a file there, and none is committed by accident."""

import os
import sys
import time
from contextlib import suppress

from .atomic import write_atomically
from .rule import DIGEST_LENGTH, digest

_KEPT_SECONDS = 30 * 24 * 3600


def cache_file(kind: str, key: str) -> str:
    """Where the entry of this kind and key is kept, whether or not it exists."""
    system = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    default = os.path.join(system or os.path.expanduser("~/.cache"), "tdfkit")
    return os.path.join(os.environ.get("TDFKIT_CACHE") or default, kind, digest(key.encode()))


def store(file: str, data: bytes) -> None:
    """Keep an entry if that can be done. A new one clears out those of its kind that are a month old."""
    with suppress(OSError):
        if not os.path.exists(file):
            os.makedirs(os.path.dirname(file), 0o700, exist_ok=True)
            with os.scandir(os.path.dirname(file)) as entries:
                for entry in entries:
                    if (
                        len(entry.name) == DIGEST_LENGTH
                        and entry.stat().st_mtime < time.time() - _KEPT_SECONDS
                    ):
                        os.remove(entry)
        write_atomically(file, data)
