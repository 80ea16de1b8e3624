"""The operations of the API. The routes and the OpenAPI document are both made from this table."""

from typing import NamedTuple

from marshmallow import Schema

from . import queries
from .replies import BINARY, JSON, XLSX, ZIP
from .tasks import archives, catalog, convert, editing, projects, reports
from .tasks.inputs import Task
from .uploads import IN_MEMORY_BYTES, Parts

_WITH_BASE = Parts(optional=("base",))
_ONE_UNIT = 16 * 1024  # checking a document costs many times what converting it does
_A_ZIP = {ZIP: None, JSON: "Envelope"}
_AN_ARCHIVE = {BINARY: None, **_A_ZIP}
_A_CHANGE = {JSON: "Changed", ZIP: None, BINARY: None}


class Endpoint(NamedTuple):
    """One POST route."""

    name: str
    task: Task
    summary: str
    description: str
    query: type[Schema]
    parts: Parts
    results: dict[str, str | None]  # each media type, with the name of its schema if it is JSON
    inline_bytes: int = 0  # documents up to this size need no process of their own; 0 if it writes files

    @property
    def path(self) -> str:
        """Where it is served."""
        return f"/v1/{self.name}"


ENDPOINTS = (
    Endpoint(
        "convert",
        convert.convert,
        "Convert between TDF, ACS, JSON and YAML",
        "One document gives one document. An archive gives a zip of its files, the data converted, with the"
        f" diagnostics in `{convert.DIAGNOSTICS_MEMBER}`; a file that is refused is left out of it.",
        queries.ConvertQuery,
        Parts(),
        {"text/plain": None, "application/yaml": None, JSON: "Converted", ZIP: None},
        inline_bytes=IN_MEMORY_BYTES,
    ),
    Endpoint(
        "diff",
        reports.diff,
        "Say what changed between two versions",
        "Compares units, weapons and the rest as the game sees them. Each side is a document or an archive.",
        queries.DiffQuery,
        Parts(("old", "new"), ("base",)),
        {JSON: "Diff", "text/plain": None, "text/markdown": None, "text/html": None},
        inline_bytes=_ONE_UNIT,
    ),
    Endpoint(
        "lint",
        reports.lint,
        "Find what the engine would punish",
        "The findings are the result, so the status is 200 even when there are errors among them.",
        queries.LintQuery,
        _WITH_BASE,
        {JSON: "Linted", "text/plain": None, "application/sarif+json": "Sarif", ZIP: None, BINARY: None},
        inline_bytes=_ONE_UNIT,
    ),
    Endpoint(
        "catalog",
        catalog.catalog,
        "List a mod's units, weapons, features, menus and maps",
        "Values are typed as the engine reads them. A bad file adds a diagnostic, and the rest is listed.",
        queries.CatalogQuery,
        _WITH_BASE,
        {JSON: "Catalog"},
        inline_bytes=_ONE_UNIT,
    ),
    Endpoint(
        "map",
        catalog.map_picture,
        "Draw a map's start positions",
        "The picture is to scale. The catalog holds the same picture for each of its maps.",
        queries.MapQuery,
        Parts(),
        {catalog.SVG: None},
        inline_bytes=_ONE_UNIT,
    ),
    Endpoint(
        "table",
        editing.table,
        "List definitions as a table or a spreadsheet",
        "One row for each definition that the engine loads, with typed values and derived figures.",
        queries.TableQuery,
        _WITH_BASE,
        {JSON: "Table", "text/plain": None, "text/csv": None, XLSX: None},
    ),
    Endpoint(
        "uses",
        editing.uses,
        "Find every place that names something",
        "Its definition, each reference to it, and the files that the engine finds by its name.",
        queries.UsesQuery,
        _WITH_BASE,
        {JSON: "Uses", "text/plain": None},
    ),
    Endpoint(
        "set",
        editing.set_values,
        "Set or scale values",
        "Only the bytes of the edited values change.",
        queries.SetQuery,
        _WITH_BASE,
        _A_CHANGE,
    ),
    Endpoint(
        "apply",
        editing.apply,
        "Write an edited spreadsheet back",
        "The sheet is one that `/v1/table` gave, or has an `id` column and a column for each key to set.",
        queries.ChangeQuery,
        Parts(("file", "sheet"), ("base",)),
        _A_CHANGE,
    ),
    Endpoint(
        "rename",
        editing.rename,
        "Rename a unit, a weapon or another definition",
        "References follow, and so do the files that the engine finds by its name.",
        queries.RenameQuery,
        _WITH_BASE,
        _A_CHANGE,
    ),
    Endpoint(
        "clone",
        editing.clone,
        "Copy a definition under a new name",
        "A unit gets its own wreck and build buttons.",
        queries.CloneQuery,
        _WITH_BASE,
        _A_CHANGE,
    ),
    Endpoint(
        "merge",
        editing.merge,
        "Merge two versions that come from one",
        "Three files or three mods. The result is what changes in `ours`. Conflicts are its diagnostics, and stand"
        " between git's markers in the files; the status is 200 even then.",
        queries.MergeQuery,
        Parts(("base", "ours", "theirs")),
        _A_CHANGE,
    ),
    Endpoint(
        "init",
        projects.init,
        "Start a YAML project",
        "A small working project, as a zip.",
        queries.InitQuery,
        Parts(required=()),
        _A_ZIP,
    ),
    Endpoint(
        "import",
        projects.import_,
        "Make a YAML project of a mod",
        "Each data file becomes `NAME.EXT.yaml`, and other files are copied. Building gives the same bytes.",
        queries.ImportQuery,
        Parts(),
        _A_ZIP,
    ),
    Endpoint(
        "build",
        projects.build,
        "Compile a YAML project for the game",
        "Takes the project as an archive. Errors come all at once, each at its line of YAML, with status 422.",
        queries.BuildQuery,
        _WITH_BASE,
        _AN_ARCHIVE,
    ),
    Endpoint(
        "explain",
        projects.explain,
        "Show where each value of a unit came from",
        "The unit with its templates applied. The upload is a YAML project, a mod or one file.",
        queries.ExplainQuery,
        _WITH_BASE,
        {JSON: "Explanation", "text/plain": None},
        inline_bytes=_ONE_UNIT,
    ),
    Endpoint(
        "pack",
        archives.pack,
        "Pack a mod into an archive that the game reads",
        "Takes any archive, and changes none of its files.",
        queries.PackQuery,
        Parts(),
        _AN_ARCHIVE,
    ),
    Endpoint(
        "unpack",
        archives.unpack,
        "Turn an HPI, 7z or tar archive into a zip",
        "Every member keeps its path and its bytes.",
        queries.UnpackQuery,
        Parts(),
        _A_ZIP,
    ),
)
