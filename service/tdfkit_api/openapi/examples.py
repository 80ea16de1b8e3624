"""Sample requests, and what the tasks really answer to them. /docs sends the same files when none is chosen."""

import json
from io import BytesIO
from typing import Any
from urllib.parse import urlencode

from tdfkit import Upload
from tdfkit.operations.writing import write_archive

from ..endpoints import Endpoint
from ..queries import read_query
from ..replies import BINARY, XLSX, ZIP
from ..settings import Settings
from ..tasks.inputs import TaskInput
from ..tasks.outputs import envelope

ARCHIVE = "(the bytes of an archive)"

_UNIT = (
    b"// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n"
    b"\tBuildCostMetal=230;\n\tMaxDamage=840;\n}\n"
)
_MAP = (
    b"[GlobalHeader]\n{\n[Schema 0]\n{\nType=Network 1;\n[specials]\n{\n"
    b"[special0] { specialwhat=StartPos1; XPos=200; ZPos=200; }\n"
    b"[special1] { specialwhat=StartPos2; XPos=800; ZPos=800; }\n}\n}\n}\n"
)
_YAML = b"UNITINFO:\n  UnitName: ARMOTTER\n  Name: Otter\n  BuildCostMetal: 230\n  MaxDamage: 840\n"


def _zip(members: dict[str, bytes]) -> bytes:
    write_archive(stream := BytesIO(), "sample.zip", ((path, [data]) for path, data in members.items()))
    return stream.getvalue()


SAMPLES = {
    "ARMOTTER.FBI": _UNIT,
    "ARMOTTER-cheaper.FBI": _UNIT.replace(b"230", b"200"),
    "Otter Creek.ota": _MAP,
    "edits.csv": b"id,maxdamage\nARMOTTER,900\n",
    "otter.zip": _zip({"units/ARMOTTER.FBI": _UNIT}),
    "otter-project.zip": _zip({"tdfkit.yaml": b"dialect: ta\n", "units/ARMOTTER.FBI.yaml": _YAML}),
}
# The sample for each part, where that is not the one unit.
_PARTS = {
    "diff": {"new": "ARMOTTER-cheaper.FBI"},
    "merge": {"theirs": "ARMOTTER-cheaper.FBI"},
    "map": {"file": "Otter Creek.ota"},
    "build": {"file": "otter-project.zip"},
    **{name: {"file": "otter.zip"} for name in ("import", "pack", "unpack", "set", "rename", "clone")},
    "apply": {"file": "otter.zip", "sheet": "edits.csv"},
}
# What to ask for, to get each media type, besides the required parameters.
_QUERIES = {"text/plain": "format=text", "text/markdown": "format=markdown", "text/csv": "format=csv"}
_CONVERSIONS = {"text/plain": "to=tdf", "application/yaml": "to=yaml", "application/json": "to=json"}
# These would be pages long.
_SKETCHES = {
    "text/html": '<!doctype html>\n<html lang="en">...</html>',
    "application/sarif+json": {
        "version": "2.1.0",
        "runs": [{"tool": {"driver": {"name": "tdfkit"}}, "results": []}],
    },
    ZIP: ARCHIVE,
    BINARY: ARCHIVE,
    XLSX: "(the bytes of a workbook)",
}


def sample_names(endpoint: Endpoint) -> dict[str, str]:
    """The key in SAMPLES for each required part."""
    return dict.fromkeys(endpoint.parts.required, "ARMOTTER.FBI") | _PARTS.get(endpoint.name, {})


def sample_result(endpoint: Endpoint, media_type: str) -> Any:
    """The answer to the sample files."""
    if media_type in _SKETCHES:
        return _SKETCHES[media_type]
    if endpoint.results[media_type] == "Envelope":
        reply = envelope("zip", "ta", [], exact=_zip({}))
    else:
        reply = endpoint.task(_sample_input(endpoint, media_type))
    assert isinstance(reply.body, bytes)
    return json.loads(reply.body) if endpoint.results[media_type] else reply.body.decode()


def _sample_input(endpoint: Endpoint, media_type: str) -> TaskInput:
    query = _CONVERSIONS[media_type] if endpoint.name == "convert" else _QUERIES.get(media_type, "")
    for name, field in endpoint.query().fields.items():
        if (example := field.metadata.get("example")) and f"{name}=" not in query:
            query += "&" + urlencode({field.data_key or name: example}, doseq=True)
    files = {part: Upload(name, BytesIO(SAMPLES[name])) for part, name in sample_names(endpoint).items()}
    return TaskInput(read_query(endpoint.query, query), files, Settings())
