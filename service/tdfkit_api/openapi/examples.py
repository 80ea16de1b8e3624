"""Sample requests, and what the tasks really answer to them."""

import json
from io import BytesIO
from typing import Any

from tdfkit.storage.limits import Limits
from tdfkit.storage.upload import Upload

from ..endpoints import Endpoint
from ..queries import read_query
from ..tasks.order import Order
from ..tasks.outputs import envelope

UNIT = "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tBuildCostMetal=230;\n}\n"
_MAP = (
    "[GlobalHeader]\n{\n[Schema 0]\n{\nType=Network 1;\n[specials]\n{\n"
    "[special0] { specialwhat=StartPos1; XPos=200; ZPos=200; }\n"
    "[special1] { specialwhat=StartPos2; XPos=800; ZPos=800; }\n}\n}\n}\n"
)
ARCHIVE = "(the bytes of an archive)"

# What to ask for, to get each media type.
_QUERIES = {
    ("convert", "text/plain"): "to=tdf",
    ("convert", "application/yaml"): "to=yaml",
    ("convert", "application/json"): "to=json",
    ("diff", "text/plain"): "format=text",
    ("diff", "text/markdown"): "format=markdown",
    ("lint", "text/plain"): "format=text",
    ("explain", "application/json"): "unit=ARMOTTER",
    ("explain", "text/plain"): "unit=ARMOTTER&format=text",
}
# These would be pages long.
_SKETCHES = {
    "text/html": '<!doctype html>\n<html lang="en">...</html>',
    "application/sarif+json": {
        "version": "2.1.0",
        "runs": [{"tool": {"driver": {"name": "tdfkit"}}, "results": []}],
    },
    "application/zip": ARCHIVE,
    "application/octet-stream": ARCHIVE,
}


def sample_files(endpoint: Endpoint) -> dict[str, tuple[str, str]]:
    """The name and text of each part."""
    if not endpoint.in_place_bytes:
        return dict.fromkeys(endpoint.parts.required, ("mod.zip", ARCHIVE))
    if endpoint.name == "map":
        return {"file": ("Otter Creek.ota", _MAP)}
    texts = {"file": UNIT, "old": UNIT.replace("230", "200"), "new": UNIT}
    return {part: ("ARMOTTER.FBI", texts[part]) for part in endpoint.parts.required}


def sample_result(endpoint: Endpoint, media_type: str) -> Any:
    """The answer to the sample files."""
    if media_type in _SKETCHES:
        return _SKETCHES[media_type]
    if endpoint.in_place_bytes:
        reply = endpoint.task(_sample_order(endpoint, media_type))
    else:
        reply = envelope("zip", "ta", [], exact=b"PK\x05\x06" + bytes(18))
    assert isinstance(reply.body, bytes)
    return json.loads(reply.body) if endpoint.results[media_type] else reply.body.decode()


def _sample_order(endpoint: Endpoint, media_type: str) -> Order:
    options = read_query(endpoint.query, _QUERIES.get((endpoint.name, media_type), ""))
    files = {
        part: Upload(name, BytesIO(text.encode())) for part, (name, text) in sample_files(endpoint).items()
    }
    return Order(options, files, Limits())
