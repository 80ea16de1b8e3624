"""Fuzz picture and terrain headers: python tests/fuzz/fuzz_pictures.py SEED_FOLDER -max_total_time=300

Each input stands as a unit's picture and as a map's terrain. Either must give a picture or a warning.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tdfkit", "PIL"]):
    from PIL import Image

    from tdfkit.operations.catalog import catalog
    from tdfkit.reports import catalog_pictures  # noqa: F401 - imported on demand otherwise

    Image.init()

SCRATCH = tempfile.TemporaryDirectory()
START = b"[specials]{[s]{specialwhat=StartPos1;XPos=99;ZPos=99;}}"
TEXTS = {
    "units/a.fbi": b"[UNITINFO]{UnitName=a;}",
    "maps/m.ota": b"[GlobalHeader]{[Schema 0]{Type=Network 1;%s}}" % START,
}


def test_one(data):
    for name, content in (TEXTS | {"unitpics/a.pcx": data, "maps/m.tnt": data}).items():
        path = Path(SCRATCH.name, name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    result = catalog(SCRATCH.name, dialect="ta", pictures=True)
    warned = sum(found["code"] == "bad-picture" for found in result["diagnostics"])
    assert warned == sum(entry["picture"] is None for entry in result["units"] + result["maps"])


if __name__ == "__main__":
    atheris.Setup(sys.argv, test_one)
    atheris.Fuzz()
