"""The library's JSON Schemas, by the names under which they are served."""

from pathlib import Path

import tdfkit

SCHEMA_TYPE = "application/schema+json"
SCHEMA_FILES = {
    path.name.replace(".schema", ""): path
    for path in sorted(Path(tdfkit.__file__).parent.glob("*/*.schema.json"), key=lambda path: path.name)
    if path.name != "log.schema.json"  # the history needs a repository, so no endpoint gives it
}
