"""The query string of each endpoint. These schemas both validate it and document it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote_plus

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from tdfkit import Diagnostic, UsageError
from tdfkit.operations.catalog import KINDS as LISTED_KINDS
from tdfkit.operations.convert import FORMATS
from tdfkit.operations.diff import DIFF_FORMATS, KINDS
from tdfkit.operations.explain import KINDS as EXPLAINED_KINDS
from tdfkit.operations.lint import LINT_FORMATS, SEVERITIES
from tdfkit.operations.messages import did_you_mean, excerpt
from tdfkit.operations.opening import DIALECT_NAMES
from tdfkit.operations.table import KINDS as EDITED_KINDS
from tdfkit.operations.table import TABLE_FORMATS
from tdfkit.operations.uses import USES_FORMATS
from tdfkit.operations.writing import WRITABLE_SUFFIXES


def _metadata(description: str, example: str) -> dict[str, str]:
    """/docs fills in a parameter's example, so only what a request needs has one."""
    return {"description": description} | ({"example": example} if example else {})


class Choice(fields.String):
    """One of some words, in any letter case."""

    def __init__(self, words: Sequence[str], description: str, example: str = "", **options: Any) -> None:
        super().__init__(
            validate=validate.OneOf(words, error="must be one of {choices}"),
            metadata=_metadata(description, example),
            error_messages={"required": f"is required: one of {', '.join(words)}"},
            **options,
        )

    def _deserialize(self, value: Any, *context: Any, **options: Any) -> str:
        return super()._deserialize(value, *context, **options).lower()


def text(description: str, example: str = "", **options: Any) -> fields.String:
    """Free text."""
    metadata = _metadata(description, example)
    return fields.String(metadata=metadata, error_messages={"required": "is required"}, **options)


def flag(description: str, default: bool = False) -> fields.Boolean:
    """True or false."""
    return fields.Boolean(
        load_default=default,
        metadata={"description": description},
        error_messages={"invalid": "must be true or false"},
    )


def several(item: fields.String, key: str) -> fields.List[str]:
    """A parameter that may be repeated, or list its values with commas."""
    return fields.List(item, data_key=key, metadata={"description": item.metadata["description"]})


def repeated(description: str, key: str, example: str = "", **options: Any) -> fields.List[str]:
    """A parameter that may be repeated, and whose values may hold commas."""
    metadata = {"description": description, "verbatim": True} | ({"example": [example]} if example else {})
    return fields.List(fields.String(**options), data_key=key, metadata=metadata)


ARCHIVE_FORMATS = [suffix[1:] for suffix in WRITABLE_SUFFIXES]


class NoQuery(Schema):
    pass


class Named(Schema):
    name = text("The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.")


class Enveloped(Schema):
    envelope = flag("Answer with JSON that holds the result and all diagnostics.")


class InDialect(Schema):
    dialect = Choice(
        DIALECT_NAMES, "The engine that reads the files. By default they tell, or else it is `ta`."
    )


class Reading(InDialect):
    encoding = text("Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.")


class OverBase(Reading):
    base = text(
        "One of `/v1/bases`, in place of the part `base`.",
        pre_load=str.lower,
    )
    root = text("The folder of the mod to read, where an upload holds several.")
    lua = flag("Run a Spring game's Lua, if this server allows that.", default=True)
    mod_options = repeated(
        "A Spring mod option, as `NAME=VALUE`.",
        "mod_option",
        validate=validate.Regexp(r"[^=]+=", error="must be like NAME=VALUE"),
    )


class FileQuery(Reading, Named):
    pass


class ModQuery(OverBase, Named):
    pass


class ConvertOptions(Schema):
    to = Choice(FORMATS, "The format to write.", "yaml", required=True)
    source = Choice(
        FORMATS,
        "The format of a lone document. By default its name tells, then its media type, or else it is `tdf`.",
        data_key="from",
    )
    plain = flag("Only what the engine reads: no comments, no spacing, names in lower case.")
    lenient = flag("Also convert a file that its engine could not parse.")
    data_only = flag("Of an archive, leave out the files that are not converted, such as art.")


class ConvertQuery(Enveloped, FileQuery, ConvertOptions):
    pass


class DiffQuery(OverBase):
    format = Choice(DIFF_FORMATS, "The form of the report.", load_default="json")
    findings = flag("Also report the lint findings that the change introduces.", default=True)
    addon = fields.Boolean(
        metadata={
            "description": "Take `new` for an add-on that is installed in `old`. By default their sizes tell."
        },
        error_messages={"invalid": "must be true or false"},
    )
    kinds = several(Choice(KINDS, "Show only changes of these kinds."), "kind")
    units = several(text("Show only what reaches these units. Takes `*` and `?`, as in `ARM*`."), "unit")
    keys = several(text("Show only these keys. Takes `*` and `?`, as in `BuildCost*`."), "key")


class LintQuery(ModQuery):
    format = Choice(
        [*LINT_FORMATS, *ARCHIVE_FORMATS],
        "The form of the report. With `fix`: `json`, or the kind of archive to give the mod back as.",
        load_default="json",
    )
    select = several(text("Run only these rules."), "select")
    ignore = several(text("Leave these rules out."), "ignore")
    excluded = repeated("Leave out the findings in the paths that match this pattern.", "exclude")
    level = Choice(SEVERITIES, "Report this level and those above.")
    fix = flag("Mend what is certain, and give the changed files and the diff in place of the report.")

    @validates_schema
    def _check_format(self, options: Mapping[str, Any], **_: Any) -> None:
        allowed = ["json", *ARCHIVE_FORMATS] if options["fix"] else LINT_FORMATS
        if options["format"] not in allowed:
            word = "with" if options["fix"] else "without"
            raise ValidationError(f"must be one of {', '.join(allowed)} {word} 'fix'", "format")


