"""One line of JSON for each event. No file name, query string or content is ever passed here."""

import os
from datetime import UTC, datetime

import orjson

_STDERR = 2
_FORM = orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z


def log_event(**facts: object) -> None:
    """A single write, so that the lines of several processes do not mix."""
    try:  # noqa: SIM105 (this runs for every request)
        os.write(_STDERR, orjson.dumps({"time": datetime.now(UTC), **facts}, option=_FORM))
    except OSError:
        pass  # a full or closed log must not fail the request