class CatalogQuery(ModQuery):
    kinds = several(Choice(LISTED_KINDS, "List only these kinds."), "kind")
    names = several(text("List only what has one of these IDs or display names. Takes `*` and `?`."), "id")
    pictures = flag("Give each unit and map its `picture`, as a `data:` URL.")


class MapQuery(FileQuery):
    map = text("The map's `id` in the catalog. Needed when there are several.")


class InitQuery(Enveloped, InDialect):
    pass


class ImportQuery(Enveloped, FileQuery):
    tidy = flag("Leave `$layout` out. The built files then mean the same, but their checksums change.")
    templates = flag("Also move what definitions repeat into templates.")


class BuildQuery(Enveloped, ModQuery):
    format = Choice(ARCHIVE_FORMATS, "The kind of archive to write.", load_default="zip")
    lenient = flag("Build even if lint finds errors.")


class ExplainQuery(ModQuery):
    unit = text("The name of a unit, or of a weapon, a feature or a Trainz asset.", "ARMOTTER", required=True)
    kind = Choice(EXPLAINED_KINDS, "For a name that more than one kind has.")
    format = Choice(("json", "text"), "The form of the answer.", load_default="json")


class OfKind(ModQuery):
    kind = Choice(EDITED_KINDS, "The kind of definition. By default `unit`.")


class Selecting(OfKind):
    where = text(
        "A SQLite expression over the columns of the table, such as `side = 'ARM' and maxdamage > 100`."
    )
    with_base = flag("Take the base game's definitions too.")


class TableQuery(Selecting):
    columns = repeated(
        "Column names with commas between; also `damage.*` and `EXPRESSION as NAME`.", "columns"
    )
    sort = text("A SQLite ordering, such as `dps desc`.")
    limit = fields.Integer(
        validate=validate.Range(0, 2**31, error="must be from {min} to {max}"),
        metadata={"description": "The most rows to give."},
        error_messages={"invalid": "must be a whole number"},
    )
    format = Choice(TABLE_FORMATS, "The form of the table.", load_default="json")


class UsesQuery(OfKind):
    id = text("The name to look for.", "ARMOTTER", required=True)
    format = Choice(USES_FORMATS, "The form of the answer.", load_default="json")


class ChangeFormat(Schema):
    format = Choice(
        ["json", *ARCHIVE_FORMATS],
        "`json` gives the changed files and the diff. Any other gives the whole changed mod as such an archive.",
        load_default="json",
    )


class MergeQuery(Reading, ChangeFormat):
    pass


class ChangeQuery(OfKind, ChangeFormat):
    force = flag("Make the change even if it brings a lint error.")


class SetQuery(Selecting, ChangeQuery):
    ids = repeated("The definitions to edit, unless `where` or `template` chooses them.", "id", "ARMOTTER")
    template = text("A template of a YAML project to edit.")
    edits = repeated(
        "`KEY=VALUE`, `KEY*=1.1` or `KEY+=5`. In a URL, write + as `%2B`.", "edit", "MaxDamage*=1.1"
    )
    remove = several(text("Keys to remove."), "remove")


class RenameQuery(ChangeQuery):
    old = text("The definition's name.", "ARMOTTER", required=True)
    new = text("The new name.", "ARMMINK", required=True)


class CloneQuery(RenameQuery):
    weapons = flag("Give a cloned unit copies of its weapons too.")


class PackQuery(Enveloped, InDialect, Named):
    format = Choice(ARCHIVE_FORMATS, "The kind of archive to write.", "ufo", required=True)
    lenient = flag("Also pack a file that the game could not parse.")


class UnpackQuery(Enveloped, Named):
    pass


@lru_cache(512)
def read_query(schema: type[Schema], query: str) -> Mapping[str, Any]:
    """The options of a query string. Clients repeat a few, and validating one costs as much as a conversion."""
    validator = _validator(schema)
    known = {field.data_key or name: field for name, field in validator.fields.items()}
    given: dict[str, Any] = {}
    faults = []
    for key, value in _pairs(query):
        if key not in known:
            hint = did_you_mean(key, known) or f"this endpoint takes {', '.join(known) or 'none'}"
            faults.append(_fault(key, "is not known", hint))
        elif isinstance(known[key], fields.List):
            items = [value or ""] if known[key].metadata.get("verbatim") else (value or "").split(",")
            given.setdefault(key, []).extend(filter(None, map(str.strip, items)))
        elif value is None and isinstance(known[key], fields.Boolean):
            given[key] = True
        elif value and given.setdefault(key, value) != value:
            faults.append(_fault(key, "is given twice, with different values"))
    try:
        options: dict[str, Any] = validator.load(given)
    except ValidationError as error:
        faults += [_fault(key, _first(messages)) for key, messages in error.messages_dict.items()]
    if faults:
        raise UsageError(*faults)
    return options


@cache
def _validator(schema: type[Schema]) -> Schema:
    return schema()


def _pairs(query: str) -> Iterator[tuple[str, str | None]]:
    """A key without `=` has the value None. WSGI hands over the bytes as Latin-1."""
    for pair in filter(None, query.encode("latin-1").decode(errors="replace").split("&")):
        key, equals, value = pair.partition("=")
        yield unquote_plus(key), unquote_plus(value) if equals else None


def _first(messages: Any) -> str:
    """A list's messages go by the index of the item."""
    return str(next(iter(messages.values()))[0] if isinstance(messages, dict) else messages[0])


def _fault(key: str, fault: str, hint: str = "") -> Diagnostic:
    return Diagnostic("bad-parameter", "error", f"the query parameter {excerpt(key)} {fault}", hint=hint)
